"""How strongly t-SNE draws each pair of words together. Importing this loads Numba."""

import numpy as np

from wordscope.core.arrays import Longs, blocks_of
from wordscope.core.tasks import Progress, Task
from wordscope.vectors.search import Nearest
from wordscope_kernels.projection.affinities import Graph, calibrate, file_incoming, join_links
from wordscope_kernels.simd import LANES

_STAGE = "Weighing the neighbours"


def affinities(nearest: Nearest, perplexity: float) -> Task[Graph]:
    """(p(j|i) + p(i|j)) / 2 over each word's listed neighbours. The weights sum to the number of words."""
    neighbours, chances = np.ascontiguousarray(nearest.rows), nearest.scores.copy()
    words, count = neighbours.shape
    blocks = list(blocks_of(words, 2 * count))
    gaps, odds = np.empty((2, count + -count % LANES), dtype=np.float32)
    arrivals = np.zeros(words + 1, dtype=np.int64)
    for block in blocks:
        calibrate(chances[block], float(perplexity), gaps, odds)
        arrivals += np.bincount(neighbours[block].ravel(), minlength=words + 1)
        yield Progress(_STAGE, block.stop, 3 * words)

    incoming = _graph(arrivals.cumsum(), neighbours.size)
    for block in blocks:
        file_incoming(neighbours, chances, block.start, block.stop, incoming)
        yield Progress(_STAGE, words + block.stop, 3 * words)

    graph = _graph(np.zeros(words + 1, dtype=np.int64), words * (2 * count + LANES))
    slots = np.full(words, -1, dtype=np.int64)
    for block in blocks:
        join_links(neighbours, chances, block.start, block.stop, incoming, slots, graph)
        yield Progress(_STAGE, 2 * words + block.stop, 3 * words)
    links = graph.starts[-1]
    return Graph(graph.starts, graph.others[:links], graph.weights[:links])


def _graph(starts: Longs, links: int) -> Graph:
    return Graph(starts, np.empty(links, dtype=np.int32), np.empty(links, dtype=np.float32))
