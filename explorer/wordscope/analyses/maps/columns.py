"""Everything that is known of a word is a column, to colour, label or filter a map by."""

import fnmatch
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np

from wordscope.analyses.corpora import TextNeeded, text_of
from wordscope.analyses.maps.choices import THEME, Sources, with_name_outside
from wordscope.analyses.maps.most_used import most_used
from wordscope.analyses.themes import THEME_COLUMNS
from wordscope.core.arrays import Doubles, Floats, Ids, Mask, blocks_of
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.corpus.columns import Column, Kind, folded
from wordscope.corpus.conditions import parse_filter
from wordscope.corpus.filters import meeting
from wordscope.text.frequency import frequencies
from wordscope.text.lookup import find_word
from wordscope.text.vocabulary import Vocabulary
from wordscope.text.word_lists import about_unknown, find_words
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.themes.themes import Themes

WORD: Final = "word"
FREQUENCY: Final = "frequency"
SIMILARITY: Final = "similarity"
LIST: Final = "list"
SCALE: Final = "scale"
PATTERN: Final = "pattern"
SAVED_CLUSTER: Final = "saved cluster"
_OWN = (WORD, *THEME_COLUMNS.values(), FREQUENCY, SIMILARITY, LIST, SCALE, PATTERN, SAVED_CLUSTER)
_ALIASES = {"cluster": THEME, "lists": LIST, "count": FREQUENCY}
_WILDCARDS = re.compile(r"[\w'’-]*(\*[\w'’-]*)+")
# A column of so few whole numbers, such as the classes 0 to 9, holds groups and not amounts.
_MOST_CLASSES = 10


@dataclass(frozen=True, eq=False)
class WordColumn:
    """A value for each of some words: `numbers`, with NaN for none, or else `groups`."""

    # One of this module's names, or empty for a column that was imported or comes from the text.
    role: str
    title: str
    numbers: Doubles | Floats | None = None
    groups: Column | None = None
    # What the ends of a scale are called.
    poles: tuple[str, str] = ("", "")

    def cells(self) -> list[str | float | None]:
        if self.groups is None and self.numbers is not None:
            return [None if math.isnan(number) else number for number in self.numbers.tolist()]
        return [self.text.values[code] for code in self.text.codes.tolist()]

    @cached_property
    def text(self) -> Column:
        if self.groups is not None:
            return self.groups
        assert self.numbers is not None
        rounded = self.numbers.round(3) if self.role in (SIMILARITY, SCALE) else self.numbers
        levels, codes = np.unique(rounded, return_inverse=True)
        form = ".3f" if self.role in (SIMILARITY, SCALE) else ".12g"
        values = [format(level, form) for level in levels[~np.isnan(levels)].tolist()]
        return Column(["", *values], np.where(np.isnan(rounded), 0, codes + 1).astype(np.int32), self.title)


