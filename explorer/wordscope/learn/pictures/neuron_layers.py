"""The three layers of nodes, the edges between them, and the numbers on both."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from PySide6.QtCore import QPointF, QRectF

from wordscope.core.arrays import Doubles
from wordscope.core.wording import counted
from wordscope.figures.fonts import REGULAR, SEMIBOLD
from wordscope.figures.theme import mix
from wordscope.learn.lesson.lesson import Lesson, Weights
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.guesses import window_targets
from wordscope.learn.pictures.number_tables import Rows, draw_heading, draw_names, heat, heat_limit
from wordscope.learn.pictures.numbers import number
from wordscope.learn.pictures.sheet import CENTRE, MARGIN, RIGHT, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT
from wordscope.learn.pictures.step_notes import AVERAGE, GRADIENT, LOOK_UP, PROBABILITY, SCORE, UPDATE
from wordscope.training.settings import CBOW

# The widths of a node's name, and of the numbers beside an output node.
NAMES, NUMBERS = 62, 156
_HIDDEN_RADIUS = 17


@dataclass(frozen=True)
class Layers:
    sheet: Sheet
    area: QRectF
    lesson: Lesson
    worked: WorkedStep
    stage: int

    @cached_property
    def weights(self) -> Weights:
        before = self.worked.weights
        return before.after(self.worked.step) if self.stage == UPDATE else before

    @cached_property
    def limit(self) -> float:
        return heat_limit(self.weights.input, self.weights.output)

    @cached_property
    def rows(self) -> Rows:
        """Those of both outer layers."""
        count = len(self.lesson.words)
        height = min(56.0, self.area.height() / count)
        return Rows(self.area.center().y() - count * height / 2, height, count)

    @cached_property
    def hidden(self) -> list[QPointF]:
        count, middle = len(self.worked.step.hidden), self.area.center()
        pitch = min(72.0, self.area.height() / count)
        return [middle + QPointF(0, (place - (count - 1) / 2) * pitch) for place in range(count)]

    @property
    def hidden_values(self) -> Doubles:
        """What the hidden nodes hold: h, or its gradient on the way back."""
        return self.worked.step.hidden_gradient if self.stage == GRADIENT else self.worked.step.hidden

    @property
    def radius(self) -> float:
        return min(9.0, self.rows.height / 2 - 0.6)

    @property
    def other_targets(self) -> list[int]:
        """The rest of skip-gram's context, where the output nodes are words."""
        if len(self.worked.outputs) < len(self.lesson.words):
            return []
        return [row for row in window_targets(self.lesson) if row != self.worked.step.target]

    def input_at(self, row: int) -> QPointF:
        return self.rows.point(row, self.area.left() + self.radius)

    def output_at(self, row: int) -> QPointF:
        return self.rows.point(row, self.area.right() - self.radius)

    def draw(self) -> None:
        sheet, theme, step = self.sheet, self.sheet.theme, self.worked.step
        self._edges()
        for row in range(self.rows.count):
            is_on = row in self.worked.inputs
            fill, outline = (theme.accent, None) if is_on else (theme.canvas, theme.hint)
            sheet.dot(self.input_at(row), self.radius, fill, outline)
        for centre, value in zip(self.hidden, self.hidden_values, strict=True):
            fill = heat(theme, value / self.limit) if self.stage >= AVERAGE else theme.canvas
            sheet.dot(centre, min(_HIDDEN_RADIUS, 2 * self.radius + 1), fill, theme.secondary)
        for row in range(len(self.weights.output)):
            place = self.worked.scored.get(row)
            chance = step.probabilities[place] if place is not None and self.stage >= PROBABILITY else 0
            fill = mix(theme.canvas, theme.text, math.sqrt(chance))
            node = sheet.dot(self.output_at(row), self.radius, fill, theme.hint)
            if row in self.worked.followed or row in self.other_targets:
                later = row not in self.worked.followed
                sheet.box(node, outline=theme.text, radius=self.radius, width=1.8, dashed=later)

    def _edges(self) -> None:
        """Every weight is an edge. Those in use take its colour and size, and turn red on the way back."""
        sheet, theme = self.sheet, self.sheet.theme
        # Faint, but not so faint that a projector loses it.
        idle = mix(theme.canvas, theme.hint, 0.35)
        scored = list(self.worked.scored) if self.stage >= SCORE else []
        sides = (
            (
                self.weights.input,
                self.input_at,
                self.worked.inputs if self.stage >= LOOK_UP else [],
                self.worked.inputs,
            ),
            (self.weights.output, self.output_at, scored, self.worked.followed),
        )
        for matrix, node_at, used, marked in sides:
            for row in sorted(range(len(matrix)), key=lambda each: (each in used, each in marked)):
                for weight, centre in zip(matrix[row], self.hidden, strict=True):
                    colour, width = idle, 0.6
                    if row in used:
                        colour = (
                            theme.danger if self.stage == GRADIENT else heat(theme, math.copysign(1, weight))
                        )
                        width = self.radius / 8 * (1 + 2.5 * abs(weight) / self.limit)
                        if row not in marked:
                            colour, width = mix(theme.canvas, colour, 0.4), width / 2
                    sheet.line(node_at(row), centre, colour=colour, width=width)

    def name_the_example(self) -> None:
        sheet, last = self.sheet, -math.inf
        for row in sorted(set(self.worked.inputs)):
            last = max(self.input_at(row).y() - 6, last + 12)
            name = QRectF(2, last, NAMES - 7, 12)
            sheet.text(name, self.lesson.words[row], 11, sheet.theme.accent, SEMIBOLD, RIGHT)
        last = -math.inf
        for row in sorted({*self.worked.followed, *self.other_targets}):
            last = max(self.output_at(row).y() - 6, last + 11)
            weight = SEMIBOLD if row in self.worked.followed else REGULAR
            sheet.text(
                QRectF(self.area.right() + 5, last, NAMES - 7, 12), self.worked.outputs[row], 11, None, weight
            )

    def label(self) -> None:
        sheet, theme, area = self.sheet, self.sheet.theme, self.area
        given = "The context words" if self.lesson.settings.architecture == CBOW else "The centre word"
        backward = self.stage == GRADIENT
        nodes = counted(len(self.hidden), "node")
        middle = ("g", "gradient of h", "Flows back") if backward else ("h", "hidden layer", nodes)
        for left, width, heading in (
            (MARGIN, 116, ("x", "input layer", given)),
            (area.center().x() - 36, 112, middle),
            (area.right() - 2 * self.radius, 200, ("", "output layer", "")),
        ):
            draw_heading(sheet, QRectF(left, STAGE_BAR_HEIGHT, width, 1), *heading)
        for name, share in (("W", 0.3), ("W′", 0.78)):
            above = QRectF(area.x() + share * area.width() - 12, area.y() - 19, 24, 18)
            sheet.text(above, name, 14, None, SEMIBOLD, CENTRE)
        draw_names(sheet, self.rows, MARGIN, NAMES, self.lesson.words, self.worked.inputs, theme.accent)
        for row in range(self.rows.count):
            is_on = row in self.worked.inputs
            key = ("x", row, self.worked.inputs.index(row) if is_on else 0)
            cell = self.rows.rect(row, area.left(), 2 * self.radius)
            sheet.text(
                cell, str(int(is_on)), 10, theme.on_accent if is_on else theme.hint, SEMIBOLD, CENTRE, key
            )
        if self.stage >= AVERAGE:
            kind, values = "g" if backward else "h", self.hidden_values
            for column, centre in enumerate(self.hidden):
                cell = QRectF(centre.x() - 16, centre.y() - 8, 32, 16)
                sheet.text(cell, number(values[column]), 11, None, SEMIBOLD, CENTRE, (kind, 0, column))
        if self.stage >= LOOK_UP:
            self._tag_edges("W", self.worked.inputs[0], self.input_at(self.worked.inputs[0]))
        if self.stage >= SCORE:
            self._tag_edges("W′", self.worked.followed[0], self.output_at(self.worked.followed[0]))
        self._output_numbers()

    def _tag_edges(self, name: str, row: int, node: QPointF) -> None:
        """The weights of one node, which are its row of the matrix."""
        matrix = self.weights.input if name == "W" else self.weights.output
        kind = f"new {name}" if self.stage == UPDATE else name
        for column, centre in enumerate(self.hidden):
            tag = QRectF(0, 0, 36, 15)
            tag.moveCenter(node + (centre - node) * 0.62)
            self.sheet.box(tag, self.sheet.theme.canvas, self.sheet.theme.border, radius=4)
            self.sheet.text(tag, number(matrix[row, column]), 11, align=CENTRE, key=(kind, row, column))

    def _output_numbers(self) -> None:
        sheet, theme, worked, rows = self.sheet, self.sheet.theme, self.worked, self.rows
        left, width = self.area.right() + 6, NUMBERS / 3
        shown = [(kind, name) for kind, name, since in _COLUMNS if self.stage >= since]
        for column, (_, name) in enumerate(shown):
            sheet.text(
                rows.above(left + NAMES + column * width, width - 4), name, 11, theme.hint, align=RIGHT
            )
        for row, name in enumerate(worked.outputs):
            ink, weight = (None, SEMIBOLD) if row in self.worked.followed else (theme.secondary, REGULAR)
            sheet.text(rows.rect(row, left, NAMES), name, 12, ink, weight)
            if (place := worked.scored.get(row)) is None:
                continue
            texts = {
                "z": number(worked.step.scores[place]),
                "p": number(worked.step.probabilities[place], 3),
                "e": number(worked.error(row), 3, signed=True),
            }
            for column, (kind, _) in enumerate(shown):
                cell = rows.rect(row, left + NAMES + column * width, width - 4)
                sheet.text(cell, texts[kind], 12, ink, weight, RIGHT, (kind, row, 0))
            if self.stage >= GRADIENT and worked.times(row) > 1:
                cell = rows.rect(row, left + NAMES + NUMBERS, 16)
                sheet.text(cell, f"{worked.times(row)}×", 10, theme.accent, SEMIBOLD)


# What stands beside an output node, and from which stage on.
_COLUMNS: Final = (("z", "score z", SCORE), ("p", "p", PROBABILITY), ("e", "error e", GRADIENT))
