"""What each column of the step's matrices picture draws."""

from dataclasses import dataclass
from typing import Final

from PySide6.QtCore import QPointF, QRectF

from wordscope.core.wording import counted
from wordscope.figures.fonts import MEDIUM, REGULAR, SEMIBOLD
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.network_columns import Columns
from wordscope.learn.pictures.number_tables import (
    Rows,
    draw_heading,
    draw_heat_key,
    draw_matrix,
    draw_names,
    draw_one_hot,
    draw_strip,
)
from wordscope.learn.pictures.numbers import number
from wordscope.learn.pictures.sheet import CENTRE, RIGHT, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT
from wordscope.learn.pictures.step_notes import GRADIENT, LOSS, SCORE, UPDATE, blind_loss
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SOFTMAX

_NOT_YET_OPACITY: Final = 0.36
_LABEL_HEIGHT: Final = 15


@dataclass(frozen=True)
class NetworkParts:
    sheet: Sheet
    columns: Columns
    rows: Rows
    worked: WorkedStep
    again: WorkedStep
    is_cbow: bool
    stage: int
    limit: float

    def draw(self) -> None:
        columns = self.columns
        parts = (
            (columns.words, self._one_hot),
            (columns.input, self._input),
            (columns.hidden, self._backward if self.stage >= GRADIENT else self._mean),
            (columns.outputs, self._scores),
            (columns.probabilities, self._probabilities),
            (columns.loss, self._loss),
            (columns.errors, self._errors),
            (columns.after, self._after),
        )
        for stage, (column, part) in enumerate(parts):
            self.sheet.painter.setOpacity(1 if stage <= self.stage else _NOT_YET_OPACITY)
            if column.isValid():
                part()

    def _heading(self, column: QRectF, symbol: str, name: str, detail: str) -> None:
        draw_heading(self.sheet, column.translated(0, STAGE_BAR_HEIGHT), symbol, name, detail)

    def _cell(self, row: int, column: QRectF) -> QRectF:
        return self.rows.rect(row, column.x(), column.width())

    def _arrow(self, row: int, start: QRectF, end: QRectF, colour: str) -> None:
        if start.isValid() and end.isValid():
            self.sheet.arrow(
                self.rows.point(row, start.right() + 4), self.rows.point(row, end.x() - 4), colour
            )

    def _one_hot(self) -> None:
        sheet, rows, columns, words = self.sheet, self.rows, self.columns, self.worked.words
        draw_names(
            sheet,
            rows,
            columns.words.x(),
            columns.words.width(),
            words,
            self.worked.inputs,
            sheet.theme.accent,
        )
        if not columns.one_hot.isValid():
            return
        whole = columns.words.united(columns.one_hot)
        self._heading(whole, "x", "context words" if self.is_cbow else "centre word", "One 1 in each column")
        width = min(48.0, columns.one_hot.width() / len(self.worked.inputs))
        for column, word in enumerate(self.worked.inputs):
            left = columns.one_hot.right() - (len(self.worked.inputs) - column) * width
            sheet.text(rows.above(left + 1, width - 2), words[word], 11, sheet.theme.accent, SEMIBOLD, CENTRE)
            for row in range(rows.count):
                draw_one_hot(sheet, rows.rect(row, left + 1, width - 2), row == word, row, column)

    def _input(self) -> None:
        column, updated, accent = self.columns.input, self.stage == UPDATE, self.sheet.theme.accent
        matrix = (self.again if updated else self.worked).weights.input
        shape = f"{len(matrix)} words × {matrix.shape[1]} dimensions"
        self._heading(column, "W", "input matrix", "Marked rows updated" if updated else shape)
        kind = "new W" if updated else "W"
        draw_matrix(
            self.sheet,
            self.rows,
            column.x(),
            column.width(),
            matrix,
            self.limit,
            kind,
            self.worked.inputs,
            accent,
        )
        for row in set(self.worked.inputs):
            self._arrow(row, self.columns.one_hot, column, accent)

    def _stack(self, count: int, extra: float = 0) -> list[QRectF]:
        """Room for `count` labelled vectors in the middle column, with `extra` space before the last."""
        column, top = self.columns.hidden, self.rows.top - 4
        room = min(max(self.rows.bottom, top + 62 * count + 40), self.sheet.height - 8) - 20 - top
        pitch = min(62.0, (room - extra) / count)
        height = min(max(self.rows.height, 22), pitch - _LABEL_HEIGHT)
        top += (room - extra - pitch * count) / 2 + (pitch - height + _LABEL_HEIGHT) / 2
        lows = [top + place * pitch + (extra if place == count - 1 else 0) for place in range(count)]
        draw_heat_key(
            self.sheet, QRectF(column.x(), self.rows.top + room - 2, column.width(), 16), self.limit
        )
        return [QRectF(column.x(), y, column.width(), height) for y in lows]

    def _label(self, strip: QRectF, text: str, colour: str) -> None:
        label = QRectF(strip.x(), strip.y() - _LABEL_HEIGHT, strip.width() - 30, _LABEL_HEIGHT - 1)
        self.sheet.text(label, text, 11, colour, SEMIBOLD)
        self.sheet.box(strip, outline=colour, radius=3, width=1.2)

    def _hidden(self, strip: QRectF) -> None:
        draw_strip(self.sheet, strip, self.worked.step.hidden, self.limit, "h", bold=True)
        self._label(strip, "h", self.sheet.theme.text)

    def _mean(self) -> None:
        sheet, theme, column, inputs = self.sheet, self.sheet.theme, self.columns.hidden, self.worked.inputs
        self._heading(
            column, "h", "hidden vector", "The mean of the rows" if len(inputs) > 1 else "A copy of the row"
        )
        *strips, hidden = self._stack(len(inputs) + 1, extra=6)
        for place, (row, strip) in enumerate(zip(inputs, strips, strict=True)):
            draw_strip(sheet, strip, self.worked.weights.input[row], self.limit, "input", place)
            self._label(strip, f"{'+ ' if place else ''}{self.worked.words[row]}", theme.accent)
            if self.columns.input.isValid():
                sheet.arrow(
                    self.rows.point(row, self.columns.input.right() + 4), _left_of(strip), theme.accent
                )
        if len(inputs) > 1:
            sheet.rule(
                column.x(), column.right(), (strips[-1].bottom() + hidden.y() - _LABEL_HEIGHT) / 2, theme.hint
            )
            divisor = QRectF(column.right() - 28, hidden.y() - _LABEL_HEIGHT, 28, _LABEL_HEIGHT - 1)
            sheet.text(divisor, f"÷ {len(inputs)}", 12, theme.secondary, align=RIGHT)
        self._hidden(hidden)
        if self.stage >= SCORE:
            for row in self.worked.followed:
                sheet.arrow(
                    _right_of(hidden), self.rows.point(row, self.columns.outputs.x() - 2), theme.secondary
                )

    def _backward(self) -> None:
        sheet, theme, step = self.sheet, self.sheet.theme, self.worked.step
        self._heading(self.columns.hidden, "g", "gradient of h", "Flows back from W′ to W")
        hidden, gradient, change = self._stack(3)
        self._hidden(hidden)
        draw_strip(sheet, gradient, step.hidden_gradient, self.limit, "g", places=3)
        self._label(gradient, "g", theme.danger)
        for row in self.worked.scored:
            start, width = (
                self.rows.point(row, self.columns.outputs.x() - 2),
                1.2 if row in self.worked.followed else 0.4,
            )
            sheet.arrow(start, _right_of(gradient), theme.danger, width)
        sheet.painter.setOpacity(1 if self.stage == UPDATE else _NOT_YET_OPACITY)
        draw_strip(sheet, change, -step.rate * step.hidden_gradient, self.limit, "change", places=3)
        self._label(change, "change: −η g", theme.danger)
        for row in set(self.worked.inputs) if self.columns.input.isValid() else ():
            sheet.arrow(_left_of(change), self.rows.point(row, self.columns.input.right() + 4), theme.danger)

    def _scores(self) -> None:
        sheet, rows, columns, worked = self.sheet, self.rows, self.columns, self.worked
        step, updated = worked.step, self.stage == UPDATE
        matrix = (self.again if updated else worked).weights.output
        touched = counted(len(worked.scored), "row")
        detail = f"{touched} updated" if updated else f"{touched} of {len(matrix)}, each multiplied by h"
        draw_names(
            sheet, rows, columns.outputs.x(), columns.outputs.width(), worked.outputs, self.worked.followed
        )
        if columns.output.isValid():
            self._heading(columns.outputs.united(columns.output), "W′", "output matrix", detail)
            kind = "new W′" if updated else "W′"
            draw_matrix(
                sheet,
                rows,
                columns.output.x(),
                columns.output.width(),
                matrix,
                self.limit,
                kind,
                self.worked.followed,
            )
        if not columns.scores.isValid():
            return
        self._heading(columns.scores.adjusted(0, 0, 7, 0), "z", "scores", "z = W′h")
        for row, place in worked.scored.items():
            draw_strip(
                sheet,
                self._cell(row, columns.scores),
                [step.scores[place]],
                2 * self.limit,
                "z",
                row,
                bold=row in self.worked.followed,
            )
        for row in self.worked.followed:
            sheet.box(self._cell(row, columns.scores), outline=sheet.theme.text, radius=3, width=1.4)
            self._arrow(row, columns.output, columns.scores, sheet.theme.secondary)

    def _probabilities(self) -> None:
        sheet, theme, column, step = (
            self.sheet,
            self.sheet.theme,
            self.columns.probabilities,
            self.worked.step,
        )
        detail = {
            SOFTMAX: "They sum to 1",
            NEGATIVE_SAMPLING: "That it is the true word",
            HIERARCHICAL_SOFTMAX: "Of the first branch",
        }
        self._heading(column, "p", "probabilities", detail[step.objective])
        for row, place in self.worked.scored.items():
            chance, wanted, marked = (
                step.probabilities[place],
                step.labels[place] == 1,
                row in self.worked.followed,
            )
            track = self.rows.bar(row, column.x(), column.width() - 44)
            sheet.bar(track, chance, theme.text if wanted else None)
            if wanted:
                # The dashes mark what is still missing.
                missing = track.adjusted(chance * track.width(), 0, 0, 0)
                sheet.box(missing, outline=theme.text, radius=2, dashed=True)
            if marked:
                self._arrow(row, self.columns.scores, column, theme.secondary)
                # The label goes in whichever half of the track is all one colour.
                half = track.adjusted(2, 0, -track.width() / 2 - 1, 0)
                inside = chance > 0.5
                ink = theme.canvas if inside and wanted else theme.text
                place_for_label = half if inside else half.translated(track.width() / 2 - 1, 0)
                sheet.text(place_for_label, f"target {int(wanted)}", 10, ink, align=CENTRE)
            self._number(row, column.adjusted(column.width() - 42, 0, 0, 0), "p", number(chance, 3))

    def _number(self, row: int, column: QRectF, kind: str, text: str) -> None:
        ink, weight = (
            (None, SEMIBOLD) if row in self.worked.followed else (self.sheet.theme.secondary, REGULAR)
        )
        self.sheet.text(self._cell(row, column), text, 12, ink, weight, RIGHT, (kind, row, 0))

    def _loss(self) -> None:
        sheet, theme, column, step = self.sheet, self.sheet.theme, self.columns.loss, self.worked.step
        self._heading(column, "L", "loss", "Lower is better")
        rows = self.worked.followed
        level = sum(self.rows.point(row, 0).y() for row in rows) / len(rows)
        value = QRectF(
            column.x(), min(max(level - 19, self.rows.top), sheet.height - 100), column.width(), 38
        )
        for row in rows:
            sheet.arrow(
                self.rows.point(row, self.columns.probabilities.right() + 4), _left_of(value), theme.secondary
            )
        ink = theme.accent if self.stage == LOSS else theme.text
        sheet.text(value, number(step.loss), 32, ink, MEDIUM, key=("L", 0, 0))
        below = QRectF(column.x(), value.bottom() + 4, column.width(), 48)
        sheet.paragraph(below, f"A blind guess would lose {number(blind_loss(step))}.", 11, theme.secondary)

    def _errors(self) -> None:
        column = self.columns.errors
        self._heading(column, "e", "error", "p minus target")
        for row in self.worked.scored:
            self._number(
                row,
                column.adjusted(0, 0, 52 - column.width(), 0),
                "e",
                number(self.worked.error(row), 3, signed=True),
            )
            if (times := self.worked.times(row)) > 1:
                tag = self._cell(row, column.adjusted(56, 0, 10, 0))
                self.sheet.text(tag, f"{times} × p", 11, self.sheet.theme.accent, SEMIBOLD)

    def _after(self) -> None:
        column, step = self.columns.after, self.again.step
        self._heading(column, "p", "again", "New weights")
        for row, place in self.worked.scored.items():
            self._number(
                row,
                column.adjusted(0, 0, 52 - column.width(), 0),
                "p after",
                number(step.probabilities[place], 3),
            )
        loss = self.rows.above(column.x(), column.width())
        self.sheet.text(
            loss, f"L = {number(step.loss, 3)}", 11, self.sheet.theme.accent, SEMIBOLD, key=("L after", 0, 0)
        )


def _left_of(rect: QRectF) -> QPointF:
    return QPointF(rect.x() - 4, rect.center().y())


def _right_of(rect: QRectF) -> QPointF:
    return QPointF(rect.right() + 4, rect.center().y())
