"""Suggests words for a list, from those that were accepted and those that were rejected."""

from collections.abc import Sequence

import numpy as np

from wordscope.vectors.embedding import Embedding, unit_vector
from wordscope.vectors.ranking import Ranked, closest

_SHORTLIST = 500


def suggest_words(
    embedding: Embedding, accepted: Sequence[int], rejected: Sequence[int], k: int, min_count: int = 0
) -> list[Ranked]:
    """The nearest words to the mean of the accepted ones. Each keeps that cosine as its score.

    A word is marked down by as much as it is nearer to some rejected word than to that mean. So a rejection
    steers the list away from its own kind, and leaves the rest as it was.
    """
    direction = unit_vector(embedding.unit_rows(accepted).mean(axis=0))
    found = closest(embedding, direction, k + _SHORTLIST * bool(rejected), [*accepted, *rejected], min_count)
    if not rejected or not found:
        return found
    scores = np.array([each.score for each in found])
    candidates = embedding.unit_rows([each.row for each in found])
    nearest = (candidates @ embedding.unit_rows(rejected).T).max(axis=1)
    marked = scores - 2 * (nearest - scores + 0.05).clip(min=0)
    return [found[place] for place in np.argsort(-marked, kind="stable")[:k].tolist()]
