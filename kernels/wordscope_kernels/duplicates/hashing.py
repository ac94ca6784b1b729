"""Hashes of runs of tokens, and a table from a hash to the first place at which it was seen.

A slot holds part of the hash above the place plus one, so zero is an empty slot. Callers check what they find
against the tokens themselves, and keep the table from filling.
"""

from typing import Final

import numpy as np

from wordscope_kernels.arrays import Hashes, Ids, Longs
from wordscope_kernels.compiler import inline, no_alloc_kernel

_PLACE_BITS: Final = np.uint64(40)
_PLACE: Final = (np.uint64(1) << _PLACE_BITS) - np.uint64(1)
_HALF: Final = np.uint64(32)


@inline
def hash_run(ids: Ids, first: int, length: int) -> np.uint64:
    bits = np.uint64(length)
    for step in range(length):
        bits = (bits + np.uint64(ids[np.uint64(first + step)])) * np.uint64(0x9E3779B97F4A7C15)
        bits ^= bits >> _HALF
    return bits * np.uint64(0xBF58476D1CE4E5B9)


@no_alloc_kernel
def hash_sentences(ids: Ids, starts: Longs, hashes: Hashes) -> None:
    for sentence in range(len(hashes)):
        hashes[sentence] = hash_run(ids, starts[sentence], starts[sentence + 1] - starts[sentence])


@inline
def same_run(ids: Ids, ours: int, theirs: int, length: int) -> bool:
    step = 0
    while step < length and ids[ours + step] == ids[theirs + step]:
        step += 1
    return step == length


@inline
def home_slot(table: Hashes, bits: np.uint64) -> int:
    # Mixed again, because the hashes of a sketch are chosen for being small.
    mixed = (bits ^ (bits >> _HALF)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed >> _HALF) * np.uint64(len(table)) >> _HALF))


@inline
def find_slot(table: Hashes, bits: np.uint64) -> int:
    """The slot that holds this hash, or the empty one where it belongs."""
    slot, mark = home_slot(table, bits), _mark(bits)
    while table[slot] and table[slot] & ~_PLACE != mark:
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@inline
def place_in(table: Hashes, slot: int) -> int:
    """-1 for an empty slot."""
    return int(np.int64(table[slot] & _PLACE)) - 1


@inline
def fill_if_empty(table: Hashes, slot: int, bits: np.uint64, place: int) -> None:
    if not table[slot]:
        table[slot] = _mark(bits) | np.uint64(place + 1)


@inline
def _mark(bits: np.uint64) -> np.uint64:
    return bits >> np.uint64(16) << _PLACE_BITS
