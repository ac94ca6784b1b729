"""How often a known translation is among the first answers."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from wordscope.comparison.dictionary import KnownPairs
from wordscope.comparison.translation import Translator
from wordscope.core.tasks import Task
from wordscope.vectors.intervals import share_interval

RANKS: Final = (1, 5, 10)


class Trial(NamedTuple):
    """`rank` is that of the first listed translation to come, or None if none is in the first ten."""

    word: str
    expected: str
    first_answer: str
    rank: int | None


@dataclass(frozen=True, eq=False)
class Accuracy:
    """One trial for each distinct source word that is known and has a known translation."""

    pairs: KnownPairs
    trials: tuple[Trial, ...]

    @property
    def total(self) -> int:
        return len(self.trials) + len(self.pairs.missing)

    @property
    def coverage(self) -> float:
        return len(self.trials) / max(1, self.total)

    def hits(self, k: int) -> int:
        return sum(trial.rank is not None and trial.rank <= k for trial in self.trials)

    def precision(self, k: int) -> float:
        return self.hits(k) / max(1, len(self.trials))

    def interval(self, k: int) -> tuple[float, float]:
        """Where P@k would lie, 19 times in 20, on other test words of this number and kind."""
        return share_interval(self.precision(k), len(self.trials)) if self.trials else (0.0, 1.0)

    @property
    def intervals(self) -> str:
        spans = ("P@{} {:.0%} to {:.0%}".format(k, *self.interval(k)) for k in RANKS)
        return f"95% intervals: {'; '.join(spans)}."

    @property
    def shares(self) -> list[tuple[str, float]]:
        return [*((f"P@{k}", self.precision(k)) for k in RANKS), ("coverage", self.coverage)]


def score_translations(translator: Translator, pairs: KnownPairs) -> Task[Accuracy]:
    sources, targets = translator.source.vocabulary.words, translator.target.vocabulary.words
    found: dict[int, list[int]] = {}
    missed = list(pairs.translations)
    # Each further answer costs a search in a large model, so a word that is already right asks for no more.
    for k in RANKS:
        found.update(zip(missed, (yield from translator.best(missed, k)).rows.tolist(), strict=True))
        missed = [row for row in missed if set(found[row]).isdisjoint(pairs.translations[row])]
    trials = []
    for row, listed in pairs.translations.items():
        answers = found[row]
        rank = next((place for place, answer in enumerate(answers, 1) if answer in listed), None)
        expected = listed[0] if rank is None else answers[rank - 1]
        first = targets[answers[0]] if answers[0] >= 0 else ""
        trials.append(Trial(sources[row], targets[expected], first, rank))
    return Accuracy(pairs, tuple(trials))
