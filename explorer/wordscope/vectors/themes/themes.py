"""The themes of an embedding: named groups of its words at up to three levels, whatever picture is drawn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.core.arrays import Floats, Ids, Longs, Mask
from wordscope.core.blas import one_blas_thread
from wordscope.core.tasks import Progress, Task, finish
from wordscope.text.frequency import commonest_rows
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding, unit_length
from wordscope.vectors.themes.chance import directions_from, middle_of
from wordscope.vectors.themes.levels import FEWEST_WORDS, Levels, find_levels
from wordscope.vectors.themes.louvain import STAGE, sums_by_group
from wordscope.vectors.themes.names import Namer, unique

TIGHT: Final = "tight"
MIDDLE: Final = "middle"
BROAD: Final = "broad"
HUES: Final = 10
# The search grows with the square of the words. Rarer words than these only join the themes that they fit.
MOST_SEARCHED: Final = 30_000
_LEVEL_NAMES = (TIGHT,), (TIGHT, BROAD), (TIGHT, MIDDLE, BROAD)
_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Level:
    """The themes of one breadth, largest first. Tight theme t lies in `holders[t]`."""

    name: str
    holders: Ids
    names: tuple[str, ...]
    # The row of the word that each is first named by.
    heads: Ids
    # Those that are mostly grammar, numbers or stray letters.
    dull: Mask

    def __len__(self) -> int:
        return len(self.names)


class Renaming(NamedTuple):
    """The theme that holds `word`, at this level, is called `name`. So a name outlasts a new training."""

    level: str
    word: str
    name: str


@dataclass(frozen=True, eq=False)
class Themes:
    """Row `rows[i]` of an embedding is in the tight theme `tight[i]`, or in none if that is -1."""

    rows: Ids
    tight: Ids
    # Each word's cosine with the middle of its tight theme.
    typicality: Floats
    # The broadest theme that each word lies nearest to, member or not; or -1.
    leanings: Ids
    # The tightest first. A theme of a later level is made of whole themes of the one before.
    levels: tuple[Level, ...]
    # A colour for each of the broadest themes, below HUES. Themes that share one are far apart.
    hues: Ids
    # The mean of all unit vectors, that of each tight theme after centring, and the product that joins one.
    centre: Floats
    means: Floats
    least_cosine: float

    def __len__(self) -> int:
        return len(self.levels[0])

    def groups(self, level: int = 0) -> Ids:
        """Each word's theme at a level, or -1. Level -1 is the broadest."""
        groups: Ids = np.append(self.levels[level].holders, np.int32(-1))[self.tight]
        return groups

    def names(self, level: int = 0) -> list[str]:
        """The name of each word's theme at a level, or nothing."""
        names = (*self.levels[level].names, "")
        return [names[group] for group in self.groups(level).tolist()]

    def members(self, level: int) -> list[Longs]:
        """For each theme its places in `rows`, the most typical first."""
        groups = self.groups(level)
        order = np.lexsort((-self.typicality, groups))
        return np.split(order, np.searchsorted(groups[order], np.arange(len(self.levels[level]))))[1:]

    def for_rows(self, embedding: Embedding, rows: Ids) -> "Themes":
        """The same themes among other words. One that was not searched joins a theme if it fits."""
        if np.array_equal(rows, self.rows):
            return self
        known = np.full(len(embedding), -1, np.int32)
        known[self.rows] = np.arange(len(self.rows))
        places = known[rows]
        tight, typicality, leanings = self.tight[places], self.typicality[places], self.leanings[places]
        new = np.flatnonzero(places < 0) if len(self) else places[:0]
        for start in range(0, len(new), _BLOCK):
            block = new[start : start + _BLOCK]
            units = embedding.unit_rows(rows[block])
            with one_blas_thread():
                cosines = directions_from(units, self.centre) @ self.means.T
            best, highest = cosines.argmax(axis=1), cosines.max(axis=1)
            fits = (highest > self.least_cosine) & units.any(axis=1)
            tight[block] = np.where(fits, best, -1)
            typicality[block] = fits * highest / np.linalg.norm(self.means, axis=1)[best]
            leanings[block] = self.levels[-1].holders[best] if self.levels[1:] else tight[block]
        return replace(self, rows=rows, tight=tight, typicality=typicality, leanings=leanings)

    def renamed(self, vocabulary: Vocabulary, renamings: Iterable[Renaming]) -> "Themes":
        """A renaming whose word is in no theme does nothing."""
        levels, renamings = list(self.levels), list(renamings)
        for number, level in enumerate(levels):
            names = list(level.names)
            for renaming in (each for each in renamings if each.level == level.name):
                row = vocabulary.row_of(renaming.word)
                for group in self.groups(number)[(self.rows == row) & (self.tight >= 0)].tolist():
                    names[group] = renaming.name
            levels[number] = replace(level, names=unique(names))
        return replace(self, levels=tuple(levels)) if renamings else self


