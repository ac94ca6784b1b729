"""How far the independent runs behind a model agree: on a cosine, on a list, and on neighbours at large."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids
from wordscope.core.tasks import Task
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding, Rows, unit_length
from wordscope.vectors.ranking import best_places, eligible
from wordscope.vectors.search import nearest_others

NEIGHBOURS: Final = 10
# Neighbours are compared for words seen this often, among words seen that often.
_ASKED_COUNT, _LISTED_COUNT = 50, 10
# A small text lowers both counts until it has this many words to ask about, or a quarter of its words.
_FEWEST_ASKED = 100
_MOST_ASKED, _MOST_LISTED = 5000, 100_000


class Steadiness(NamedTuple):
    """For one word of a list, `agreeing` of the `runs` list it too, and its cosine varies by `spread`."""

    agreeing: int
    runs: int
    spread: float


def run_vectors(embedding: Embedding, rows: Rows) -> Floats:
    """These words' vectors in each run, as [run, word, dimension]. All runs lie in the model's own space.

    A model of one run, or one made elsewhere, gives its own vectors as the only run.
    """
    chosen = rows if isinstance(rows, slice) else np.asarray(rows, np.int64)
    return np.stack([run.vectors(chosen) for run in embedding.runs] or [embedding.matrix[chosen]])


def cosine_spread(embedding: Embedding, first: int | None, second: int | None) -> float | None:
    """The standard deviation, between runs, of two words' cosine. None without runs to compare.

    A word that was composed from subwords has no row, and no vector in the runs.
    """
    if not embedding.runs or first is None or second is None:
        return None
    pairs = (unit_length(pair) for pair in run_vectors(embedding, [first, second]))
    return float(np.std([one @ other for one, other in pairs], ddof=1))


def neighbour_steadiness(
    embedding: Embedding, row: int | None, listed: Sequence[int], min_count: int = 0
) -> list[Steadiness]:
    """How far the runs agree on each of a word's `listed` neighbours. Empty without runs or a row."""
    if row is None:
        return []
    directions = unit_length(run_vectors(embedding, [row])[:, 0])
    scores = [run.cosines(directions[number]) for number, run in enumerate(embedding.runs)]
    return list_steadiness(embedding, scores, listed, [row], min_count)


def list_steadiness(
    embedding: Embedding,
    scores: Sequence[Floats],
    listed: Sequence[int],
    left_out: Sequence[int],
    min_count: int,
) -> list[Steadiness]:
    """`scores` has every word's score in each run. Each run makes its own list, as long as `listed`.

    A list under ten words is held against each run's first ten, so that shortening it changes no count.
    """
    if not scores:
        return []
    rows, length = np.asarray(listed, np.intp), max(NEIGHBOURS, len(listed))
    spreads = np.std([each[rows] for each in scores], axis=0, ddof=1)
    lists = (best_places(eligible(embedding, each, left_out, min_count), length) for each in scores)
    agreeing = np.sum([np.isin(rows, each) for each in lists], axis=0)
    return [
        Steadiness(int(count), len(scores), float(spread))
        for count, spread in zip(agreeing, spreads, strict=True)
    ]


def common_neighbours(embedding: Embedding, threads: int | None = None) -> Task[Ids]:
    """The ten neighbours of the well-attested words, to give to `shared_neighbours`."""
    asked, listed = _attested(embedding.vocabulary)
    rows = np.linspace(0, asked - 1, min(asked, _MOST_ASKED)).astype(np.intp)
    return (yield from nearest_others(embedding.matrix[:listed], rows, NEIGHBOURS, threads))


def shared_neighbours(first: Ids, second: Ids) -> Doubles:
    """For each word, how many of its neighbours two models of one vocabulary both give."""
    shared: Doubles = (first[:, :, None] == second[:, None, :]).sum(axis=(1, 2), dtype=np.float64)
    return shared


def _attested(vocabulary: Vocabulary) -> tuple[int, int]:
    """How many of the commonest words to ask about, and how many may be their neighbours."""
    counts = vocabulary.counts
    assert counts is not None
    seen = int(np.count_nonzero(counts))
    asked = max(int((counts >= _ASKED_COUNT).sum()), min(_FEWEST_ASKED, seen // 4), 1)
    listed = max(int((counts >= _LISTED_COUNT).sum()), min(4 * _FEWEST_ASKED, seen))
    return min(asked, _MOST_LISTED), min(listed, _MOST_LISTED)
