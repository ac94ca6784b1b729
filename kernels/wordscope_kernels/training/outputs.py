"""Which rows of W' a prediction scores: the only place where the three objectives choose differently."""

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.lanes import keep_rolled, prefetch
from wordscope_kernels.training.hot_rows import OUTPUT, locate
from wordscope_kernels.training.random import draw_word, random_bits
from wordscope_kernels.training.records import (
    HIERARCHICAL_SOFTMAX,
    NEGATIVE_SAMPLING,
    Floats,
    Plan,
    RowShape,
    Scratch,
    Tables,
)
from wordscope_kernels.training.rows import prefetch_row

# The end of a path is its rare part, which is the least likely to be in the cache.
_PREFETCHED_NODES = 4


@inline
def choose_outputs(
    shape: RowShape, plan: Plan, tables: Tables, scratch: Scratch, target: int, draws_start: int, start: int
) -> int:
    """Put one target's rows in `scratch.outputs`, and their signs, and return how many there are."""
    if plan.objective == HIERARCHICAL_SOFTMAX:
        path_start, path_end = tables.path_starts[target], tables.path_starts[target + 1]
        for k in range(path_end - path_start):
            keep_rolled()
            step = tables.path_steps[np.uint64(path_start + k)]
            scratch.outputs[np.uint64(start + k)] = locate(shape, plan, scratch, OUTPUT, step >> 1)
            scratch.signs[np.uint64(start + k)] = 2 * (step & 1) - 1
        return int(path_end - path_start)
    truth = locate(shape, plan, scratch, OUTPUT, target)
    scratch.outputs[np.uint64(start)], scratch.signs[np.uint64(start)] = truth, 1
    end = start + 1
    sampled = plan.objective == NEGATIVE_SAMPLING
    for k in range(len(plan.negative_places) if sampled else plan.words):
        keep_rolled()
        if sampled:
            rival = scratch.draws[np.uint64(draws_start + plan.negative_places[k])]
        else:
            rival = locate(shape, plan, scratch, OUTPUT, k)
        if rival != truth:
            scratch.outputs[np.uint64(end)], scratch.signs[np.uint64(end)] = rival, -1
            end += 1
    return end - start


@inline
def next_draws(
    pool: Floats,
    shape: RowShape,
    plan: Plan,
    tables: Tables,
    scratch: Scratch,
    start: int,
    seed: tuple[np.uint64, int],
) -> int:
    """Move on to the next example's place in `scratch.draws`, and start fetching the rows just ahead."""
    start += plan.fresh_negatives
    ahead = plan.negative_places[np.uint64(len(plan.negative_places) - 1)] + 3 * plan.fresh_negatives
    if start + ahead >= len(scratch.draws):
        start, stream = 0, random_bits(seed[0], seed[1])
        for place in range(len(scratch.draws)):
            keep_rolled()
            word = draw_word(tables.alias, random_bits(stream, place))
            scratch.draws[place] = locate(shape, plan, scratch, OUTPUT, word)
    for back in range(plan.fresh_negatives):
        keep_rolled()
        prefetch_row(pool, shape, scratch.draws[np.uint64(start + ahead - back)])
    return start


@inline
def prefetch_outputs(
    pool: Floats, shape: RowShape, plan: Plan, tables: Tables, scratch: Scratch, place: int
) -> None:
    """Start fetching what the next few targets will score. A path takes three dependent fetches."""
    soon = scratch.kept[np.uint64(place + 2)]
    if plan.objective != HIERARCHICAL_SOFTMAX:
        prefetch_row(pool, shape, locate(shape, plan, scratch, OUTPUT, soon))
        return
    prefetch(tables.path_starts, scratch.kept[np.uint64(place + 8)])
    later = tables.path_starts[scratch.kept[np.uint64(place + 5)]]
    prefetch(tables.path_steps, later)
    prefetch(tables.path_steps, later + 15)
    start, end = tables.path_starts[soon], tables.path_starts[soon + 1]
    for back in range(1, _PREFETCHED_NODES + 1):
        keep_rolled()
        step = tables.path_steps[np.uint64(max(start, end - back))]
        prefetch_row(pool, shape, locate(shape, plan, scratch, OUTPUT, step >> 1))
