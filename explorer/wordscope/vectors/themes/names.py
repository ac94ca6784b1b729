"""Names each theme by its most typical common words."""

import itertools
import re
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids, Mask
from wordscope.text.frequency import frequencies, language_of
from wordscope.text.salience import Dullness, dullness
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import unit_length
from wordscope.vectors.themes.louvain import sums_by_group

_NAMING_WORDS = 3
_CANDIDATES = 40
# Two words that share this many first letters, or all of one, would say the same thing twice.
_SAME_ROOT = 5
# In cosine: what it is worth to be e times as common, and what each kind of dullness costs.
_FAMILIARITY = 0.055
_COSTS = np.array([0, 0.06, 0.12, 0.45, 0.3])
# A broader theme is read from afar, where a familiar word counts for more.
_BROADER = 1.7
# There a code, participle or adverb, such as "ich5", "including" or "simply", says less than a plain word.
_NO_SUBJECT = 0.1
_ENGLISH_ENDINGS = re.compile(r".{3,}(ed|ing|[^i]ly|ily)(?<!eed)(?<!amily)")


class Names(NamedTuple):
    names: tuple[str, ...]
    # The row of each name's first word.
    heads: Ids


class Namer:
    def __init__(self, vocabulary: Vocabulary, rows: Ids, vectors: Floats) -> None:
        self._rows, self._vectors = rows, vectors
        self._words = [vocabulary.words[row] for row in rows.tolist()]
        dull = dullness(vocabulary, rows)
        self.says_little: Mask = dull == Dullness.GRAMMAR
        is_english = language_of(vocabulary) == "en"
        self._names_no_subject = np.array(
            [
                any(map(str.isdigit, word)) or (is_english and bool(_ENGLISH_ENDINGS.fullmatch(word)))
                for word in self._words
            ],
            np.bool_,
        )
        familiarity = np.log(frequencies(vocabulary).of(rows))
        # The very commonest words are no better known than the common ones, and mean less.
        familiarity = familiarity.clip(max=np.quantile(familiarity, 0.97))
        self._merit: Doubles = _FAMILIARITY * familiarity - _COSTS[dull]

    def typicality(self, groups: Ids) -> Floats:
        """Each word's cosine with the middle of its group, and 0 for a word in none."""
        centres = unit_length(sums_by_group(self._vectors, groups, int(groups.max()) + 2))
        cosines: Floats = np.vecdot(self._vectors, centres[groups])
        return cosines

    def names(self, groups: Ids, parts: Ids | None = None) -> Names:
        """A theme that is made of `parts` takes its words from different ones, so that it shows its range."""
        merit = (
            self._merit if parts is None else _BROADER * self._merit - _NO_SUBJECT * self._names_no_subject
        )
        order = np.lexsort((-(self.typicality(groups) + merit), groups))
        starts = np.searchsorted(groups[order], np.arange(groups.max() + 2))
        chosen = [
            self._distinct(order[start:stop][:_CANDIDATES].tolist(), parts)
            for start, stop in itertools.pairwise(starts)
        ]
        names = unique([", ".join(self._words[place] for place in places) for places in chosen])
        return Names(names, self._rows[[places[0] for places in chosen]])

    def _distinct(self, ranked: list[int], parts: Ids | None) -> list[int]:
        chosen: dict[int, str] = {}
        for by_part in (parts, None):
            for place in ranked:
                word = self._words[place]
                root = word[:_SAME_ROOT].casefold() if word.isalpha() else f"{word} "
                repeats = any(root.startswith(other) or other.startswith(root) for other in chosen.values())
                if not repeats and (by_part is None or by_part[place] not in by_part[list(chosen)]):
                    chosen[place] = root
                if len(chosen) == _NAMING_WORDS:
                    return list(chosen)
        return list(chosen)


def unique(names: list[str]) -> tuple[str, ...]:
    """A name that is taken gets a number."""
    taken: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in taken:
            number += 1
            free = f"{name} ({number})"
        taken[free] = None
    return tuple(taken)
