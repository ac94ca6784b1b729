"""The spread of groups' means, as they are and with the groups dealt out anew."""

import numpy as np

from wordscope_kernels.arrays import Doubles, Floats, Longs
from wordscope_kernels.compiler import fast_kernel, inline
from wordscope_kernels.simd import LANES, add_to, broadcast, load, store, total

# A shuffle that only renames the groups gives the same spread, apart from rounding.
_TIE = 1 - 1e-4


@fast_kernel
def shuffle_groups(
    sums: Floats,
    sizes: Doubles,
    groups: Longs,
    blocks: Longs,
    totals: Floats,
    fewest: int,
    most: int,
    enough: int,
    seed: int,
) -> tuple[float, int, int, float]:
    """Shuffles `groups` within each block of rows, whose `sums` add up to zero.

    `totals` is room for the groups' sums. Both arrays are read faster if they start on a cache line.
    After `fewest` shuffles it stops once `enough` have spread the means as far as `groups` does.
    Returns the spread, the number of shuffles, how many reached it, and the sum of their spreads.
    """
    weights = np.empty(groups.max() + 1)
    flat = sums.reshape(-1)
    dealt = groups.copy()
    observed = _spread(flat, sizes, dealt, totals, weights)
    state = np.uint64(seed) * np.uint64(0x9E3779B97F4A7C15)
    shuffles, reached, spreads = 0, 0, 0.0
    while shuffles < most and (shuffles < fewest or reached < enough):
        for block in range(len(blocks) - 1):
            first = blocks[block]
            for row in range(first + 1, blocks[block + 1]):
                # Knuth's linear congruential generator, of which only the high bits are used.
                state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                other = first + np.int64(
                    (state >> np.uint64(32)) * np.uint64(row - first + 1) >> np.uint64(32)
                )
                dealt[row], dealt[other] = dealt[other], dealt[row]
        spread = _spread(flat, sizes, dealt, totals, weights)
        shuffles += 1
        reached += spread >= observed * _TIE
        spreads += spread
    return observed, shuffles, reached, spreads


@inline
def _spread(sums: Floats, sizes: Doubles, groups: Longs, totals: Floats, weights: Doubles) -> float:
    """Each group's size times the squared length of its mean."""
    width = len(totals) // len(weights)
    for place in range(0, len(totals), LANES):
        store(totals, place, broadcast(np.float32(0)))
    for group in range(len(weights)):
        weights[group] = 0
    for row in range(len(groups)):
        group = groups[row]
        weights[group] += sizes[row]
        for place in range(0, width, LANES):
            add_to(totals, group * width + place, load(sums, row * width + place))
    spread = 0.0
    for group in range(len(weights)):
        square = broadcast(np.float32(0))
        for place in range(0, width, LANES):
            square += load(totals, group * width + place) * load(totals, group * width + place)
        spread += float(total(square)) / weights[group] if weights[group] else 0.0
    return spread
