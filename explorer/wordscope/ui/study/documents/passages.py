"""Passages in order, each on a few lines that begin near its first hit."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextLine

from wordscope.analyses.passages import FoundPassages
from wordscope.core.lazy_rows import LazyRows
from wordscope.corpus.concordance import Occurrence
from wordscope.figures.fonts import font
from wordscope.ui.results.notes import notes_of
from wordscope.ui.text.metadata_columns import short_name
from wordscope.ui.text.quoting import is_plain_click, marked_range, qt_length
from wordscope.ui.text.reader import read_in_document
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table

_LINES, _LINE_HEIGHT = 3, 18
_LETTERS_BEFORE = 80


class PassagesTable(Table):
    def __init__(self) -> None:
        columns = (
            Column("Passage", decorate=self._paint),
            Column("From", width=140, role="secondary"),
            Column("Cosine", "{:.2f}".format, numeric=True, width=56),
            Column("Hits", numeric=True, width=44),
            Column("Document"),
        )
        super().__init__("Passages", columns)
        self.setColumnHidden(len(columns) - 1, True)
        self.found: FoundPassages | None = None
        self._passage: Callable[[int], Occurrence] | None = None
        self.verticalHeader().setDefaultSectionSize(_LINES * _LINE_HEIGHT + 14)
        self.setVerticalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self.row_chosen.connect(self._read)

    def show_passages(self, found: FoundPassages | None) -> None:
        self.found, self._passage, self.notes = found, None, notes_of(found)
        if found is None:
            self.set_rows(())
            return
        self._passage = lru_cache(maxsize=128)(found.quote)
        cells = lru_cache(maxsize=128)(partial(_cells, found))
        self.set_rows(LazyRows(len(found.order), cells))
        self.scrollToTop()

    def _read(self, place: int) -> None:
        if self.found and self._passage and is_plain_click():
            read_in_document(self, self.found.space.source, self._passage(place))

    def _paint(self, painter: QPainter, room: QRectF, place: int) -> QRectF:
        if self._passage is None:
            return QRectF()
        passage, theme = self._passage(place), current_theme()
        first = passage.marks[0][0] if passage.marks else 0
        start = passage.text.rfind(" ", 0, first - _LETTERS_BEFORE) + 1 if first > 2 * _LETTERS_BEFORE else 0
        lead = "… " * bool(start)
        text = lead + passage.text[start:]
        layout, whole = QTextLayout(text, font(13)), passage.text
        marks = [
            marked_range(lead + whole[start:begin], whole[begin:end], theme) for begin, end in passage.marks
        ]
        layout.setFormats(marks)
        layout.beginLayout()
        lines: list[QTextLine] = []
        while len(lines) < _LINES and (line := layout.createLine()).isValid():
            line.setLineWidth(room.width() - 24)
            line.setPosition(QPointF(0, len(lines) * _LINE_HEIGHT))
            lines.append(line)
        layout.endLayout()
        corner = QPointF(room.left(), room.center().y() - len(lines) * _LINE_HEIGHT / 2 + 1)
        painter.setPen(QColor(theme.text))
        for line in lines:
            line.draw(painter, corner)
        if lines and (last := lines[-1]).textStart() + last.textLength() < qt_length(text):
            painter.drawText(corner + QPointF(last.naturalTextWidth() + 3, last.y() + last.ascent()), "…")
        return QRectF()


def _cells(found: FoundPassages, place: int) -> list[object]:
    name, cosine, hits, text, *_ = found.rows[place]
    return [text, short_name(found.space.source.documents, found.quote(place).document), cosine, hits, name]
