"""Change of use (Gonen et al. 2020): the fewer nearest neighbours a word keeps, the more it has changed."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from wordscope.comparison.dictionary import shared_words
from wordscope.core.arrays import Doubles, Floats, Ids, Longs, Mask
from wordscope.core.errors import WordscopeError
from wordscope.core.options import check_options, option, options_of
from wordscope.core.tasks import Progress, Task, shown_as
from wordscope.core.wording import counted
from wordscope.text.frequency import commonest_rows, frequencies
from wordscope.text.recipe import Recipe
from wordscope.training.model import Model
from wordscope.training.settings import Settings
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.search import nearest_others

MOST_WORDS: Final = 30_000
_FEWEST_WORDS = 4
_HIGHEST_FLOOR, _MOST_NEIGHBOURS = 200, 1000
_WORDS_PER_NEIGHBOUR = 5
# A short list is blind to a change of topic, and a long one drowns a small topic in chance neighbours.
_DEPTHS = (1, 1 / 4, 1 / 16)
# Where a file has no counts, its order stands in for them.
_UNCOUNTED_SHARE, _FEWEST_UNCOUNTED = 0.3, 300
_NEIGHBOURS_AT_ONCE = 2**21
_CASED_SHARE = 0.02
# These choose or read the text, or do not alter what is learnt from it.
_FREE_TO_DIFFER = ("where", "encoding", "text_column", "threads", "seed")
_NO_CONTROL = "Two finished models cannot show how much of this is noise. Split a corpus to test that."


@dataclass(frozen=True)
class Measure:
    floor: int | None = option(
        None, "Frequency floor", "Rank only words seen this often on both sides.", kind=int, bounds=(1, 10**9)
    )
    neighbours: int | None = option(
        None, "Neighbours", "How many of each word's neighbours to compare.", kind=int, bounds=(1, 5000)
    )

    def __post_init__(self) -> None:
        check_options(self)


@dataclass(frozen=True, eq=False)
class Compared:
    """The words to rank, commonest first. `rows` and `counts` have a column for each side."""

    words: list[str]
    rows: Ids
    counts: Longs | None
    measure: Measure

    @property
    def k(self) -> int:
        return self.measure.neighbours or 1

    def vectors(self, embedding: Embedding) -> Floats:
        """These words in any model. One that it lacks gets zeros, and so has no neighbours."""
        found = [embedding.vocabulary.row_of(word) for word in self.words]
        vectors = embedding.unit_rows([row or 0 for row in found])
        vectors[[row is None for row in found]] = 0
        return vectors


@dataclass(frozen=True, eq=False)
class Noise:
    """`level` is the change that each word could show by chance; `exceeded`, if every run passed it.

    `by_chance` is about how many words would pass if the sides did not differ.
    """

    level: Doubles
    exceeded: Mask
    by_chance: int


@dataclass(frozen=True, eq=False)
class Changes:
    """Arrays follow `compared.words`. `runs` has each run's vectors of those words, on either side."""

    models: tuple[Model, Model]
    compared: Compared
    scores: Doubles
    runs: tuple[tuple[Floats, Floats], ...]
    noise: Noise | None = None
    notices: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, str]:
        return self.models[0].name, self.models[1].name

    @property
    def usual_measure(self) -> Measure:
        """What is fitted to these sides where nothing is chosen."""
        ours, theirs = (model.vocabulary.counts for model in self.models)
        floor = None if ours is None or theirs is None else _usual_floor(ours, theirs)
        return Measure(floor, _usual_k(len(self.compared.words)))

    @property
    def public_names(self) -> tuple[str, str]:
        """For exports, which must not name the folder that an unnamed model is called after."""
        first, second = (self.noise is not None or model.named for model in self.models)
        return self.names[0] if first else "First model", self.names[1] if second else "Second model"

    @cached_property
    def ranking(self) -> Longs:
        """Most changed first and, among equals, commonest first."""
        return np.argsort(-self.scores, kind="stable")

    @cached_property
    def listing(self) -> Longs:
        """The ranking with words beyond noise first, or those with no close neighbours would head it."""
        if self.noise is None:
            return self.ranking
        return self.ranking[np.argsort(~self.noise.exceeded[self.ranking], kind="stable")]

    @cached_property
    def places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.compared.words)}

    @property
    def header(self) -> list[str]:
        counts = [f"count in {name}" for name in self.public_names]
        return ["word", "change", *counts, *(("noise", "beyond noise") if self.noise else ())]

    def line(self, place: int) -> list[str | float | int | None]:
        counts = [None, None] if self.compared.counts is None else self.compared.counts[place].tolist()
        cells: list[str | float | int | None] = [
            self.compared.words[place],
            round(float(self.scores[place]), 6),
            *counts,
        ]
        if self.noise:
            cells += [round(float(self.noise.level[place]), 6), "yes" if self.noise.exceeded[place] else "no"]
        return cells

    @property
    def summary(self) -> str:
        compared = self.compared
        floor = compared.measure.floor
        common = f"seen {counted(floor, 'time')} or more on both sides" if floor else "common on both sides"
        return (
            f"{counted(len(compared.words), 'word')} {common}, each by its {compared.k:,} nearest among them."
        )

    @property
    def chance(self) -> str:
        if self.noise is None:
            return _NO_CONTROL
        return f"About {counted(self.noise.by_chance, 'word')} would pass by chance."

    @property
    def notes(self) -> tuple[str, ...]:
        """All that a reader of any part of the result must be told. Every export carries it."""
        passed = (
            f"Beyond noise: {self.noise.exceeded.sum():,} of {len(self.scores):,}. " if self.noise else ""
        )
        return self.summary, passed + self.chance, *self.notices

    def verdict(self, place: int) -> str:
        lost = f"It loses {self.scores[place]:.0%} of its neighbours"
        if self.noise is None:
            return f"{lost} from one model to the other."
        chance = f"{lost}; chance alone could take {self.noise.level[place]:.0%}."
        return f"{chance} {'Every run passed that.' if self.noise.exceeded[place] else 'This may be noise.'}"


