"""The words nearest to a word, or to a vector."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordscope.analyses.questions import (
    NOTHING_LEFT,
    STEADINESS,
    about_floor,
    as_notices,
    count_floor,
    list_length,
    run_agreement,
    vector_space,
    with_steadiness,
)
from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError, wrong_kind
from wordscope.core.tasks import Task
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding, unit_vector
from wordscope.vectors.neighbours import WordVector, find_vector, neighbours
from wordscope.vectors.ranking import Ranked, closest
from wordscope.vectors.steadiness import Steadiness, neighbour_steadiness

Vector = tuple[float, ...]


def _vector(value: Any) -> Vector:
    try:
        vector = np.asarray(value, np.float32)
    except (TypeError, ValueError):
        vector = np.empty((), np.float32)
    if vector.ndim == 0 or vector.size != vector.shape[-1]:
        raise wrong_kind("The word", "text or one vector", value)
    return tuple(vector.ravel().tolist())


@dataclass(frozen=True)
class Neighbours(Request["Neighbourhood"]):
    name = "neighbours"

    model: Model = a_model()
    word: str | Vector = given("Word", "The word to look near.", str, "WORD", convert=_vector)
    k: int = list_length()
    min_count: int = count_floor()
    space: str = vector_space()
    agreement: bool = run_agreement()

    def run(self) -> Task["Neighbourhood"]:
        yield from ()
        embedding = self.model.vectors(self.space)
        if isinstance(self.word, str):
            match = find_vector(embedding, self.word)
            nearest = neighbours(embedding, match, self.k, min_count=self.min_count)
        else:
            match, nearest = None, self._near_vector(embedding)
        row, listed = match.row if match else None, [each.row for each in nearest]
        steadiness = neighbour_steadiness(embedding, row, listed, self.min_count) if self.agreement else []
        notices = as_notices(
            match.note if match else "",
            about_floor(embedding, self.min_count),
            "" if nearest or not self.k else NOTHING_LEFT,
        )
        return Neighbourhood(self, match, nearest, steadiness, notices=notices)

    def _near_vector(self, embedding: Embedding) -> list[Ranked]:
        if len(self.word) != embedding.dimensions:
            raise WordscopeError(
                f"This vector has {len(self.word):,} numbers, and the model's have {embedding.dimensions:,}."
            )
        direction = unit_vector(np.array(self.word, np.float32))
        if not direction.any():
            raise WordscopeError("This vector has no direction to compare: it is zero or not finite.")
        return closest(embedding, direction, self.k, (), self.min_count)


@dataclass(frozen=True, eq=False, repr=False)
class Neighbourhood(Result):
    request: Neighbours
    # None where a vector was given.
    match: WordVector | None
    nearest: list[Ranked]
    # Of each of `nearest`, where it was asked for and the model has runs to compare.
    steadiness: list[Steadiness]

    @property
    def count(self) -> int | None:
        """How often the word itself was seen."""
        counts, row = self.request.model.vocabulary.counts, self.match.row if self.match else None
        return None if counts is None or row is None else int(counts[row])

    @property
    def title(self) -> str:
        return f"Neighbours of {self.match.word if self.match else 'a vector'}"

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "cosine", "count", *(STEADINESS if self.steadiness else ())

    @property
    def rows(self) -> list[Row]:
        return with_steadiness(
            ((each.word, each.score, each.count) for each in self.nearest), self.steadiness
        )

    @property
    def printed(self) -> Iterable[Row]:
        return with_steadiness(((each.word, each.score) for each in self.nearest), self.steadiness)


REQUEST = Neighbours
