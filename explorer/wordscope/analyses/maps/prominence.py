"""Which words of a map stand out: the size of their dots, and the order in which they are labelled."""

import numpy as np

from wordscope.core.arrays import Floats, Ids
from wordscope.text.frequency import frequencies
from wordscope.text.salience import Dullness, dullness
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.themes.themes import Themes

# By its dullness, a word waits as if it were this many places rarer.
_SETBACKS = np.array([0, 500, 4_000, 4_000, 16_000])
# And one that is in no theme, this many.
_ATYPICAL = 3_000


def dot_sizes(vocabulary: Vocabulary, rows: Ids) -> Floats:
    """From 0 to 1 by the logarithm of the frequency, and all alike where that is unknown."""
    logarithms = np.log(frequencies(vocabulary).of(rows)).astype(np.float32)
    # A few words are vastly commoner than the rest, and would leave all others at the foot of the scale.
    low, high = logarithms.min(), np.quantile(logarithms, 0.98)
    if high <= low:
        return np.full(len(rows), 0.5, np.float32)
    sizes: Floats = ((logarithms - low) / np.float32(high - low)).clip(max=1)
    return sizes


def label_order(vocabulary: Vocabulary, rows: Ids, themes: Themes | None = None) -> Ids:
    """Places in `rows`: the commonest word first, except that "the", "of" and "12" give way to "water".

    With the `themes` of these rows, a word that is in none gives way too.
    """
    known = frequencies(vocabulary)
    if known.in_order:
        turns = rows.astype(np.int64)
    else:
        turns = np.argsort(np.argsort(-known.of(rows), kind="stable")) * known.can_rank
    turns += _SETBACKS[dullness(vocabulary, rows)]
    if themes is not None:
        turns += np.rint(_ATYPICAL * (1 - themes.typicality) ** 2).astype(np.int64)
    return np.argsort(turns, kind="stable").astype(np.int32)


def landmarks(vocabulary: Vocabulary, themes: Themes) -> Ids:
    """The rows of the words that may stand out in bold: those that head a theme, and say something."""
    heads = themes.levels[0].heads[~themes.levels[0].dull]
    return heads[dullness(vocabulary, heads) < Dullness.VAGUE]
