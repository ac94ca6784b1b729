"""A scale has a list of words at each end (Kozlowski, Taddy and Evans 2019).

A word's leaning is its mean cosine with the high end's words, minus that with the low end's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Floats
from wordscope.core.errors import WordscopeError
from wordscope.study.estimates import Estimates
from wordscope.text.word_lists import WordList, about_unknown, find_words
from wordscope.vectors.embedding import Embedding, Rows, unit_length
from wordscope.vectors.ranking import cosines
from wordscope.vectors.steadiness import run_vectors

_ROUNDING = 1e-6
# The spread of two words has one degree of freedom, and an interval from it spans the whole scale.
_FEWEST_TO_VARY = 3


class EndWord(NamedTuple):
    """A word of one end, and its leaning on the scale that the other words make without it."""

    word: str
    high: bool
    leaning: float

    @property
    def holds(self) -> bool:
        return self.leaning > 0 if self.high else self.leaning < 0


class Leaning(NamedTuple):
    word: str
    leaning: float
    low: float | None
    high: float | None
    # None where the model has no counts.
    count: int | None  # type: ignore[assignment]
    # Whether it is of the second list.
    against: bool


@dataclass(frozen=True, eq=False)
class WordScale:
    embedding: Embedding
    low: tuple[int, ...]
    high: tuple[int, ...]
    # What each end is called: its list's name, or its first word.
    names: tuple[str, str]
    # The words of either list that the model lacks.
    unknown: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return "–".join(self.names)

    @property
    def paired(self) -> bool:
        """Ends of one length are taken as pairs in order, such as she–he and woman–man."""
        return len(self.low) == len(self.high) and not self.unknown

    @cached_property
    def direction(self) -> Floats:
        """A unit vector's product with this is its leaning."""
        low, high = map(self.embedding.unit_rows, (self.low, self.high))
        direction: Floats = high.mean(axis=0) - low.mean(axis=0)
        return direction

    def leanings(self, rows: Rows = slice(None)) -> Floats:
        """Of these rows, or of all. A row with no direction has none, and gets NaN."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, np.int64)
        length = np.linalg.norm(self.direction)
        leanings = cosines(self.embedding, self.direction / length, chosen) * length
        leanings[~self.embedding.usable[chosen]] = np.nan
        return leanings

    def intervals(self, rows: Sequence[int]) -> Estimates:
        """Leanings, with how far other words for the ends and other runs of training could move them."""
        words = self.embedding.unit_rows(rows).astype(np.float64)
        low, high = (self.embedding.unit_rows(end) @ words.T for end in (self.low, self.high))
        samples = [high - low] if self.paired else [high, low]
        samples = [each for each in samples if len(each) >= _FEWEST_TO_VARY]
        samples += [runs] if len(runs := self._by_run(rows)) > 1 else []
        leanings = high.mean(axis=0) - low.mean(axis=0)
        if not samples:
            return Estimates.around(leanings, np.nan, 1)
        variances = np.array([each.var(axis=0, ddof=1) / len(each) for each in samples]).clip(1e-30)
        # Welch and Satterthwaite's degrees of freedom for a sum of variances.
        freedoms = np.array([[len(each) - 1] for each in samples])
        total = variances.sum(axis=0)
        return Estimates.around(leanings, total, total**2 / (variances**2 / freedoms).sum(axis=0)).within(
            -2, 2
        )

    @property
    def interval_basis(self) -> str:
        """What the intervals allow for, such as "the model's 5 runs". Empty where there are none."""
        runs = len(self.embedding.runs)
        sources = [f"the model's {runs} runs"] if runs > 1 else []
        if len(varied := self._varied_ends) == 2:
            sources.append(f"the choice of the ends' {'pairs' if self.paired else 'words'}")
        elif varied:
            sources.append(f"the choice of the {varied[0]} end's words")
        return " and ".join(sources)

    @property
    def notice(self) -> str:
        if len(self._varied_ends) == 2 or not self.interval_basis:
            return ""
        return (
            f"An end with under {_FEWEST_TO_VARY} words is taken as given, "
            "so other words for it could move a leaning beyond its interval."
        )

    @property
    def _varied_ends(self) -> list[str]:
        ends = {"low": self.low, "high": self.high}
        return [name for name, rows in ends.items() if len(rows) >= _FEWEST_TO_VARY]

    def check(self) -> tuple[EndWord, ...]:
        """Each word of an end that has several, left out in turn. In a pair its partner goes with it."""
        low, high = map(self.embedding.unit_rows, (self.low, self.high))
        found = []
        for is_high, rows, own, other in ((False, self.low, low, high), (True, self.high, high, low)):
            if len(own) > 1:
                opposite = _means_without(other) if self.paired else other.mean(axis=0)
                leanings = np.vecdot(own, _means_without(own) - opposite) * (1 if is_high else -1)
                words = (self.embedding.vocabulary.words[row] for row in rows)
                found += [EndWord(word, is_high, float(at)) for word, at in zip(words, leanings, strict=True)]
        return tuple(found)

    def _by_run(self, rows: Sequence[int]) -> Doubles:
        parts = [run_vectors(self.embedding, each) for each in (rows, self.low, self.high)]
        runs = (map(unit_length, run) for run in zip(*parts, strict=True))
        return np.array([words @ (high.mean(axis=0) - low.mean(axis=0)) for words, low, high in runs], float)


def make_scale(embedding: Embedding, low: WordList, high: WordList) -> WordScale:
    (lows, unknown_low), (highs, unknown_high) = (usable_words(embedding, each) for each in (low, high))
    for end, rows, unknown in (("low", lows, unknown_low), ("high", highs, unknown_high)):
        if not rows:
            needed = f"The {end} end of the scale needs a word that the model knows."
            raise WordscopeError(f"{needed} {about_unknown(unknown)}".strip())
    words = embedding.vocabulary.words
    names = low.name or words[lows[0]], high.name or words[highs[0]]
    scale = WordScale(embedding, tuple(lows), tuple(highs), names, (*unknown_low, *unknown_high))
    if np.linalg.norm(scale.direction) < _ROUNDING:
        raise WordscopeError("Both ends of the scale are the same. Choose words that contrast.")
    return scale


def place_words(scale: WordScale, first: Sequence[int], second: Sequence[int] = ()) -> tuple[Leaning, ...]:
    """The words of one list or two, from the high end to the low."""
    rows, vocabulary = [*first, *second], scale.embedding.vocabulary
    found, placed = scale.intervals(rows), []
    for at, row in enumerate(rows):
        count = None if vocabulary.counts is None else int(vocabulary.counts[row])
        _, low, high = found.at(at)
        placed.append(
            Leaning(vocabulary.words[row], float(found.value[at]), low, high, count, at >= len(first))
        )
    return tuple(sorted(placed, key=lambda each: -each.leaning))


def usable_words(embedding: Embedding, words: WordList) -> tuple[list[int], list[str]]:
    """The rows of a list's words, and the words that have no vector."""
    rows, unknown = find_words(embedding.vocabulary, words)
    usable = embedding.usable[rows].tolist()
    empty = [embedding.vocabulary.words[row] for row, fine in zip(rows, usable, strict=True) if not fine]
    return [row for row, fine in zip(rows, usable, strict=True) if fine], [*unknown, *empty]


def _means_without(vectors: Floats) -> Floats:
    means: Floats = (vectors.sum(axis=0) - vectors) / (len(vectors) - 1)
    return means
