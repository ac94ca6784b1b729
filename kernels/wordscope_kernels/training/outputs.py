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
_PREFETCHED_NODES = 6


@inline
def choose_outputs(
    shape: RowShape, plan: Plan, tables: Tables, scratch: Scratch, target: int, negatives_start: int
) -> int:
    """Fill `scratch.outputs` and `scratch.signs` for one target, and return how many there are."""
    if plan.objective == HIERARCHICAL_SOFTMAX:
        start, end = tables.path_starts[target], tables.path_starts[target + 1]
        for k in range(end - start):
            keep_rolled()
            step = tables.path_steps[np.uint64(start + k)]
            scratch.outputs[k] = locate(shape, plan, scratch, OUTPUT, step >> 1)
            scratch.signs[k] = 2 * (step & 1) - 1
        return int(end - start)
    # The signs never change here: the target comes first.
    scratch.outputs[0] = locate(shape, plan, scratch, OUTPUT, target)
    sampled = plan.objective == NEGATIVE_SAMPLING
    count = 1
    for k in range(plan.negatives if sampled else plan.words):
        keep_rolled()
        rival = scratch.recent_negatives[np.uint64(negatives_start + k)] if sampled else k
        if rival != target:
            scratch.outputs[np.uint64(count)] = locate(shape, plan, scratch, OUTPUT, rival)
            count += 1
    return count


@inline
def draw_negatives(
    pool: Floats,
    shape: RowShape,
    plan: Plan,
    tables: Tables,
    scratch: Scratch,
    places: tuple[int, int],
    stream: np.uint64,
) -> None:
    """Draw a stretch of `scratch.recent_negatives` afresh, and start fetching their rows."""
    for place in range(places[0], places[1]):
        keep_rolled()
        word = draw_word(tables.alias, random_bits(stream, place))
        scratch.recent_negatives[np.uint64(place)] = word
        prefetch_row(pool, shape, locate(shape, plan, scratch, OUTPUT, word))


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
