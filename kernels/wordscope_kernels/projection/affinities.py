"""From each word's nearest neighbours to the symmetric affinities of t-SNE."""

import math
from typing import NamedTuple

import numpy as np

from wordscope_kernels.arrays import Floats, Ids, Longs
from wordscope_kernels.compiler import no_alloc_kernel
from wordscope_kernels.simd import LANES, broadcast, exp, load, maximum, store, total

_BISECTIONS = 20
# The range of the logarithm of the precision, for gaps scaled to at most 1.
_LOWEST, _HIGHEST = -5.0, 15.0
# Low enough to count for nothing, and high enough that no product with it is a slow subnormal number.
_FLOOR = -30.0


class Graph(NamedTuple):
    """Word i's links are `starts[i]:starts[i + 1]`, padded to whole vectors with links of no weight."""

    starts: Longs
    others: Ids
    weights: Floats


@no_alloc_kernel
def calibrate(cosines: Floats, perplexity: float, gaps: Floats, odds: Floats) -> None:
    """Turn each row of falling cosines into p(j|i), in proportion to exp(b cos), with this perplexity.

    `gaps` and `odds` are scratch: a row's length, rounded up to whole vectors.
    """
    count = cosines.shape[1]
    wanted = math.log(perplexity)
    for rank in range(count, len(gaps)):
        gaps[rank] = -1e9
    for row in range(len(cosines)):
        widest = max(cosines[row, 0] - cosines[row, count - 1], np.float32(1e-12))
        for rank in range(count):
            gaps[rank] = (cosines[row, rank] - cosines[row, 0]) / widest
        low, high, mass = _LOWEST, _HIGHEST, np.float32(1)
        for _ in range(_BISECTIONS):
            middle = (low + high) / 2
            precision = math.exp(middle)
            masses = energies = broadcast(0)
            for start in range(0, len(gaps), LANES):
                exponents = maximum(load(gaps, start) * precision, _FLOOR)
                terms = exp(exponents)
                store(odds, start, terms)
                masses += terms
                energies += terms * exponents
            mass = total(masses)
            if math.log(mass) - total(energies) / mass > wanted:
                low = middle
            else:
                high = middle
        for rank in range(count):
            cosines[row, rank] = odds[rank] / mass


@no_alloc_kernel
def file_incoming(neighbours: Ids, chances: Floats, first: int, last: int, incoming: Graph) -> None:
    """File the links of these words under the words they lead to, counting `incoming.starts` down."""
    for word in range(first, last):
        for rank in range(neighbours.shape[1]):
            other = neighbours[word, rank]
            incoming.starts[other] -= 1
            slot = incoming.starts[other]
            incoming.others[slot], incoming.weights[slot] = word, chances[word, rank]


@no_alloc_kernel
def join_links(
    neighbours: Ids, chances: Floats, first: int, last: int, incoming: Graph, slots: Longs, graph: Graph
) -> None:
    """Write (p(j|i) + p(i|j)) / 2 for the next words in order. `slots` starts at -1."""
    starts, others, weights = graph
    for word in range(first, last):
        end = starts[word]
        for rank in range(neighbours.shape[1]):
            other = neighbours[word, rank]
            slots[other], others[end], weights[end] = end, other, chances[word, rank] / 2
            end += 1
        for link in range(incoming.starts[word], incoming.starts[word + 1]):
            other, half = incoming.others[link], incoming.weights[link] / 2
            if slots[other] >= starts[word]:
                weights[slots[other]] += half
            else:
                others[end], weights[end] = other, half
                end += 1
        while end % LANES:
            others[end], weights[end] = word, 0
            end += 1
        starts[word + 1] = end
