"""Bounds on a query's cosine with every row of a large model, so that only a few rows need be read."""

from collections.abc import Callable
from itertools import count
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.arrays import Floats
from wordscope.machine import free_memory, usable_cores
from wordscope.tasks import finish
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.kernel_arrays import aligned_floats, read_only
from wordscope.vectors.threads import Job, run_jobs

BLOCK_ROWS = 256
# Making a screen takes about as long as this many plain searches, so a model asked less often gets none.
_PLAIN_SEARCHES = 4
# The step between sixteen even levels that fits normal numbers best, in standard deviations.
_LEVEL_STEP = 0.335
_SAMPLE_ROWS = 4096
# Far more than float32 can lose, in the bound or in the cosine that it is compared with.
_ROUNDING = 1e-3


class Screen:
    def __init__(self, embedding: Embedding) -> None:
        from wordscope_kernels.search.screen import encode_rows

        sample = embedding.unit_rows(slice(None, None, 1 + len(embedding) // _SAMPLE_ROWS))
        self._steps = np.maximum(_LEVEL_STEP * sample.std(axis=0), np.float32(1e-6))
        self._lowest = sample.mean(axis=0) - 7.5 * self._steps
        blocks, groups = -(-len(embedding) // BLOCK_ROWS), -(-embedding.dimensions // 8)
        self._codes = aligned_floats(blocks, groups, BLOCK_ROWS).view(np.int32)
        self._errors = np.full((blocks, BLOCK_ROWS), -np.inf, np.float32)
        scales = embedding.inverse_norms

        def encode(part: slice) -> None:
            rows = slice(part.start * BLOCK_ROWS, part.stop * BLOCK_ROWS)
            matrix, errors = read_only(embedding.matrix[rows]), self._errors[part].reshape(-1)
            encode_rows(matrix, scales[rows], self._lowest, self._steps, self._codes[part], errors)

        self._on_all_cores(encode)

    def upper_bounds(self, direction: Floats) -> Floats:
        """No less than each row's cosine with a unit vector, in blocks. Unusable rows get minus infinity."""
        from wordscope_kernels.search.screen import add_products

        weights = np.zeros((8, self._codes.shape[1]), np.float32)
        weights.flat[: len(direction)] = direction * self._steps
        base = np.float32(direction @ self._lowest + _ROUNDING)
        bounds = np.empty_like(self._errors)

        def bound(part: slice) -> None:
            add_products(self._codes[part], weights, np.add(self._errors[part], base, out=bounds[part]))

        self._on_all_cores(bound)
        return bounds

    def _on_all_cores(self, work: Callable[[slice], None]) -> None:
        def job(part: slice) -> Job:
            work(part)
            yield 1

        threads, blocks = usable_cores(), len(self._codes)
        share = -(-blocks // threads)
        jobs = [job(slice(start, start + share)) for start in range(0, blocks, share)]
        finish(run_jobs("Searching", len(jobs), [jobs], threads))


_screens: WeakKeyDictionary[Embedding, Screen] = WeakKeyDictionary()
_searches: WeakKeyDictionary[Embedding, "count[int]"] = WeakKeyDictionary()


def screen_for(embedding: Embedding) -> Screen | None:
    """Counts a search, and gives the model's screen once it has earned one. Only one thread makes it."""
    earned = next(_searches.setdefault(embedding, count())) == _PLAIN_SEARCHES
    if earned and embedding.matrix.nbytes / 4 < free_memory():
        _screens[embedding] = Screen(embedding)
    return _screens.get(embedding)
