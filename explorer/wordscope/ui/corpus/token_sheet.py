"""Sentences as they were written, each beside the tokens that it becomes."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QToolTip

from wordscope.corpus.passages import Passage, Token
from wordscope.corpus.terms import Fate, Terms
from wordscope.figures.fonts import font
from wordscope.ui.corpus.fates import fate_colour, fate_name
from wordscope.ui.style import current_theme, on_theme_change, set_role
from wordscope.ui.widgets.text import plain_tip
from wordscope.wording import counted

_LINE_HEIGHT = 24
_CHIP_HEIGHT = 19
_CHIP_PADDING = 4
_CELL_PADDING = 8


class _Span(NamedTuple):
    """Where a token stands in the document, as written or as a chip."""

    start: int
    end: int
    token: Token
    is_chip: bool


class TokenSheet(QTextEdit):
    """A click or Enter on a word, on either side, tells of its term."""

    term_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName("Text beside its tokens")
        self.setFrameShape(QFrame.Shape.NoFrame)
        set_role(self, "canvas")
        self.setAcceptDrops(False)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.passages: Sequence[Passage] = ()
        self._terms: Terms | None = None
        self._spans: list[_Span] = []
        self._row_starts: list[int] = []
        self._marked: int | None = None
        on_theme_change(self._write)

    def show_passages(self, passages: Sequence[Passage], terms: Terms) -> None:
        """The same sentences under another recipe stay scrolled to where they were."""
        same = [each.text for each in passages[:1]] == [each.text for each in self.passages[:1]]
        scrolled = self.verticalScrollBar().value() if same else 0
        self.passages, self._terms = passages, terms
        self._write()
        self.verticalScrollBar().setValue(scrolled)

    def mark_term(self, term: int | None) -> None:
        self._marked = term
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, viewport = current_theme(), self.viewport()
        with QPainter(viewport) as painter:
            painter.setPen(QColor(theme.track))
            for start in self._row_starts[1:]:
                top = self._caret(start).center().y() - _LINE_HEIGHT // 2 - _CELL_PADDING
                painter.drawLine(QLineF(16, top, viewport.width() - 16, top))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for span in self._spans:
                marked = span.token.term == self._marked
                if (span.is_chip or marked) and (area := self._area(span)).intersects(event.rect()):
                    fill = QColor(fate_colour(self._look(span.token), theme))
                    fill.setAlphaF(0.16)
                    plain = self._look(span.token) >= 0
                    painter.setBrush(
                        QColor(theme.selection) if marked else QColor(theme.track) if plain else fill
                    )
                    painter.setPen(QColor(theme.accent) if marked and span.is_chip else Qt.PenStyle.NoPen)
                    painter.drawRoundedRect(area, 4, 4)
        super().paintEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        if clicked and (span := self._span_under(event.position().toPoint())):
            self.term_chosen.emit(span.token.term)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif span := self._span_at(self.textCursor().position()):
            self.term_chosen.emit(span.token.term)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        span, tip = self._span_under(event.pos()), ""
        if span and self._terms:
            seen = counted(self._terms.counts[span.token.term], "time")
            tip = f"{self._spelling(span.token)}: seen {seen}, {fate_name(span.token.row)}"
        QToolTip.showText(event.globalPos(), plain_tip(tip), self)
        return True

    def _write(self) -> None:
        document = QTextDocument(self)
        document.setDefaultFont(font(13))
        document.setDocumentMargin(8)
        document.setUndoRedoEnabled(False)
        self._spans, self._row_starts = [], []
        if self.passages:
            shape = QTextTableFormat()
            shape.setBorder(0)
            shape.setCellSpacing(0)
            shape.setCellPadding(_CELL_PADDING)
            shape.setColumnWidthConstraints([QTextLength(QTextLength.Type.PercentageLength, 50)] * 2)
            table = QTextCursor(document).insertTable(len(self.passages), 2, shape)
            looks = _chip_formats()
            for number, passage in enumerate(self.passages):
                self._write_row(table, number, passage, looks)
        old = self.document()
        ours = old.parent() is self
        self.setDocument(document)
        if ours:
            old.deleteLater()

    def _write_row(
        self, table: QTextTable, number: int, passage: Passage, looks: dict[int, QTextCharFormat]
    ) -> None:
        lines = QTextBlockFormat()
        lines.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        written = QTextCharFormat()
        written.setForeground(QColor(current_theme().secondary))
        cursor = table.cellAt(number, 0).firstCursorPosition()
        cursor.setBlockFormat(lines)
        self._row_starts.append(cursor.position())
        # Qt counts in UTF-16 and Python does not, so positions come from the cursor.
        done = 0
        for token in passage.tokens:
            cursor.insertText(passage.text[done : token.start], written)
            self._insert(cursor, passage.text[token.start : token.end], written, token, is_chip=False)
            done = token.end
        cursor.insertText(passage.text[done:], written)
        cursor = table.cellAt(number, 1).firstCursorPosition()
        cursor.setBlockFormat(lines)
        for token in passage.tokens:
            self._insert(cursor, self._spelling(token), looks[min(self._look(token), 0)], token, is_chip=True)
            cursor.insertText(" ", looks[1])

    def _insert(
        self, cursor: QTextCursor, text: str, look: QTextCharFormat, token: Token, *, is_chip: bool
    ) -> None:
        start = cursor.position()
        # Word joiners keep a line from breaking inside a Chinese or Thai word.
        cursor.insertText("\u2060".join(text) if is_chip and text[0] >= "\u2e80" else text, look)
        self._spans.append(_Span(start, cursor.position(), token, is_chip))

    def _spelling(self, token: Token) -> str:
        return (self._terms.words[token.term] if self._terms else "") or "…"

    def _look(self, token: Token) -> int:
        return Fate.JOINED if token.row >= 0 and token.forms > 1 else token.row

    def _caret(self, position: int) -> QRectF:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return QRectF(self.cursorRect(cursor))

    def _area(self, span: _Span) -> QRectF:
        first = self._caret(span.start)
        if not -_LINE_HEIGHT < first.top() < self.viewport().height():
            return QRectF()
        last = self._caret(span.end)
        if abs(first.top() - last.top()) > _LINE_HEIGHT / 2:
            return QRectF()
        left, right = sorted((first.left(), last.left()))
        padding = _CHIP_PADDING if span.is_chip else 2
        return QRectF(
            left - padding,
            first.center().y() - _CHIP_HEIGHT / 2,
            right - left + 2 * padding + 1,
            _CHIP_HEIGHT,
        )

    def _span_at(self, position: int) -> _Span | None:
        place = bisect_right(self._spans, position, key=lambda span: span.start) - 1
        return self._spans[place] if place >= 0 and position <= self._spans[place].end else None

    def _span_under(self, point: QPoint) -> _Span | None:
        span = self._span_at(self.cursorForPosition(point).position())
        return span if span and self._area(span).contains(point) else None


def _chip_formats() -> dict[int, QTextCharFormat]:
    """By fate. 0 is for a kept word, and 1 for the space between chips."""
    theme = current_theme()
    looks = {look: QTextCharFormat() for look in (0, 1, *Fate)}
    for look, each in looks.items():
        each.setFont(font(12))
        each.setForeground(QColor(theme.text if look >= 0 or look == Fate.JOINED else theme.secondary))
        # A dropped word is struck out, so that colour is not the only sign.
        each.setFontStrikeOut(look < 0 and look != Fate.JOINED)
    looks[1].setFontWordSpacing(2 * _CHIP_PADDING + 1)
    return looks
