"""Gives each distinct spelling a number, through an open-addressed hash table.

A slot is two words: a form's first eight bytes, then its number above a check of 32 bits. The check holds
the length and the next three bytes, so one cache line settles nearly every token. A longer form has a hash in
place of those bytes, and must be compared with its stored spelling.
"""

import numpy as np

from wordscope_kernels.arrays import Bytes, Ids, Longs
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.intrinsics import prefetch
from wordscope_kernels.text import CLOSE, LONGEST_FORM, NOTHING

_SCATTER = 0x2545F4914F6CDD1D
_LOW_HALF = 0xFFFFFFFF
_AHEAD = 16
# Eight bytes in the first word of a slot, and three in its check.
_HELD_WHOLE = 11
_LINE_FEED = ord("\n")


@no_alloc_kernel
def hash_tokens(text: Bytes, edges: Ids, keys: Longs) -> None:
    """Write each token's first eight bytes, then its home in the table above its check.

    `text` runs on for sixteen bytes past the last token.
    """
    for token in range(len(edges) // 2):
        start, end = edges[np.uint64(2 * token)], edges[np.uint64(2 * token + 1)]
        length = end - start if end - start <= LONGEST_FORM else 0
        head, rest = _word(text, start, end), _word(text, start + 8, end)
        if length > _HELD_WHOLE:
            for position in range(start + 16, end, 8):
                rest = _mixed(rest) ^ _word(text, position, end)
            rest = _mixed(rest) >> 40
        check = (rest << 8 | length) & _LOW_HALF
        keys[np.uint64(2 * token)] = head
        keys[np.uint64(2 * token + 1)] = _home(head, check) << 32 | check


@no_alloc_kernel
def number_tokens(
    text: Bytes,
    edges: Ids,
    keys: Longs,
    gaps: Bytes,
    codes: Ids,
    slots: Longs,
    spellings: Bytes,
    offsets: Longs,
    forms: int,
) -> int:
    """Write each token's code: twice its form's number, plus one if it stands apart from the token before.

    Form n is spelled from `offsets[n]`, and ends in a line feed. Return the new number of forms; the caller
    leaves room for every token to be a new one.
    """
    mask = len(slots) - 2
    last = len(codes) - 1
    for token in range(len(codes)):
        prefetch(slots, (keys[np.uint64(2 * min(token + _AHEAD, last) + 1)] >> 32) & mask)
        head, hashed = keys[np.uint64(2 * token)], keys[np.uint64(2 * token + 1)]
        length = hashed & 0xFF
        check = hashed & _LOW_HALF
        start = edges[np.uint64(2 * token)]
        slot = (hashed >> 32) & mask
        form = NOTHING
        while length:
            entry = slots[np.uint64(slot + 1)]
            form = entry >> 32
            if (slots[np.uint64(slot)] == head) & (entry & _LOW_HALF == check):
                if length <= _HELD_WHOLE or _same_tail(text, start, spellings, offsets[form], length):
                    break
            elif entry == 0:
                form, offset = forms, offsets[forms]
                for index in range(length):
                    spellings[offset + index] = text[start + index]
                spellings[offset + length] = _LINE_FEED
                forms += 1
                offsets[forms] = offset + length + 1
                slots[slot], slots[slot + 1] = head, form << 32 | check
                break
            slot = (slot + 2) & mask
        codes[np.uint64(token)] = 2 * form + (gaps[np.uint64(token)] != CLOSE)
    return forms


@no_alloc_kernel
def move_slots(old: Longs, new: Longs) -> None:
    """Fill a larger, empty table."""
    mask = len(new) - 2
    for source in range(0, len(old), 2):
        if old[source + 1]:
            slot = _home(old[source], old[source + 1] & _LOW_HALF) & mask
            while new[slot + 1]:
                slot = (slot + 2) & mask
            new[slot], new[slot + 1] = old[source], old[source + 1]


@inline
def _home(head: int, check: int) -> int:
    """Where a search starts. It uses only what a slot keeps, so growing needs no spellings."""
    return _mixed(head * _SCATTER + check) >> 32


@inline
def _mixed(bits: int) -> int:
    return (bits ^ (bits >> 32)) * _SCATTER


@inline
def _word(text: Bytes, start: int, end: int) -> int:
    """Up to eight bytes, with zeros in place of those from `end` on."""
    word = np.uint64(0)
    for byte in range(8):  # LLVM makes this one load
        word |= np.uint64(text[np.uint64(start) + np.uint64(byte)]) << np.uint64(8 * byte)
    # Two shifts, because one of 64 bits is undefined.
    half = np.uint64(4 * max(0, min(end - start, 8)))
    return np.int64(word & ((np.uint64(1) << half << half) - np.uint64(1)))  # type: ignore[return-value]


@inline
def _same_tail(text: Bytes, start: int, spellings: Bytes, offset: int, length: int) -> bool:
    position = 8
    while position < length:
        if _word(text, start + position, start + length) != _word(
            spellings, offset + position, offset + length
        ):
            return False
        position += 8
    return True
