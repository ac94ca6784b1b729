"""The cosine of two words."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordscope.analyses.questions import (
    as_notices,
    vector_space,
)
from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.tasks import Task
from wordscope.training.model import Model
from wordscope.vectors.neighbours import WordVector, cosine, find_vector
from wordscope.vectors.steadiness import cosine_spread


@dataclass(frozen=True)
class Similarity(Request["Cosine"]):
    name = "similarity"

    model: Model = a_model()
    first: str = given("First word", "One word.", str, "WORD")
    second: str = given("Second word", "The word to compare it with.", str, "WORD")
    space: str = vector_space()

    def run(self) -> Task["Cosine"]:
        yield from ()
        embedding = self.model.vectors(self.space)
        first, second = find_vector(embedding, self.first), find_vector(embedding, self.second)
        spread, notices = (
            cosine_spread(embedding, first.row, second.row),
            as_notices(first.note, second.note),
        )
        return Cosine(self, first, second, cosine(first, second), spread, notices=notices)


@dataclass(frozen=True, eq=False, repr=False)
class Cosine(Result):
    request: Similarity
    first: WordVector
    second: WordVector
    cosine: float
    # Its standard deviation between the model's runs, if it has several.
    spread: float | None

    @property
    def title(self) -> str:
        return f"Similarity of {self.first.word} and {self.second.word}"

    @property
    def columns(self) -> tuple[str, ...]:
        return "first", "second", "cosine", "spread"

    @property
    def rows(self) -> list[Row]:
        return [(self.first.word, self.second.word, self.cosine, self.spread)]

    @property
    def printed(self) -> Iterable[Row]:
        return [(self.cosine,)]

    @property
    def returned(self) -> float:
        return self.cosine


REQUEST = Similarity
