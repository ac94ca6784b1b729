"""The exact nearest rows by cosine, for many queries at once, in memory that grows with the answer alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Floats, Ids, Longs, read_only
from wordscope.core.machine import usable_cores
from wordscope.core.tasks import Task
from wordscope.core.threads import STEP_PRODUCTS, Job, run_jobs
from wordscope.vectors.embedding import inverse_of, row_norms, unit_length
from wordscope.vectors.kernel_arrays import aligned_floats
from wordscope_kernels.search import PANEL_COLUMNS, TILE_ROWS

_STAGE = "Finding neighbours"
# Queries are taken in groups of whole panels.
_MOST_IN_GROUP = 8 * PANEL_COLUMNS
_MOST_IN_BLOCK = 64 * PANEL_COLUMNS
# A shortlist with more spare room is cut less often, and takes more memory.
_MOST_SPARE = 256
# The shortlist entry for a score of minus infinity and row -1.
_NO_ENTRY = 0x7F800000_FFFFFFFF


class Nearest(NamedTuple):
    """One line a query, best first and ties by row. Where answers run out, row -1 scores minus infinity."""

    rows: Ids
    scores: Floats


def nearest_rows(
    queries: Floats, candidates: Floats, k: int, *, bias: Floats | None = None, threads: int | None = None
) -> Task[Nearest]:
    """The k candidates with the highest cosine plus `bias`. A bias of minus infinity bars a candidate."""
    if queries.shape[1] != candidates.shape[1] or (bias is not None and len(bias) != len(candidates)):
        raise ValueError("The queries, candidates and bias do not match in shape.")
    nearest = _no_answers(len(queries), min(k, len(candidates)))
    if not nearest.rows.size:
        return nearest
    threads = threads or usable_cores()
    scales = inverse_of(row_norms(candidates))
    bias = np.where(scales > 0, 0 if bias is None else bias, -np.inf).astype(np.float32)
    search = _Search(candidates, scales, bias, among_themselves=False)

    def answer(group: slice) -> Job:
        members = queries[group]
        shortlists = _Shortlists(len(members), nearest.rows.shape[1])
        panels = _panels(members, inverse_of(row_norms(members)), range(len(members)))
        yield from search.offer(range(len(candidates)), panels, 0, shortlists)
        shortlists.write(slice(len(members)), nearest.rows[group], nearest.scores[group])

    size = min(_MOST_IN_GROUP, _whole_panels(len(queries) / threads))
    jobs = [answer(slice(start, start + size)) for start in range(0, len(queries), size)]
    yield from run_jobs(_STAGE, len(queries) * len(candidates), [jobs], threads)
    return nearest


def nearest_others(matrix: Floats, rows: Ids | Longs, k: int, threads: int | None = None) -> Task[Ids]:
    """The k nearest other rows of each of `rows`."""
    return without_own((yield from nearest_rows(matrix[rows], matrix, k + 1, threads=threads)).rows, rows)


def without_own(found: Ids, own: Ids | Longs) -> Ids:
    """Each line less its own row, or less its last. Rows with the very same vector may have come first."""
    own_last = np.argsort(found == own[:, None], axis=1, kind="stable")
    return np.take_along_axis(found, own_last[:, :-1], axis=1)


def nearest_within(matrix: Floats, k: int, *, threads: int | None = None) -> Task[Nearest]:
    """The k nearest other rows of each row. Each cosine is worked out once, and serves both its rows."""
    count = len(matrix)
    nearest = _no_answers(count, max(0, min(k, count - 1)))
    if not nearest.rows.size:
        return nearest
    threads = threads or usable_cores()
    # With both sides at unit length, a cosine has the same bits whichever of its rows is the query.
    unit = unit_length(matrix)
    usable = row_norms(unit) > 0
    scales = usable.astype(np.float32)
    search = _Search(unit, scales, np.where(usable, 0, -np.inf).astype(np.float32), among_themselves=True)
    shortlists = _Shortlists(count, nearest.rows.shape[1])
    size = min(_MOST_IN_BLOCK, _whole_panels(count / (4 * threads) if threads > 1 else count))
    blocks = [range(start, min(start + size, count)) for start in range(0, count, size)]

    def meet(earlier: range, later: range) -> Job:
        yield from search.offer(earlier, _panels(unit, scales, later), later.start, shortlists)

    def write(block: range) -> Job:
        rows = slice(block.start, block.stop)
        shortlists.write(rows, nearest.rows[rows], nearest.scores[rows])
        yield 0

    def rounds() -> Iterator[Sequence[Job]]:
        # Blocks i and j meet in round i + j, so no two jobs of a round touch the same shortlist.
        for turn in range(len(blocks)):
            pairs = [(i, j) for i in range(len(blocks)) if i <= (j := (turn - i) % len(blocks))]
            yield [meet(blocks[i], blocks[j]) for i, j in sorted(pairs, key=lambda pair: pair[0] == pair[1])]
        yield [write(block) for block in blocks]

    yield from run_jobs(_STAGE, count * (count + size) / 2, rounds(), threads)
    return nearest


class _Shortlists:
    """The best entries so far for each query, as the kernel keeps them."""

    def __init__(self, queries: int, k: int) -> None:
        self.k = k
        self.entries = np.full((queries, k + min(max(k, 16), _MOST_SPARE)), _NO_ENTRY, np.int64)
        self.counts = np.zeros(queries, np.int32)
        self.bars = np.full(_whole_panels(queries), -np.inf, np.float32)

    def write(self, queries: slice, rows: Ids, scores: Floats) -> None:
        entries = self.entries[queries]
        entries.sort(axis=1)
        rows[:] = entries[:, : self.k].astype(np.int32)
        ranks = (entries[:, : self.k] >> 32).astype(np.int32)
        scores[:] = np.where(ranks < 0, ~ranks, ranks | np.int32(-(2**31))).view(np.float32)


class _Search:
    def __init__(self, candidates: Floats, scales: Floats, bias: Floats, *, among_themselves: bool) -> None:
        self._candidates = read_only(candidates), scales, bias
        self._among_themselves = among_themselves

    def offer(self, rows: range, panels: Floats, first_query: int, shortlists: _Shortlists) -> Job:
        from wordscope_kernels.search.nearest import shortlist_candidates

        tile = aligned_floats(TILE_ROWS * PANEL_COLUMNS)
        lists = shortlists.entries, shortlists.counts, shortlists.bars, shortlists.k
        sides = panels, first_query, *self._candidates
        step = max(1, STEP_PRODUCTS // panels.size)
        for start in range(rows.start, rows.stop, step):
            stop = min(start + step, rows.stop)
            shortlist_candidates(*sides, start, stop, self._among_themselves, *lists, tile)
            yield (stop - start) * len(panels) * PANEL_COLUMNS


def _panels(matrix: Floats, scales: Floats, rows: range) -> Floats:
    from wordscope_kernels.search.nearest import pack_panels

    panels = aligned_floats(_whole_panels(len(rows)) // PANEL_COLUMNS, matrix.shape[1], PANEL_COLUMNS)
    pack_panels(read_only(matrix), scales, rows.start, panels)
    return panels


def _whole_panels(queries: float) -> int:
    return int(-(-queries // PANEL_COLUMNS)) * PANEL_COLUMNS


def _no_answers(queries: int, k: int) -> Nearest:
    return Nearest(np.empty((queries, k), np.int32), np.empty((queries, k), np.float32))
