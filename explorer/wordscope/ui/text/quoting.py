"""Shows a sentence with its words marked: on one line of a list, or in full with its document."""

import html
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QApplication

from wordscope.corpus.concordance import Occurrence
from wordscope.corpus.corpus import Corpus
from wordscope.figures.fonts import SEMIBOLD, font
from wordscope.figures.theme import Theme

_EITHER_SIDE = 160
_LONGEST_BETWEEN = 44
_FADE = 28
_FACTS_SHOWN = 12


def _stretches(occurrence: Occurrence) -> list[str]:
    """The sentence cut at its marks: every second stretch is a word that was searched for."""
    edges = [0, *(edge for mark in sorted(occurrence.marks) for edge in mark), len(occurrence.text)]
    return [occurrence.text[start:end] for start, end in pairwise(edges)]


def qt_length(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def is_plain_click() -> bool:
    """One with Shift or Ctrl is only choosing rows to copy."""
    choosing = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
    return not QApplication.keyboardModifiers() & choosing


def marked_html(occurrence: Occurrence, theme: Theme) -> str:
    marked = f'<span style="color: {theme.accent}; font-weight: 600">{{}}</span>'
    parts = map(html.escape, _stretches(occurrence))
    return "".join(marked.format(part) if number % 2 else part for number, part in enumerate(parts))


def about_document(corpus: Corpus, occurrence: Occurrence) -> str:
    facts = list(corpus.documents.metadata(occurrence.document).items())[:_FACTS_SHOWN]
    return " · ".join(f"{column}: {value}" for column, value in facts)


def copy_quotation(corpus: Corpus, occurrence: Occurrence) -> None:
    QApplication.clipboard().setText(f"{occurrence.text} ({corpus.documents.name(occurrence.document)})")


def marked_range(before: str, word: str, theme: Theme) -> QTextLayout.FormatRange:
    """Sets off a word in a layout, where it follows the text `before`."""
    look, mark = QTextCharFormat(), QTextLayout.FormatRange()
    look.setFontWeight(font(13, SEMIBOLD).weight())
    look.setForeground(QColor(theme.accent))
    mark.start, mark.length, mark.format = qt_length(before), qt_length(word), look
    return mark


def paint_sentence(painter: QPainter, room: QRectF, occurrence: Occurrence, theme: Theme) -> None:
    """On one line with its word in a fixed place, so that the eye can run down a list."""
    parts = [" ".join(f"|{part}|".split())[1:-1] for part in _stretches(occurrence)]
    parts[0], parts[-1] = parts[0][-_EITHER_SIDE:], parts[-1][:_EITHER_SIDE]
    if len(parts) > 3 and len(parts[2]) > _LONGEST_BETWEEN:
        parts[2] = f"{parts[2][: _LONGEST_BETWEEN // 2]} … {parts[2][-_LONGEST_BETWEEN // 2 :]}"
    layout = QTextLayout("".join(parts), font(13))
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    layout.setTextOption(option)
    marks = [marked_range("".join(parts[:at]), parts[at], theme) for at in range(1, len(parts), 2)]
    layout.setFormats(marks)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    ends = [line.cursorToX(place)[0] for mark in marks for place in (mark.start, mark.start + mark.length)]  # type: ignore[index]
    left = room.center().x() - (min(ends) + max(ends)) / 2
    painter.save()
    painter.setClipRect(room)
    painter.setPen(QPen(_fading(room, QColor(theme.text)), 1))
    baseline = room.center().y() + painter.fontMetrics().capHeight() / 2
    layout.draw(painter, QPointF(round(left), round(baseline - line.ascent())))
    painter.restore()


def _fading(room: QRectF, colour: QColor) -> QLinearGradient:
    """Text that runs out of room fades away, where a cut would leave half a letter."""
    gradient = QLinearGradient(room.topLeft(), room.topRight())
    edge = min(0.25, _FADE / max(room.width(), 1))
    clear = QColor(colour.red(), colour.green(), colour.blue(), 0)
    for stop, shade in ((0, clear), (edge, colour), (1 - edge, colour), (1, clear)):
        gradient.setColorAt(stop, shade)
    return gradient
