"""Words in order of a score, each with its colour on the map, a bar and its count."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication

from wordscope.figures.fonts import SEMIBOLD, font
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.vectors.steadiness import Steadiness

DOT_ROOM = 16
NUMBER_ROOM = 48
_SHORTEST_BAR = 16
_LEAST_WORD_WIDTH, _LEAST_SCORE_WIDTH, _WIDTH_WITH_BAR = 88, 56, 88
_SPREAD, _SPREAD_WIDTH = 2, 50


class RankedWord(NamedTuple):
    word: str
    score: float
    seen: int | None = None


class RankedWords(Table):
    """A click selects a word; with Shift it pairs the word with the selected one."""

    def __init__(self, session: Session, name: str, score_title: str) -> None:
        self._score_title, self._runs, self._usual_spread = score_title, 1, ""
        super().__init__(name, self._columns())
        self.session = session
        self.words: Sequence[RankedWord] = ()
        self._full_bar = 1.0
        self.row_chosen.connect(self._select)
        session.word_colours.changed.connect(self._recolour)

    def _columns(self) -> list[Column]:
        """With runs to compare, a third decimal would be chance."""
        digits = 3 if self._runs == 1 else 2
        title = f"{self._score_title} {self._usual_spread}".strip()
        usual = "With the list’s median spread between runs. A wider panel shows each word’s." * (
            self._runs > 1
        )
        score = Column(title, f"{{:.{digits}f}}".format, True, 128, decorate=self._paint_bar, tip=usual)
        columns = [Column("Word", decorate=self._paint_dot, indent=DOT_ROOM), score]
        if self._runs > 1:
            spread = f"How much the {self._score_title.lower()} varies between runs: its standard deviation."
            agreement = f"In how many of the {self._runs} independent runs the word makes this list."
            columns += [
                Column(
                    "Spread", "±{:.2f}".format, numeric=True, width=_SPREAD_WIDTH, role="hint", tip=spread
                ),
                Column("Runs", f"{{}}/{self._runs}".format, True, 40 + 8 * (self._runs > 9), tip=agreement),
            ]
        return [*columns, Column("Count", "{:,}".format, numeric=True, width=56, role="hint")]

    def set_words(
        self, words: Sequence[RankedWord], best_marked: bool = False, steadiness: Sequence[Steadiness] = ()
    ) -> None:
        self.words = words
        runs = steadiness[0].runs if steadiness else 1
        spread = f"±{median(each.spread for each in steadiness):.2f}" if runs > 1 else ""
        if (runs, spread) != (self._runs, self._usual_spread):
            for column in range(len(self.columns)):
                self.showColumn(column)
            self._runs, self._usual_spread = runs, spread
            self.set_columns(self._columns())
        self._full_bar = max([1.0, *(each.score for each in words)])
        self._share_width()
        self.clearSelection()
        pairs = zip(words, steadiness, strict=False)
        steady = [(word.word, word.score, each.spread, each.agreeing, word.seen) for word, each in pairs]
        self.set_rows(steady or words)
        self.mark_row(0 if best_marked and words else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """As room runs short the spread gives way, then the count. Bars shrink for a long word."""
        metrics = QFontMetrics(font(13, SEMIBOLD))
        longest = max((metrics.horizontalAdvance(each.word[:40]) for each in self.words[:50]), default=0)
        last, counts = len(self.columns) - 1, [each.seen for each in self.words if each.seen is not None]
        count_width = max(48, 14 + 7 * len(f"{max(counts, default=0):,}"))
        least = _WIDTH_WITH_BAR if self._runs > 1 else _LEAST_SCORE_WIDTH
        room = self.viewport().width() - (self.columns[last - 1].width if self._runs > 1 else 0)
        has_count = bool(counts or not self.words) and room - count_width - least >= _LEAST_WORD_WIDTH
        self.setColumnHidden(last, not has_count)
        self.setColumnWidth(last, count_width)
        spare = room - count_width * has_count - max(longest + DOT_ROOM + 16, 104)
        if self._runs > 1:
            has_spread = spare - _SPREAD_WIDTH >= _WIDTH_WITH_BAR
            self.setColumnHidden(_SPREAD, not has_spread)
            spare -= _SPREAD_WIDTH * has_spread
        self.setColumnWidth(1, min(max(spare, least), 200) // 8 * 8)

    def _select(self, row: int) -> None:
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.session.selection.select_second(self.words[row].word)
        else:
            self.session.selection.select(self.words[row].word)

    def _recolour(self) -> None:
        self.viewport().update()

    def _paint_dot(self, painter: QPainter, room: QRectF, row: int) -> QRectF:
        paint_dot(painter, room, self.session.word_colours.value.get(self.words[row].word))
        return room

    def _paint_bar(self, painter: QPainter, room: QRectF, row: int) -> QRectF:
        # Two decimals need less room than the bar leaves for a number.
        wider = room.adjusted(0, 0, 12 * (self._runs > 1), 0)
        if wider.width() >= NUMBER_ROOM + _SHORTEST_BAR:
            paint_bar(painter, wider, self.words[row].score / self._full_bar, self.marked_row in (None, row))
        return room


def paint_dot(painter: QPainter, room: QRectF, colour: str | None) -> None:
    """In the indent before a cell's text. It is hollow with no colour, as for a word off the map."""
    painter.setPen(QPen(QColor(colour or current_theme().hint), 1.2))
    painter.setBrush(QColor(colour or Qt.GlobalColor.transparent))
    painter.drawEllipse(QPointF(room.left() - DOT_ROOM + 5, room.center().y()), 2.9, 2.9)


def paint_bar(painter: QPainter, room: QRectF, share: float, accented: bool = True) -> None:
    """To the left of a cell's number."""
    theme = current_theme()
    bar = QRectF(room.left(), room.center().y() - 2, room.width() - NUMBER_ROOM, 4)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.track))
    painter.drawRoundedRect(bar, 2, 2)
    bar.setWidth(bar.width() * max(0.0, share))
    painter.setBrush(QColor(theme.accent if accented else theme.hint))
    painter.drawRoundedRect(bar, 2, 2)
