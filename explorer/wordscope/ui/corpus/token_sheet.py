"""Sentences as they were written, each beside the tokens that it becomes."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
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

from wordscope.core.wording import counted
from wordscope.corpus.passages import Passage, Token
from wordscope.figures.fonts import font
from wordscope.text.terms import Fate, Terms
from wordscope.ui.corpus.fates import fate_colour, fate_name
from wordscope.ui.text.quoting import qt_length
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.style import current_theme, on_theme_change, set_role
from wordscope.ui.widgets.text import plain_tip

_LINE_HEIGHT = 24
_CHIP_HEIGHT = 19
_CHIP_PADDING = 4
_CELL_PADDING = 8
_CHIP_GAP = "\u2003"
# A longer sentence goes on in another row, so that its two sides stay level.
_TOKENS_A_ROW = 80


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
        self._rows: list[list[_Span]] = []
        self._marked: int | None = None
        on_theme_change(follow(self, self._write).request)

    def show_passages(self, passages: Sequence[Passage], terms: Terms) -> None:
        """The same sentences under another recipe stay scrolled to where they were."""
        same = [each.text for each in passages[:1]] == [each.text for each in self.passages[:1]]
        if not same:
            self.verticalScrollBar().setValue(0)
        self.passages, self._terms = passages, terms
        self._write()

    def mark_term(self, term: int | None) -> None:
        self._marked = term
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        viewport = self.viewport()
        with QPainter(viewport) as painter:
            tops = [self._caret(spans[0].start).top() for spans in self._rows]
            for spans, (top, bottom) in zip(self._rows, pairwise([*tops, math.inf]), strict=True):
                if bottom > 0 and top < viewport.height() + _LINE_HEIGHT:
                    self._paint_row(painter, spans, ruled=top > tops[0])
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

    def _paint_row(self, painter: QPainter, spans: list[_Span], *, ruled: bool) -> None:
        theme = current_theme()
        if ruled:
            top = self._caret(spans[0].start).center().y() - _LINE_HEIGHT / 2 - _CELL_PADDING
            painter.fillRect(QRectF(16, round(top), self.viewport().width() - 32, 1), QColor(theme.track))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for span in spans:
            token, marked = span.token, span.token.term == self._marked
            if span.is_chip or marked:
                fate = Fate.JOINED if token.row >= 0 and token.forms > 1 else token.row
                fill = QColor(
                    theme.selection if marked else theme.track if fate >= 0 else fate_colour(fate, theme)
                )
                fill.setAlphaF(1 if marked or fate >= 0 else 0.16)
                painter.setBrush(fill)
                painter.setPen(QColor(theme.accent) if marked and span.is_chip else Qt.PenStyle.NoPen)
                painter.drawRoundedRect(self._area(span), 4, 4)

    def _write(self) -> None:
        document = QTextDocument(self)
        document.setDefaultFont(font(13))
        document.setDocumentMargin(8)
        document.setUndoRedoEnabled(False)
        rows = [
            (each, first) for each in self.passages for first in range(0, len(each.tokens), _TOKENS_A_ROW)
        ]
        self._rows = []
        if rows:
            shape = QTextTableFormat()
            shape.setBorder(0)
            shape.setCellSpacing(0)
            shape.setCellPadding(_CELL_PADDING)
            shape.setColumnWidthConstraints([QTextLength(QTextLength.Type.PercentageLength, 50)] * 2)
            table = QTextCursor(document).insertTable(len(rows), 2, shape)
            self._rows = [self._write_row(table, number, *row) for number, row in enumerate(rows)]
        old, scrolled = self.document(), self.verticalScrollBar().value()
        ours = old.parent() is self
        self.setDocument(document)
        self.verticalScrollBar().setValue(scrolled)
        if ours:
            old.deleteLater()

    def _write_row(self, table: QTextTable, number: int, passage: Passage, first: int) -> list[_Span]:
        theme = current_theme()
        tokens, later = passage.tokens[first:][:_TOKENS_A_ROW], passage.tokens[first + _TOKENS_A_ROW :]
        edges = [tokens[0].start if first else 0, *(edge for token in tokens for edge in token[:2])]
        edges.append(later[0].start if later else len(passage.text))
        written = [passage.text[start:end] for start, end in pairwise(edges)]
        chips = ["", *(part for token in tokens for part in (_unbreakable(self._spelling(token)), _CHIP_GAP))]
        spans = []
        for is_chip, parts, look in (
            (False, written, _format(13, theme.secondary)),
            (True, chips, _format(12, theme.text)),
        ):
            cursor = table.cellAt(number, is_chip).firstCursorPosition()
            lines = QTextBlockFormat()
            lines.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
            cursor.setBlockFormat(lines)
            # Parts alternate between what lies outside a token and a token.
            places = list(accumulate(map(qt_length, parts), initial=cursor.position()))
            cursor.insertText("".join(parts), look)
            spans += [_Span(*each, is_chip) for each in zip(places[1::2], places[2::2], tokens, strict=False)]
        # A dropped word is struck out, so that colour is not the only sign.
        struck = _format(12, theme.secondary)
        struck.setFontStrikeOut(True)
        for span in spans[len(tokens) :]:
            if span.token.row < 0:
                cursor.setPosition(span.start)
                cursor.setPosition(span.end, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(struck)
        return spans

    def _spelling(self, token: Token) -> str:
        return (self._terms.words[token.term] if self._terms else "") or "…"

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
        padding = _CHIP_PADDING if span.is_chip else 1
        return QRectF(
            left - padding,
            first.center().y() - _CHIP_HEIGHT / 2,
            right - left + 2 * padding + 1,
            _CHIP_HEIGHT,
        )

    def _span_at(self, position: int) -> _Span | None:
        return next((span for row in self._rows for span in row if span.start <= position <= span.end), None)

    def _span_under(self, point: QPoint) -> _Span | None:
        span = self._span_at(self.cursorForPosition(point).position())
        return span if span and self._area(span).contains(point) else None


def _format(size: int, colour: str) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFont(font(size))
    look.setForeground(QColor(colour))
    return look


def _unbreakable(word: str) -> str:
    """Word joiners keep a line from breaking inside a Chinese or Japanese word."""
    return "\u2060".join(word) if "\u3040" <= word[0] <= "\u9fff" else word
