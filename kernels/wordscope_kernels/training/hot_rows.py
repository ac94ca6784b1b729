"""Private copies of the commonest rows, which threads would otherwise fight over in every window.

From `scratch.hot_start` a thread keeps its hot rows of W, then those of W', then both again as it found them.
"""

from wordscope_kernels.compiler import inline
from wordscope_kernels.lanes import LANES, load, store
from wordscope_kernels.training.records import Floats, Plan, RowShape, Scratch
from wordscope_kernels.training.rows import row_length

INPUT, OUTPUT = 0, 1


@inline
def locate(shape: RowShape, plan: Plan, scratch: Scratch, matrix: int, row: int) -> int:
    """The offset at which this thread works on a row of the INPUT or the OUTPUT matrix."""
    private = scratch.hot_start + matrix * plan.hot_rows * row_length(shape)
    shared = matrix * plan.words * row_length(shape)
    return row * row_length(shape) + (private if row < plan.hot_rows else shared)


@inline
def exchange_hot_rows(pool: Floats, shape: RowShape, plan: Plan, scratch: Scratch) -> None:
    """Add this thread's share of its changes to the shared rows, and go on from the result."""
    length = row_length(shape)
    to_original = 2 * plan.hot_rows * length
    for matrix in range(2):
        for row in range(plan.hot_rows):
            share = plan.merge_shares[matrix, row]
            private, shared = locate(shape, plan, scratch, matrix, row), (matrix * plan.words + row) * length
            for start in range(0, length, LANES):
                change = load(pool, private + start) - load(pool, private + start + to_original)
                merged = load(pool, shared + start) + share * change
                store(pool, shared + start, merged)
                store(pool, private + start, merged)
                store(pool, private + start + to_original, merged)
