"""How many of each word's true nearest neighbours a picture keeps."""

from dataclasses import replace

import numpy as np

from wordscope.core.arrays import Floats, Ids
from wordscope.core.tasks import Progress, Task
from wordscope.projection.blocks import spread_sample
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.neighbourhoods import nearest_mapped
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.search import without_own

SAMPLED_WORDS = 2000
_STAGE = "Checking the picture"
_FEWEST_SAMPLED = 200
_MOST_PRODUCTS = 2e10
_PAIRS_PER_STEP = 40_000_000


def checked_neighbours(words: int) -> int:
    """Ten, but never most of a tiny map: any picture at all would keep those."""
    return min(10, words // 3 or words - 1)


def with_kept_share(embedding: Embedding, layout: Layout, threads: int | None = None) -> Task[Layout]:
    """Show the layout, then measure it on a sample of its words, each searched for among all of them."""
    yield LayoutFrame(_STAGE, layout=layout)
    count = checked_neighbours(len(layout))
    if count == 0:
        return layout
    affordable = int(_MOST_PRODUCTS / (len(layout) * embedding.dimensions))
    sample = spread_sample(len(layout), min(SAMPLED_WORDS, max(_FEWEST_SAMPLED, affordable)))
    queries = embedding.unit_rows(layout.rows[sample])
    found = yield from nearest_mapped(embedding, layout, queries, count + 1, threads)
    kept = yield from kept_share(layout.points, sample, without_own(found.rows, sample))
    return replace(layout, kept=kept, kept_of=count)


def kept_share(points: Floats, sample: Ids, true_neighbours: Ids) -> Task[float]:
    """The share of `true_neighbours[i]` that are among as many nearest points to `sample[i]`."""
    from wordscope_kernels.projection.nearest import nearest_points

    x, y = np.array(points.T, order="C")
    shown = np.empty(true_neighbours.shape, dtype=np.int32)
    scratch = np.empty(true_neighbours.shape[1], dtype=np.float32)
    step = max(1, _PAIRS_PER_STEP // len(points))
    for start in range(0, len(sample), step):
        nearest_points(x, y, sample[start : start + step], shown[start : start + step], scratch)
        yield Progress(_STAGE, min(start + step, len(sample)), len(sample), "words")
    return float((true_neighbours[:, :, None] == shown[:, None, :]).any(axis=2).mean())
