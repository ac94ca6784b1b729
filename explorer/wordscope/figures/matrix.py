"""A similarity matrix as a heat map. The darker a cell on white, the higher its cosine, in grey too."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from wordscope.core.arrays import Floats
from wordscope.core.wording import with_minus_signs
from wordscope.figures.export import Details, Drawing, Figure
from wordscope.figures.fonts import MEDIUM
from wordscope.figures.lettering import Face, draw_centred, draw_text, legible, text_size
from wordscope.figures.map.colouring import by_value
from wordscope.figures.map.legend import draw_scale
from wordscope.figures.plate import figure_of
from wordscope.figures.theme import Theme

_PADDING, _GAP, _LEGEND = 16, 6, 34
_LARGEST_CELL, _SMALLEST_NUMBERED = 44, 27
_SMALLEST_CELL, _NARROWEST = 13, 320


def matrix_figure(words: Sequence[str], cosines: Floats, theme: Theme) -> Figure:
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, 680 // len(words)))
    side = _names_room(words, Face(12, MEDIUM)) + cell * len(words) + 2 * _PADDING
    size = max(side, _NARROWEST), side + _LEGEND
    least = max(_NARROWEST, side - (cell - _SMALLEST_CELL) * len(words))
    return figure_of(
        Drawing(partial(_paint, words, cosines), size, (least, least + _LEGEND), has_legend=True), theme
    )


def _names_room(words: Sequence[str], face: Face) -> int:
    return math.ceil(max(text_size(legible(word), face)[0] for word in words)) + _GAP


def _paint(words: Sequence[str], cosines: Floats, painter: QPainter, rect: QRectF, details: Details) -> None:
    theme = details.theme
    painter.fillRect(rect, QColor(theme.canvas))
    count, room = len(words), min(rect.width(), rect.height() - _LEGEND) - 2 * _PADDING
    face = Face(12, MEDIUM)
    while face.pixels > 4 and (room - _names_room(words, face)) / count < face.pixels + 1:
        face = Face(face.pixels - 1, MEDIUM)
    names = _names_room(words, face)
    cell = max(1, (room - names) / count)
    left, top = rect.center().x() - room / 2 + names, rect.top() + _PADDING + names

    # A word's cosine with itself says nothing, and would take the top of the scale.
    others = cosines[~np.eye(count, dtype=np.bool_)]
    low, high = max(0, math.floor(10 * others.min() - 1e-3)) / 10, max(1, math.ceil(10 * others.max())) / 10
    colouring = by_value(
        (cosines - low) / (high - low), "Cosine", f"{low:.1f}" if others.min() >= 0 else "≤ 0", f"{high:.1f}"
    )
    palette, number = colouring.palette(theme), Face(10 if cell < 36 else 11, MEDIUM, tabular=True)
    gap = 1 if cell >= 10 else 0
    for (row, column), shade in np.ndenumerate(colouring.shades):
        box = QRectF(left + column * cell, top + row * cell, cell - gap, cell - gap)
        fill = QColor(theme.track if row == column else palette[shade])
        painter.fillRect(box, fill)
        if cell >= _SMALLEST_NUMBERED and row != column:
            text = with_minus_signs(f"{cosines[row, column]:z.2f}".replace("0.", "."))
            is_pale = 0.3 * fill.redF() + 0.6 * fill.greenF() + 0.1 * fill.blueF() > 0.55
            ink = "#111317" if is_pale else "#FFFFFF"
            draw_centred(painter, box.center().x(), box.center().y(), text, number, ink)

    for place, word in enumerate(map(legible, words)):
        middle = (place + 0.5) * cell
        draw_text(painter, left - _GAP - text_size(word, face)[0], top + middle, word, face, theme.text)
        painter.save()
        painter.rotate(-90)
        draw_text(painter, _GAP - top, left + middle, word, face, theme.text)
        painter.restore()
    if details.legend:
        band = rect.adjusted(max(0, min(left, rect.right() - 260) - _PADDING - rect.left()), 0, 0, 0)
        draw_scale(painter, band, top + count * cell + _LEGEND / 2 + 4, colouring, theme)
