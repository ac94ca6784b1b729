"""Ranks every word of a model against one question, exactly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordscope.core.arrays import Floats, Longs
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.quantised_index import BLOCK_ROWS, index_of

# Under this many numbers, BLAS's threads take longer to wake than to work.
_LARGE = 2**19
_MOST_REREAD = 1 / 16


@dataclass(frozen=True)
class Ranked:
    """A word in a ranking. `count` is None where the model has no counts."""

    word: str
    score: float
    count: int | None
    row: int


def closest(
    embedding: Embedding, direction: Floats, k: int, left_out: Sequence[int] = (), min_count: int = 0
) -> list[Ranked]:
    """The k words with the highest cosine to a unit vector."""
    if index := index_of(embedding):
        bounds = index.upper_bounds(direction)
        eligible(embedding, bounds.reshape(-1)[: len(embedding)], left_out, min_count)
        if (rows := _contenders(embedding, direction, bounds, k)) is not None:
            scores = cosines(embedding, direction, rows)
            best = best_places(scores, k)
            return as_ranked(embedding, rows[best], scores[best])
    return best_words(embedding, eligible(embedding, cosines(embedding, direction), left_out, min_count), k)


def _contenders(embedding: Embedding, direction: Floats, bounds: Floats, k: int) -> Longs | None:
    """The rows that might be among the k best, or None if it is quicker to read every row."""
    leaders = bounds.argmax(axis=1) + BLOCK_ROWS * np.arange(len(bounds))
    bounds = bounds.reshape(-1)
    likeliest = leaders[best_places(bounds[leaders], 4 * k + 64)]
    if not 0 < k <= len(likeliest):
        return None
    rows = np.flatnonzero(bounds >= np.sort(cosines(embedding, direction, likeliest))[-k])
    return rows if len(rows) < len(embedding) * _MOST_REREAD else None


def cosines(embedding: Embedding, direction: Floats, rows: Longs | slice = slice(None)) -> Floats:
    """These rows' cosines with a unit vector. They mean nothing for a row that is not usable."""
    matrix = embedding.matrix[rows]
    with np.errstate(all="ignore"):
        products: Floats = matrix @ direction if matrix.size >= _LARGE else np.vecdot(matrix, direction)
        products *= embedding.inverse_norms[rows]
    return np.clip(products, -1, 1, out=products)


def eligible(embedding: Embedding, scores: Floats, left_out: Sequence[int], min_count: int) -> Floats:
    """Change, in place, the score of each word that may not be listed to minus infinity."""
    scores[~embedding.usable] = -np.inf
    scores[list(left_out)] = -np.inf
    counts = embedding.vocabulary.counts
    if counts is not None and min_count > 1:
        scores[counts < min_count] = -np.inf
    return scores


def best_words(embedding: Embedding, scores: Floats, k: int) -> list[Ranked]:
    rows = best_places(scores, k)
    return as_ranked(embedding, rows, scores[rows])


def best_places(scores: Floats, k: int) -> Longs:
    """Where the k highest scores above minus infinity are, best first and ties by place."""
    k = min(k, len(scores))
    if k < 1:
        return np.empty(0, np.int64)
    lowest = np.partition(scores, -k)[-k]
    places = np.flatnonzero(scores >= lowest if lowest > -np.inf else scores > lowest)
    return places[np.argsort(-scores[places], kind="stable")[:k]]


def as_ranked(embedding: Embedding, rows: Longs, scores: Floats) -> list[Ranked]:
    words, counts = embedding.vocabulary.words, embedding.vocabulary.counts
    return [
        Ranked(words[row], score, None if counts is None else int(counts[row]), row)
        for row, score in zip(rows.tolist(), scores.tolist(), strict=True)
    ]
