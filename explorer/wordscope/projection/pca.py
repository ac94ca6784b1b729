"""Principal components of the words' unit vectors."""

from dataclasses import replace

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids, blocks_of
from wordscope.core.blas import one_blas_thread
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.projection.blocks import mappable_rows, project_rows, spread_sample
from wordscope.projection.layout import Layout
from wordscope.projection.neighbour_recall import with_kept_share
from wordscope.vectors.embedding import Embedding, Rows

LISTED_COMPONENTS = 10
# Below this total variance, unit vectors differ only by float32 rounding.
_ROUNDING = 1e-12


def pca(
    embedding: Embedding,
    rows: Rows,
    *,
    components: tuple[int, int] = (0, 1),
    previous: Layout | None = None,
    threads: int | None = None,
) -> Task[Layout]:
    """The words along two components, counted from 0, and facing the same way as `previous`."""
    available = max(2, embedding.dimensions)
    if not all(0 <= component < available for component in components):
        raise WordscopeError(f"These vectors have components 1 to {available}. Choose two of those.")
    mapped = yield from mappable_rows(embedding, rows)
    layout = yield from principal_layout(embedding, mapped, components)
    if previous is not None:
        layout = _facing(previous, layout)
    return (yield from with_kept_share(embedding, layout, threads))


def principal_layout(embedding: Embedding, rows: Ids, components: tuple[int, int] = (0, 1)) -> Task[Layout]:
    """The bare projection of rows that are known to be usable."""
    mean, covariance = yield from _moments(embedding, rows)
    with one_blas_thread():
        variances, axes = np.linalg.eigh(covariance)
    variances, axes = variances[::-1].clip(min=0), axes[:, ::-1]
    if embedding.dimensions == 1:
        variances, axes = np.append(variances, 0), np.array([[1.0, 0.0]])
    chosen = axes[:, list(components)]
    # An eigenvector's sign is arbitrary, and differs from one LAPACK to the next.
    chosen *= np.where(chosen.max(axis=0) < -chosen.min(axis=0), -1, 1)
    directions, offset = chosen.astype(np.float32), (mean @ chosen).astype(np.float32)
    points = yield from project_rows(embedding, rows, directions)
    points -= offset
    total = variances.sum()
    shares = variances / total if total > _ROUNDING else np.zeros_like(variances)
    return Layout(
        "pca",
        rows,
        points,
        explained=tuple(shares[: max(LISTED_COMPONENTS, max(components) + 1)].tolist()),
        components=components,
        directions=directions,
        offset=offset,
    )


def _moments(embedding: Embedding, rows: Ids) -> Task[tuple[Doubles, Doubles]]:
    """The mean and covariance, in one pass."""
    # Early in training all vectors point one way. Summing about a rough mean keeps their differences.
    shift = embedding.unit_rows(rows[spread_sample(len(rows), 256)]).mean(axis=0)
    sums = np.zeros(embedding.dimensions)
    products = np.zeros((embedding.dimensions, embedding.dimensions))
    for block in blocks_of(len(rows), embedding.dimensions):
        shifted = embedding.unit_rows(rows[block])
        shifted -= shift
        sums += shifted.sum(axis=0)
        with one_blas_thread():
            products += shifted.T @ shifted
        yield Progress("Finding the principal components", block.stop, len(rows), "words")
    mean = sums / len(rows)
    return shift + mean, products / len(rows) - np.outer(mean, mean)


def _facing(previous: Layout, layout: Layout) -> Layout:
    """Only signs change, so that each axis stays the component that it is called."""
    assert layout.directions is not None
    assert layout.offset is not None
    signs = _agreeing_signs(previous, layout)
    return replace(
        layout,
        points=layout.points * signs,
        directions=layout.directions * signs,
        offset=layout.offset * signs,
    )


def _agreeing_signs(previous: Layout, layout: Layout) -> Floats:
    sample = spread_sample(len(layout), 10_000)
    before = previous.positions_of(layout.rows[sample])
    signs = np.ones(2, dtype=np.float32)
    if (before >= 0).sum() < 2:
        return signs
    old = previous.points[before[before >= 0]].astype(np.float64)
    agreement = (old - old.mean(axis=0)).T @ layout.points[sample[before >= 0]]
    signs[np.diag(agreement) < 0] = -1
    # Two components of nearly equal variance can trade places. The picture then turns, and is not mirrored.
    if np.linalg.det(agreement * signs) < 0:
        signs[np.abs(np.diag(agreement)).argmin()] *= -1
    return signs
