"""How a word, phrase or list is used in each period or group, and whether that differs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from wordscope.analyses.questions import as_notices, list_length
from wordscope.analyses.request import a_model, given, other_text
from wordscope.analyses.result import Result
from wordscope.analyses.study_options import (
    GroupedRequest,
    Transform,
    a_list,
    about_space,
    directions_of,
    fewest_uses,
    list_direction,
    space_for,
)
from wordscope.analyses.table import Row
from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.study.grouping import Grouping
from wordscope.study.space import UseSpace
from wordscope.study.targets import require_target
from wordscope.study.usage import find_usage
from wordscope.study.word import WordStudy, study_word
from wordscope.text.word_lists import WordList, about_unknown
from wordscope.training.model import Model

_QUOTED = 3
_PICKED = "The words for closeness were picked as differing most, so their gaps are no test."


@dataclass(frozen=True)
class Uses(GroupedRequest["WordUses"]):
    name = "uses"

    model: Model = a_model()
    words: tuple[WordList, ...] = given(
        "Word or list",
        "A word, a phrase, or words with commas that count as one.",
        WordList,
        "WORD",
        many=True,
    )
    corpus: Corpus | None = other_text()
    near: WordList | None = a_list(
        "Closeness to", "Give its closeness to each of these words.", required=False
    )
    near_list: tuple[WordList, ...] = given(
        "Closeness to a list",
        "Give its closeness to a list as a whole.",
        WordList,
        "LIST",
        required=False,
        many=True,
    )
    transform: Transform | None = given(
        "Transform",
        "A matrix (.npy) fitted elsewhere, as conText's are. Contexts are then plain means of the vectors.",
        Transform,
        "FILE",
        required=False,
        read=Transform.read,
        convert=Transform.of,
    )
    k: int = list_length()
    min_uses: int = fewest_uses()
    suggest: int = option(
        0, "Suggested words", "Without --near, give its closeness to so many suggested words.", bounds=(0, 6)
    )
    picked: bool = option(
        False, "Picked words", "Note in the result that the words of --near came from its own suggestions."
    )
    uncorrected: bool = option(
        False,
        "Uncorrected cosines",
        "Give plain cosines of plain means: copies weigh in full, and the noise of few uses is left in.",
    )

    def run(self) -> Task["WordUses"]:
        if not self.words:
            raise WordscopeError("Type a word.")
        space = yield from space_for(self.model, self.corpus, self.transform)
        grouping = self.grouping(space)
        near, unknown = yield from self._near(space)
        notices = [*about_space(space), *grouping.notices, about_unknown(unknown)]
        grouping = grouping.with_copies_in_full() if self.uncorrected else grouping
        settled, studies, failures = replace(self.settled(grouping), suggest=0), [], []
        for words in self.words:
            try:
                target = yield from require_target(space.text, words)
                usage, sample = find_usage(space, grouping, target, self.min_uses)
            except WordscopeError as error:
                failures.append(error)
                notices.append(str(error))
            else:
                study = yield from study_word(usage, sample, near, self.k, not self.uncorrected, self.suggest)
                studies.append(study)
                if study.near and not near:
                    settled = replace(settled, near=WordList(study.near), near_list=(), picked=True)
                    near, _ = yield from settled._near(space)
                if settled.picked and len(study.groups) > 1:
                    notices.append(_PICKED)
                notices += usage.notices
        if not studies:
            raise failures[0]
        return WordUses(settled, space, grouping, tuple(studies), notices=as_notices(*notices))

    def _near(self, space: UseSpace) -> Task[tuple[dict[str, Floats], list[str]]]:
        near, unknown = yield from directions_of(self.model, space, self.near or WordList(()))
        for words in self.near_list:
            near[words.title], left_out = yield from list_direction(self.model, space, words)
            unknown += left_out
        return near, unknown


@dataclass(frozen=True, eq=False, repr=False)
class WordUses(Result):
    """A word with too little text has no study, and a notice says why."""

    request: Uses
    space: UseSpace
    grouping: Grouping
    studies: tuple[WordStudy, ...]

    @property
    def title(self) -> str:
        words = WordList(tuple(each.title for each in self.request.words)).title
        return f"{words}, by {self.grouping.column}" if self.grouping.column else f"Uses of {words}"

    @property
    def summary(self) -> str:
        return "\n".join(map(self.finding, self.studies))

    @staticmethod
    def finding(study: WordStudy) -> str:
        """The verdict as one paragraph."""
        verdict = study.verdict
        headline = f"{verdict.headline} ({verdict.evidence})." if verdict.evidence else f"{verdict.headline}."
        lines = map(study.about_closeness, range(len(study.near)))
        parts = headline, study.extent, verdict.explanation, verdict.comparison, *lines
        return " ".join(filter(None, (f"{study.word}:", *parts)))

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return (self.space.source,)

    @property
    def columns(self) -> tuple[str, ...]:
        near = (f"{word}{end}" for word in self.studies[0].near for end in (" cosine", " low", " high"))
        return (
            "word",
            "group",
            "uses",
            "documents",
            "per 10,000",
            "rate low",
            "rate high",
            *near,
            "p",
            "nearest",
        )

    @cached_property
    def rows(self) -> list[Row]:
        return [
            (
                study.word,
                *group[:3],
                *study.rates.at(place),
                *(number for near in range(len(study.near)) for number in study.closeness.at(near, place)),
                study.verdict.p,
                " ".join(group.nearest),
            )
            for study in self.studies
            for place, group in enumerate(study.groups)
        ]

    @property
    def returned(self) -> "WordUses":
        return self

    @property
    def records(self) -> Iterable[dict[str, Any]]:
        studies = {study.word: study for study in self.studies}
        for word in (each.name or each.text for each in self.request.words):
            yield _record(studies[word]) if word in studies else {"word": word, "p": None, "groups": []}


def _record(study: WordStudy) -> dict[str, Any]:
    def interval(name: str, numbers: tuple[float | None, ...]) -> dict[str, float | None]:
        return dict(zip((name, "low", "high"), numbers, strict=True))

    verdict = study.verdict
    groups = [
        group._asdict()
        | {
            "rate": interval("per_10000", study.rates.at(place)),
            "near": {
                word: interval("cosine", study.closeness.at(at, place)) for at, word in enumerate(study.near)
            },
            "sentences": study.typical(place).first(_QUOTED),
        }
        for place, group in enumerate(study.groups)
    ]
    record: dict[str, Any] = {
        "word": study.word,
        "p": verdict.p,
        "verdict": verdict.headline,
        "size": verdict.test and verdict.test.size,
        "larger_than": verdict.larger_than,
        "groups": groups,
        "left_out": study.usage.left_out,
        "suggestions": study.suggestions,
        "senses": [
            {
                "words": sense.words,
                "share": sense.share,
                "shares": {
                    name: interval("share", sense.shares.at(at)) for at, name in enumerate(study.usage.names)
                },
                "sentences": sense.sentences.first(_QUOTED),
            }
            for sense in study.senses
        ],
    }
    if study.contrast:
        names = (study.groups[group].name for group in study.contrast.groups)
        record["apart"] = dict(zip(names, study.contrast.words, strict=True))
    return record


REQUEST = Uses
