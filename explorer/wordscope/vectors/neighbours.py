"""The words nearest to a word."""

import numpy as np

from wordscope.corpus.lookup import Match, find_word
from wordscope.errors import WordscopeError
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.ranking import Ranked, closest

# A word's vector settles after some dozens of sightings. The floor asks for that only of a large text.
_TOKENS_PER_FLOOR = 400_000
_FLOORS = (10, 20, 50, 100)


def neighbours(embedding: Embedding, row: int, k: int = 10, *, min_count: int = 0) -> list[Ranked]:
    """The k other words with the highest cosine, among those seen `min_count` times or more."""
    direction = embedding.unit_rows([row])[0]
    return closest(embedding, direction, k, [row], min_count) if direction.any() else []


def find_vector(embedding: Embedding, typed: str) -> Match:
    """The word that a person typed, provided that it can be compared with others."""
    match = find_word(embedding.vocabulary, typed)
    if not embedding.unit_rows([match.row]).any():
        raise WordscopeError(f"“{match.word}” has no direction to compare: its vector is zero or not finite.")
    return match


def usual_floor(embedding: Embedding) -> int:
    """A count that keeps the rarest words, mostly names seen in one passage, from crowding a list."""
    counts = embedding.vocabulary.counts
    if counts is None:
        return 0
    affordable = int(np.sum(counts)) / _TOKENS_PER_FLOOR
    return max((floor for floor in _FLOORS if floor <= affordable), default=0)
