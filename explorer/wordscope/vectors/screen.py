"""Bounds on a query's cosine with every row of a large model, so that only a few rows need be read."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.arrays import Floats
from wordscope.machine import free_memory, usable_cores
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.kernel_arrays import aligned_floats, read_only

BLOCK_ROWS = 256
# Making a screen takes as long as ten plain searches, so a model that is asked only a few times gets none.
_PLAIN_SEARCHES = 3
# After those, each search makes one part of it, and so none waits long or is slow to cancel.
_PARTS = 8
# The step between sixteen even levels that fits normal numbers best, in standard deviations.
_LEVEL_STEP = 0.335
_SAMPLE_ROWS = 4096
# Far more than float32 can lose, in the bound or in the cosine that it is compared with.
_ROUNDING = 1e-3


class Screen:
    """Its bounds hold once `grow` has made it complete."""

    def __init__(self, embedding: Embedding) -> None:
        sample = embedding.unit_rows(slice(None, None, 1 + len(embedding) // _SAMPLE_ROWS))
        self._steps = np.maximum(_LEVEL_STEP * sample.std(axis=0), np.float32(1e-6))
        self._lowest = sample.mean(axis=0) - 7.5 * self._steps
        blocks, groups = -(-len(embedding) // BLOCK_ROWS), -(-embedding.dimensions // 8)
        self._codes = aligned_floats(blocks, groups, BLOCK_ROWS).view(np.int32)
        self._errors = np.full((blocks, BLOCK_ROWS), -np.inf, np.float32)
        self._encoded = 0

    @property
    def is_complete(self) -> bool:
        return self._encoded == len(self._codes)

    def grow(self, embedding: Embedding) -> None:
        """Threads that grow it at once encode the same part, to the same bits."""
        from wordscope_kernels.search.screen import encode_rows

        scales, blocks, start = embedding.inverse_norms, len(self._codes), self._encoded
        stop = min(blocks, start + -(-blocks // _PARTS))

        def encode(part: slice) -> None:
            rows = slice(part.start * BLOCK_ROWS, part.stop * BLOCK_ROWS)
            matrix, errors = read_only(embedding.matrix[rows]), self._errors[part].reshape(-1)
            encode_rows(matrix, scales[rows], self._lowest, self._steps, self._codes[part], errors)

        _on_all_cores(encode, start, stop)
        self._encoded = max(self._encoded, stop)

    def upper_bounds(self, direction: Floats) -> Floats:
        """No less than each row's cosine with a unit vector, in blocks. Unusable rows get minus infinity."""
        from wordscope_kernels.search.screen import add_products

        weights = np.zeros((8, self._codes.shape[1]), np.float32)
        weights.flat[: len(direction)] = direction * self._steps
        base = np.float32(direction @ self._lowest + _ROUNDING)
        bounds = np.empty_like(self._errors)

        def bound(part: slice) -> None:
            add_products(self._codes[part], weights, np.add(self._errors[part], base, out=bounds[part]))

        _on_all_cores(bound, 0, len(self._codes))
        return bounds


def _on_all_cores(work: Callable[[slice], None], start: int, stop: int) -> None:
    threads = usable_cores()
    edges = np.linspace(start, stop, threads + 1, dtype=int).tolist()
    with ThreadPoolExecutor(threads, thread_name_prefix="wordscope-search") as pool:
        list(pool.map(work, map(slice, edges, edges[1:])))


_screens: WeakKeyDictionary[Embedding, Screen] = WeakKeyDictionary()
_searches: WeakKeyDictionary[Embedding, "count[int]"] = WeakKeyDictionary()


def screen_for(embedding: Embedding) -> Screen | None:
    """Counts a search, and gives the model's screen once it has earned one."""
    earned = next(_searches.setdefault(embedding, count())) == _PLAIN_SEARCHES
    if earned and embedding.matrix.nbytes / 4 < free_memory():
        _screens[embedding] = Screen(embedding)
    screen = _screens.get(embedding)
    if screen and not screen.is_complete:
        screen.grow(embedding)
    return screen if screen and screen.is_complete else None
