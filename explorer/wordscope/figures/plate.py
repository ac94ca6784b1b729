"""Sets a drawing between its title and caption. Text is wrapped, never cut, since a figure travels alone."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from wordscope.figures.export import PIXELS_PER_MM, Details, Drawing, Figure
from wordscope.figures.fonts import REGULAR, SEMIBOLD
from wordscope.figures.lettering import Face, draw_text, wrapped
from wordscope.figures.print_layout import USUAL_TYPE_SIZE, PrintLayout
from wordscope.figures.theme import Theme

_TITLE, _NOTE = Face(14, SEMIBOLD), Face(11, REGULAR)
_PADDING, _AIR, _LEADING = 16, 8, 4
# Labels are drawn 11 pixels high, which is this many points.
_DRAWN_TYPE_SIZE = 8.25


class Plate(NamedTuple):
    figure: Figure
    # In points. It is less than was asked for where the picture had to shrink to fit.
    type_size: float


def figure_of(drawing: Drawing, theme: Theme) -> Figure:
    """The drawing at its usual size, with its title and caption."""
    return set_plate(drawing, PrintLayout(), theme).figure


def set_plate(drawing: Drawing, layout: PrintLayout, theme: Theme) -> Plate:
    """A figure grows taller than was asked where its text would leave the picture less than a third."""
    points = layout.type_size or (USUAL_TYPE_SIZE if layout.width else _DRAWN_TYPE_SIZE)
    scale = points / _DRAWN_TYPE_SIZE
    width = round(layout.width * PIXELS_PER_MM) / scale if layout.width else drawing.size[0]
    title = drawing.title if layout.title is None else layout.title
    above = wrapped(title, _TITLE, width - 2 * _PADDING) if title.strip() else []
    notes = drawing.texts if layout.caption else ()
    below = [line for note in notes for line in wrapped(note, _NOTE, width - 2 * _PADDING)]
    head, foot = _room_for(above, _TITLE), _room_for(below, _NOTE)

    shrink = min(1, width / drawing.least[0])
    if layout.height:
        room = max(round(layout.height * PIXELS_PER_MM) / scale - head - foot, (head + foot) / 2)
        shrink = min(shrink, room / drawing.least[1])
    elif layout.width:
        growth = width / drawing.size[0]
        room = max(
            drawing.least[1] * shrink, drawing.size[1] * (growth if drawing.keeps_shape else min(1, growth))
        )
    else:
        room = drawing.size[1]
    details = Details(theme, layout.legend, layout.most_labels)

    def paint(painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, QColor(theme.canvas))
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(scale, scale)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        _draw_lines(painter, above, _AIR, _TITLE, theme.text)
        _draw_lines(painter, below, head + room, _NOTE, theme.secondary)
        painter.translate(0, head)
        painter.scale(shrink, shrink)
        drawing.paint(painter, QRectF(0, 0, width / shrink, room / shrink), details)
        painter.restore()

    size = width * scale, (head + room + foot) * scale
    return Plate(Figure(paint, size, drawing.any_thread, drawing), points * shrink)


def _room_for(lines: list[str], face: Face) -> float:
    return len(lines) * (face.pixels + _LEADING) + _AIR if lines else 0


def _draw_lines(painter: QPainter, lines: list[str], top: float, face: Face, colour: str) -> None:
    for number, line in enumerate(lines):
        draw_text(painter, _PADDING, top + (number + 0.5) * (face.pixels + _LEADING), line, face, colour)
