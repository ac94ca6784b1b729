"""Words that might join a list, from its seeds and from what was rejected."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordscope.analyses.questions import NOTHING_LEFT, about_floor, as_notices, count_floor, list_length
from wordscope.analyses.request import Request, a_model
from wordscope.analyses.result import Result
from wordscope.analyses.study_options import a_list
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.study.growing import suggest_words
from wordscope.study.scales import usable_words
from wordscope.text.word_lists import WordList, about_unknown
from wordscope.training.model import Model
from wordscope.vectors.ranking import Ranked


@dataclass(frozen=True)
class Grow(Request["Suggestions"]):
    name = "grow"

    model: Model = a_model()
    words: WordList = a_list("Words", "The seeds, and the suggestions that you accepted.")
    rejected: WordList | None = a_list("Rejected", "The suggestions to steer away from.", required=False)
    k: int = list_length(20)
    min_count: int = count_floor()

    def run(self) -> Task["Suggestions"]:
        yield from ()
        embedding = self.model.embedding
        accepted, unknown = usable_words(embedding, self.words)
        if not accepted:
            raise WordscopeError(
                f"The list needs a word that the model knows. {about_unknown(unknown)}".strip()
            )
        rejected = [
            row for row in usable_words(embedding, self.rejected or WordList(()))[0] if row not in accepted
        ]
        found = suggest_words(embedding, accepted, rejected, self.k, self.min_count)
        notices = as_notices(
            about_unknown(unknown),
            about_floor(embedding, self.min_count),
            "" if found or not self.k else NOTHING_LEFT,
        )
        return Suggestions(self, found, tuple(unknown), notices=notices)


@dataclass(frozen=True, eq=False, repr=False)
class Suggestions(Result):
    request: Grow
    suggested: list[Ranked]
    # The seeds that were passed over.
    unknown: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"Words to join {self.request.words.title}"

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "cosine", "count"

    @property
    def rows(self) -> list[Row]:
        return [(each.word, each.score, each.count) for each in self.suggested]

    @property
    def printed(self) -> Iterable[Row]:
        return [row[:2] for row in self.rows]


REQUEST = Grow
