"""Groups of related words, found in the full vectors."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

from wordscope.analyses.questions import as_notices, vector_space
from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.projection.layout import USUAL_WORDS
from wordscope.text.frequency import commonest_rows, frequencies
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.themes.themes import BROAD, MIDDLE, TIGHT, Renaming, Themes, themes_of

THEME_COLUMNS: Final = {TIGHT: "theme", MIDDLE: "middle theme", BROAD: "broad theme"}
_RENAMING = re.compile(f"(?:({TIGHT}|{MIDDLE}|{BROAD}):)?(.+?)=(.*\\S.*)", re.DOTALL)


def word_count() -> Any:
    help = f"Take this many of the commonest words ({USUAL_WORDS})."
    return option(USUAL_WORDS, "Words", help, bounds=(1, sys.maxsize))


def theme_names() -> Any:
    help = "Name the theme that holds a word, as coal=Fuels, middle:coal=Energy or broad:coal=Industry."
    return given("Rename", help, str, "WORD=NAME", required=False, many=True)


def read_renaming(written: str) -> Renaming:
    if not (found := _RENAMING.fullmatch(written)):
        raise WordscopeError(f"Cannot understand “{written}”. Rename a theme like coal=Fuels.")
    return Renaming(found[1] or TIGHT, found[2], " ".join(found[3].split()))


def write_renaming(renaming: Renaming) -> str:
    return f"{renaming.level}:{renaming.word}={renaming.name}"


def about_order(vocabulary: Vocabulary, taken: int) -> str:
    if taken >= len(vocabulary) or frequencies(vocabulary).known:
        return ""
    if frequencies(vocabulary).can_rank:
        return "The file is in no order of frequency, so General English chose the words."
    return f"These are the file’s first {taken:,} words: it does not show which are the commonest."


@dataclass(frozen=True)
class FindThemes(Request["ThemeList"]):
    name = "themes"

    model: Model = a_model()
    words: int = word_count()
    space: str = vector_space()
    rename: tuple[str, ...] = theme_names()

    def run(self) -> Task["ThemeList"]:
        embedding, vocabulary = self.model.vectors(self.space), self.model.vocabulary
        renamings = [read_renaming(each) for each in self.rename]
        themes = (yield from themes_of(embedding, self.words)).renamed(vocabulary, renamings)
        themes = themes.for_rows(embedding, commonest_rows(vocabulary, self.words))
        return ThemeList(self, themes, notices=as_notices(about_order(vocabulary, self.words)))


@dataclass(frozen=True, eq=False, repr=False)
class ThemeList(Result):
    request: FindThemes
    themes: Themes

    @property
    def title(self) -> str:
        return "Themes"

    @property
    def summary(self) -> str:
        themes, words = self.themes, counted(len(self.themes.rows), "word")
        if not len(themes):
            return f"No group among these {words} is tighter than chance would make it."
        broader = " and ".join(f"{len(level):,} {level.name}" for level in themes.levels[1:])
        held = f"{counted(len(themes), 'theme')} hold {(themes.tight >= 0).mean():.0%} of {words}"
        return f"{held}, within {broader} ones." if broader else f"{held}."

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", *(THEME_COLUMNS[level.name] for level in self.themes.levels), "cosine with its theme"

    @cached_property
    def rows(self) -> list[Row]:
        themes, words = self.themes, self.request.model.vocabulary.words
        fits = zip(themes.typicality.tolist(), themes.tight.tolist(), strict=True)
        return list(
            zip(
                (words[row] for row in themes.rows.tolist()),
                *map(themes.names, range(len(themes.levels))),
                (cosine if theme >= 0 else None for cosine, theme in fits),
                strict=True,
            )
        )

    @property
    def printed(self) -> Iterable[Row]:
        return (row[:2] for row in self.rows)


REQUEST = FindThemes
