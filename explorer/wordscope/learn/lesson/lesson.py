"""The state of a lesson: its examples, its weights, and the way back."""

from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from typing import Any, Final

import numpy as np

from wordscope.core.arrays import Doubles, Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of
from wordscope.core.tasks import Task
from wordscope.learn.lesson.examples import Example, examples_of
from wordscope.learn.lesson.losses import LossHistory
from wordscope.learn.lesson.text import LessonText, read_lesson_text
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import INPUT, Model
from wordscope.training.reference_step import Step, explain_step
from wordscope.training.sampling import initial_weights, negative_probabilities
from wordscope.training.settings import CBOW, HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SOFTMAX, Settings
from wordscope.vectors.embedding import Embedding

OBJECTIVES: Final = (SOFTMAX, NEGATIVE_SAMPLING, HIERARCHICAL_SOFTMAX)
FIRST_SETTINGS: Final = Settings(
    architecture=CBOW,
    objective=SOFTMAX,
    dimensions=5,
    window=1,
    negatives=3,
    learning_rate=0.1,
    subsample=0,
    fixed_window=True,
    # With this seed the pets are well clear of the other words after the head start.
    seed=8,
)
# The settings that a student may change, within what can be drawn legibly.
BOUNDS: Final = {
    "dimensions": (2, 6),
    "window": (1, 3),
    "negatives": (1, 5),
    "learning_rate": (0.01, 10),
    "seed": (0, 999),
}
# The two vectors that chapter 1 starts with, and how far its grid reaches across and up.
FIRST_VECTORS: Final = (3.0, 1.0), (1.0, 2.0)
REACH: Final = (5, 3)
# Enough for the pets of the toy sentences to have met, and few enough that a step still moves them.
HEAD_START_STEPS: Final = 600
UNDO_STEPS: Final = 2000
# Sound runs stay near 5, however long. A weight only gets here by overshooting further at every step.
LARGEST_WEIGHT: Final = 50.0


@dataclass(frozen=True, eq=False)
class Weights:
    input: Doubles
    output: Doubles

    def after(self, step: Step) -> "Weights":
        return Weights(self.input + step.input_change, self.output + step.output_change)


@dataclass(frozen=True, eq=False)
class Moment:
    """A point in the training, to which a lesson can return."""

    # The example, as its sentence and the places in it of the centre and the target.
    place: tuple[int, int, int]
    steps: int
    epochs: float
    weights: Mapping[str, Weights]
    # Whether the weights come from numbers that were typed, and not from the seed.
    typed: bool = False


