"""How a map shares its picture with the legend, the caption and the axes. The legend never hides a dot."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from wordscope.figures.fonts import MEDIUM
from wordscope.figures.lettering import Face, printable, text_size
from wordscope.figures.map.axes import plot_within
from wordscope.figures.map.boxes import as_box
from wordscope.figures.map.colouring import Colouring
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport

ENTRY_FACE = Face(11, MEDIUM)
PADDING = 16
ROW = 18
SWATCH = 14
_NARROWEST = 120
# A low picture shortens the names instead of giving them more rows.
_LOW, _NARROWEST_IF_LOW = 420, 80
_MOST_IN_A_LINE = 4
_CARD_WIDTH = 172
_CAPTION_HEIGHT = 26
# The colours of a scale, with the gaps around them.
SCALE_ROOM = 150
# The shades of the entry that stands for the lines, and of the one that names the column.
LINE, TITLE = -1, -2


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
        window = rect.adjusted(0, 0, 0, -ROW * scale_rows(colouring, rect) - 10)
        return Page(window, window, [])
    named = [
        (shade, printable(name)) for shade, name in enumerate(colouring.names if colouring else ()) if name
    ]
    named += [(LINE, scene.line_name)] * bool(scene.line_name)
    if not named:
        return Page(rect, rect, [])
    wide = rect.width() >= max(3 * _CARD_WIDTH, 1.15 * rect.height()) and rect.height() > 14 * ROW
    in_a_corner = wide and len(named) > _MOST_IN_A_LINE and scene.axes is None
    heading = [(TITLE, printable(colouring.title))] if colouring and colouring.title else []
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
    shades = scene.colouring.shades[as_box(page.window.adjusted(0, 0, 0, -ROW - 10)).covers(*pixels)]
    seen = {LINE, TITLE, *np.flatnonzero(np.bincount(shades)).tolist()}
    named = [(entry.shade, entry.name) for entry in page.entries if entry.shade in seen]
    return (_with_strip(page.window, named) if named else page)._replace(area=page.area)


def _with_card(rect: QRectF, named: list[tuple[int, str]]) -> Page:
    height = len(named) * ROW + 10
    card = QRectF(rect.left() + 8, rect.bottom() - height - 6, _CARD_WIDTH, height)
    first = QRectF(rect.left() + PADDING, card.top() + 5, _CARD_WIDTH - 14, ROW)
    entries = [LegendItem(*each, first.translated(0, place * ROW)) for place, each in enumerate(named)]
    # The margin of a fitted view keeps its dots clear of the rest of the card.
    return Page(rect, rect.adjusted(_CARD_WIDTH - 28, 0, 0, 0), entries, card)


def _with_strip(rect: QRectF, named: list[tuple[int, str]]) -> Page:
    width = rect.width() - 2 * PADDING
    rows = math.ceil(len(named) / max(1, width // _NARROWEST))
    if rows > 2 and rect.height() < _LOW:
        rows = max(2, math.ceil(len(named) / max(1, width // _NARROWEST_IF_LOW)))
    columns = math.ceil(len(named) / rows)
    room = width / columns
    if len(named) <= _MOST_IN_A_LINE:
        room = min(room, max(text_size(name, ENTRY_FACE)[0] for _, name in named) + SWATCH + 20)
    window = rect.adjusted(0, 0, 0, -min(rows * ROW + 10, rect.height() / 2))
    first = QRectF(rect.left() + PADDING, window.bottom() + 6, room - 8, ROW)
    entries = [
        LegendItem(*each, first.translated(place % columns * room, place // columns * ROW))
        for place, each in enumerate(named)
    ]
    return Page(window, window, entries)


def _with_lines(rect: QRectF, named: list[tuple[int, str]]) -> Page:
    room, left, top, entries = rect.width() - 2 * PADDING, 0.0, 0, []
    for shade, name in named:
        width = min(room, text_size(name, ENTRY_FACE)[0] + 1 + SWATCH * (shade != TITLE))
        if left + width > room:
            left, top = 0, top + ROW
        entries.append(LegendItem(shade, name, QRectF(rect.left() + PADDING + left, top, width, ROW)))
        left += width + 14
    window = rect.adjusted(0, 0, 0, -min(top + ROW + 10, rect.height() / 2))
    placed = [each._replace(cell=each.cell.translated(0, window.bottom() + 6)) for each in entries]
    return Page(window, window, placed)


def scale_rows(colouring: Colouring, rect: QRectF) -> int:
    """The title takes a row of its own where it does not fit before the scale."""
    texts = sum(text_size(printable(text), ENTRY_FACE)[0] for text in (colouring.title, *colouring.names))
    return 1 if texts + SCALE_ROOM <= rect.width() - 2 * PADDING else 2
