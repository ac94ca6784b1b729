"""Reading the mapped words a block at a time, so that a memory-mapped matrix is never copied whole."""

import numpy as np

from wordscope.core.arrays import Floats, Ids, blocks_of
from wordscope.core.blas import one_blas_thread
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.vectors.embedding import Embedding, Rows, row_norms


def mappable_rows(embedding: Embedding, rows: Rows) -> Task[Ids]:
    """These rows in their order, without repeats and without those that have no direction."""
    given = np.arange(*rows.indices(len(embedding))) if isinstance(rows, slice) else rows
    wanted = np.asarray(given, dtype=np.int32)
    if not (wanted[1:] > wanted[:-1]).all():
        wanted = wanted[np.sort(np.unique(wanted, return_index=True)[1])]
    usable = np.zeros(len(wanted), dtype=bool)
    for block in blocks_of(len(wanted), embedding.dimensions):
        usable[block] = row_norms(embedding.matrix[wanted[block]]) > 0
        yield Progress("Reading the vectors", block.stop, len(wanted), "words")
    if not usable.any():
        raise WordscopeError("There is nothing to map: none of these words has a vector. Choose other words.")
    return wanted[usable]


def project_rows(embedding: Embedding, rows: Ids, directions: Floats) -> Task[Floats]:
    """The dot product of each row, at unit length, with each column of `directions`."""
    points = np.empty((len(rows), directions.shape[1]), dtype=np.float32)
    for block in blocks_of(len(rows), embedding.dimensions):
        with one_blas_thread():
            points[block] = embedding.unit_rows(rows[block]) @ directions
        yield Progress("Placing the words", block.stop, len(rows), "words")
    return points


def spread_sample(count: int, size: int) -> Ids:
    """At most `size` of `count` positions, in order: the same ones each time, so that figures hold still."""
    if count <= size:
        return np.arange(count, dtype=np.int32)
    return np.sort(np.random.default_rng(0).choice(count, size, replace=False)).astype(np.int32)