def compare_models(first: Model, second: Model, measure: Measure | None = None) -> Task[Changes]:
    """With no text to train on again, this cannot say how much of a change is noise."""
    measure = measure or Measure()
    compared = yield from choose_words(first.embedding, second.embedding, measure)
    vectors = compared.vectors(first.embedding), compared.vectors(second.embedding)
    scores = yield from neighbour_change(*vectors, compared.k)
    notices = *_differences(first, second), *not_followed(measure, compared)
    return Changes((first, second), compared, scores, (vectors,), None, notices)


def not_followed(measure: Measure, compared: Compared) -> list[str]:
    """A notice for each choice that these words did not allow."""
    notices = []
    if measure.floor and compared.counts is None:
        notices.append("The frequency floor was ignored, for a model has no counts.")
    elif compared.counts is not None and len(compared.words) == MOST_WORDS:
        notices.append(f"Only the {MOST_WORDS:,} commonest words above the floor are ranked.")
    if measure.neighbours and measure.neighbours > compared.k:
        notices.append(
            f"Only {compared.k:,} neighbours were compared, not {measure.neighbours:,}: "
            "too few words are ranked."
        )
    return notices


def choose_words(first: Embedding, second: Embedding, measure: Measure) -> Task[Compared]:
    """What `measure` leaves open is fitted to the size of the smaller side."""
    rows = (yield from shared_words(first, second)).rows
    if len(rows) < _FEWEST_WORDS:
        raise WordscopeError(
            f"The two sides share {counted(len(rows), 'word')}, too few to compare. "
            "For two languages, align the models instead."
        )
    ours, theirs = first.vocabulary.counts, second.vocabulary.counts
    counts, floor = None, None
    if ours is None or theirs is None:
        common = max(_FEWEST_UNCOUNTED, int(len(rows) * _UNCOUNTED_SHARE))
        rows = rows[np.argsort(_rarity((first, second), rows), kind="stable")[: min(common, MOST_WORDS)]]
    else:
        lower = np.minimum(ours[rows[:, 0]], theirs[rows[:, 1]])
        floor = measure.floor or _usual_floor(ours, theirs)
        order = np.argsort(-lower, kind="stable")[: min(int((lower >= floor).sum()), MOST_WORDS)]
        if len(order) < _FEWEST_WORDS:
            raise WordscopeError(
                f"Only {len(order)} of the shared words were seen {floor:,} times on both sides. "
                "Lower the frequency floor (--floor), or add text."
            )
        rows = rows[order]
        counts = np.column_stack([ours[rows[:, 0]], theirs[rows[:, 1]]])
    k = min(measure.neighbours or _usual_k(len(rows)), len(rows) - 2)
    words = [first.vocabulary.words[row] for row in rows[:, 0].tolist()]
    return Compared(words, rows, counts, Measure(floor, k))


