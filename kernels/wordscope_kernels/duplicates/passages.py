"""Marks passages that repeat earlier text: a shared shingle is extended both ways, over small differences."""

from typing import Final

from wordscope_kernels.arrays import Hashes, Ids, Longs, Mask
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.duplicates import SHINGLE
from wordscope_kernels.duplicates.hashing import (
    fill_if_empty,
    find_slot,
    hash_run,
    home_slot,
    place_in,
    same_run,
)
from wordscope_kernels.intrinsics import prefetch

# Matching tokens, less one for each difference. Shorter matches are mostly the language's own set phrases.
_PASSAGE: Final = 8
_WHOLE_SENTENCE: Final = 5
# A difference may be this many tokens long, and ends where two tokens in a row match again.
_LONGEST_GAP: Final = 3
_AHEAD: Final = 12


@no_alloc_kernel
def mark_passages(
    ids: Ids, starts: Longs, documents: Longs, opens: Mask, stride: int, table: Hashes, repeated: Mask
) -> None:
    """`opens` is true where a sentence starts. Every shingle is looked up, and one in `stride` is entered."""
    for document in documents:
        place = unmarked = starts[document]
        end = starts[document + 1]
        while place + SHINGLE <= end:
            if place + _AHEAD + SHINGLE <= len(ids):
                prefetch(table, home_slot(table, hash_run(ids, place + _AHEAD, SHINGLE)))
            bits = hash_run(ids, place, SHINGLE)
            slot = find_slot(table, bits)
            source = place_in(table, slot)
            if 0 <= source < place and same_run(ids, place, source, SHINGLE):
                last, source_last, after = _extend(ids, place + SHINGLE - 1, source + SHINGLE - 1, 1, end - 1)
                first, source_first, before = _extend(ids, place, source, -1, unmarked)
                score = before + SHINGLE + after
                whole = (opens[first] and opens[last + 1]) or (opens[source_first] and opens[source_last + 1])
                if score >= (_WHOLE_SENTENCE if whole else _PASSAGE):
                    for token in range(first, last + 1):
                        repeated[token] = True
                    place = unmarked = last + 1
                    continue
            if place % stride == 0:
                fill_if_empty(table, slot, bits, place)
            place += 1


@inline
def _extend(ids: Ids, ours: int, theirs: int, step: int, limit: int) -> tuple[int, int, int]:
    """The last two tokens that match on from these, with `ours` not past `limit`, and the score gained."""
    score = 0
    while True:
        if _matches(ids, ours + step, theirs + step, step, limit):
            ours, theirs, score = ours + step, theirs + step, score + 1
            continue
        our_gap, their_gap = _bridge(ids, ours + step, theirs + step, step, limit)
        if our_gap < 0:
            return ours, theirs, score
        ours, theirs, score = ours + step * our_gap, theirs + step * their_gap, score - 1


@inline
def _bridge(ids: Ids, ours: int, theirs: int, step: int, limit: int) -> tuple[int, int]:
    """The fewest tokens to skip in each text so that they match again, or -1."""
    for skipped in range(1, 2 * _LONGEST_GAP + 1):
        for our_gap in range(max(0, skipped - _LONGEST_GAP), min(skipped, _LONGEST_GAP) + 1):
            here, there = ours + step * our_gap, theirs + step * (skipped - our_gap)
            if _matches(ids, here, there, step, limit) and _matches(
                ids, here + step, there + step, step, limit
            ):
                return our_gap, skipped - our_gap
    return -1, -1


@inline
def _matches(ids: Ids, ours: int, theirs: int, step: int, limit: int) -> bool:
    return (limit - ours) * step >= 0 and 0 <= theirs < ours and ids[ours] == ids[theirs]
