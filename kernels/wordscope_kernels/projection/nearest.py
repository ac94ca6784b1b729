"""Nearest neighbours in the picture."""

import numpy as np

from wordscope_kernels.arrays import Floats, Ids
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.simd import LANES, lanes_above, load


@no_alloc_kernel
def nearest_points(x: Floats, y: Floats, sample: Ids, nearest: Ids, best: Floats) -> None:
    """Fill `nearest[i]` with the points closest to point `sample[i]`. `best` is scratch, as long as a row."""
    for query in range(len(sample)):
        own = sample[query]
        for rank in range(len(best)):
            best[rank] = np.inf
        for start in range(0, len(x), LANES):
            if start + LANES <= len(x):
                dx, dy = load(x, start) - x[own], load(y, start) - y[own]
                if not lanes_above(best[-1] - (dx * dx + dy * dy), 0):
                    continue
            for other in range(start, min(start + LANES, len(x))):
                distance = (x[other] - x[own]) ** 2 + (y[other] - y[own]) ** 2
                if distance < best[-1] and other != own:
                    _insert(nearest[query], best, other, distance)


@inline
def _insert(nearest: Ids, best: Floats, point: int, distance: float) -> None:
    rank = len(best) - 1
    while rank > 0 and best[rank - 1] > distance:
        best[rank], nearest[rank] = best[rank - 1], nearest[rank - 1]
        rank -= 1
    best[rank], nearest[rank] = distance, point
