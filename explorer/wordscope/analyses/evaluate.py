"""A model's scores on analogies and rated pairs."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordscope.analyses.questions import vector_space
from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Listing, Row
from wordscope.core.options import option
from wordscope.core.tasks import Advice, Task
from wordscope.training.model import Model
from wordscope.vectors.evaluation import SCORED_ROWS, evaluate
from wordscope.vectors.evaluation_sets import AnalogySet, EvaluationSet, PairSet, standard_sets
from wordscope.vectors.scores import AnalogyScore, Score, too_few


def _read_analogies(path: Path) -> EvaluationSet:
    from wordscope.vectors.evaluation_files import read_analogies

    return read_analogies(path)


def _read_pairs(path: Path) -> EvaluationSet:
    from wordscope.vectors.evaluation_files import read_pairs

    return read_pairs(path)


def by_kind(sets: Sequence[EvaluationSet]) -> tuple[tuple[AnalogySet, ...], tuple[PairSet, ...]]:
    """The `analogies` and the `pairs` of a request."""
    analogies = tuple(each for each in sets if isinstance(each, AnalogySet))
    return analogies, tuple(each for each in sets if isinstance(each, PairSet))


def own_analogies() -> Any:
    help = "Your own analogies, four words a line."
    return given("Analogies", help, AnalogySet, "FILE", required=False, many=True, read=_read_analogies)


def own_pairs() -> Any:
    help = "Your own pairs, two words and a rating a line."
    return given("Pairs", help, PairSet, "FILE", required=False, many=True, read=_read_pairs)


@dataclass(frozen=True)
class Evaluate(Request["Scores"]):
    name = "evaluate"

    model: Model = a_model()
    analogies: tuple[AnalogySet, ...] = own_analogies()
    pairs: tuple[PairSet, ...] = own_pairs()
    standard: bool = option(False, "Standard sets", "Score on the standard sets as well as on your own.")
    sections: bool = option(False, "Sections", "Also list each section of the analogies.")
    words: int = option(
        SCORED_ROWS, "Words", f"Score among the N commonest words ({SCORED_ROWS:,}).", bounds=(1, sys.maxsize)
    )
    space: str = vector_space()

    def run(self) -> Task["Scores"]:
        if self.sections and self.pairs and not (self.analogies or self.standard):
            yield Advice("--sections is ignored: it applies only to analogies.")
        own: tuple[EvaluationSet, ...] = (*self.analogies, *self.pairs)
        sets = (*standard_sets(), *own) if self.standard or not own else own
        scores = yield from evaluate(self.model.vectors(self.space), sets, rows=self.words)
        notices = [f"{each.name}: {notice}" for each in own for notice in each.notices]
        notices += [
            f"{each.name}: {each.answered:,} of {each.total:,} answered is too few to judge by."
            for each in scores
            if each.score is None or too_few(each.answered, each.total)
        ]
        return Scores(self, scores, notices=tuple(notices))


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Result):
    request: Evaluate
    scores: list[Score]

    @property
    def title(self) -> str:
        return "Scores"

    @property
    def columns(self) -> tuple[str, ...]:
        return "set", "score", "answered", "total", "low", "high"

    @property
    def rows(self) -> list[Row]:
        return [
            (name, score.score, score.answered, score.total, *(score.interval or (None, None)))
            for name, score in self._named()
        ]

    @property
    def summary(self) -> str:
        """The printed columns are fixed, so the intervals stand beside them."""
        spans = [
            f"{each.name} {each.interval[0]:.2f} to {each.interval[1]:.2f}"
            for each in self.scores
            if each.interval and not too_few(each.answered, each.total)
        ]
        return f"95% intervals: {'; '.join(spans)}." if spans else ""

    @property
    def printed(self) -> Iterable[Row]:
        """Where there is no score, the column holds nan: a script can parse it, but not mistake it."""
        return [
            (name, math.nan if score.score is None else score.score, score.answered, score.total)
            for name, score in self._named()
        ]

    @property
    def returned(self) -> list[Score]:
        return Listing(self.scores, self.table)

    def _named(self) -> Iterator[tuple[str, Score]]:
        for score in self.scores:
            yield score.name, score
            if self.request.sections and isinstance(score, AnalogyScore):
                yield from ((f"{score.name}: {section.name}", section) for section in score.sections)


REQUEST = Evaluate
