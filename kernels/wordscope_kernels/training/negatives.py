"""Sets of negatives that the examples take in turn. A drawn word stays in its set for several turns."""

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.lanes import keep_rolled
from wordscope_kernels.training.hot_rows import OUTPUT, locate
from wordscope_kernels.training.random import draw_word, prefetch_draw, random_bits
from wordscope_kernels.training.records import Floats, Plan, RowShape, Scratch, Tables
from wordscope_kernels.training.rows import prefetch_row

# A set is renewed this many examples before its turn, so that the new rows arrive in time.
LEAD = 3


@inline
def fill_sets(plan: Plan, tables: Tables, scratch: Scratch, stream: np.uint64) -> None:
    for place in range(plan.negative_sets * plan.negatives):
        keep_rolled()
        scratch.draws[place] = _draw(plan, tables, scratch, random_bits(stream, ~place))


@inline
def renew_set(
    pool: Floats,
    shape: RowShape,
    plan: Plan,
    tables: Tables,
    scratch: Scratch,
    oldest: tuple[int, int],
    seed: tuple[np.uint64, int],
) -> tuple[int, int]:
    """Replace the oldest negatives, which begin at (set, place), and return where the next oldest do."""
    (number, place), (stream, serial) = oldest, seed
    for fresh in range(plan.fresh_negatives):
        keep_rolled()
        counter = serial * plan.fresh_negatives + fresh
        prefetch_draw(tables.alias, random_bits(stream, counter + 2 * plan.fresh_negatives))
        entry = _draw(plan, tables, scratch, random_bits(stream, counter))
        prefetch_row(pool, shape, entry)
        scratch.draws[np.uint64(number * plan.negatives + place)] = entry
        place = place + 1 if place + 1 < plan.negatives else 0
    return (number + 1, oldest[1]) if number + 1 < plan.negative_sets else (0, place)


@inline
def set_due(plan: Plan, oldest: tuple[int, int]) -> int:
    """Where in `scratch.draws` the set begins whose turn has come."""
    number = oldest[0] - 1 - LEAD
    return (number + plan.negative_sets if number < 0 else number) * plan.negatives


@inline
def _draw(plan: Plan, tables: Tables, scratch: Scratch, bits: np.uint64) -> int:
    return locate(plan, scratch, OUTPUT, 2 * draw_word(tables.alias, bits))
