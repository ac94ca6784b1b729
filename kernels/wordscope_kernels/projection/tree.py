"""A balanced k-d tree over the points, whose leaves hold one vector of sixteen each.

Node 1 is the root, node n has children 2n and 2n + 1, and the second half of the nodes are the leaves. Only
the last leaf may be short. The tree stays correct while points move, and is split afresh only to stay quick.
"""

from typing import NamedTuple

import numpy as np

from wordscope_kernels.arrays import Floats, Ids
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.simd import LANES

# The columns of `Tree.cells`: the centre of mass, the number of points, the squared size, and the bounds.
X, Y, MASS, SIZE, LEFT, RIGHT, BOTTOM, TOP = range(8)


class Tree(NamedTuple):
    """Slot s, in leaf s // 16, holds point `members[s]`, which is at (`x[s]`, `y[s]`)."""

    members: Ids
    x: Floats
    y: Floats
    cells: Floats


def empty_tree(points: int) -> Tree:
    leaves = -(-points // LANES)
    x, y = np.zeros((2, leaves * LANES), dtype=np.float32)
    cells = np.zeros((2 * leaves, 8), dtype=np.float32)
    cells[leaves:, MASS] = LANES
    cells[-1, MASS] = points - LANES * (leaves - 1)
    level = 1 << (leaves - 1).bit_length()
    while level := level // 2:
        end = min(2 * level, leaves)
        cells[level:end, MASS] = cells[2 * level : 2 * end, MASS].reshape(-1, 2).sum(axis=1)
    return Tree(np.arange(points, dtype=np.int32), x, y, cells)


@no_alloc_kernel
def split(points: Floats, orders: Ids, starts: Ids, tree: Tree) -> None:
    """Share the points among the leaves, cutting each cell across its longer side.

    `orders` has four rows: the points sorted by x, the same by y, and two of scratch, like `starts`.
    """
    leaves = len(tree.cells) // 2
    starts[1] = 0
    for node in range(1, 2 * leaves):
        first = starts[node]
        last = first + int(tree.cells[node, MASS])
        if node >= leaves:
            for lane in range(last - first):
                tree.members[(node - leaves) * LANES + lane] = orders[0, first + lane]
            continue
        middle = first + int(tree.cells[2 * node, MASS])
        starts[2 * node], starts[2 * node + 1] = first, middle
        width = points[orders[0, last - 1], 0] - points[orders[0, first], 0]
        height = points[orders[1, last - 1], 1] - points[orders[1, first], 1]
        axis = int(height > width)
        _follow_cut(
            orders[axis, first:last], orders[1 - axis, first:last], middle - first, orders[2], orders[3]
        )


@inline
def _follow_cut(cut: Ids, other: Ids, middle: int, sides: Ids, spare: Ids) -> None:
    """Part `other` as `cut` is parted at `middle`, keeping each half in order."""
    for index in range(len(cut)):
        sides[np.uint32(cut[index])] = index >= middle
    low = high = np.uint32(0)
    for index in range(len(other)):
        point = other[index]
        side = sides[np.uint32(point)]
        # Writing to both halves, and counting only one, leaves no branch to mispredict.
        other[low] = spare[high] = point
        low, high = np.uint32(low + 1 - side), np.uint32(high + side)
    for index in range(high):
        other[middle + index] = spare[index]


@no_alloc_kernel
def refit(points: Floats, tree: Tree) -> float:
    """Bring every cell up to date with where its points now are, and give the sum of the leaves' sides."""
    cells, leaves = tree.cells, len(tree.cells) // 2
    sides = 0.0
    for leaf in range(leaves):
        cell = cells[leaves + leaf]
        left = bottom = np.float32(np.inf)
        right = top = np.float32(-np.inf)
        sum_x = sum_y = np.float32(0)
        for slot in range(leaf * LANES, leaf * LANES + int(cell[MASS])):
            point = np.uint32(tree.members[slot])
            x, y = points[point, 0], points[point, 1]
            tree.x[slot], tree.y[slot] = x, y
            left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
            sum_x += x
            sum_y += y
        _describe(cell, sum_x, sum_y, left, right, bottom, top)
        sides += float(right - left + top - bottom)
    for node in range(leaves - 1, 0, -1):
        a, b = cells[2 * node], cells[2 * node + 1]
        _describe(
            cells[node],
            a[X] * a[MASS] + b[X] * b[MASS],
            a[Y] * a[MASS] + b[Y] * b[MASS],
            min(a[LEFT], b[LEFT]),
            max(a[RIGHT], b[RIGHT]),
            min(a[BOTTOM], b[BOTTOM]),
            max(a[TOP], b[TOP]),
        )
    return sides


@inline
def _describe(
    cell: Floats,
    sum_x: np.float32,
    sum_y: np.float32,
    left: np.float32,
    right: np.float32,
    bottom: np.float32,
    top: np.float32,
) -> None:
    cell[X], cell[Y] = sum_x / cell[MASS], sum_y / cell[MASS]
    cell[SIZE] = max(right - left, top - bottom) ** 2
    cell[LEFT], cell[RIGHT], cell[BOTTOM], cell[TOP] = left, right, bottom, top
