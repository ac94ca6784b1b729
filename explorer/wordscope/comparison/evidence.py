"""What stands behind one word's change: its neighbours on either side, and both sides in one space."""

from typing import NamedTuple

import numpy as np

from wordscope.comparison.change import Changes
from wordscope.core.arrays import Floats
from wordscope.core.tasks import Task
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.procrustes import centred, fit_rotation, rotated
from wordscope.vectors.search import nearest_others

_LISTED = 25


class Neighbour(NamedTuple):
    """`shared` if the other side lists it too. `runs` counts the runs in which this side lists it."""

    word: str
    place: int
    shared: bool
    runs: int


def neighbour_lists(changes: Changes, place: int) -> Task[tuple[list[Neighbour], list[Neighbour]]]:
    """The word's nearest compared words on each side, by their mean cosine over the runs."""
    words = changes.compared.words
    k = min(_LISTED, max(1, len(words) // 4))
    lists, runs = [], []
    for side in (0, 1):
        cosines, listed = np.zeros(len(words)), np.zeros(len(words), np.int64)
        for vectors in (run[side] for run in changes.runs):
            cosines += np.vecdot(vectors, vectors[place])
            listed[(yield from nearest_others(vectors, np.array([place]), k))[0]] += 1
        cosines[place] = -np.inf
        lists.append(np.argsort(-cosines, kind="stable")[:k].tolist())
        runs.append(listed)
    first, second = (
        [Neighbour(words[each], each, each in lists[1 - side], int(runs[side][each])) for each in lists[side]]
        for side in (0, 1)
    )
    return first, second


def aligned_sides(changes: Changes) -> Task[tuple[Floats, Floats]]:
    """The compared words on both sides of the first run, with the first side rotated onto the second."""
    vocabulary = Vocabulary(changes.compared.words)
    first = (yield from centred(Embedding(vocabulary, changes.runs[0][0]))).matrix
    second = (yield from centred(Embedding(vocabulary, changes.runs[0][1]))).matrix
    rows = np.arange(len(vocabulary), dtype=np.int32)
    rotation = yield from fit_rotation(first, second, np.column_stack([rows, rows]))
    return (yield from rotated(first, rotation)), second
