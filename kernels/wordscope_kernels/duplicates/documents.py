"""Puts each document in the group of an earlier one that it copies, or starts a group with it."""

from typing import Final

import numpy as np

from wordscope_kernels.arrays import Hashes, Ids, Longs, Mask
from wordscope_kernels.compiler import inline, kernel
from wordscope_kernels.duplicates import SHINGLE, SKETCH
from wordscope_kernels.duplicates.hashing import (
    fill_if_empty,
    find_slot,
    hash_run,
    home_slot,
    place_in,
    same_run,
)
from wordscope_kernels.intrinsics import prefetch

# Of each of the two documents, this share and this many tokens must lie in shingles that the other has.
_SHARE: Final = 0.6
_FEWEST: Final = 5
# A fixed number of comparisons a document keeps the time linear.
_TRIES: Final = 3
# A longer document is probed first. A copy shares 77 or more of the probes, give or take 6.
_LONG: Final = 4096
_PROBES: Final = 128
_PROBES_MET: Final = 48
_PROBE_BITS: Final = 13
_PROBE_SLOTS: Final = 1 << _PROBE_BITS
_PROBE_SHIFT: Final = np.uint64(64 - _PROBE_BITS)
_NO_SHINGLE: Final = np.uint64(2**64 - 1)


@kernel
def group_documents(
    ids: Ids, starts: Longs, documents: Longs, wholes: Hashes, sketches: Hashes, groups: Longs, exact: Mask
) -> None:
    """`wholes` finds an identical document. `sketches` finds similar ones among the firsts of groups."""
    sketch, candidates = np.empty(SKETCH, np.uint64), np.empty(SKETCH, np.int64)
    longest = 0
    for document in documents:
        longest = max(longest, starts[document + 1] - starts[document])
    # Room for the shingles of any document that is short enough to be a copy of the longest.
    scratch = np.empty(int(2 * longest / _SHARE) + 3, np.uint64)
    for document in documents:
        first, length = starts[document], starts[document + 1] - starts[document]
        if not length:
            continue
        bits = hash_run(ids, first, length)
        slot = find_slot(wholes, bits)
        twin = place_in(wholes, slot)
        if (
            twin >= 0
            and starts[twin + 1] - starts[twin] == length
            and same_run(ids, first, starts[twin], length)
        ):
            groups[document], exact[document] = groups[twin], True
            continue
        fill_if_empty(wholes, slot, bits, document)
        _draw_sketch(ids, first, length, sketch)
        found = _look_up(sketches, sketch, starts, length, candidates)
        for attempt in range(_TRIES):
            other, votes = _take_commonest(candidates[:found])
            # Long documents share a common phrase so often that only one such lead is worth following.
            if other < 0 or (attempt > 0 and votes < 2 and length > _LONG):
                break
            if _alike(ids, first, length, starts[other], starts[other + 1] - starts[other], scratch):
                groups[document] = other
                break
        if groups[document] == document:
            for bits in sketch:
                if bits != _NO_SHINGLE:
                    fill_if_empty(sketches, find_slot(sketches, bits), bits, document)


@inline
def _draw_sketch(ids: Ids, first: int, length: int, sketch: Hashes) -> None:
    """One-permutation MinHash: the smallest hash in each of a few bins."""
    for number in range(SKETCH):
        sketch[number] = _NO_SHINGLE
    for place in range(first, first + length - SHINGLE + 1):
        bits = hash_run(ids, place, SHINGLE)
        slot = (bits >> np.uint64(40)) % np.uint64(SKETCH)
        if bits < sketch[slot]:
            sketch[slot] = bits


@inline
def _look_up(sketches: Hashes, sketch: Hashes, starts: Longs, length: int, candidates: Longs) -> int:
    """Lists a document of like length once for each hash that it shares, and returns the list's length."""
    for bits in sketch:
        prefetch(sketches, home_slot(sketches, bits))
    found = 0
    for bits in sketch:
        other = -1 if bits == _NO_SHINGLE else place_in(sketches, find_slot(sketches, bits))
        if other >= 0:
            theirs = starts[other + 1] - starts[other]
            if min(length, theirs) >= _SHARE * max(length, theirs):
                candidates[found] = other
                found += 1
    return found


@inline
def _take_commonest(candidates: Longs) -> tuple[int, int]:
    """It is struck from the list, and given with its votes. -1 when none is left."""
    best, most = -1, 0
    for candidate in candidates:
        votes = 0
        for other in candidates:
            votes += other == candidate
        if candidate >= 0 and votes > most:
            best, most = candidate, votes
    for number in range(len(candidates)):
        if candidates[number] == best:
            candidates[number] = -1
    return best, most


@inline
def _alike(ids: Ids, ours: int, our_length: int, theirs: int, their_length: int, scratch: Hashes) -> bool:
    if our_length > _LONG and not _probes_meet(ids, ours, our_length, theirs, their_length, scratch):
        return False
    return _mostly_in(ids, ours, our_length, theirs, their_length, scratch) and _mostly_in(
        ids, theirs, their_length, ours, our_length, scratch
    )


@inline
def _probes_meet(
    ids: Ids, ours: int, our_length: int, theirs: int, their_length: int, scratch: Hashes
) -> bool:
    """A quick look at two long documents, whose sketches often meet on one common phrase."""
    table = scratch[:_PROBE_SLOTS]
    for slot in range(_PROBE_SLOTS):
        table[slot] = 0
    step = (our_length - 2 * SHINGLE) // _PROBES
    for probe in range(_PROBES * SHINGLE):
        bits = hash_run(ids, ours + probe // SHINGLE * step + probe % SHINGLE, SHINGLE)
        table[bits >> _PROBE_SHIFT] = bits
    for place in range(theirs, theirs + their_length - SHINGLE + 1):
        bits = hash_run(ids, place, SHINGLE)
        if table[bits >> _PROBE_SHIFT] == bits:
            table[bits >> _PROBE_SHIFT] = ~bits
    met = 0
    for probe in range(_PROBES):
        shared = False
        for place in range(ours + probe * step, ours + probe * step + SHINGLE):
            bits = hash_run(ids, place, SHINGLE)
            shared |= table[bits >> _PROBE_SHIFT] == ~bits
        met += shared
    return met >= _PROBES_MET


@inline
def _mostly_in(ids: Ids, ours: int, our_length: int, theirs: int, their_length: int, scratch: Hashes) -> bool:
    table = scratch[: 2 * their_length + 1]
    for slot in range(len(table)):
        table[slot] = 0
    for place in range(theirs, theirs + their_length - SHINGLE + 1):
        bits = hash_run(ids, place, SHINGLE)
        fill_if_empty(table, find_slot(table, bits), bits, 0)
    covered, reach = 0, ours
    for place in range(ours, ours + our_length - SHINGLE + 1):
        if table[find_slot(table, hash_run(ids, place, SHINGLE))]:
            covered += place + SHINGLE - max(place, reach)
            reach = place + SHINGLE
    return covered >= max(_FEWEST, _SHARE * our_length)
