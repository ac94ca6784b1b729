"""Draws what a map's colours mean, and its caption."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordscope.figures.fonts import REGULAR
from wordscope.figures.lettering import Face, draw_text, printable, text_size
from wordscope.figures.map.colouring import Colouring
from wordscope.figures.map.page import (
    ENTRY_FACE,
    LINE,
    PADDING,
    ROW,
    SCALE_ROOM,
    SWATCH,
    TITLE,
    Page,
    scale_rows,
)
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.shapes import draw_shape
from wordscope.figures.theme import Theme, mix

_CAPTION = Face(11, REGULAR)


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
        if shade == TITLE:
            draw_text(painter, left, middle, _shortened(name, cell.width()), ENTRY_FACE, theme.text)
            continue
        if shade == LINE or colouring is None:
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
            painter,
            left + SWATCH,
            middle,
            _shortened(name, cell.width() - SWATCH),
            ENTRY_FACE,
            theme.secondary,
        )
    if scene.caption:
        room = rect.width() - 2 * PADDING
        caption = _CAPTION.elided(scene.caption, room)
        draw_text(painter, rect.left() + PADDING, rect.bottom() - 16, caption, _CAPTION, theme.hint)


def _shortened(name: str, room: float) -> str:
    """Drop whole words from a list of them before cutting into one."""
    while ", " in name and text_size(name, ENTRY_FACE)[0] > room:
        name = name.rpartition(", ")[0]
    return ENTRY_FACE.elided(name, room + 1)


def draw_scale(painter: QPainter, rect: QRectF, middle: float, colouring: Colouring, theme: Theme) -> None:
    left, room = rect.left() + PADDING, rect.width() - 2 * PADDING
    title, low, high = map(printable, (colouring.title, *colouring.names))
    draw_text(painter, left, middle, _shortened(title, room), ENTRY_FACE, theme.secondary)
    if scale_rows(colouring, rect) == 1:
        left += text_size(title, ENTRY_FACE)[0] + 16
    else:
        middle += ROW
        low, high = (_shortened(end, (room - SCALE_ROOM + 16) / 2) for end in (low, high))
    draw_text(painter, left, middle, low, ENTRY_FACE, theme.hint)
    left += text_size(low, ENTRY_FACE)[0] + 6
    left = round(left)
    for colour in colouring.palette(theme)[: colouring.faint.start]:
        painter.fillRect(QRectF(left, middle - 4, 6, 8), QColor(colour))
        left += 5
    draw_text(painter, left + 7, middle, high, ENTRY_FACE, theme.hint)
