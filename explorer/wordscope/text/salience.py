"""Which words say little, and so should neither name a theme nor be labelled first."""

from enum import IntEnum
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.core.arrays import Bytes, Ids
from wordscope.text.frequency import commonest_rows, frequencies, language_of
from wordscope.text.languages import grammar_words_of, stop_words_of
from wordscope.text.recipe import STEM
from wordscope.text.vocabulary import Vocabulary

# Rarer words than these are not judged.
_JUDGED = 10_000
# In any language, the very commonest words are grammar.
_GRAMMAR_SHARE, _MOST_GRAMMAR = 0.01, 60
_LONGEST_ABBREVIATION = 5


class Dullness(IntEnum):
    NONE = 0
    # Three Latin letters are as often an abbreviation as a word.
    SHORT = 1
    # On a long stop list, or among the very commonest.
    VAGUE = 2
    # Also numbers and stray letters.
    GRAMMAR = 3
    ABBREVIATION = 4


_known: WeakKeyDictionary[Vocabulary, Bytes] = WeakKeyDictionary()


def dullness(vocabulary: Vocabulary, rows: Ids) -> Bytes:
    if vocabulary not in _known:
        judged, kinds = commonest_rows(vocabulary, _JUDGED), np.zeros(len(vocabulary), np.uint8)
        kinds[judged] = _judged(vocabulary, judged)
        _known[vocabulary] = kinds
    return _known[vocabulary][rows]


def _judged(vocabulary: Vocabulary, rows: Ids) -> Bytes:
    words, recipe = [vocabulary.words[row].lower() for row in rows.tolist()], vocabulary.recipe
    language = language_of(vocabulary)
    # Every stem looks like an abbreviation.
    abbreviations = set() if recipe and recipe.normalise == STEM else _abbreviations(words, language)
    grammar, stop_words = grammar_words_of(language), stop_words_of(language)
    commonest = int(min(_MOST_GRAMMAR, len(vocabulary) * _GRAMMAR_SHARE)) * frequencies(vocabulary).can_rank
    kinds = np.zeros(len(words), np.uint8)
    for row, word in enumerate(words):
        if word in grammar or _is_fragment(word):
            kinds[row] = Dullness.GRAMMAR
        elif word in abbreviations:
            kinds[row] = Dullness.ABBREVIATION
        elif word in stop_words or row < commonest:
            kinds[row] = Dullness.VAGUE
        elif len(word) == 3 and word.isascii():
            kinds[row] = Dullness.SHORT
    return kinds


def _abbreviations(words: list[str], language: str) -> set[str]:
    """Words that the language's dictionary lacks, and that are short or begin another word, as "colloq" does.

    The other long ones may be names or terms.
    """
    from simplemma import is_known
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return set()
    beginnings = {
        word[:cut] for word in words for cut in range(_LONGEST_ABBREVIATION + 1, len(word[:12]) - 1)
    }
    doubtful = (word for word in words if 2 < len(word) <= _LONGEST_ABBREVIATION or word in beginnings)
    return {word for word in doubtful if word.isalpha() and not is_known(word, language, low_memory=True)}


def _is_fragment(word: str) -> bool:
    """A number, a mark, or a letter or two of an alphabet. One Chinese character is a whole word."""
    return not word[:1].isalpha() or (len(word) < 3 and word.lower() != word.upper())
