"""Change of use within one corpus, with its control: several seeds, and as many random splits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np

from wordscope.comparison.change import (
    Changes,
    Compared,
    Measure,
    choose_words,
    neighbour_change,
    not_followed,
)
from wordscope.comparison.copies import LeftOut, without_copies
from wordscope.comparison.noise import noise_levels
from wordscope.comparison.runs import run_side_by_side, seeds_from, train_alone
from wordscope.comparison.sides import Split, split_corpus
from wordscope.core.arrays import Doubles, Floats, Longs, Mask
from wordscope.core.options import option, options_of
from wordscope.core.tasks import Progress, Task, shown_as
from wordscope.core.threads import Job
from wordscope.corpus.corpus import Corpus
from wordscope.training.defaults import single_run_settings
from wordscope.training.model import Model
from wordscope.training.settings import Settings
from wordscope.vectors.embedding import Embedding

_FEW_DOCUMENTS: Final = (
    "Most of the text is in very few documents, so the control deals out passages. It shows how these "
    "documents differ, and cannot tell a change of use from the habits of one of them."
)


@dataclass(frozen=True)
class SplitOptions(Measure):
    split: str = option("", "First side", 'The documents of the first side, such as "year<1900".')
    against: str = option("", "Second side", "The documents of the second side; by default, the opposite.")
    runs: int = option(3, "Runs", "Seeds to train each side with, and random splits to try.", bounds=(2, 50))


@dataclass(frozen=True, eq=False)
class ControlledChange:
    """`options` and `settings` have nothing left open, so they repeat it exactly."""

    split: Split
    options: SplitOptions
    settings: Settings
    changes: Changes
    left_out: LeftOut

    @property
    def seeds(self) -> list[int]:
        return seeds_from(self.settings.seed, self.options.runs)


@dataclass(frozen=True, eq=False)
class _Trained:
    """What is kept of a model: the vectors and counts of the compared words."""

    vectors: Floats
    counts: Longs


def own_settings(chosen: Mapping[str, object]) -> dict[str, Any]:
    """The chosen training settings that apply. A comparison counts its own runs, and keeps them apart."""
    return {name: value for name, value in chosen.items() if name not in options_of(SplitOptions)}


def compare_sides(corpus: Corpus, options: SplitOptions, **chosen: Any) -> Task[ControlledChange]:
    """`chosen` are training settings. The rest are fitted once, to the larger side, and serve every model."""
    whole = split_corpus(corpus, options.split, options.against)
    split, left_out = yield from without_copies(whole)
    halves = []
    for side in split.sides:
        halves.append((yield from split.part(side.sentences, side.name, side.where)))
    settings = single_run_settings(max(halves, key=lambda half: len(half.ids)), **own_settings(chosen))
    compared = yield from choose_words(_untrained(halves[0]), _untrained(halves[1]), options)
    seeds = seeds_from(settings.seed, options.runs)
    models, real, controls = yield from _train_all(split, halves, compared, settings, seeds)
    scores = yield from _changes_of([*real, *controls], compared.k)
    assert compared.counts is not None
    control_counts = np.array([np.column_stack([first.counts, second.counts]) for first, second in controls])
    notices = [*split.notices, *left_out.notices, *not_followed(options, compared)]
    changes = Changes(
        models,
        compared,
        scores[: len(real)].mean(axis=0),
        tuple((first.vectors, second.vectors) for first, second in real),
        noise_levels(scores[: len(real)], compared.counts, scores[len(real) :], control_counts),
        tuple(notices if split.by_documents else [*notices, _FEW_DOCUMENTS]),
    )
    settled = replace(options, floor=compared.measure.floor, neighbours=compared.k)
    return ControlledChange(whole, settled, settings, changes, left_out)


def models_of_sides(controlled: ControlledChange) -> Task[tuple[Model, Model]]:
    """A model of all the text of each side, copies included, so that it can find that text and train on."""
    if not controlled.left_out.tokens:
        return controlled.changes.models
    split, models = controlled.split, {}

    def job(number: int) -> Job:
        side = split.sides[number]
        text = yield from shown_as(0.0, split.part(side.sentences, side.name, side.where))
        models[number] = yield from train_alone(text, controlled.settings, controlled.settings.seed)

    yield from run_side_by_side(
        "Training both sides", [job(0), job(1)], controlled.left_out.total, controlled.settings
    )
    return models[0], models[1]


def _untrained(corpus: Corpus) -> Embedding:
    """Enough to choose the words by, so that a floor that leaves none is refused before any training."""
    return Embedding(corpus.vocabulary, np.ones((len(corpus.vocabulary), 1), np.float32))


_Pairs = list[tuple[_Trained, _Trained]]


def _train_all(
    split: Split, halves: list[Corpus], compared: Compared, settings: Settings, seeds: list[int]
) -> Task[tuple[tuple[Model, Model], _Pairs, _Pairs]]:
    """The models of the first seed, then what is kept of each real pair and of each control."""
    models: dict[int, Model] = {}
    kept: dict[tuple[bool, int, int], _Trained] = {}

    def job(real: bool, seed: int, side: int, sentences: Mask) -> Job:
        text = halves[side] if real else (yield from shown_as(0.0, split.part(sentences, "a random side")))
        model = yield from train_alone(text, settings, seed)
        kept[real, seed, side] = _Trained(compared.vectors(model.embedding), _counts(text, compared.words))
        if real and seed == seeds[0]:
            models[side] = model

    sentences = [side.sentences for side in split.sides]
    jobs = [job(True, seed, side, sentences[side]) for seed in seeds for side in (0, 1)]
    for seed in seeds:
        jobs += [job(False, seed, side, dealt) for side, dealt in enumerate(split.at_random(seed))]
        yield Progress("Splitting the corpus")
    tokens = 2 * len(seeds) * sum(len(half.ids) for half in halves)
    yield from run_side_by_side(f"Training {len(jobs)} models", jobs, tokens, settings)
    real, controls = (
        [(kept[kind, seed, 0], kept[kind, seed, 1]) for seed in seeds] for kind in (True, False)
    )
    return (models[0], models[1]), real, controls


def _counts(corpus: Corpus, words: list[str]) -> Longs:
    vocabulary = corpus.vocabulary
    assert vocabulary.counts is not None
    return np.array([0 if row is None else vocabulary.counts[row] for row in map(vocabulary.row_of, words)])


def _changes_of(pairs: _Pairs, k: int) -> Task[Doubles]:
    scores = []
    for number, (first, second) in enumerate(pairs):
        progress = Progress("Comparing the neighbours", number, len(pairs))
        scores.append((yield from shown_as(progress, neighbour_change(first.vectors, second.vectors, k))))
    return np.array(scores)