_found: WeakKeyDictionary[Embedding, tuple[int, Themes]] = WeakKeyDictionary()


def themes_of(embedding: Embedding, words: int) -> Task[Themes]:
    """The themes among this many of the commonest words. The last answer lives as long as the embedding."""
    count = min(words, MOST_SEARCHED, len(embedding))
    searched, themes = _found.get(embedding, (0, None))
    if themes is None or searched != count:
        themes = yield from _search(embedding, count, None, quick=False)
        _found[embedding] = count, themes
    return themes


def passing_themes(embedding: Embedding, words: int, earlier: Themes | None) -> Task[Themes]:
    """A quick search on one thread, for a model in training. Broad themes keep the hues of `earlier`."""
    if earlier is None:
        # A run's first map is of nearly random vectors, where the search is slowest and finds nothing.
        return (yield from _search(embedding, FEWEST_WORDS, 1, quick=True))
    themes = yield from _search(embedding, words, 1, quick=True)
    if not len(earlier) or not np.array_equal(earlier.rows, themes.rows):
        return themes
    both = (themes.leanings >= 0) & (earlier.leanings >= 0)
    votes = np.zeros((len(themes.hues), HUES))
    np.add.at(votes, (themes.leanings[both], earlier.hues[earlier.leanings[both]]), 1)
    return replace(themes, hues=_hues(themes.means, themes.levels[-1], votes))


def warm_up() -> None:
    # Fewer words would not be searched at all.
    words = Vocabulary([f"w{number}" for number in range(3 * FEWEST_WORDS)])
    finish(themes_of(Embedding(words, np.eye(len(words), dtype=np.float32)), len(words)))


def _search(embedding: Embedding, count: int, threads: int | None, *, quick: bool) -> Task[Themes]:
    yield Progress(STAGE)
    rows = commonest_rows(embedding.vocabulary, count)
    units = embedding.unit_rows(rows)
    usable = units.any(axis=1)
    rows, units = rows[usable], units[usable]
    centre = middle_of(units)
    vectors, nowhere = directions_from(units, centre), np.full(len(rows), -1, np.int32)
    found = Levels([nowhere], nowhere, 1)
    if len(rows) >= 2 * FEWEST_WORDS:
        found = yield from find_levels(vectors, threads, quick=quick)
    tight = found.groups[0]
    sizes = np.bincount(tight[tight >= 0])
    means = sums_by_group(vectors, tight, len(sizes)) / sizes.astype(np.float32)[:, None]
    if len(sizes):
        namer = Namer(embedding.vocabulary, rows, vectors)
        levels, typicality = tuple(_named(namer, found.groups)), namer.typicality(tight)
    else:
        levels = (Level(TIGHT, nowhere[:0], (), nowhere[:0], np.zeros(0, np.bool_)),)
        typicality = np.zeros(len(rows), np.float32)
    hues = _hues(means, levels[-1], np.zeros((len(levels[-1]), HUES)))
    return Themes(rows, tight, typicality, found.leanings, levels, hues, centre, means, found.level)


def _named(namer: Namer, groups: list[Ids]) -> Iterable[Level]:
    tight, themed = groups[0], groups[0] >= 0
    for name, own in zip(_LEVEL_NAMES[len(groups) - 1], groups, strict=True):
        holders = np.zeros(tight.max() + 1, np.int32)
        holders[tight[themed]] = own[themed]
        dull = np.bincount(own[themed], namer.says_little[themed]) > np.bincount(own[themed]) / 2
        yield Level(name, holders, *namer.names(own, None if own is tight else tight), dull)


def _hues(means: Floats, broadest: Level, votes: np.typing.NDArray[np.float64]) -> Ids:
    """Each theme leans to the hue that most of its words had, and shuns those of themes like it."""
    centres = unit_length(sums_by_group(means, broadest.holders, len(broadest)))
    hues = np.zeros(len(broadest), np.int32)
    # Early in training one theme may hold every word, and all that split from it would inherit its hue.
    fair_share = -(-len(broadest) // HUES)
    for theme, centre in enumerate(centres):
        likeness = np.full(HUES, -1.0)
        np.maximum.at(likeness, hues[:theme], centres[:theme] @ centre)
        likeness[np.bincount(hues[:theme], minlength=HUES) >= fair_share] = np.inf
        hues[theme] = (likeness - 1.5 * votes[theme] / max(1, votes[theme].sum())).argmin()
    return hues
