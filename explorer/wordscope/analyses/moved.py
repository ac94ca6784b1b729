"""The words that a text moved furthest from a head start."""

from dataclasses import dataclass

from wordscope.analyses.questions import list_length
from wordscope.analyses.request import Request, a_model
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.tasks import Task
from wordscope.training.head_start import MovedWord, moved_words
from wordscope.training.model import Model

_NO_TEST = "This is a ranking, not a test: read a word's sentences before you say that its meaning differs."
_STILL = "No word has moved: the model was trained with a movement of 0."


@dataclass(frozen=True)
class Moved(Request["MovedWords"]):
    name = "moved"

    model: Model = a_model(help="A model that was trained with --start-from.")
    k: int = list_length(50)

    def run(self) -> Task["MovedWords"]:
        yield from ()
        words = moved_words(self.model)
        return MovedWords(self, words[: self.k], notices=(_NO_TEST if words else _STILL,))


@dataclass(frozen=True, eq=False, repr=False)
class MovedWords(Result):
    request: Moved
    words: list[MovedWord]

    @property
    def title(self) -> str:
        return "Words that moved most"

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "distance", "usual", "count"

    @property
    def rows(self) -> list[Row]:
        return list(self.words)


REQUEST = Moved
