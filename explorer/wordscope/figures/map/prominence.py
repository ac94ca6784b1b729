"""Which words of a map stand out: the size of their dots, and the order in which they are labelled."""

from functools import cache

import numpy as np

from wordscope.arrays import Floats, Ids
from wordscope.corpus.vocabulary import Vocabulary

# A word that says little waits as if it were this many places rarer.
_SETBACK = 4_000
# Rarer words than these are labelled by frequency alone.
_JUDGED = 10_000
# In any language, the very commonest words are grammar.
_GRAMMAR_SHARE, _MOST_GRAMMAR = 0.01, 60


def dot_sizes(vocabulary: Vocabulary, rows: Ids) -> Floats:
    """From 0 to 1 by the logarithm of the count. A file without counts is taken to follow Zipf's law."""
    counts = 1 / (rows + 1) if vocabulary.counts is None else vocabulary.counts[rows].clip(min=1)
    logarithms = np.log(counts).astype(np.float32)
    # A few words are vastly commoner than the rest, and would leave all others at the foot of the scale.
    low, high = logarithms.min(), np.quantile(logarithms, 0.98)
    if high <= low:
        return np.full(len(rows), 0.5, np.float32)
    sizes: Floats = ((logarithms - low) / np.float32(high - low)).clip(max=1)
    return sizes


def label_order(vocabulary: Vocabulary, rows: Ids) -> Ids:
    """Places in `rows`: the commonest word first, except that "the", "of" and "12" give way to "water"."""
    stop_words = _stop_words((vocabulary.recipe.language if vocabulary.recipe else None) or "en")
    grammar = min(_MOST_GRAMMAR, len(vocabulary) * _GRAMMAR_SHARE)
    turns = rows.astype(np.int64)
    for place in np.flatnonzero(rows < _JUDGED).tolist():
        word = vocabulary.words[rows[place]]
        if rows[place] < grammar or word.lower() in stop_words or _is_fragment(word):
            turns[place] += _SETBACK
        elif len(word) == 3 and word.isascii():
            # As often an abbreviation as a word.
            turns[place] += _SETBACK // 8
    return np.argsort(turns, kind="stable").astype(np.int32)


def _is_fragment(word: str) -> bool:
    """A number, a mark, or a letter or two of an alphabet. One Chinese character is a whole word."""
    return not word[:1].isalpha() or (len(word) < 3 and word.lower() != word.upper())


@cache
def _stop_words(language: str) -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))
