"""Word arithmetic, such as king - man + woman."""

from collections.abc import Iterable
from dataclasses import dataclass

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
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.training.model import Model
from wordscope.vectors.analogy import ADD, METHODS, Answer, analogy, answer_steadiness
from wordscope.vectors.steadiness import Steadiness

_FORM = 'Such as "king - man + woman" or "0.5*tea + milk". Add "= queen" for that word’s rank.'


@dataclass(frozen=True)
class Analogy(Request["Completion"]):
    name = "analogy"

    model: Model = a_model()
    expression: str = given("Expression", _FORM, str, "EXPRESSION...")
    k: int = list_length()
    method: str = option(ADD, "Method", "3CosAdd (add, the default) or 3CosMul.", choices=METHODS)
    allow_inputs: bool = option(False, "Allow inputs", "Let the expression's own words answer it.")
    min_count: int = count_floor()
    space: str = vector_space()
    agreement: bool = run_agreement()

    def run(self) -> Task["Completion"]:
        yield from ()
        embedding = self.model.vectors(self.space)
        answer = analogy(
            embedding,
            self.expression,
            self.k,
            method=self.method,
            allow_inputs=self.allow_inputs,
            min_count=self.min_count,
        )
        notices = as_notices(
            *answer.notes,
            about_floor(embedding, self.min_count),
            "" if answer.ranked or not self.k else NOTHING_LEFT,
        )
        settings = self.method, self.allow_inputs, self.min_count
        steadiness = answer_steadiness(embedding, answer, *settings) if self.agreement else []
        return Completion(self, answer, steadiness, notices=notices)


@dataclass(frozen=True, eq=False, repr=False)
class Completion(Result):
    request: Analogy
    answer: Answer
    # Of each ranked word, where it was asked for and the model has runs to compare.
    steadiness: list[Steadiness]

    @property
    def title(self) -> str:
        return self.request.expression

    @property
    def summary(self) -> str:
        word = self.answer.expected
        return f"“{word.word}” ranks {self.answer.expected_rank:,}, scoring {word.score:.3f}." if word else ""

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "score", "count", *(STEADINESS if self.steadiness else ())

    @property
    def rows(self) -> list[Row]:
        ranked = self.answer.ranked
        return with_steadiness(((each.word, each.score, each.count) for each in ranked), self.steadiness)

    @property
    def printed(self) -> Iterable[Row]:
        return with_steadiness(((each.word, each.score) for each in self.answer.ranked), self.steadiness)


REQUEST = Analogy
