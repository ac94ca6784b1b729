"""Two models in one space, and how well that space translates."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.comparison.accuracy import RANKS, Accuracy
from wordscope.comparison.alignment import Alignment, align
from wordscope.comparison.dictionary import Dictionary, read_dictionary
from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import Advice, Task
from wordscope.core.wording import counted
from wordscope.training.model import Model


def _dictionary_of(pairs: object) -> Dictionary:
    """From a mapping, a DataFrame of two columns, or any other collection of pairs."""
    if hasattr(pairs, "itertuples"):
        pairs = pairs.itertuples(index=False)
    elif hasattr(pairs, "items"):
        pairs = pairs.items()
    found = []
    for pair in pairs if isinstance(pairs, Iterable) else [pairs]:
        words = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else ()
        if len(words) != 2 or not all(isinstance(word, str) for word in words):
            raise WordscopeError(
                f"Word pairs are a file or a list of (source, target), and {pair!r} is neither."
            )
        found.append((str(words[0]), str(words[1])))
    return Dictionary("the given pairs", found)


_PAIRS: Any = {"required": False, "read": read_dictionary, "convert": _dictionary_of}


@dataclass(frozen=True)
class Align(Request["Aligned"]):
    name = "align"

    source: Model = a_model("Source", "The model to rotate.")
    target: Model = a_model("Target", "The model that stays as it is.")
    dictionary: Dictionary | None = given(
        "Dictionary", "Word pairs to fit on, in place of the shared words.", Dictionary, "FILE", **_PAIRS
    )
    test: Dictionary | None = given(
        "Test", "Word pairs to score on, in place of a held-out fifth.", Dictionary, "FILE", **_PAIRS
    )
    as_is: bool | None = option(None, "As they are", "The models already share a space.", kind=bool)
    refine: bool = option(False, "Refine", "Fit again on mutual nearest neighbours.")

    def run(self) -> Task["Aligned"]:
        for flag, given_too in (("--dictionary", self.dictionary), ("--refine", self.refine)):
            if self.as_is and given_too:
                yield Advice(f"{flag} is ignored: --as-is fits no rotation.")
        alignment = yield from align(
            self.source, self.target, self.dictionary, test=self.test, as_is=self.as_is, refine=self.refine
        )
        return Aligned(self, alignment, notices=alignment.notes)


@dataclass(frozen=True, eq=False, repr=False)
class Aligned(Result):
    request: Align
    alignment: Alignment

    @property
    def rotation(self) -> Floats | None:
        return self.alignment.rotation

    @property
    def accuracy(self) -> Accuracy | None:
        return self.alignment.accuracy

    @property
    def title(self) -> str:
        return f"{self.request.source.name} aligned to {self.request.target.name}"

    @property
    def summary(self) -> str:
        if self.accuracy is None:
            return "There are no pairs to score on. Give some with --test."
        pairs = len(self.alignment.fitted)
        fitted = f"Fitted on {counted(pairs, 'pair')}. " if pairs else ""
        scored = f"Scored on {counted(len(self.accuracy.trials), 'word')} ({self.accuracy.pairs.name})."
        return f"{fitted}{scored} {self.accuracy.intervals}"

    @property
    def columns(self) -> tuple[str, ...]:
        return "measure", "share", "low", "high", "words", "of"

    @property
    def rows(self) -> list[Row]:
        if (accuracy := self.accuracy) is None:
            return []
        tried = len(accuracy.trials)
        details: list[Row] = [(*accuracy.interval(k), accuracy.hits(k), tried) for k in RANKS]
        details.append((None, None, tried, accuracy.total))
        return [(*share, *detail) for share, detail in zip(accuracy.shares, details, strict=True)]

    @property
    def printed(self) -> Iterable[Row]:
        return self.accuracy.shares if self.accuracy else []

    @property
    def returned(self) -> "Aligned":
        return self


REQUEST = Align
