"""t-SNE (van der Maaten and Hinton 2008) by cosine, as a task that shows its frames."""

import time
from contextlib import closing
from dataclasses import replace

import numpy as np

from wordscope.arrays import Floats, Ids
from wordscope.errors import WordscopeError
from wordscope.machine import usable_cores
from wordscope.projection.blocks import mappable_rows, spread_sample
from wordscope.projection.faithfulness import SAMPLED_WORDS, checked_neighbours, kept_share
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.pca import principal_layout
from wordscope.projection.placing import placing
from wordscope.tasks import Progress, Task
from wordscope.vectors.embedding import Embedding, Rows
from wordscope.vectors.search import nearest_within

MOST_WORDS = 100_000
PERPLEXITY = 30
_STAGE = "Arranging the map"
_FRAME_SECONDS = 0.05


def tsne(
    embedding: Embedding,
    rows: Rows,
    *,
    perplexity: float = PERPLEXITY,
    seed: int = 1,
    previous: Layout | None = None,
    live: bool = False,
    threads: int | None = None,
) -> Task[Layout]:
    """Map these rows, from their principal components or onward from `previous`."""
    began = time.perf_counter()
    threads = threads or (1 if live else usable_cores())
    mapped = yield from mappable_rows(embedding, rows)
    if len(mapped) > MOST_WORDS:
        raise WordscopeError(
            f"t-SNE maps up to {MOST_WORDS:,} words, not {len(mapped):,}. Choose fewer words, or PCA."
        )
    random = np.random.default_rng(seed)
    if previous is None:
        start = (yield from principal_layout(embedding, mapped)).points
    else:
        start = yield from placing(embedding, previous, mapped, threads)
    start = _standardised(start)[0]
    start, _ = _standardised(start + random.normal(0, 1e-3, start.shape).astype(np.float32))
    shown = Layout("tsne", mapped, start)
    yield LayoutFrame(_STAGE, layout=shown)
    if len(mapped) < 3:
        return replace(shown, kept=1.0 if len(mapped) == 2 else None, kept_of=len(mapped) - 1)

    from wordscope.projection.affinities import affinities
    from wordscope.projection.descent import Descent

    perplexity = min(perplexity, max(1.5, (len(mapped) - 1) / 4))
    count = checked_neighbours(len(mapped))
    nearest = yield from nearest_within(
        embedding.matrix[mapped], max(count, round(3 * perplexity)), threads=threads
    )
    graph = yield from affinities(nearest, perplexity)
    radius = previous.radius if previous is not None and previous.radius else 1
    exaggerations = [1.0] * 60 if previous else [*np.geomspace(4, 1, 200), *[1.0] * 300]
    with closing(Descent(graph, start * radius, threads)) as descent:
        due = time.perf_counter() + _FRAME_SECONDS
        for step, exaggeration in enumerate(exaggerations, 1):
            descent.step(exaggeration, 1, 0.8)
            if time.perf_counter() > due or step == len(exaggerations):
                points, radius = _standardised(descent.points)
                shown = Layout("tsne", mapped, points, radius=radius)
                yield LayoutFrame(_STAGE, step, len(exaggerations), layout=shown)
                due = time.perf_counter() + _FRAME_SECONDS
    sample = spread_sample(len(mapped), SAMPLED_WORDS)
    kept = yield from kept_share(shown.points, sample, nearest.rows[sample, :count])
    return replace(shown, kept=kept, kept_of=count, rest_seconds=2 * (time.perf_counter() - began) * live)


def _standardised(points: Floats) -> tuple[Floats, float]:
    centred = points - points.mean(axis=0)
    radius = float(np.sqrt(np.square(centred).sum() / len(points)))
    return centred / np.float32(radius or 1), radius
