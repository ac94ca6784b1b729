"""Bounds on a query's cosine with every row of a large model, so that only a few rows need be read."""

from dataclasses import dataclass
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.core.arrays import Floats, Ids, read_only
from wordscope.core.machine import free_memory, usable_cores
from wordscope.core.tasks import Task, finish
from wordscope.core.threads import Job, run_jobs
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.kernel_arrays import aligned_floats

BLOCK_ROWS = 256
# With fewer numbers, every row is read in a few milliseconds, and an index would not repay its making.
INDEXED_FROM = 2**26
_STAGE = "Indexing the vectors"
_STEP_NUMBERS = 2**22
# The step between sixteen even levels that fits normal numbers best, in standard deviations.
_LEVEL_STEP = 0.335
_SAMPLE_ROWS = 4096
# Far more than float32 can lose, in the bound or in the cosine that it is compared with.
_ROUNDING = 1e-3


@dataclass(frozen=True, eq=False)
class QuantisedIndex:
    """Level n of a dimension is lowest + n * step. `errors` say how far each row is from its levels."""

    lowest: Floats
    steps: Floats
    codes: Ids
    errors: Floats

    def upper_bounds(self, direction: Floats) -> Floats:
        """No less than each row's cosine with a unit vector, in blocks. Unusable rows get minus infinity."""
        from wordscope_kernels.search.quantised import add_products

        weights = np.zeros((8, self.codes.shape[1]), np.float32)
        weights.flat[: len(direction)] = direction * self.steps
        base = np.float32(direction @ self.lowest + _ROUNDING)
        bounds = np.empty_like(self.errors)

        def bound(part: slice) -> Job:
            add_products(self.codes[part], weights, np.add(self.errors[part], base, out=bounds[part]))
            yield 0

        threads = usable_cores()
        finish(run_jobs("", 0, [[bound(part) for part in _parts(len(bounds), threads)]], threads))
        return bounds


_indexes: WeakKeyDictionary[Embedding, QuantisedIndex] = WeakKeyDictionary()


def index_of(embedding: Embedding) -> QuantisedIndex | None:
    return _indexes.get(embedding)


def prepare_searches(embedding: Embedding) -> Task[None]:
    """Gives a large model that will be searched many times an index, if there is memory for it."""
    matrix = embedding.matrix
    if matrix.size >= INDEXED_FROM and embedding not in _indexes and matrix.nbytes / 4 < free_memory():
        _indexes[embedding] = yield from make_index(embedding)


def make_index(embedding: Embedding) -> Task[QuantisedIndex]:
    from wordscope_kernels.search.quantised import encode_rows

    sample = embedding.unit_rows(slice(None, None, 1 + len(embedding) // _SAMPLE_ROWS))
    steps = np.maximum(_LEVEL_STEP * sample.std(axis=0), np.float32(1e-6))
    lowest = sample.mean(axis=0) - 7.5 * steps
    blocks, groups = -(-len(embedding) // BLOCK_ROWS), -(-embedding.dimensions // 8)
    codes = aligned_floats(blocks, groups, BLOCK_ROWS).view(np.int32)
    errors = np.full((blocks, BLOCK_ROWS), -np.inf, np.float32)
    scales = embedding.inverse_norms

    def encode(part: slice) -> Job:
        rows = slice(part.start * BLOCK_ROWS, part.stop * BLOCK_ROWS)
        matrix = read_only(embedding.matrix[rows])
        encode_rows(matrix, scales[rows], lowest, steps, codes[part], errors[part].reshape(-1))
        yield len(matrix)

    jobs = [encode(part) for part in _parts(blocks, 1 + embedding.matrix.size // _STEP_NUMBERS)]
    yield from run_jobs(_STAGE, len(embedding), [jobs], usable_cores())
    return QuantisedIndex(lowest, steps, codes, errors)


def _parts(blocks: int, count: int) -> list[slice]:
    return [slice(*ends) for ends in pairwise(np.linspace(0, blocks, count + 1, dtype=int).tolist())]
