"""Which settings suit a text: a grid of them, each trained with several seeds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, make_dataclass, replace
from functools import cached_property
from typing import Any

from wordscope.analyses.binding import plain
from wordscope.analyses.evaluate import own_analogies, own_pairs
from wordscope.analyses.request import Request, a_corpus, overrides
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError
from wordscope.core.options import Option, option, options_of
from wordscope.core.tasks import Advice, Task
from wordscope.core.wording import counted, duration
from wordscope.corpus.corpus import Corpus
from wordscope.training.seed_noise import BEST, NOISE, Estimate
from wordscope.training.settings import Settings
from wordscope.training.sweep import Trial, grid_of, sweep
from wordscope.training.workload import estimate_seconds
from wordscope.vectors.evaluation_sets import AnalogySet, EvaluationSet, PairSet, standard_sets
from wordscope.vectors.steadiness import NEIGHBOURS

_SETTINGS = options_of(Settings)
_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
_LONG_SECONDS = 300
# The rough cost of scoring a model on one core, for each number in its vectors.
_SCORING_SECONDS = 1e-7
_OF_AGREEMENT = (
    "Agreement is how many of a word's ten neighbours two seeds share. It shows steadiness, not truth: "
    "few dimensions or little training can raise it."
)
_OF_INTERVALS = (
    "Intervals are 95%, over seeds. Another text or another set could rank the settings otherwise."
)


def values_of(name: str, given: object) -> list[Any]:
    """The values of one setting: from text such as "2,5,10", from a list, or a single one."""
    declared = _SETTINGS[name]
    if isinstance(given, str):
        values = [_parsed(declared, part) for part in given.replace(",", " ").split()]
    else:
        values = [plain(each) for each in given] if isinstance(given, Iterable) else [given]
    for value in values:
        declared.check(value)
    return values


def _parsed(declared: Option, text: str) -> object:
    """Text that is no such value stays as it is, for the setting's own check to refuse."""
    if declared.kind is bool:
        return _YES_OR_NO.get(text.lower(), text)
    try:
        return declared.kind(text.lower())
    except ValueError:
        return text


def _check_values(grid: Any) -> None:
    for name, given in vars(grid).items():
        if given is not None:
            values_of(name, given)


def _listed(declared: Option) -> Any:
    choices = ", ".join(declared.choices or ("yes", "no") * (declared.kind is bool))
    return option(None, declared.label, f"{declared.help} {choices}".strip(), kind=str, public=True)


# Every training setting again, as a list of values.
Grid: type = make_dataclass(
    "Grid",
    [(name, "str | None", _listed(declared)) for name, declared in _SETTINGS.items()],
    namespace={"__post_init__": _check_values},
    frozen=True,
)


