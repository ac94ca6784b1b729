"""Scores beside their coverage: of whole sets, or of one set's sections."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from wordscope.core.wording import with_minus_signs
from wordscope.training.model import INPUT, SPACE_NAMES
from wordscope.ui.scores.epoch_chart import set_colour
from wordscope.ui.widgets.ranked_words import DOT_ROOM, paint_bar, paint_dot
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.vectors.intervals import shown_share_interval
from wordscope.vectors.scores import AnalogyScore, Score, too_few

_BAR_COLUMN, _NUMBER_COLUMN = 100, 64
_ROOMY = 440
_INTERVAL = "The 95% interval: where the accuracy could lie on other questions of this kind."


class Share(float):
    """An accuracy. It is shown as a percentage, and exported as the number that it is."""


def shown_score(score: float) -> str:
    """No set is large enough to fix a third figure."""
    return f"{score:.0%}" if isinstance(score, Share) else with_minus_signs(f"{score:z.2f}")


def margin_column() -> Column:
    tip = "Half the 95% interval: another set of this size and kind could move the score by this much."
    return Column("Margin", lambda margin: f"±{shown_score(margin)}", True, 50, "hint", tip=tip)


def margin_cell(score: Score, cell: float | None) -> float | None:
    """`cell` is the score as shown, if it is."""
    return (
        None
        if cell is None or score.interval is None
        else type(cell)((score.interval[1] - score.interval[0]) / 2)
    )


def _interval(section: Score) -> str | None:
    return None if section.interval is None else shown_share_interval(*section.interval)


def score_cell(score: Score) -> float | None:
    return Share(score.score) if isinstance(score, AnalogyScore) and score.score is not None else score.score


def telling_cell(score: Score) -> float | None:
    """Nothing for a score that rests on too little of its set."""
    return None if too_few(score.answered, score.total) else score_cell(score)


class SetsTable(Table):
    """Each set's dot is the colour of its curve."""

    def __init__(self) -> None:
        super().__init__("Scores", ())
        self._space = ""

    def show_scores(self, scores: Sequence[Score], space: str) -> None:
        if space != self._space:
            self._space = space
            title = "Set" if space == INPUT else f"Set, scored on {SPACE_NAMES[space]}"
            self.set_columns(
                (
                    Column(title, decorate=self._paint_dot, indent=DOT_ROOM),
                    Column("Score", shown_score, numeric=True, width=48),
                    margin_column(),
                    Column("Coverage", "{:.0%}".format, numeric=True, width=66, role="hint"),
                )
            )
        cells = [(score, telling_cell(score)) for score in scores]
        self.set_rows([(score.name, cell, margin_cell(score, cell), score.coverage) for score, cell in cells])

    def _paint_dot(self, painter: QPainter, room: QRectF, row: int) -> QRectF:
        paint_dot(painter, room, set_colour(row, current_theme()))
        return room


class SectionsTable(Table):
    def __init__(self) -> None:
        count = "{:,}".format
        super().__init__(
            "Accuracy by section",
            (
                Column("Section"),
                Column("Accuracy", shown_score, numeric=True, width=_BAR_COLUMN, decorate=self._paint_bar),
                Column("Interval", numeric=True, width=68, role="hint", tip=_INTERVAL),
                Column("Answered", count, numeric=True, width=66, role="hint"),
                Column("Of", count, numeric=True, width=50, role="hint"),
            ),
        )

    def show_sections(self, sections: Sequence[Score]) -> None:
        self.set_rows(
            [(each.name, score_cell(each), _interval(each), each.answered, each.total) for each in sections]
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow tab the bars give way to the sections' names."""
        super().resizeEvent(event)
        self.setColumnWidth(1, _BAR_COLUMN if self.width() >= _ROOMY else _NUMBER_COLUMN)
        self.setColumnHidden(4, self.width() < _ROOMY)

    def _paint_bar(self, painter: QPainter, room: QRectF, row: int) -> QRectF:
        if self.width() >= _ROOMY:
            paint_bar(painter, room, self.rows[row][1] or 0)
        return room
