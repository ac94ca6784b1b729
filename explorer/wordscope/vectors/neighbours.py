"""The words nearest to a word."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.text.lookup import Match, find_word, try_word, unseen_spelling
from wordscope.vectors.embedding import Embedding, unit_vector
from wordscope.vectors.ranking import Ranked, closest

# The tokens that a text must have, and the floor that it can then afford.
_FLOORS = ((10**8, 50), (10**7, 20), (10**6, 10))


@dataclass(frozen=True)
class WordVector:
    """A typed word with its vector. One that was composed from subwords has no row, and its note says so."""

    row: int | None
    word: str
    typed: str
    # How the word was reached, as a sentence; empty if it was found as typed.
    note: str
    vector: Floats = field(kw_only=True, compare=False, repr=False)

    @property
    def composed(self) -> bool:
        return self.row is None

    @cached_property
    def direction(self) -> Floats:
        return unit_vector(self.vector)


def neighbours(
    embedding: Embedding, word: int | WordVector, k: int = 10, *, min_count: int = 0
) -> list[Ranked]:
    """The k other words with the highest cosine, among those seen `min_count` times or more."""
    if isinstance(word, WordVector):
        direction, own = word.direction, [] if word.row is None else [word.row]
    else:
        direction, own = embedding.unit_rows([word])[0], [word]
    return closest(embedding, direction, k, own, min_count) if direction.any() else []


def cosine(first: WordVector, second: WordVector) -> float:
    return float(np.clip(first.direction @ second.direction, -1, 1))


def find_vector(embedding: Embedding, typed: str) -> WordVector:
    """The word that a person typed, provided that it can be compared with others."""
    found = vector_of(embedding, typed)
    _require_direction(found.word, found.direction)
    return found


def vector_of(embedding: Embedding, typed: str) -> WordVector:
    """A typed word's vector: from the vocabulary or, failing that, composed from its subwords."""
    if (
        embedding.subwords
        and not try_word(embedding.vocabulary, typed)
        and (word := composed_vector(embedding, typed))
    ):
        return word
    match = find_word(embedding.vocabulary, typed)
    return WordVector(match.row, match.word, match.typed, match.note, vector=embedding.matrix[match.row])


def composed_vector(embedding: Embedding, typed: str) -> WordVector | None:
    """The vector of a word outside the vocabulary. None if the model knows none of its subwords."""
    if embedding.subwords is None or not (word := unseen_spelling(embedding.vocabulary, typed)):
        return None
    made = embedding.subwords.compose(word)
    share = "its" if made.known == made.total else f"{made.known} of its {made.total}"
    note = f"“{word}” is not in the vocabulary: its vector is composed from {share} subwords."
    found = WordVector(None, word, typed, note, vector=made.vector)
    return found if found.direction.any() else None


def find_row(embedding: Embedding, typed: str) -> Match:
    """As `find_vector`, for a job that needs a word of the vocabulary."""
    match = find_word(embedding.vocabulary, typed)
    _require_direction(match.word, embedding.unit_rows([match.row]))
    return match


def _require_direction(word: str, unit: Floats) -> None:
    if not unit.any():
        raise WordscopeError(f"“{word}” has no direction to compare: its vector is zero or not finite.")


def usual_floor(embedding: Embedding) -> int:
    """A count that keeps the rarest words, mostly names seen in one passage, from crowding a list."""
    counts = embedding.vocabulary.counts
    tokens = 0 if counts is None else int(counts.sum())
    return next((floor for least, floor in _FLOORS if tokens >= least), 0)
