"""How common each word is, as far as its model can tell. A file's order counts only where it shows this."""

import itertools
import json
import re
import zipfile
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.core.arrays import Doubles, Ids
from wordscope.text.languages import guess_language, stop_words_of
from wordscope.text.tagged_words import bare_words
from wordscope.text.vocabulary import Vocabulary
from wordscope_resources import resource

_COUNT_COLUMN = re.compile(r"((word|token|term)[ _]?)?(counts?|freq(uency)?|occurrences)", re.IGNORECASE)
_EXAMINED = 10_000
# How many standard errors the first words must stand from the others. A shuffled file never comes near.
_EVIDENT = 4.5
# A very long file in any language holds most English words too, but as a smaller share than this.
_ENGLISH_SHARE = 0.03


class Frequencies(NamedTuple):
    # From the model, or from a column of its metadata.
    counts: Doubles | None
    # Whether the rows run from the commonest word to the rarest.
    in_order: bool
    # For an English file that shows neither: Zipf's law over each word's rank in General English.
    borrowed: Doubles | None = None

    @property
    def known(self) -> bool:
        return self.in_order or self.counts is not None

    @property
    def can_rank(self) -> bool:
        return self.known or self.borrowed is not None

    def of(self, rows: Ids) -> Doubles:
        """Counts, or Zipf's law in their place, or all ones where nothing is known."""
        if self.counts is not None:
            return self.counts[rows].clip(min=1)
        if self.borrowed is not None:
            return self.borrowed[rows]
        return 1 / (rows + 1.0) if self.in_order else np.ones(len(rows))


_known: WeakKeyDictionary[Vocabulary, Frequencies] = WeakKeyDictionary()


def frequencies(vocabulary: Vocabulary) -> Frequencies:
    if vocabulary not in _known:
        counts = _counts(vocabulary)
        in_order = _looks_ordered(vocabulary) if counts is None else bool((counts[1:] <= counts[:-1]).all())
        is_blind = counts is None and not in_order and len(vocabulary) >= _EXAMINED
        _known[vocabulary] = Frequencies(counts, in_order, _borrowed(vocabulary) if is_blind else None)
    return _known[vocabulary]


def is_shuffled(vocabulary: Vocabulary) -> bool:
    """Whether it is long enough to show an order of frequency, and shows none."""
    return len(vocabulary) >= _EXAMINED and not frequencies(vocabulary).in_order


def commonest_rows(vocabulary: Vocabulary, count: int) -> Ids:
    """The commonest first; or the first rows, where frequency is unknown."""
    own, in_order, borrowed = frequencies(vocabulary)
    counts = borrowed if own is None else own
    if vocabulary.counts is not None:
        # A head start brings along words that the text never uses.
        count = min(count, int(np.count_nonzero(vocabulary.counts)) or count)
    if counts is None or in_order:
        return np.arange(min(count, len(vocabulary)), dtype=np.int32)
    return np.argsort(-counts, kind="stable")[:count].astype(np.int32)


def language_of(vocabulary: Vocabulary) -> str:
    """The language of its recipe, or a guess from its commonest words, or else English."""
    if vocabulary.recipe and vocabulary.recipe.language:
        return vocabulary.recipe.language
    return _guessed([vocabulary.words[row].lower() for row in commonest_rows(vocabulary, 200).tolist()])


def _guessed(words: list[str]) -> str:
    return guess_language(words, [10_000 // rank for rank in range(1, len(words) + 1)]) or "en"


def _counts(vocabulary: Vocabulary) -> Doubles | None:
    if vocabulary.counts is not None:
        return vocabulary.counts.astype(np.float64)
    for name, values in vocabulary.metadata.items():
        if _COUNT_COLUMN.fullmatch(name):
            with suppress(ValueError):
                counts = np.array([value or 0 for value in values], np.float64)
                if np.isfinite(counts).all() and counts.min() >= 0 and counts.max() > 1:
                    return counts
    return None


def _borrowed(vocabulary: Vocabulary) -> Doubles | None:
    """An alphabetical or shuffled file would otherwise be mapped by its first words, mostly rare ones."""
    with zipfile.ZipFile(resource("examples/general-english.wordscope")) as model:
        ranks = {word: rank for rank, word in enumerate(json.loads(model.read("words.json")), 1)}
    words = bare_words(vocabulary)
    found = {word for word in words if word in ranks}
    has_commonest = sum(word in found for word in itertools.islice(ranks, 1000)) >= 800
    if not has_commonest or len(found) < _ENGLISH_SHARE * len(words):
        return None
    ranks |= {word.title(): rank for word, rank in ranks.items() if word not in found}
    return 1 / np.fromiter((ranks.get(word, 10 * len(ranks)) for word in words), np.float64)


def _looks_ordered(vocabulary: Vocabulary) -> bool:
    """In any language the commonest words are shorter than the rest, and more often grammar."""
    words = [word.lower() for word in vocabulary.words[:_EXAMINED]]
    first = len(words) // 10
    if first < 5 or np.mean([one <= other for one, other in itertools.pairwise(words)]) > 0.9:
        return False
    stop_words = stop_words_of(_guessed(words[:200]))
    shortness = [-sum(map(str.isalpha, word)) for word in words]
    for sign in (
        np.array(shortness, np.float64),
        np.array([word in stop_words for word in words], np.float64),
    ):
        if sign[:first].mean() - sign[first:].mean() > _EVIDENT * sign.std() / np.sqrt(0.9 * first):
            return True
    return False
