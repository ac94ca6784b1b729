"""Translations from one language to another that shares its space.

CSLS (Conneau et al. 2018) is 2 cos(x, y) - r(x) - r(y), where r is a word's mean cosine to its ten nearest
words of the other language. It marks down hubs, the words that are near to everything.
"""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from wordscope.core.arrays import Floats, Ids, Longs, Mask
from wordscope.core.tasks import Task
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.search import Nearest, nearest_rows

CSLS: Final = "csls"
COSINE: Final = "cosine"
_CROWD = 10
_HALF_OFF = np.float32(-0.5)
# The most cosines that go into the first bounds on r.
_FEW_COSINES = 10**9


class Translator:
    """Exact, though in large models r is worked out only for the words that could be an answer.

    Against a sample of the source, r can only come out too low, and CSLS too high. So once the best answers
    by that bound all have their true r, no other word can overtake them.
    """

    def __init__(self, source: Embedding, target: Embedding) -> None:
        self.source, self.target = source, target
        # Each target word's r or a lower bound on it, and which of the two. Threads swap both as one.
        self._hubness: tuple[Floats, Mask] | None = None

    def translate(self, rows: Ids | Sequence[int], k: int = 10, measure: str = CSLS) -> Task[Nearest]:
        """The k best target rows for each of these source rows."""
        queries = self.source.unit_rows(rows)
        if measure == COSINE:
            return (yield from nearest_rows(queries, self.target.matrix, k))
        best = yield from self.best(rows, k)
        own = yield from _hubness(queries, self.target.matrix)
        return Nearest(best.rows, 2 * best.scores - own[:, None])

    def best(self, rows: Ids | Sequence[int], k: int) -> Task[Nearest]:
        """The k best targets in the order of CSLS, but scored by cos(x, y) - r(y) / 2, to spare a search."""
        queries = self.source.unit_rows(rows)
        hubness, exact = self._hubness = self._hubness or (yield from self._first_bounds())
        k = min(k, len(self.target))
        best = Nearest(np.empty((len(queries), k), np.int32), np.empty((len(queries), k), np.float32))
        unsettled: Longs = np.arange(len(queries))
        reach = k if exact.all() else 2 * k
        while len(unsettled):
            found = yield from nearest_rows(
                queries[unsettled], self.target.matrix, reach, bias=hubness * _HALF_OFF
            )
            best.rows[unsettled], best.scores[unsettled] = found.rows[:, :k], found.scores[:, :k]
            doubtful = ~exact[found.rows] & (found.rows >= 0)
            open_questions = np.flatnonzero(doubtful[:, :k].any(axis=1))
            wanted = np.unique(found.rows[open_questions][doubtful[open_questions]])
            if len(wanted):
                hubness, exact = hubness.copy(), exact.copy()
                hubness[wanted] = yield from _hubness(self.target.matrix[wanted], self.source.matrix)
                exact[wanted] = True
                self._hubness = hubness, exact
            unsettled, reach = unsettled[open_questions], 2 * reach
        return best

    def _first_bounds(self) -> Task[tuple[Floats, Mask]]:
        usable = np.flatnonzero(self.source.usable)
        excess = len(usable) * len(self.target) / _FEW_COSINES
        # A quarter of the words give bounds that leave little to work out. Fewer are taken only if need be.
        stride = min(math.ceil(max(excess, min(4, 4 * excess))), len(usable) // _CROWD)
        sample = self.source.matrix[usable[::stride]] if stride > 1 else self.source.matrix
        hubness = yield from _hubness(self.target.matrix, sample)
        return hubness, np.full(len(hubness), stride <= 1)


def mutual_pairs(forward: Translator, backward: Translator, rows: Ids) -> Task[Ids]:
    """Each of the source rows that is the best translation of its best translation, paired with that."""
    there = (yield from forward.best(rows, 1)).rows[:, 0]
    rows, there = rows[there >= 0], there[there >= 0]
    back = (yield from backward.best(there, 1)).rows[:, 0]
    pairs: Ids = np.column_stack([rows, there])[back == rows]
    return pairs


def _hubness(words: Floats, others: Floats) -> Task[Floats]:
    nearest = yield from nearest_rows(words, others, _CROWD)
    found = nearest.rows >= 0
    means: Floats = np.where(found, nearest.scores, 0).sum(axis=1) / found.sum(axis=1).clip(1).astype(
        np.float32
    )
    return means
