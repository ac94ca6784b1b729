"""The rotation that best lays one set of vectors on another."""

import numpy as np

from wordscope.core.arrays import Floats, Ids, blocks_of
from wordscope.core.blas import one_blas_thread
from wordscope.core.machine import require_memory
from wordscope.core.tasks import Progress, Task
from wordscope.vectors.embedding import Embedding, unit_length


def centred(embedding: Embedding) -> Task[Embedding]:
    """Unit length, then the mean taken away, then unit length again. A row with no direction stays zero."""
    unit = _new_matrix(len(embedding), embedding.dimensions)
    total, count = np.zeros(embedding.dimensions), 0
    for block in blocks_of(*unit.shape):
        unit[block] = embedding.unit_rows(block)
        total += unit[block].sum(axis=0, dtype=np.float64)
        count += int(unit[block].any(axis=1).sum())
        yield Progress("Centring the vectors", block.start, 2 * len(unit))
    mean = (total / max(1, count)).astype(np.float32)
    for block in blocks_of(*unit.shape):
        unit[block] = unit_length(unit[block] - mean * unit[block].any(axis=1, keepdims=True))
        yield Progress("Centring the vectors", len(unit) + block.start, 2 * len(unit))
    return Embedding(embedding.vocabulary, unit)


def fit_rotation(source: Floats, target: Floats, pairs: Ids) -> Task[Floats]:
    """With X and Y the paired rows and U S V' = svd(X'Y), X U V' is as near to Y as a rotation can bring it.

    Between different dimensions U V' is not square: it embeds the smaller space, or projects the larger.
    """
    products = np.zeros((source.shape[1], target.shape[1]))
    for block in blocks_of(len(pairs), max(products.shape)):
        with one_blas_thread():
            products += source[pairs[block, 0]].T @ target[pairs[block, 1]]
        yield Progress("Fitting the rotation", block.start, len(pairs), "pairs")
    with one_blas_thread():
        left, _, right = np.linalg.svd(products, full_matrices=False)
        rotation: Floats = (left @ right).astype(np.float32)
    return rotation


def rotated(matrix: Floats, rotation: Floats) -> Task[Floats]:
    turned = _new_matrix(len(matrix), rotation.shape[1])
    for block in blocks_of(len(matrix), max(rotation.shape)):
        with one_blas_thread(), np.errstate(invalid="ignore", over="ignore"):
            np.matmul(matrix[block], rotation, out=turned[block])
        yield Progress("Rotating the vectors", block.start, len(matrix), "words")
    return turned


def _new_matrix(rows: int, dimensions: int) -> Floats:
    require_memory(4 * rows * dimensions, f"Aligning {rows:,} words", "Open only the commonest (--limit).")
    return np.empty((rows, dimensions), np.float32)
