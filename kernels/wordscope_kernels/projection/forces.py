"""The two halves of the t-SNE gradient, with q(i,j) = 1 / (1 + |y_i - y_j|^2).

The pull on word i is the sum of p(i,j) q(i,j) (y_j - y_i) over its links. The push is the sum of
q(i,j)^2 (y_i - y_j) over all words, by Barnes and Hut's method, for the sixteen words of a leaf at once.
With a `heavy_tail` the similarity is q^(3/4), so the push has q^(7/4) and the pull stays as it is.
"""

from typing import Any, NamedTuple

import numpy as np

from wordscope_kernels.arrays import Floats, Ids, Longs
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.intrinsics import fetch_and_add
from wordscope_kernels.projection.affinities import Graph
from wordscope_kernels.projection.tree import BOTTOM, LEFT, MASS, RIGHT, SIZE, TOP, Tree, X, Y
from wordscope_kernels.simd import LANES, broadcast, gather_points, load, sqrt, store, total

_LEAVES_PER_SHARE = 16


class Forces(NamedTuple):
    """The pull by word. The push, and the summed similarity to all words and itself, by slot of the tree."""

    pull: Floats
    push_x: Floats
    push_y: Floats
    sum_q: Floats


@no_alloc_kernel
def find_forces(
    points: Floats,
    graph: Graph,
    tree: Tree,
    angle: float,
    heavy_tail: bool,
    taken: Longs,
    lists: Ids,
    forces: Forces,
) -> None:
    """Threads share the work through `taken`. Each has its own three `lists`, two longer than the cells."""
    leaves = len(tree.cells) // 2
    while True:
        first = fetch_and_add(taken, 0, _LEAVES_PER_SHARE)
        if first >= leaves:
            return
        last = min(first + _LEAVES_PER_SHARE, leaves)
        for word in range(first * LANES, min(last * LANES, len(points))):
            _pull(points, graph, word, forces.pull)
        for leaf in range(first, last):
            far, near = _walk(tree.cells, leaves + leaf, np.float32(angle * angle), lists)
            _push(tree, leaf, lists[1, :far], lists[2, :near], heavy_tail, forces)


@inline
def _pull(points: Floats, graph: Graph, word: int, pull: Floats) -> None:
    own_x, own_y = points[word, 0], points[word, 1]
    sum_x = sum_y = broadcast(0)
    for start in range(graph.starts[word], graph.starts[word + 1], LANES):
        x, y = gather_points(points, graph.others, start)
        dx, dy = x - own_x, y - own_y
        strength = load(graph.weights, start) / (dx * dx + (dy * dy + 1))
        sum_x += strength * dx
        sum_y += strength * dy
    pull[word, 0], pull[word, 1] = total(sum_x), total(sum_y)


@inline
def _walk(cells: Floats, target: int, angle_squared: np.float32, lists: Ids) -> tuple[int, int]:
    """List the cells far enough from a leaf to act as one mass, and the leaves that are too near for that."""
    leaves = len(cells) // 2
    queue, far_cells, near_leaves = lists[0], lists[1], lists[2]
    box = cells[target]
    left, right, bottom, top = box[LEFT], box[RIGHT], box[BOTTOM], box[TOP]
    queue[0] = 1
    head, tail, far, near = 0, 1, 0, 0
    while head < tail:
        node = np.uint32(queue[np.uint32(head)])
        head += 1
        x, y = cells[node, X], cells[node, Y]
        dx, dy = x - min(max(x, left), right), y - min(max(y, bottom), top)
        # q is smooth within a distance of 1, so a cell much smaller than that is one mass even close by.
        opened = (cells[node, SIZE] >= angle_squared * (dx * dx + dy * dy + np.float32(0.25))) | (
            node == target
        )
        is_leaf = node >= leaves
        # Writing to every list, and counting only one, leaves no branch to mispredict.
        far_cells[np.uint32(far)] = near_leaves[np.uint32(near)] = node
        queue[np.uint32(tail)], queue[np.uint32(tail + 1)] = 2 * node, 2 * node + 1
        far += not opened
        near += opened & is_leaf
        tail += 2 * (opened & (not is_leaf))
    return far, near


@inline
def _push(tree: Tree, leaf: int, far_cells: Ids, near_leaves: Ids, heavy_tail: bool, forces: Forces) -> None:
    cells, leaves = tree.cells, len(tree.cells) // 2
    x, y = load(tree.x, leaf * LANES), load(tree.y, leaf * LANES)
    sums = broadcast(0), broadcast(0), broadcast(0)
    for index in range(len(far_cells)):
        node = np.uint32(far_cells[index])
        sums = _add_source(sums, x - cells[node, X], y - cells[node, Y], cells[node, MASS], heavy_tail)
    for index in range(len(near_leaves)):
        first = (near_leaves[index] - leaves) * LANES
        for slot in range(first, min(first + LANES, len(tree.members))):
            sums = _add_source(
                sums, x - tree.x[np.uint32(slot)], y - tree.y[np.uint32(slot)], np.float32(1), heavy_tail
            )
    store(forces.push_x, leaf * LANES, sums[0])
    store(forces.push_y, leaf * LANES, sums[1])
    store(forces.sum_q, leaf * LANES, sums[2])


@inline
def _add_source(
    sums: tuple[Any, Any, Any], dx: Any, dy: Any, mass: np.float32, heavy_tail: bool
) -> tuple[Any, Any, Any]:
    q = 1 / (dx * dx + (dy * dy + 1))
    weighted = (sqrt(q * sqrt(q)) if heavy_tail else q) * mass
    strength = weighted * q
    return sums[0] + strength * dx, sums[1] + strength * dy, sums[2] + weighted
