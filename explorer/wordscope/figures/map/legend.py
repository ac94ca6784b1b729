"""What a map's colours mean, and its caption. The legend never hides a dot."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordscope.figures.fonts import MEDIUM, REGULAR
from wordscope.figures.lettering import Face, draw_text, printable, text_size
from wordscope.figures.map.axes import plot_within
from wordscope.figures.map.boxes import as_box
from wordscope.figures.map.colouring import Colouring
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.shapes import draw_shape
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import Theme, mix

_FACE = Face(11, MEDIUM)
_CAPTION = Face(11, REGULAR)
_PADDING = 16
_ROW = 18
_SWATCH = 14
_NARROWEST = 120
# A low picture shortens the names instead of giving them more rows.
_LOW, _NARROWEST_IF_LOW = 420, 80
_MOST_IN_A_LINE = 4
_CARD_WIDTH = 172
_CAPTION_HEIGHT = 26
# The colours of a scale, with the gaps around them.
_SCALE_ROOM = 150
# The shades of the entry that stands for the lines, and of the one that names the column.
_LINE, _TITLE = -1, -2


class LegendItem(NamedTuple):
    shade: int
    name: str
    cell: QRectF


class Page(NamedTuple):
    """How a picture shares its room. Entries lie on a grid, so that new names move nothing."""

    # Where the map is drawn, and the part of that which a view is fitted to.
    window: QRectF
    area: QRectF
    entries: list[LegendItem]
    card: QRectF | None = None
    # The window with the numbers and names of its axes.
    around_axes: QRectF | None = None


def page_for(rect: QRectF, scene: MapScene) -> Page:
    """How the legend and the axes share the picture with the whole map."""
    page = _with_legend(rect, scene)
    if scene.axes is None:
        return page
    inside = plot_within(page.window, scene.axes)
    return page._replace(window=inside, area=inside, around_axes=page.window)


def _with_legend(rect: QRectF, scene: MapScene) -> Page:
    """A long legend stands in a corner beside the map, and a short one lies below."""
    rect = rect.adjusted(0, 0, 0, -_CAPTION_HEIGHT * bool(scene.caption))
    colouring = scene.colouring
    if not scene.legend:
        return Page(rect, rect, [])
    if colouring and colouring.is_scale:
        window = rect.adjusted(0, 0, 0, -_ROW * _scale_rows(colouring, rect) - 10)
        return Page(window, window, [])
    named = [
        (shade, printable(name)) for shade, name in enumerate(colouring.names if colouring else ()) if name
    ]
    named += [(_LINE, scene.line_name)] * bool(scene.line_name)
    if not named:
        return Page(rect, rect, [])
    wide = rect.width() >= max(3 * _CARD_WIDTH, 1.15 * rect.height()) and rect.height() > 14 * _ROW
    in_a_corner = wide and len(named) > _MOST_IN_A_LINE and scene.axes is None
    heading = [(_TITLE, printable(colouring.title))] if colouring and colouring.title else []
    # A theme's name is a list that can lose its last words. Any other is printed whole.
    if scene.for_print and not (colouring and colouring.scheme == "themes"):
        return _with_lines(rect, heading + named)
    return (_with_card if in_a_corner else _with_strip)(rect, heading + named)


def page_in_view(rect: QRectF, scene: MapScene, viewport: Viewport) -> Page:
    """Once dots reach the corner, the legend moves below them, and keeps only the colours in view."""
    page = page_for(rect, scene)
    if page.card is None or scene.colouring is None:
        return page
    pixels = viewport.pixels(scene.points, page.area)
    if not as_box(page.card).covers(*pixels).any():
        return page
    shades = scene.colouring.shades[as_box(page.window.adjusted(0, 0, 0, -_ROW - 10)).covers(*pixels)]
    seen = {_LINE, _TITLE, *np.flatnonzero(np.bincount(shades)).tolist()}
    named = [(entry.shade, entry.name) for entry in page.entries if entry.shade in seen]
    return (_with_strip(page.window, named) if named else page)._replace(area=page.area)


def draw_legend(painter: QPainter, rect: QRectF, page: Page, scene: MapScene, theme: Theme) -> None:
    colouring = scene.colouring
    # Names are lists, which run from the left even when the first word is Arabic.
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    if page.card:
        # Lines and labels may pass where no dot lies.
        painter.fillRect(page.card, QColor(theme.canvas))
    if colouring and colouring.is_scale and scene.legend:
        draw_scale(painter, rect, (page.around_axes or page.window).bottom() + 15, colouring, theme)
    for shade, name, cell in page.entries:
        left, middle = cell.left(), cell.center().y()
        if shade == _TITLE:
            draw_text(painter, left, middle, _shortened(name, cell.width()), _FACE, theme.text)
            continue
        if shade == _LINE or colouring is None:
            painter.setPen(QPen(QColor(theme.secondary), 1))
            painter.drawLine(QPointF(left - 2, middle), QPointF(left + 9, middle))
        else:
            palette = colouring.palette(theme)
            faint = shade in range(len(palette))[colouring.faint]
            colour = QColor(mix(palette[shade], theme.canvas, 0.5 * faint))
            draw_shape(
                painter, QPointF(left + 4, middle), 3.5, int(colouring.shapes[shade]) * scene.shaped, colour
            )
        draw_text(
            painter, left + _SWATCH, middle, _shortened(name, cell.width() - _SWATCH), _FACE, theme.secondary
        )
    if scene.caption:
        room = rect.width() - 2 * _PADDING
        caption = _CAPTION.elided(scene.caption, room)
        draw_text(painter, rect.left() + _PADDING, rect.bottom() - 16, caption, _CAPTION, theme.hint)


def _with_card(rect: QRectF, named: list[tuple[int, str]]) -> Page:
    height = len(named) * _ROW + 10
    card = QRectF(rect.left() + 8, rect.bottom() - height - 6, _CARD_WIDTH, height)
    first = QRectF(rect.left() + _PADDING, card.top() + 5, _CARD_WIDTH - 14, _ROW)
    entries = [LegendItem(*each, first.translated(0, place * _ROW)) for place, each in enumerate(named)]
    # The margin of a fitted view keeps its dots clear of the rest of the card.
    return Page(rect, rect.adjusted(_CARD_WIDTH - 28, 0, 0, 0), entries, card)


def _with_strip(rect: QRectF, named: list[tuple[int, str]]) -> Page:
    width = rect.width() - 2 * _PADDING
    rows = math.ceil(len(named) / max(1, width // _NARROWEST))
    if rows > 2 and rect.height() < _LOW:
        rows = max(2, math.ceil(len(named) / max(1, width // _NARROWEST_IF_LOW)))
    columns = math.ceil(len(named) / rows)
    room = width / columns
    if len(named) <= _MOST_IN_A_LINE:
        room = min(room, max(text_size(name, _FACE)[0] for _, name in named) + _SWATCH + 20)
    window = rect.adjusted(0, 0, 0, -min(rows * _ROW + 10, rect.height() / 2))
    first = QRectF(rect.left() + _PADDING, window.bottom() + 6, room - 8, _ROW)
    entries = [
        LegendItem(*each, first.translated(place % columns * room, place // columns * _ROW))
        for place, each in enumerate(named)
    ]
    return Page(window, window, entries)


def _with_lines(rect: QRectF, named: list[tuple[int, str]]) -> Page:
    room, left, top, entries = rect.width() - 2 * _PADDING, 0.0, 0, []
    for shade, name in named:
        width = min(room, text_size(name, _FACE)[0] + 1 + _SWATCH * (shade != _TITLE))
        if left + width > room:
            left, top = 0, top + _ROW
        entries.append(LegendItem(shade, name, QRectF(rect.left() + _PADDING + left, top, width, _ROW)))
        left += width + 14
    window = rect.adjusted(0, 0, 0, -min(top + _ROW + 10, rect.height() / 2))
    placed = [each._replace(cell=each.cell.translated(0, window.bottom() + 6)) for each in entries]
    return Page(window, window, placed)


def _shortened(name: str, room: float) -> str:
    """Drop whole words from a list of them before cutting into one."""
    while ", " in name and text_size(name, _FACE)[0] > room:
        name = name.rpartition(", ")[0]
    return _FACE.elided(name, room + 1)


def _scale_rows(colouring: Colouring, rect: QRectF) -> int:
    """The title takes a row of its own where it does not fit before the scale."""
    texts = sum(text_size(printable(text), _FACE)[0] for text in (colouring.title, *colouring.names))
    return 1 if texts + _SCALE_ROOM <= rect.width() - 2 * _PADDING else 2


def draw_scale(painter: QPainter, rect: QRectF, middle: float, colouring: Colouring, theme: Theme) -> None:
    left, room = rect.left() + _PADDING, rect.width() - 2 * _PADDING
    title, low, high = map(printable, (colouring.title, *colouring.names))
    draw_text(painter, left, middle, _shortened(title, room), _FACE, theme.secondary)
    if _scale_rows(colouring, rect) == 1:
        left += text_size(title, _FACE)[0] + 16
    else:
        middle += _ROW
        low, high = (_shortened(end, (room - _SCALE_ROOM + 16) / 2) for end in (low, high))
    draw_text(painter, left, middle, low, _FACE, theme.hint)
    left += text_size(low, _FACE)[0] + 6
    left = round(left)
    for colour in colouring.palette(theme)[: colouring.faint.start]:
        painter.fillRect(QRectF(left, middle - 4, 6, 8), QColor(colour))
        left += 5
    draw_text(painter, left + 7, middle, high, _FACE, theme.hint)
