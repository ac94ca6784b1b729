"""The two matrix products of training, on scattered rows, with one row held in registers."""

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.lanes import (
    LANES,
    keep_rolled,
    load,
    load_block,
    partial_dot,
    prefetch,
    store,
    zero_block,
)
from wordscope_kernels.training.records import Floats, Offsets, RowShape, Scratch


@inline
def row_length(shape: RowShape) -> int:
    return len(shape) * len(shape[0]) * LANES


@inline
def prefetch_row(pool: Floats, shape: RowShape, row: int) -> None:
    for start in range(0, row_length(shape), LANES):
        prefetch(pool, row + start)


@inline
def score_pairs(pool: Floats, shape: RowShape, scratch: Scratch, rows: Offsets, count: int, outputs: int) -> None:
    """Pair i * outputs + k gets the lanes of rows[i] . outputs[k], and that output's sign.

    The rows are copied to `scratch.hidden` on the way, for the update to read after they have changed.
    """
    block = shape[0]
    for i in range(count):
        for start in range(0, row_length(shape), len(block) * LANES):
            hidden = load_block(pool, rows[i] + start, block)
            store(pool, scratch.hidden[i] + start, hidden)
            for k in range(outputs):
                keep_rolled()
                pair = np.uint64(i * outputs + k)
                lanes = partial_dot(hidden, load_block(pool, scratch.outputs[k] + start, block))
                if start > 0:
                    lanes += load(scratch.partial_scores, pair * LANES)
                store(scratch.partial_scores, pair * LANES, lanes)
                scratch.pair_signs[pair] = scratch.signs[k]


@inline
def mix_rows(
    pool: Floats,
    shape: RowShape,
    targets: tuple[Offsets, int],
    sources: tuple[Offsets, int],
    weights: tuple[Floats, int, int],
    add: bool,
) -> None:
    """Set each target row to a weighted sum of the source rows, or add that sum to it.

    Targets and sources are (offsets, count). With weights (w, a, b), source s counts w[t * a + s * b] in target t.
    A row that is a target twice gets both sums.
    """
    block = shape[0]
    values, target_step, source_step = weights
    for t in range(targets[1]):
        keep_rolled()
        for start in range(0, row_length(shape), len(block) * LANES):
            place = targets[0][t] + start
            mixed = load_block(pool, place, block) if add else zero_block(block)
            for s in range(sources[1]):
                keep_rolled()
                weight = values[np.uint64(t * target_step + s * source_step)]
                mixed += weight * load_block(pool, sources[0][s] + start, block)
            store(pool, place, mixed)
