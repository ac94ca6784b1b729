"""The words whose use differs most: between two models, or between two parts of a corpus, with a control."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from wordscope.analyses.corpora import ignored
from wordscope.analyses.provenance import provenance_of
from wordscope.analyses.questions import list_length
from wordscope.analyses.request import Request, a_corpus, a_model, every_option, overrides
from wordscope.analyses.result import Result
from wordscope.analyses.table import Listing, Row
from wordscope.comparison.change import Changes, Measure, compare_models
from wordscope.comparison.controlled_change import (
    ControlledChange,
    SplitOptions,
    compare_sides,
    models_of_sides,
    own_settings,
)
from wordscope.comparison.evidence import aligned_sides
from wordscope.comparison.sides import conditions_of_paths
from wordscope.comparison.stored_change import from_parts, parts_of
from wordscope.core.arrays import Floats
from wordscope.core.options import options_of
from wordscope.core.tasks import Progress, Task
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.training.model import Model
from wordscope.training.settings import Settings
from wordscope.vectors.embedding import Embedding

_LISTED = 50


@dataclass(frozen=True)
class CompareModels(Request["Comparison"]):
    name = "compare"

    first: Model = a_model("First model")
    second: Model = a_model("Second model")
    k: int = list_length(_LISTED)
    measure: Mapping[str, Any] = overrides(Measure, "comparison")

    def run(self) -> Task["Comparison"]:
        changes = yield from compare_models(self.first, self.second, Measure(**self.measure))
        settled = replace(self, measure=every_option(changes.compared.measure))
        return Comparison(settled, changes, None, notices=changes.notes)


@dataclass(frozen=True)
class CompareSides(Request["Comparison"]):
    name = "compare"

    corpus: Corpus = a_corpus()
    k: int = list_length(_LISTED)
    question: Mapping[str, Any] = overrides(SplitOptions, "comparison")
    settings: Mapping[str, Any] = overrides(
        Settings, "training, for corpora (fitted once, for both sides and the control)"
    )

    def run(self) -> Task["Comparison"]:
        chosen = own_settings(self.settings)
        settings = Settings(**chosen)
        for name in sorted(chosen.keys() & settings.unused):
            yield ignored(options_of(Settings)[name], f"it does not apply to {settings.objective}")
        options = SplitOptions(**self.question)
        if not (options.split or options.against) and (by_path := conditions_of_paths(self.corpus)):
            options = replace(options, split=str(by_path[0]), against=str(by_path[1]))
        controlled = yield from compare_sides(self.corpus, options, **chosen)
        # Each model is trained on one thread, so their number does not alter the result.
        left_out = ("threads", *controlled.settings.unused, *(each.name for each in fields(SplitOptions)))
        settled = replace(
            self,
            question=every_option(controlled.options),
            settings=every_option(controlled.settings, left_out),
        )
        return Comparison(settled, controlled.changes, controlled, notices=controlled.changes.notes)

    def restore(self, parts: Mapping[str, Any]) -> Task["Comparison"]:
        yield Progress("Splitting the corpus")
        controlled = from_parts(parts, self.corpus, SplitOptions(**self.question))
        return Comparison(self, controlled.changes, controlled, notices=controlled.changes.notes)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """Its table is the whole ranking, of which the command prints the first k lines."""

    request: CompareModels | CompareSides
    changes: Changes
    # None for two models.
    controlled: ControlledChange | None
    # Holds what `in_one_space` found.
    _aligned: list[tuple[Floats, Floats]] = field(default_factory=list, init=False)

    @property
    def title(self) -> str:
        sides = " against ".join(self.titles)
        return f"{self.controlled.split.corpus.name}: {sides}" if self.controlled else sides

    @property
    def titles(self) -> tuple[str, str]:
        if self.controlled is None:
            return self.changes.names
        return self.controlled.split.sides[0].title, self.controlled.split.sides[1].title

    @property
    def public_titles(self) -> tuple[str, str]:
        return self.titles if self.controlled else self.changes.public_names

    @property
    def control(self) -> str:
        """How the sides were trained and tested. It is empty for two models."""
        if self.controlled is None:
            return ""
        settings, runs = self.controlled.settings, self.controlled.options.runs
        return (
            f"Each side was trained with {runs} seeds, and set against {runs} random splits. "
            f"All models are {settings.architecture}, {counted(settings.dimensions, 'dimension')}, "
            f"{counted(settings.epochs, 'epoch')}."
        )

    def notes_on(self, place: int) -> tuple[str, ...]:
        """What must go with anything that shows one word's change."""
        return f"“{self.changes.compared.words[place]}”: {self.changes.verdict(place)}", *self.caveats

    def why_unranked(self, word: str) -> str:
        seen = []
        for model, title in zip(self.changes.models, self.titles, strict=True):
            row, counts = model.vocabulary.row_of(word), model.vocabulary.counts
            if row is None:
                seen.append(f"missing from “{title}”")
            else:
                seen.append(f"in “{title}”" if counts is None else f"seen {counts[row]:,} times in “{title}”")
        return f"It is {', and '.join(seen)}. The ranking holds {self.changes.summary}"

    def in_one_space(self) -> Task[tuple[Floats, Floats]]:
        """The compared words' vectors on both sides, with the first rotated onto the second."""
        if not self._aligned:
            self._aligned.append((yield from aligned_sides(self.changes)))
        return self._aligned[0]

    def sides_with_text(self) -> Task[list[tuple[Model, Corpus | None]]]:
        """A model of each side of a split. It takes the vocabulary of its text, to find that again."""
        from wordscope.corpus.loading import prepare_again

        assert self.controlled is not None
        whole, sides = self.controlled.split.corpus, list[tuple[Model, Corpus | None]]()
        for model, side in zip(
            (yield from models_of_sides(self.controlled)), self.controlled.split.sides, strict=True
        ):
            text = yield from prepare_again(whole, model.vocabulary.recipe or whole.recipe, side.documents)
            is_own = model.run is not None and text.fingerprint == model.run.corpus_fingerprint
            if is_own:
                model = replace(model, embedding=Embedding(text.vocabulary, model.embedding.matrix))
            named = replace(model, name=f"{whole.name}, {model.name}", named=whole.named)
            sides.append((named, text if is_own else None))
        return sides

    @cached_property
    def provenance(self) -> dict[str, str]:
        runs = [(model.public_name, model.run) for model in self.changes.models]
        seeds = self.controlled.seeds if self.controlled else [run.settings.seed for _, run in runs if run]
        if self.controlled:
            settings = _arguments(self.controlled.settings)
        else:
            settings = "; ".join(
                f"{name}: {_arguments(run.settings) if run else 'not recorded'}" for name, run in runs
            )
        origin = provenance_of(self.models, self.corpora)
        return {"settings": settings, "seeds": " ".join(map(str, seeds)), **origin}

    @property
    def parts(self) -> Mapping[str, Any]:
        return parts_of(self.controlled) if self.controlled else {}

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.changes.header)

    @cached_property
    def rows(self) -> list[Row]:
        return [self.changes.line(place) for place in self.changes.listing.tolist()]

    @property
    def printed(self) -> Iterable[Row]:
        return [self.changes.line(place) for place in self.changes.listing[: self.request.k].tolist()]

    @property
    def returned(self) -> list[tuple[Any, ...]]:
        """With a control, a change never goes without its verdict."""
        changes, places = self.changes, self.changes.listing[: self.request.k].tolist()
        listed: list[tuple[Any, ...]] = [
            (changes.compared.words[place], float(changes.scores[place])) for place in places
        ]
        if noise := changes.noise:
            listed = [
                (*pair, bool(noise.exceeded[place])) for pair, place in zip(listed, places, strict=True)
            ]
        return Listing(listed, self.table)


def are_two_corpora(given: Sequence[object]) -> bool:
    """Whether these are two paths, and neither is meant as a model."""
    from wordscope.storage.detect_format import is_model
    from wordscope.storage.examples import GENERAL_ENGLISH

    paths = [Path(each).expanduser() for each in given if isinstance(each, str | os.PathLike)]
    is_text = [str(path) != GENERAL_ENGLISH.address and not is_model(path) for path in paths]
    return len(given) == sum(is_text) == 2


def _arguments(settings: Settings) -> str:
    given = every_option(settings, ("threads", *settings.unused))
    return " ".join(
        word for name, value in given.items() for word in options_of(Settings)[name].arguments(value)
    )


REQUEST = CompareModels
OTHER_REQUESTS = (CompareSides,)
