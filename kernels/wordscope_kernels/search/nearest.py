"""The k best candidates for each query, chosen while their scores are still in the cache.

Each query has a shortlist, and a bar that a score must pass to join it. A full shortlist is cut to its k
best, which raises the bar. An entry is one integer, with the score above the row, and the lowest is the best.
"""

from typing import Any

import numpy as np

from wordscope_kernels.arrays import Floats, Ids, Longs
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.search import PANEL_COLUMNS, TILE_ROWS
from wordscope_kernels.search.tiles import columns_above, lowest_bit, multiply_tile, pack_panel
from wordscope_kernels.simd import LANES, lanes_above, load, store

# Candidates are read in runs of this many floats, which stay in the cache while every panel passes.
_RUN_FLOATS = 2**16


@inline
def _flip(bits: int) -> int:
    """Between a float's bits and an integer that falls as the float rises, either way."""
    return ~bits if bits >= 0 else bits & 0x7FFFFFFF


@inline
def _entry(score: Any, row: int) -> int:
    return (_flip(int(np.float32(score).view(np.int32))) << 32) | row


@inline
def _keep_best(shortlist: Longs, k: int) -> None:
    """Move the k lowest entries to the front, the highest of them last. No branch depends on an entry."""
    low, high = 0, len(shortlist) - 1
    while low < high:
        middle = (low + high) >> 1
        pivot = shortlist[middle]
        shortlist[middle] = shortlist[high]
        split = np.uint64(low)
        for index in range(np.uint64(low), np.uint64(high)):
            entry = shortlist[index]
            shortlist[index] = shortlist[split]
            shortlist[split] = entry
            split += np.uint64(entry < pivot)
        shortlist[high] = shortlist[split]
        shortlist[split] = pivot
        if int(split) <= k - 1:
            low = int(split) + 1
        if int(split) >= k - 1:
            high = int(split) - 1


@inline
def _offer(entries: Longs, counts: Ids, bars: Floats, k: int, query: int, score: Any, row: int) -> None:
    count = counts[query] + 1
    entries[query, count - 1] = _entry(score, row)
    if count == entries.shape[1]:
        _keep_best(entries[query], k)
        count = k
        # One step under the kth score, so that an earlier row with an equal score can still join.
        rank = (entries[query, k - 1] >> 32) + 1
        bars[query] = np.int32(~rank if rank < 0 else rank | 0x80000000).view(np.float32)
    counts[query] = count


@no_alloc_kernel
def pack_panels(matrix: Floats, scales: Floats, first: int, panels: Floats) -> None:
    for panel in range(len(panels)):
        pack_panel(matrix, scales, first + panel * PANEL_COLUMNS, panels[panel])


@no_alloc_kernel
def shortlist_candidates(
    panels: Floats,
    first_query: int,
    candidates: Floats,
    scales: Floats,
    bias: Floats,
    start: int,
    stop: int,
    among_themselves: bool,
    entries: Longs,
    counts: Ids,
    bars: Floats,
    k: int,
    tile: Floats,
) -> None:
    """Offer candidates start..stop to the panels' queries, whose shortlists begin at `first_query`.

    Among themselves, a candidate meets only the queries that come after it, and each joins the other's list.
    """
    run = max(1, _RUN_FLOATS // (candidates.shape[1] * TILE_ROWS)) * TILE_ROWS
    for run_start in range(start, stop, run):
        for panel in range(len(panels)):
            left = first_query + panel * PANEL_COLUMNS
            run_stop = min(run_start + run, stop, left + PANEL_COLUMNS if among_themselves else stop)
            for first in range(run_start, run_stop, TILE_ROWS):
                multiply_tile(candidates, first, panels[panel], tile, 0, PANEL_COLUMNS)
                for row in range(first, min(first + TILE_ROWS, run_stop)):
                    at = (row - first) * PANEL_COLUMNS
                    scale, shift = scales[row], bias[row]
                    hits = 0
                    for column in range(0, PANEL_COLUMNS, LANES):
                        scores = load(tile, at + column) * scale + shift
                        store(tile, at + column, scores)
                        hits |= lanes_above(scores, load(bars, left + column)) << column
                    mirrored = 0
                    if among_themselves:
                        later = -1 if row < left else -2 << (row - left)
                        hits &= later
                        mirrored = columns_above(tile, at, bars[row]) & later
                    while hits:
                        column = lowest_bit(hits)
                        hits &= hits - 1
                        _offer(entries, counts, bars, k, left + column, tile[at + column], row)
                    while mirrored:
                        column = lowest_bit(mirrored)
                        mirrored &= mirrored - 1
                        _offer(entries, counts, bars, k, row, tile[at + column], left + column)
