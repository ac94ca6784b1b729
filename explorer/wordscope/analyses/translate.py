"""A word's best translations, between two models that have been aligned."""

from dataclasses import dataclass, replace

from wordscope.analyses.align import Aligned
from wordscope.analyses.questions import as_notices, list_length
from wordscope.analyses.request import Request, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.comparison.translation import COSINE, CSLS
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.text.lookup import Match, try_word
from wordscope.vectors.neighbours import find_row
from wordscope.vectors.ranking import Ranked, as_ranked


@dataclass(frozen=True)
class Translate(Request["Translations"]):
    name = "translate"

    alignment: Aligned = given("The alignment", "what align returns", Aligned, "")
    word: str = given("Word", "The word to translate.", str, "WORD")
    k: int = list_length()
    reverse: bool = option(False, "Reverse", "Translate from the target to the source.")
    measure: str = option(
        CSLS,
        "Measure",
        "CSLS (the default) marks down words that are near to everything.",
        choices=(CSLS, COSINE),
    )

    def run(self) -> Task["Translations"]:
        alignment = self.alignment.alignment
        translator = alignment.backward if self.reverse else alignment.forward
        match, best = find_row(translator.source, self.word), []
        if self.k:
            found = yield from translator.translate([match.row], self.k, self.measure)
            listed = found.rows[0] >= 0
            best = as_ranked(
                translator.target, found.rows[0][listed].astype("int64"), found.scores[0][listed]
            )
        return Translations(self, match, best, notices=as_notices(match.note))

    def run_either_way(self) -> Task["Translations"]:
        """A word that only the other language has is translated the other way."""
        alignment = self.alignment.alignment
        known = [try_word(model.vocabulary, self.word) for model in (alignment.source, alignment.target)]
        turned = bool(known[not self.reverse] and not known[self.reverse])
        return replace(self, reverse=self.reverse != turned).run()


@dataclass(frozen=True, eq=False, repr=False)
class Translations(Result):
    request: Translate
    match: Match
    best: list[Ranked]

    @property
    def side(self) -> int:
        """That of the word: 0 for the source, and 1 for the target."""
        return int(self.request.reverse)

    @property
    def count(self) -> int | None:
        alignment = self.request.alignment.alignment
        counts = (alignment.target if self.side else alignment.source).vocabulary.counts
        return None if counts is None else int(counts[self.match.row])

    @property
    def expected(self) -> set[int]:
        """The rows that the test pairs give as its translations."""
        if (accuracy := self.request.alignment.accuracy) is None:
            return set()
        pairs = accuracy.pairs.rows
        return set(pairs[pairs[:, self.side] == self.match.row, 1 - self.side].tolist())

    @property
    def title(self) -> str:
        return f"Translations of {self.match.word}"

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", self.request.measure

    @property
    def rows(self) -> list[Row]:
        return [(each.word, each.score) for each in self.best]


REQUEST = Translate
