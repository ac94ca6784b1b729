"""Where a word belongs on a map that was made without it."""

import numpy as np

from wordscope.core.arrays import Floats, Ids
from wordscope.core.tasks import Task, finish
from wordscope.projection.layout import Layout
from wordscope.projection.neighbourhoods import nearest_mapped
from wordscope.vectors.embedding import Embedding, Rows

_GUIDES = 10
# A neighbour whose cosine is lower by this much counts for 1/e as much.
_SOFTNESS = 0.05


def place(embedding: Embedding, layout: Layout, rows: Rows) -> Floats:
    """A point for each of `rows`, and NaN for one that has no direction. The map does not move."""
    return finish(place_rows(embedding, layout, np.asarray(rows, dtype=np.int32)))


def place_rows(embedding: Embedding, layout: Layout, rows: Ids, threads: int | None = None) -> Task[Floats]:
    """`place` as a task, for many words."""
    positions = layout.positions_of(rows)
    points = np.where(positions[:, None] >= 0, layout.points[positions], np.float32(np.nan))
    absent = np.flatnonzero(positions < 0)
    vectors = embedding.unit_rows(rows[absent])
    usable = vectors.any(axis=1)
    absent, vectors = absent[usable], vectors[usable]
    if layout.directions is not None and layout.offset is not None:
        points[absent] = vectors @ layout.directions - layout.offset
    elif len(absent):
        guides = yield from nearest_mapped(embedding, layout, vectors, _GUIDES, threads)
        # Words of about this far apart are neighbours in the picture.
        reach = np.float32(4 / np.sqrt(len(layout)))
        points[absent] = _densest_spot(layout.points[guides.rows], guides.scores.clip(min=-2), reach)
    return points


def _densest_spot(spots: Floats, cosines: Floats, reach: np.float32) -> Floats:
    """The middle of the strongest group of neighbours. The mean of two groups would lie in neither."""
    weights = np.exp((cosines - cosines[:, :1]) / np.float32(_SOFTNESS))
    x, y = spots[..., 0] / reach, spots[..., 1] / reach
    closeness = 1 / (1 + (x[:, :, None] - x[:, None]) ** 2 + (y[:, :, None] - y[:, None]) ** 2)
    support = closeness * weights[:, None]
    group = support[np.arange(len(spots)), support.sum(axis=2).argmax(axis=1)]
    middle: Floats = (spots * group[..., None]).sum(axis=1) / group.sum(axis=1, keepdims=True)
    return middle