class Lesson:
    """Three models, one for each objective, learn from the same examples, to be seen side by side.

    `settings.objective` only chooses which of them is shown.
    """

    _weights: Mapping[str, Weights]
    _epochs: float
    steps: int

    def __init__(self, text: LessonText, settings: Settings, *, trained: bool = False) -> None:
        self.settings = settings
        self._take_text(text)
        self.two_vectors: tuple[tuple[float, float], tuple[float, float]] = FIRST_VECTORS
        self.examples = examples_of(text.sentences, settings.window, settings.architecture)
        self._taken: deque[tuple[Moment, dict[str, float]]] = deque(maxlen=UNDO_STEPS)
        self.start(trained=trained)

    def start(self, *, trained: bool) -> None:
        """Begin with the weights that the seed gives and, if `trained`, take a head start."""
        settings, self.trained = self.settings, trained
        first = np.asarray(initial_weights(len(self.words), settings.dimensions, settings.seed), np.float64)
        weights = {each: Weights(first, np.zeros(self.output_shape(each))) for each in OBJECTIVES}
        place = self._telling_example().place
        self.open_at(Moment(place, 0, 0.0, weights), {each: LossHistory() for each in OBJECTIVES})
        if trained:
            # The student's own rate may be one that overshoots.
            self.settings = replace(settings, learning_rate=FIRST_SETTINGS.learning_rate)
            while self.steps < HEAD_START_STEPS and not self._has_half_learnt(place):
                self.advance()
            self.settings = settings
            self.open_at(replace(self.moment, place=place), self.losses)

    def open_at(self, moment: Moment, losses: Mapping[str, LossHistory]) -> None:
        """Go to this moment, and make it the one that `reset` returns to."""
        self.opening, self._opening_losses = moment, losses
        self.reset()

    def reset(self) -> None:
        self._return_to(self.opening)
        self.losses = deepcopy(self._opening_losses)
        self._taken.clear()

    def change(self, **values: Any) -> None:
        """Change settings. Only other dimensions or another seed start the training again."""
        check_settings(values)
        before, place, restarts = self.settings, self.example.place, self.restarts_with(values)
        self.settings = after = replace(before, **values)
        if (after.window, after.architecture) != (before.window, before.architecture):
            self.examples = examples_of(self.text.sentences, after.window, after.architecture)
        if restarts:
            self.start(trained=self.trained)
        self.move_to(*place)

    def restarts_with(self, values: Mapping[str, Any]) -> bool:
        return any(
            values[name] != getattr(self.settings, name) for name in {"dimensions", "seed"} & {*values}
        )

    def set_weights(self, typed: Weights, words: Sequence[str] = ()) -> None:
        """Start from these numbers. Every model takes W, and each whose rows of W' mean the same takes W'.

        With `words`, the rows of the numbers are in that order, and so from now on are the lesson's.
        """
        rows = [self.words.index(word) for word in words or self.words]
        self._take_text(self.text.reordered(words or self.words))
        self.settings = replace(self.settings, dimensions=typed.input.shape[1])
        weights = {}
        for objective, own in self._weights.items():
            shape = self.output_shape(objective)
            kept = own.output if objective == HIERARCHICAL_SOFTMAX else own.output[rows]
            fitting = (each for each in (typed.output, kept) if each.shape == shape)
            weights[objective] = Weights(typed.input, next(fitting, np.zeros(shape)))
        moment = Moment(self.example.place, 0, 0.0, weights, typed=True)
        self.open_at(moment, {each: LossHistory() for each in OBJECTIVES})

    def output_shape(self, objective: str) -> tuple[int, int]:
        """W' has a row for each word, or for each node of the tree."""
        return len(self.words) - (objective == HIERARCHICAL_SOFTMAX), self.settings.dimensions

    @property
    def moment(self) -> Moment:
        return Moment(self.example.place, self.steps, self._epochs, self._weights, self.opening.typed)

    @property
    def example(self) -> Example:
        return self.examples[self.position]

    @property
    def sentence(self) -> tuple[int, ...]:
        """The rows of the words in the example's sentence."""
        return self.text.sentences[self.example.sentence]

    @property
    def sentence_words(self) -> list[str]:
        return [self.words[row] for row in self.sentence]

    @property
    def epoch(self) -> int:
        return int(round(self._epochs, 6)) + 1

    @property
    def can_undo(self) -> bool:
        return bool(self._taken)

    def snapshot(self) -> "Lesson":
        """A copy to draw from, on any thread. Its example and weights stay as they are while this goes on."""
        return copy(self)

    def as_opened(self) -> "Lesson":
        """A snapshot of the moment that `reset` returns to, with the present settings."""
        opened = self.snapshot()
        opened._return_to(self.opening)
        opened.losses = self._opening_losses
        return opened

    def weights(self, objective: str | None = None) -> Weights:
        return self._weights[objective or self.settings.objective]

    def move_to(self, sentence: int, centre: int, target: int | None = None) -> None:
        """Put the window on a word, without training. Of its examples, the one with this target is chosen."""
        here = [at for at, each in enumerate(self.examples) if each.place[:2] == (sentence, centre)]
        self.position = next((at for at in here if self.examples[at].target == target), here[0])

    def slide(self, by: int) -> None:
        """Move the window by whole words, from one sentence on to the next, without training."""
        places = list(dict.fromkeys((each.sentence, each.centre) for each in self.examples))
        here = places.index((self.example.sentence, self.example.centre))
        self.move_to(*places[(here + by) % len(places)])

    def step(self, objective: str | None = None, *, target: int | None = None) -> Step:
        """The step that the example calls for, not yet taken. `target` asks about another word instead."""
        objective = objective or self.settings.objective
        return self._explain(self._weights[objective], objective, target)

    def step_again(self) -> Step:
        """The same example, with the same negatives, as the model would score it after its step."""
        return self._explain(self.weights().after(self.step()), self.settings.objective, None)

    def advance(self) -> None:
        """Take the step and move to the next example. A step that would wreck the weights is refused."""
        steps = {objective: self.step(objective) for objective in OBJECTIVES}
        weights = {objective: self._weights[objective].after(step) for objective, step in steps.items()}
        if any(
            max(abs(each.input).max(), abs(each.output).max()) > LARGEST_WEIGHT for each in weights.values()
        ):
            raise WordscopeError(
                f"A learning rate of {self.settings.learning_rate:g} is too high: the steps overshoot, and "
                f"the next would push a weight past {LARGEST_WEIGHT:g}. Lower the rate and press Reset."
            )
        losses = {objective: step.loss for objective, step in steps.items()}
        self._taken.append((self.moment, losses))
        for objective, loss in losses.items():
            self.losses[objective].add(loss)
        self._weights = weights
        self.steps += 1
        self._epochs += 1 / len(self.examples)
        self.position = (self.position + 1) % len(self.examples)

    def undo(self) -> None:
        moment, losses = self._taken.pop()
        self._return_to(moment)
        for objective, loss in losses.items():
            self.losses[objective].take_back(loss)

    def vectors(self, space: str = INPUT) -> Embedding:
        """The words as rows of W, of W' or of their mean, for the same queries as any other model."""
        weights = self.weights()
        embedding = Embedding(Vocabulary(self.words, self.text.counts), weights.input.astype(np.float32))
        has_words = self.settings.objective != HIERARCHICAL_SOFTMAX
        return Model("", embedding, weights.output.astype(np.float32) if has_words else None).vectors(space)

    def _take_text(self, text: LessonText) -> None:
        self.text, self.words, self.tree = text, text.words, text.tree
        self.noise = np.asarray(negative_probabilities(text.counts), np.float64)

    def _has_half_learnt(self, place: tuple[int, int, int]) -> bool:
        """Once an example is known by heart its step shows nothing, however high the loss of the others."""
        return self.example.place == place and bool(self.step(SOFTMAX).loss < np.log(len(self.words)) / 2)

    def _return_to(self, moment: Moment) -> None:
        self.steps, self._epochs, self._weights = moment.steps, moment.epochs, moment.weights
        self.move_to(*moment.place)

    def _telling_example(self) -> Example:
        """The first with a full window. The commonest word says least, so a window without it comes first."""

        def merit(example: Example) -> tuple[int, int, bool]:
            rows = [self.text.sentences[example.sentence][at] for at in (example.centre, *example.context)]
            return len(example.context), -example.sentence, int(self.text.counts.argmax()) not in rows

        return max(self.examples, key=merit)

    def _explain(self, weights: Weights, objective: str, target: int | None) -> Step:
        example, sentence = self.example, self.sentence
        if target is None:
            target = sentence[example.target]
        return explain_step(
            weights.input,
            weights.output,
            [sentence[place] for place in example.inputs],
            target,
            objective,
            self.settings.learning_rate,
            negatives=self._negatives() if objective == NEGATIVE_SAMPLING else (),
            path=self.tree.path(target) if objective == HIERARCHICAL_SOFTMAX else ((), ()),
        )

    def _negatives(self) -> Longs:
        # Seeded by the step, so that a step which is undone and taken again draws the same words.
        random = np.random.default_rng([self.settings.seed, self.steps, self.position])
        return np.searchsorted(np.cumsum(self.noise)[:-1], random.random(self.settings.negatives), "right")


def check_settings(values: Mapping[str, Any]) -> None:
    for name in values.keys() & BOUNDS.keys():
        replace(options_of(Settings)[name], bounds=BOUNDS[name]).check(values[name])


def start_lesson(typed: str, settings: Settings = FIRST_SETTINGS, *, trained: bool = True) -> Task[Lesson]:
    return Lesson((yield from read_lesson_text(typed)), settings, trained=trained)
