"""Moves words between groups, to raise the sum of (cosine - level) over all the pairs that share a group."""

import numpy as np

from wordscope_kernels.arrays import Floats, Ids
from wordscope_kernels.compiler import fast_kernel

# A move must gain this much, or rounding could send a word back and forth for ever.
_LEAST_GAIN = 1e-5


@fast_kernel
def add_to_groups(vectors: Floats, groups: Ids, sums: Floats) -> None:
    for item, group in enumerate(groups):
        if group >= 0:
            for axis in range(vectors.shape[1]):
                sums[group, axis] += vectors[item, axis]


@fast_kernel
def move_to_best_groups(
    vectors: Floats,
    weights: Ids,
    neighbours: Ids,
    order: Ids,
    level: float,
    groups: Ids,
    sums: Floats,
    sizes: Ids,
) -> int:
    """Offer each item its neighbours' groups and an empty one, and count the moves.

    An item is `weights[i]` words, whose unit vectors add up to `vectors[i]`. `sums` and `sizes` are the same
    for the groups, with a row for each item.
    """
    moves, spare = 0, 0
    offered_to = np.full(len(sizes), -1, np.int32)
    for item in order:
        own = groups[item]
        sizes[own] -= weights[item]
        for axis in range(vectors.shape[1]):
            sums[own, axis] -= vectors[item, axis]
        best, most = own, -np.inf
        for turn in range(-1, neighbours.shape[1]):
            group = own if turn < 0 else groups[neighbours[item, turn]]
            if offered_to[group] == item:
                continue
            offered_to[group] = item
            cosines = np.float32(0)
            for axis in range(vectors.shape[1]):
                cosines += sums[group, axis] * vectors[item, axis]
            gain = cosines - level * weights[item] * sizes[group]
            if gain > most + _LEAST_GAIN:
                best, most = group, gain
        if most < -_LEAST_GAIN and sizes[best]:
            while sizes[spare]:
                spare = (spare + 1) % len(sizes)
            best = spare
        moves += best != own
        groups[item] = best
        sizes[best] += weights[item]
        for axis in range(vectors.shape[1]):
            sums[best, axis] += vectors[item, axis]
    return moves
