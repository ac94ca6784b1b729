"""The words whose use differs most between periods or groups, with false discoveries controlled."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from wordscope.analyses.questions import as_notices, list_length
from wordscope.analyses.request import a_model, other_text
from wordscope.analyses.result import Result
from wordscope.analyses.study_options import GroupedRequest, about_space, fewest_uses, space_for
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.study.differences import FALSE_SHARE, WordDifferences, find_differences
from wordscope.study.grouping import Grouping
from wordscope.study.space import UseSpace
from wordscope.training.model import Model


@dataclass(frozen=True)
class Differences(GroupedRequest["DifferingWords"]):
    name = "differences"

    model: Model = a_model()
    corpus: Corpus | None = other_text()
    k: int = list_length(50)
    floor: int = option(
        50, "Least count", "Test the words seen this many times (50).", bounds=(1, sys.maxsize)
    )
    min_uses: int = fewest_uses()

    def run(self) -> Task["DifferingWords"]:
        if not self.by:
            raise WordscopeError("Name the column that words may differ by, with --by.")
        space = yield from space_for(self.model, self.corpus)
        grouping = self.grouping(space)
        found = yield from find_differences(space, grouping, self.floor, self.min_uses)
        notices = as_notices(*about_space(space), *grouping.notices, found.notice)
        return DifferingWords(self.settled(grouping), space, grouping, found, notices=notices)


@dataclass(frozen=True, eq=False, repr=False)
class DifferingWords(Result):
    """Its table has every word that was tested, of which the command prints the first k."""

    request: Differences
    space: UseSpace
    grouping: Grouping
    found: WordDifferences

    @property
    def title(self) -> str:
        return f"Words that differ by {self.grouping.column}"

    @property
    def summary(self) -> str:
        found, noun = self.found, self.grouping.noun
        tested = f"{counted(len(found.words), 'word')} tested"
        if not found.discoveries:
            return f"None of the {tested} differs by {noun} more than chance allows among so many."
        return (
            f"Of the {tested}, {found.discoveries:,} differ{'s' * (found.discoveries == 1)} by {noun}. "
            f"On average at most {FALSE_SHARE:.0%} of such a list is there by chance."
        )

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return (self.space.source,)

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "size", "uses", "p", "q", "differs"

    @cached_property
    def rows(self) -> list[Row]:
        found, text = self.found, self.space.text
        words = [text.vocabulary.words[word] for word in found.words.tolist()]
        numbers = found.sizes, text.counts[found.words], found.p, found.q, found.q <= FALSE_SHARE
        return list(zip(words, *(each.tolist() for each in numbers), strict=True))

    @property
    def printed(self) -> Iterable[Row]:
        return self.rows[: self.request.k]


REQUEST = Differences
