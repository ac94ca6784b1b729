"""The matrix products of one example, on rows scattered through the pool.

Loads are scarcer than multiplications, so where the registers allow, each row loaded serves two others.
"""

from typing import Any, NamedTuple

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.lanes import (
    LANES,
    VECTOR_REGISTERS,
    broadcast,
    keep_rolled,
    load,
    load_block,
    prefetch_to_write,
    store,
    store_first,
    totals,
    zero_block,
)
from wordscope_kernels.training.records import Floats, Offsets, RowShape, Scratch

# Outputs that are scored together.
TILE = 6
# With 1, the compiler deletes the work on each `second` row.
TOGETHER = 2 if VECTOR_REGISTERS >= 32 else 1


class Example(NamedTuple):
    """`rows` hidden rows, each the mean of a `group` of inputs, and `outputs` outputs.

    The rest say where it starts in each scratch list. Its pair i * outputs + k is row i with output k.
    """

    rows: int
    group: int
    outputs: int
    first_input: int
    first_output: int
    first_hidden: int
    first_pair: int


@inline
def row_length(shape: RowShape) -> int:
    return len(shape) * len(shape[0]) * LANES


@inline
def item(values: Any, index: int) -> Any:
    """`values[index]`, without the code that Numba adds for counting from the end."""
    return values[np.uint64(index)]


@inline
def prefetch_row(pool: Floats, shape: RowShape, row: int) -> None:
    for start in range(0, row_length(shape), LANES):
        prefetch_to_write(pool, row + start)


@inline
def gather_hidden(pool: Floats, shape: RowShape, scratch: Scratch, example: Example) -> None:
    block = shape[0]
    for i in range(example.rows):
        keep_rolled()
        first = example.first_input + i * example.group
        for start in range(0, row_length(shape), len(block) * LANES):
            hidden = load_block(pool, item(scratch.inputs, first) + start, block)
            for member in range(1, example.group):
                keep_rolled()
                hidden += load_block(pool, item(scratch.inputs, first + member) + start, block)
            hidden *= np.float32(1) / np.float32(example.group)
            store(pool, item(scratch.hidden, example.first_hidden + i) + start, hidden)


@inline
def score_pairs(pool: Floats, shape: RowShape, scratch: Scratch, example: Example) -> None:
    """A short last tile scores leftover rows too, and those scores are dropped."""
    for i in range(0, example.rows, TOGETHER):
        keep_rolled()
        hidden = item(scratch.hidden, example.first_hidden + i)
        for k in range(0, example.outputs, TILE):
            keep_rolled()
            first, second = _score_tile(pool, shape, hidden, scratch.outputs, example.first_output + k)
            pair, count = example.first_pair + i * example.outputs + k, min(TILE, example.outputs - k)
            signs = load(scratch.signs, example.first_output + k)
            store_first(scratch.pair_scores, pair, first, count)
            store_first(scratch.pair_signs, pair, signs, count)
            if TOGETHER > 1 and i + 1 < example.rows:
                store_first(scratch.pair_scores, pair + example.outputs, second, count)
                store_first(scratch.pair_signs, pair + example.outputs, signs, count)


@inline
def _score_tile(pool: Floats, shape: RowShape, hidden: int, outputs: Offsets, k: int) -> Any:
    """The scores of six outputs with one hidden row, and with the next."""
    a, b, c = item(outputs, k), item(outputs, k + 1), item(outputs, k + 2)
    d, e, f = item(outputs, k + 3), item(outputs, k + 4), item(outputs, k + 5)
    zero = broadcast(-0.0)
    first = second = zero, zero, zero, zero, zero, zero
    for start in range(0, row_length(shape), LANES):
        tile = (
            load(pool, a + start),
            load(pool, b + start),
            load(pool, c + start),
            load(pool, d + start),
            load(pool, e + start),
            load(pool, f + start),
        )
        first = _add_products(first, load(pool, hidden + start), tile)
        second = _add_products(second, load(pool, hidden + row_length(shape) + start), tile)
    return totals(first), totals(second)


@inline
def _add_products(sums: Any, hidden: Any, tile: Any) -> Any:
    (a, b, c, d, e, f), (u, v, w, x, y, z) = sums, tile
    return a + hidden * u, b + hidden * v, c + hidden * w, d + hidden * x, e + hidden * y, f + hidden * z


@inline
def descend(pool: Floats, shape: RowShape, scratch: Scratch, example: Example) -> None:
    """Move the inputs along the outputs, and the outputs along the hidden rows, by each pair's step."""
    rows, outputs, pairs = example.rows, example.outputs, example.first_pair
    input_rows = scratch.inputs, example.first_input, rows
    output_rows = scratch.outputs, example.first_output, outputs
    hidden_rows = scratch.hidden, example.first_hidden, rows
    _add_mixtures(
        pool, shape, input_rows, example.group, output_rows, (scratch.pair_steps, pairs, outputs, 1)
    )
    _add_mixtures(pool, shape, output_rows, 1, hidden_rows, (scratch.pair_steps, pairs, 1, outputs))


@inline
def _add_mixtures(
    pool: Floats,
    shape: RowShape,
    targets: tuple[Offsets, int, int],
    group: int,
    sources: tuple[Offsets, int, int],
    weights: tuple[Floats, int, int, int],
) -> None:
    """Add a weighted sum of the sources to each `group` of target rows. A row that is listed twice gets both.

    Rows are given as (list, start, count). With weights (w, start, a, b), source s weighs
    w[start + t * a + s * b] in target t.
    """
    block = shape[0]
    values, first_weight, target_stride, source_stride = weights
    for t in range(0, targets[2], TOGETHER):
        keep_rolled()
        for start in range(0, row_length(shape), len(block) * LANES):
            first = second = zero_block(block)
            for s in range(sources[2]):
                keep_rolled()
                source = load_block(pool, item(sources[0], sources[1] + s) + start, block)
                weight = first_weight + t * target_stride + s * source_stride
                first += item(values, weight) * source
                second += item(values, weight + target_stride) * source
            for member in range(group):
                keep_rolled()
                row = item(targets[0], targets[1] + t * group + member) + start
                store(pool, row, load_block(pool, row, block) + first)
                if TOGETHER > 1 and t + 1 < targets[2]:
                    row = item(targets[0], targets[1] + (t + 1) * group + member) + start
                    store(pool, row, load_block(pool, row, block) + second)
