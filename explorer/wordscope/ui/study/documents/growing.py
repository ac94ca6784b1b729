"""Grows a list: each suggested word is accepted or rejected, and the next ones follow from both."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from wordscope.analyses.grow import Suggestions
from wordscope.figures.fonts import MEDIUM, font
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.page import labelled
from wordscope.ui.study.question import Question
from wordscope.ui.widgets.containers import column, panel, rule
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_ACCEPT, _REJECT = 3, 4
_Key = Qt.Key


class SuggestionsTable(Table):
    """`judged` gives a word, and whether it was accepted."""

    judged = Signal(str, bool)

    def __init__(self) -> None:
        columns = (
            Column("Word"),
            Column("Cosine", "{:.2f}".format, numeric=True, width=52),
            Column("Count", "{:,}".format, numeric=True, width=52, role="hint"),
            Column("", width=40, decorate=lambda painter, room, _: _paint_choice(painter, room, True)),
            Column("", width=36, decorate=lambda painter, room, _: _paint_choice(painter, room, False)),
        )
        super().__init__("Suggested words", columns)
        self.setAccessibleDescription("Enter accepts a word, and Delete rejects it.")
        self.clicked.connect(self._judge_clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        accepting = event.key() in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Plus)
        rejecting = event.key() in (_Key.Key_Delete, _Key.Key_Backspace, _Key.Key_Minus)
        if (accepting or rejecting) and self.currentIndex().isValid():
            self.judged.emit(self.rows[self.row_of(self.currentIndex())][0], accepting)
        else:
            super().keyPressEvent(event)

    def _judge_clicked(self) -> None:
        index = self.currentIndex()
        if index.column() in (_ACCEPT, _REJECT):
            self.judged.emit(self.rows[self.row_of(index)][0], index.column() == _ACCEPT)


class GrowingPanel(QWidget):
    def __init__(self, session: Session, query: Question[Suggestions], rejected: QWidget) -> None:
        super().__init__()
        self._session, self._query = session, query
        self.table = SuggestionsTable()
        key = Text("Add or Enter accepts a word; × or Delete rejects it.", "hint", wrap=True)
        key.setContentsMargins(6, 0, 6, 0)
        listing = panel(column(self.table, key, spacing=4, margins=(10, 8, 10, 6)), "")
        self.pane = ResultPane(session, query, listing, update=query.update, origin=False)
        self.pane.invite("No list yet", "Type a few seeds, and words like them will be suggested here.")
        self.export = ResultMenu(session, "Suggested words", query)
        foot = column(labelled("Rejected", rejected), margins=(16, 10, 16, 12))
        self.setLayout(
            column(
                PanelHeader("Grow the list", self.export), self.pane, rule(), foot, spacing=0, grows=self.pane
            )
        )
        self.table.row_chosen.connect(self._select)
        query.answered.connect(self._show)

    def _show(self) -> None:
        found = self._query.answer
        self.table.notes = notes_of(found)
        self.table.set_rows([(*row, "Accept", "Reject") for row in found.rows] if found else ())

    def _select(self, number: int) -> None:
        if self.table.currentIndex().column() < _ACCEPT:
            self._session.selection.select(self.table.rows[number][0])


def _paint_choice(painter: QPainter, room: QRectF, accepting: bool) -> QRectF:
    theme = current_theme()
    painter.setFont(font(12 if accepting else 15, MEDIUM))
    painter.setPen(QColor(theme.accent if accepting else theme.hint))
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter, "Add" if accepting else "×")
    return QRectF()