@dataclass(eq=False)
class WordColumns:
    """Makes each column when it is asked for. `themes` gives those of some rows."""

    model: Model
    embedding: Embedding
    sources: Sources
    themes: Callable[[Ids], Task[Themes]]
    notices: list[str] = field(default_factory=list)

    def column(self, name: str, rows: Ids) -> Task[WordColumn]:
        role = role_of(name, self.model.vocabulary)
        if role in THEME_COLUMNS.values():
            themes = yield from self.themes(rows)
            levels = [THEME_COLUMNS[level.name] for level in themes.levels]
            level = levels.index(role) if role in levels else -1
            return _of_groups(role, role.capitalize(), themes.levels[level].names, themes.groups(level))
        if role:
            makers = {
                WORD: self._words,
                FREQUENCY: self._frequency,
                SIMILARITY: self._similarity,
                LIST: self._lists,
                SCALE: self._scale,
                PATTERN: self._pattern,
                SAVED_CLUSTER: self._saved_clusters,
            }
            return makers[role](rows)
        if (imported := _imported(name, self.model.vocabulary)) is not None:
            values = self.model.vocabulary.metadata[imported]
            return _typed(_of_text("", imported, (values[row] for row in rows.tolist())))
        return (yield from self._most_used(name, rows))

    def passing(self, only: str, rows: Ids) -> Task[Mask]:
        passes = np.ones(len(rows), np.bool_)
        for condition in parse_filter(only):
            column = (yield from self.column(condition.column, rows)).text
            passes &= meeting(column, condition, self.notices.append, "word")
        return passes

    @cached_property
    def listed(self) -> dict[str, list[int]]:
        """The rows of each list, by its name."""
        vocabulary, listed = self.model.vocabulary, dict[str, list[int]]()
        for words in (with_name_outside(each, vocabulary) for each in self.sources.lists):
            rows, unknown = find_words(vocabulary, words)
            listed.setdefault(words.title, []).extend(rows)
            self.notices.append(about_unknown(unknown))
        return listed

    def _words(self, rows: Ids) -> WordColumn:
        return _of_text(WORD, "Word", (self.model.vocabulary.words[row] for row in rows.tolist()))

    def _frequency(self, rows: Ids) -> WordColumn:
        counts, in_order, _ = frequencies(self.model.vocabulary)
        if counts is not None:
            return WordColumn(FREQUENCY, "Times seen", counts[rows])
        if not in_order:
            self.notices.append(
                "This file holds no counts, and its order does not look like that of frequency."
            )
        return WordColumn(FREQUENCY, "Place in the file", rows + 1.0)

    def _similarity(self, rows: Ids) -> WordColumn:
        if self.sources.similar_to is None:
            raise WordscopeError(
                "The column similarity needs a word: select one, to see how similar the others are."
            )
        match = find_word(self.model.vocabulary, self.sources.similar_to)
        cosines = self._products(rows, self.embedding.unit_rows([match.row])[0])
        return WordColumn(SIMILARITY, f"Cosine with “{match.word}”", cosines)

    def _scale(self, rows: Ids) -> WordColumn:
        from wordscope.study.scales import make_scale

        low, high = self.sources.low, self.sources.high
        if not (low and low.entries and high and high.entries):
            raise WordscopeError("The column scale needs words at both its ends, low and high.")
        scale = make_scale(
            self.embedding, *(with_name_outside(end, self.model.vocabulary) for end in (low, high))
        )
        self.notices.append(about_unknown(scale.unknown))
        return WordColumn(SCALE, "Leaning", self._products(rows, scale.direction), poles=scale.names)

    def _products(self, rows: Ids, direction: Floats) -> Floats:
        blocks = blocks_of(len(rows), self.embedding.dimensions)
        return np.concatenate([np.vecdot(self.embedding.unit_rows(rows[each]), direction) for each in blocks])

    def _lists(self, rows: Ids) -> WordColumn:
        if not self.listed:
            raise WordscopeError("The column list needs a word list, and none is chosen.")
        groups = np.full(len(rows), -1, np.int32)
        for number, members in reversed(list(enumerate(self.listed.values()))):
            groups[np.isin(rows, members)] = number
        return _of_groups(LIST, "List", list(self.listed), groups)

    def _pattern(self, rows: Ids) -> WordColumn:
        typed, words = self.sources.pattern, self.model.vocabulary.words
        if not typed:
            raise WordscopeError("The column pattern needs a pattern, such as *ing.")
        written = f"^{fnmatch.translate(typed)}" if _WILDCARDS.fullmatch(typed) else typed
        try:
            search = re.compile(written, re.IGNORECASE * (typed == typed.lower())).search
        except (re.error, OverflowError) as error:
            raise WordscopeError(f"Cannot understand the pattern “{typed}”: {error}.") from None
        found = (search(words[row]) for row in rows.tolist())
        # Brackets tell one kind of match from another, as in (ing|ed)$.
        kinds = ((match.lastindex and match[1]) or typed if match else "" for match in found)
        return _of_text(PATTERN, "Pattern", kinds)

    def _saved_clusters(self, rows: Ids) -> WordColumn:
        saved = self.model.map
        if saved is None or saved.clusters is None:
            raise WordscopeError("This model’s file holds no clusters. Use the column theme.")
        groups = np.full(len(self.embedding), -1, np.int32)
        groups[saved.rows] = saved.clusters
        return _of_groups(SAVED_CLUSTER, "Saved cluster", saved.cluster_names, groups[rows])

    def _most_used(self, name: str, rows: Ids) -> Task[WordColumn]:
        known = [*_OWN[:-1], *self.model.vocabulary.metadata]
        try:
            corpus = yield from text_of(self.model, self.sources.corpus)
        except TextNeeded as error:
            raise TextNeeded(f"{_no_column(name, known)} For one of its documents: {error}") from None
        if folded(name) not in map(folded, corpus.documents.columns):
            raise WordscopeError(_no_column(name, [*known, *corpus.documents.columns]))
        names, peaks, starts = yield from most_used(corpus, name, self.sources.every)
        own = (corpus.vocabulary.row_of(self.model.vocabulary.words[row]) for row in rows.tolist())
        groups = np.append(peaks, np.int32(-1))[[-1 if row is None else row for row in own]]
        title = f"Most used: {name}"
        if starts is None:
            return _of_groups("", title, names, groups)
        return WordColumn("", title, np.append(starts, np.nan)[groups])


def role_of(name: str, vocabulary: Vocabulary) -> str:
    """Which of our own columns this is, if any. An imported column of the same name goes first."""
    role = _ALIASES.get(folded(name), folded(name))
    return role if role in _OWN and _imported(name, vocabulary) is None else ""


def _imported(name: str, vocabulary: Vocabulary) -> str | None:
    return next((each for each in vocabulary.metadata if folded(each) == folded(name)), None)


def _no_column(name: str, known: list[str]) -> str:
    return f"The words have no column “{name}”. They have {', '.join(known[:30])}."


def _of_groups(role: str, title: str, names: Sequence[str], groups: Ids) -> WordColumn:
    return WordColumn(role, title, groups=Column(["", *names], groups + 1, title))


def _of_text(role: str, title: str, cells: Iterable[str]) -> WordColumn:
    numbers = {"": 0}
    codes = np.array([numbers.setdefault(cell, len(numbers)) for cell in cells], np.int32)
    return WordColumn(role, title, groups=Column(list(numbers), codes, title))


def _typed(column: WordColumn) -> WordColumn:
    text = column.text
    if text.kind is Kind.TEXT or (len(text.values) - 1 <= _MOST_CLASSES and not (text.numbers % 1 > 0).any()):
        return column
    return WordColumn("", column.title, text.numbers, text)