@dataclass(frozen=True)
class Sweep(Request["Swept"]):
    name = "sweep"

    corpus: Corpus = a_corpus()
    settings: Mapping[str, Any] = overrides(
        Grid, "training: one value, or several between commas to try each"
    )
    seeds: int = option(5, "Seeds", "Trainings of each choice.", bounds=(3, 30))
    analogies: tuple[AnalogySet, ...] = own_analogies()
    pairs: tuple[PairSet, ...] = own_pairs()

    def __post_init__(self) -> None:
        """Lists become the text that a command takes, so that the request can be repeated and stored."""
        super().__post_init__()
        texts = {name: ",".join(map(str, values)).lower() for name, values in self.values.items()}
        object.__setattr__(self, "settings", texts)

    @property
    def values(self) -> dict[str, list[Any]]:
        return {name: values_of(name, given) for name, given in self.settings.items()}

    @cached_property
    def grid(self) -> list[Settings]:
        return [settings for _, settings in grid_of(self.corpus, self.values)]

    @property
    def cost(self) -> str:
        """Such as "30 models, about 40 s"."""
        return f"{counted(len(self.grid) * self.seeds, 'model')}, about {duration(self._seconds)}"

    @property
    def _seconds(self) -> float:
        scoring = _SCORING_SECONDS * len(self.corpus.vocabulary)
        return self.seeds * sum(
            estimate_seconds(self.corpus, each) + scoring * each.dimensions / each.threads
            for each in self.grid
        )

    def run(self) -> Task["Swept"]:
        if self._seconds > _LONG_SECONDS:
            yield Advice(f"This sweep trains {self.cost}.")
        sets = (*standard_sets(), *self.analogies, *self.pairs)
        trials = yield from sweep(self.corpus, self.values, self.seeds, sets)
        if not any(trial.scores for trial in trials):
            raise WordscopeError("Training diverged with every choice. Try a lower --learning-rate.")
        return self.result(trials)

    def restore(self, parts: Mapping[str, Any]) -> Task["Swept"]:
        yield from ()
        settings = {tuple(varied.values()): each for varied, each in grid_of(self.corpus, self.values)}
        trials = (
            Trial(
                varied,
                settings[tuple(varied.values())],
                {name: Estimate(*each) for name, each in scores.items()},
                seconds,
            )
            for varied, scores, seconds in parts["trials"]
        )
        return self.result(tuple(trials))

    def result(self, trials: tuple[Trial, ...]) -> "Swept":
        """Of all its trials, or of those that have ended."""
        scored = {name for trial in trials for name in trial.scores}
        own: tuple[EvaluationSet, ...] = (*self.analogies, *self.pairs)
        notices = [f"{each.name}: {notice}" for each in own for notice in each.notices]
        notices += [
            f"{each.name}: the text has too few of its words." for each in own if each.name not in scored
        ]
        notices += [f"Training diverged with {trial.label}." for trial in trials if not trial.scores]
        if len(trials) < len(self.grid):
            notices.append(f"Only {len(trials)} of the {len(self.grid)} choices have been trained.")
        return Swept(self, self._within_range(trials), notices=(*notices, _OF_INTERVALS, _OF_AGREEMENT))

    def _within_range(self, trials: tuple[Trial, ...]) -> tuple[Trial, ...]:
        """A t-interval knows no bounds, and an accuracy near 0 would get a low end below it."""
        sets = (*standard_sets(), *self.analogies, *self.pairs)
        ranges = {each.name: (0.0 if isinstance(each, AnalogySet) else -1.0, 1.0) for each in sets}

        def cut(measure: str, found: Estimate) -> Estimate:
            least, most = ranges.get(measure, (0.0, float(NEIGHBOURS)))
            return found._replace(low=max(found.low, least), high=min(found.high, most))

        return tuple(
            replace(trial, scores={name: cut(name, each) for name, each in trial.scores.items()})
            for trial in trials
        )


@dataclass(frozen=True, eq=False, repr=False)
class Swept(Result):
    request: Sweep
    trials: tuple[Trial, ...]

    @property
    def title(self) -> str:
        return f"Sweep of {self.request.corpus.public_name}"

    @property
    def parts(self) -> Mapping[str, Any]:
        return {"trials": [[trial.varied, trial.scores, trial.seconds] for trial in self.trials]}

    @property
    def measures(self) -> list[str]:
        return list(dict.fromkeys(name for trial in self.trials for name in trial.scores))

    @property
    def summary(self) -> str:
        return "\n".join(f"{measure}: {self.finding(measure)}" for measure in self.measures)

    def finding(self, measure: str) -> str:
        """Which choice is best by one measure, and whether a new seed could change that."""
        scored = [trial for trial in self.trials if measure in trial.scores]
        best = next(trial for trial in scored if trial.scores[measure].verdict == BEST)
        close = [trial.label for trial in scored if trial.scores[measure].verdict == NOISE]
        if len(scored) == 1:
            return "There is no other choice to compare with."
        if len(close) == len(scored) - 1:
            return "These seeds cannot tell the differences from noise."
        if not close:
            return f"Best, beyond noise: {best.label}."
        others = f"{len(close)} other choices" if close[1:] else close[0]
        return f"Highest: {best.label}, but within noise of {others}."

    @property
    def columns(self) -> tuple[str, ...]:
        varied = (name for name, values in self.request.values.items() if len(set(values)) > 1)
        return *varied, "measure", "mean", "low", "high", "verdict", "seconds"

    @property
    def rows(self) -> list[Row]:
        return [
            (*trial.varied.values(), measure, *trial.scores[measure], trial.seconds)
            for measure in self.measures
            for trial in self.trials
            if measure in trial.scores
        ]


REQUEST = Sweep
