"""The working behind each number of a step, written out with the numbers that went into it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordscope.core.wording import counted
from wordscope.learn.lesson.lesson import Lesson, Weights
from wordscope.learn.pictures.numbers import exponential, number, probability, products, quoted, term
from wordscope.learn.pictures.picture import Working
from wordscope.learn.pictures.sheet import Key
from wordscope.training.reference_step import Step
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, SOFTMAX


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """A step with the names and weights that it is told with. Numbers about W' go by its rows."""

    words: Sequence[str]
    weights: Weights
    step: Step
    # What is said of a weight, with a place for how it began.
    history: str

    @classmethod
    def of(cls, lesson: Lesson, objective: str | None = None) -> "WorkedStep":
        start = "a typed number" if lesson.opening.typed else "{}"
        made = f", and this is what {counted(lesson.steps, 'step')} made of it."
        history = f"It began as {start}{made}" if lesson.steps else f"It begins as {start}."
        return cls(lesson.words, lesson.weights(objective), lesson.step(objective), history)

    @property
    def inputs(self) -> list[int]:
        return [int(row) for row in self.step.inputs]

    @property
    def followed(self) -> list[int]:
        """The rows of W' to follow: the target's under softmax, and otherwise the few that are scored."""
        return [self.step.target] if self.step.objective == SOFTMAX else list(self.scored)

    @property
    def outputs(self) -> Sequence[str]:
        """The name of each row of W'."""
        if self.step.objective == HIERARCHICAL_SOFTMAX:
            return [f"node {row + 1}" for row in range(len(self.weights.output))]
        return self.words

    @property
    def scored(self) -> dict[int, int]:
        """Each row of W' that is scored, and where it first comes in the step's arrays."""
        rows = self.step.scored.tolist()
        return {row: rows.index(row) for row in rows}

    def times(self, row: int) -> int:
        """How often a row of W' counts: a negative can be drawn more than once."""
        return int(self.step.counted[self.step.scored == row].sum())

    @property
    def repeated(self) -> int | None:
        """A negative that was drawn more than once."""
        return next((row for row in self.scored if self.times(row) > 1), None)

    def error(self, row: int) -> float:
        return float(self.step.errors[self.step.scored == row].sum())

    def explain(self, key: Key) -> Working | None:
        kind, row, column = key
        match kind:
            case "x":
                return self._one_hot(row, column)
            case "W" | "W′":
                return self._weight(kind, row, column)
            case "input":
                word = int(self.step.inputs[row])
                value = number(self.weights.input[word, column], 3)
                text = f"Copied from row {quoted([self.words[word]])} of W, dimension {column + 1}: {value}"
                return Working(text, (("x", word, row), ("W", word, column)))
            case "h":
                return self._hidden(column)
            case "z":
                return self.score(row)
            case "p":
                return self.probability(row)
            case "L":
                return self.loss()
            case "e":
                return self._error(row)
            case "g":
                return self._gradient(column)
            case "change":
                gradient, rate = self.step.hidden_gradient[column], self.step.rate
                text = (
                    f"−η × g[{column + 1}] = −{rate:g} × {term(gradient, 4)} = {number(-rate * gradient, 4)}"
                )
                return Working(text, (("g", 0, column),))
            case "new W":
                return self._new_input(row, column)
            case "new W′":
                return self._new_output(row, column)
        return None

    def score(self, row: int) -> Working:
        step, dimensions = self.step, range(len(self.step.hidden))
        sum_ = products(self.weights.output[row], step.hidden)
        sources = (
            *(("W′", row, column) for column in dimensions),
            *(("h", 0, column) for column in dimensions),
        )
        return Working(
            f"z({self.outputs[row]}) = {sum_} = {number(step.scores[self.scored[row]], 3)}", sources
        )

    def probability(self, row: int) -> Working:
        step, place = self.step, self.scored[row]
        score, result = step.scores[place], number(step.probabilities[place], 3)
        start = f"p({self.outputs[row]}) = "
        if step.objective != SOFTMAX:
            return Working(f"{start}1 / (1 + exp({number(-score, 3)})) = {result}", (("z", row, 0),))
        total = exponential(float(np.logaddexp.reduce(step.scores)))
        every = " + ".join(exponential(each) for each in step.scores)
        text = f"{start}exp({number(score, 3)}) / ({every}) = {exponential(score)} / {total} = {result}"
        return Working(text, tuple(("z", other, 0) for other in self.scored))

    def loss(self) -> Working:
        step = self.step
        judged = step.labels == 1 if step.objective == SOFTMAX else step.counted
        terms = " − ".join(
            f"ln({probability(loss)})" if label or loss > 4 else f"ln(1 − {number(chance, 3)})"
            for label, chance, loss in zip(
                step.labels[judged], step.probabilities[judged], step.losses[judged], strict=True
            )
        )
        sources = tuple(("p", int(row), 0) for row in step.scored[judged])
        return Working(f"L = −{terms} = {number(step.loss, 3)}", sources)

    def _one_hot(self, row: int, column: int) -> Working:
        word = int(self.step.inputs[column])
        vector = f"The one-hot vector of {quoted([self.words[word]])}"
        if row == word:
            return Working(f"{vector} has its 1 here, in that word’s own row.")
        return Working(f"{vector} has 0 here, because this row belongs to {quoted([self.words[row]])}.")

    def _weight(self, matrix: str, row: int, column: int) -> Working:
        is_input = matrix == "W"
        name = (self.words if is_input else self.outputs)[row]
        value = (self.weights.input if is_input else self.weights.output)[row, column]
        origin = self.history.format("a small random number" if is_input else "zero")
        return Working(f"{matrix}[{name}, {column + 1}] = {number(value, 4)}. {origin}")

    def _hidden(self, column: int) -> Working:
        values = self.weights.input[self.step.inputs, column]
        sum_ = " + ".join([number(values[0], 3), *map(term, values[1:])])
        text = f"h[{column + 1}] = ({sum_}) / {len(values)} = {number(self.step.hidden[column], 3)}"
        return Working(text, tuple(("input", place, column) for place in range(len(values))))

    def _error(self, row: int) -> Working:
        place, times = self.scored[row], self.times(row)
        difference = f"{number(self.step.probabilities[place], 3)} − {self.step.labels[place]:.0f}"
        if times > 1:
            difference = f"{times} × ({difference})"
        start = f"Drawn {times} times, so " if times > 1 else ""
        return Working(
            f"{start}e({self.outputs[row]}) = {difference} = {number(self.error(row), 3)}", (("p", row, 0),)
        )

    def _gradient(self, column: int) -> Working:
        rows = sorted(self.scored)
        sum_ = products(map(self.error, rows), self.weights.output[rows, column])
        sources = (*(("e", row, 0) for row in rows), *(("W′", row, column) for row in rows))
        return Working(f"g[{column + 1}] = {sum_} = {number(self.step.hidden_gradient[column], 3)}", sources)

    def _new_input(self, row: int, column: int) -> Working:
        step, times = self.step, int((self.step.inputs == row).sum())
        before, start = self.weights.input[row, column], f"W[{self.words[row]}, {column + 1}]"
        if not times:
            return Working(f"{start} stays {number(before, 4)}: this word was not an input.")
        change = (
            f"{f'{times} × ' if times > 1 else ''}{step.rate:g} × {term(step.hidden_gradient[column], 4)}"
        )
        after = number(before + step.input_change[row, column], 4)
        return Working(f"{start} = {number(before, 4)} − {change} = {after}", (("g", 0, column),))

    def _new_output(self, row: int, column: int) -> Working:
        step = self.step
        before, start = self.weights.output[row, column], f"W′[{self.outputs[row]}, {column + 1}]"
        if row not in self.scored:
            return Working(f"{start} stays {number(before, 4)}: this row was not scored.")
        change = f"{step.rate:g} × {term(self.error(row))} × {term(step.hidden[column])}"
        after = number(before + step.output_change[row, column], 4)
        return Working(
            f"{start} = {number(before, 4)} − {change} = {after}", (("e", row, 0), ("h", 0, column))
        )