def _usual_floor(ours: Longs, theirs: Longs) -> int:
    return frequency_floor(int(min(ours.sum(), theirs.sum())))


def _usual_k(ranked: int) -> int:
    return int(np.clip(ranked // _WORDS_PER_NEIGHBOUR, 2, _MOST_NEIGHBOURS))


def _rarity(sides: tuple[Embedding, Embedding], rows: Ids) -> Longs:
    """Each shared word's rank on the side where it is rarer. A side that shows no order has no say."""
    ranks = []
    for side, own in zip(sides, rows.T, strict=True):
        if frequencies(side.vocabulary).can_rank:
            commonest = commonest_rows(side.vocabulary, len(side))
            rank = np.full(len(side), len(side))
            rank[commonest] = np.arange(len(commonest))
            ranks.append(rank[own])
    rarity: Longs = np.max(ranks or rows.T, axis=0)
    return rarity


def frequency_floor(tokens: int) -> int:
    """Gonen's 200 suits tens of millions of tokens, and would leave a small text nothing to rank."""
    return int(np.clip(round(math.sqrt(tokens) / 20), 1, _HIGHEST_FLOOR))


def neighbour_change(first: Floats, second: Floats, k: int) -> Task[Doubles]:
    """For each row, the share of its k nearest rows in one matrix that are not among them in the other.

    It is the mean of that share over the whole list, its first quarter and its first sixteenth.
    """
    kept = np.zeros(len(first))
    step = max(1, _NEIGHBOURS_AT_ONCE // k)
    for start in range(0, len(first), step):
        block = np.arange(start, min(start + step, len(first)))
        progress = Progress("Comparing the neighbours", start, len(first), "words")
        lists = []
        for matrix in (first, second):
            lists.append((yield from shown_as(progress, nearest_others(matrix, block, k))))
        for depth in (math.ceil(k * share) for share in _DEPTHS):
            both = np.sort(np.hstack([each[:, :depth] for each in lists]), axis=1)
            kept[block] += ((both[:, 1:] == both[:, :-1]) & (both[:, 1:] >= 0)).sum(axis=1) / depth
    return 1 - kept / len(_DEPTHS)


def _has_capitals(model: Model) -> bool:
    """More than a few marks such as <UNK>."""
    words = model.vocabulary.words[:MOST_WORDS]
    return sum(word != word.lower() for word in words) > _CASED_SHARE * len(words)


def _worded(setting: object) -> str:
    if isinstance(setting, bool):
        return "on" if setting else "off"
    return "none" if setting in (None, "") else str(setting)


def _differences(first: Model, second: Model) -> list[str]:
    """A notice if the models were not trained alike, since that alone changes neighbours.

    It goes into exported figures and tables, so it tells no private option and no model's name.
    """
    unlike = []
    if not (first.run and second.run) and first.embedding.dimensions != second.embedding.dimensions:
        unlike.append(f"dimensions {first.embedding.dimensions} and {second.embedding.dimensions}")
    records: list[tuple[Settings | Recipe | None, Settings | Recipe | None]] = [
        (first.run.settings if first.run else None, second.run.settings if second.run else None),
        (first.vocabulary.recipe, second.vocabulary.recipe),
    ]
    for ours, theirs in records:
        for name, declared in options_of(ours).items() if ours and theirs else ():
            if name not in _FREE_TO_DIFFER and getattr(ours, name) != getattr(theirs, name):
                values = " and ".join(_worded(getattr(each, name)) for each in (ours, theirs))
                label = declared.label.lower()
                unlike.append(f"the option “{label}”" if declared.private else f"{label} {values}")
    notices = [
        f"The {which} model was stopped before its end."
        for which, model in (("first", first), ("second", second))
        if model.run and not model.run.finished
    ]
    has_recipes = first.vocabulary.recipe and second.vocabulary.recipe
    if not has_recipes and (is_cased := _has_capitals(first)) != _has_capitals(second):
        notices.append(
            f"Only the {'first' if is_cased else 'second'} model tells capitals apart. A word that is also a "
            "name, like “bush” and “Bush”, seems to change for that reason alone."
        )
    if unlike:
        notices.append(
            f"These models were trained differently ({'; '.join(unlike)}), which alone changes neighbours. "
            "For a fair comparison, train both with the same settings."
        )
    return notices
