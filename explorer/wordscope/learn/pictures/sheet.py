"""The pens of a lesson picture, and the record of where its numbers fell."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from wordscope.figures.fonts import REGULAR
from wordscope.figures.lettering import Face
from wordscope.figures.theme import Theme, mix

LEFT: Final = Qt.AlignmentFlag.AlignLeft
CENTRE: Final = Qt.AlignmentFlag.AlignHCenter
RIGHT: Final = Qt.AlignmentFlag.AlignRight
MARGIN: Final = 16
# Text that is too wide shrinks by this many sizes before it is cut short.
_SHRINKS_BY = 2

# What a spot is, and its row and column: ("W", 2, 0).
Key: TypeAlias = tuple[str, int, int]


@dataclass(frozen=True)
class Spot:
    """Something that can be pointed at, with the text that it shows."""

    key: Key
    rect: QRectF
    text: str


def _face_for(text: str, size: int, weight: QFont.Weight) -> Face:
    return Face(size, weight, text[-1:].isdigit())


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, weight: QFont.Weight = REGULAR) -> float:
    return _face_for(text, size, weight).metrics.horizontalAdvance(text)


class Sheet:
    """A painter whose origin is the picture's top left corner."""

    def __init__(self, painter: QPainter, theme: Theme, width: float, height: float) -> None:
        self.painter, self.theme = painter, theme
        self.width, self.height = width, height
        self.spots: list[Spot] = []

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def spot(self, key: Key, rect: QRectF, text: str) -> None:
        self.spots.append(Spot(key, rect, text))

    def text(
        self,
        rect: QRectF,
        text: str,
        size: int = 11,
        colour: str | None = None,
        weight: QFont.Weight = REGULAR,
        align: Qt.AlignmentFlag = LEFT,
        key: Key | None = None,
    ) -> float:
        """One line that never leaves the width of `rect`. Returns the width that it took."""
        if key:
            self.spot(key, rect.adjusted(0, 0, 4 * (align == RIGHT), 0), text)
        smallest = size - _SHRINKS_BY
        while size > smallest and text_width(text, size, weight) > rect.width():
            size -= 1
        if text_width(text, size, weight) > rect.width():
            metrics = _face_for(text, size, weight).metrics
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        self.painter.setFont(_face_for(text, size, weight).font)
        self.painter.setPen(QColor(colour or self.theme.text))
        flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        self.painter.drawText(rect, flags, text)
        return text_width(text, size, weight)

    def paragraph(
        self,
        rect: QRectF,
        text: str,
        size: int,
        colour: str | None = None,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignTop,
    ) -> None:
        """Wrapped text, at the largest size up to `size` that fits."""
        flags = align | Qt.TextFlag.TextWordWrap
        while size > 6:
            needed = Face(size, REGULAR).metrics.boundingRect(rect, flags, text)
            if needed.height() <= rect.height() and needed.width() <= rect.width():
                break
            size -= 1
        self.painter.setFont(Face(size, REGULAR).font)
        self.painter.setPen(QColor(colour or self.theme.text))
        self.painter.drawText(rect, flags, text)

    def box(
        self,
        rect: QRectF,
        fill: str | None = None,
        outline: str | None = None,
        radius: float = 0,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        if fill and not outline and not radius:
            self.painter.fillRect(rect, QColor(fill))
            return
        self.painter.setPen(_pen(outline, width, dashed) if outline else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(rect, radius, radius)

    def dot(self, centre: QPointF, radius: float, fill: str | None, outline: str | None = None) -> QRectF:
        rect = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        self.box(rect, fill, outline, radius)
        return rect

    def line(self, *points: QPointF, colour: str, width: float = 1, dashed: bool = False) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawPolyline(points)

    def rule(self, left: float, right: float, y: float, colour: str | None = None) -> None:
        self.line(QPointF(left, y), QPointF(right, y), colour=colour or self.theme.gutter)

    def link(self, start: QPointF, end: QPointF, colour: str, width: float = 1.2) -> None:
        """A curve that leaves and arrives level."""
        middle = (start.x() + end.x()) / 2
        path = QPainterPath(start)
        path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
        self.painter.strokePath(path, _pen(colour, width))

    def arrow(self, start: QPointF, end: QPointF, colour: str, width: float = 1.2) -> None:
        """A link with a head."""
        length = 4 + 2 * width
        base = end - QPointF(math.copysign(length, end.x() - start.x()), 0)
        self.link(start, base, colour, width)
        self.arrow_head(base, end, colour)

    def arrow_head(self, base: QPointF, tip: QPointF, colour: str) -> None:
        across = QPointF(base.y() - tip.y(), tip.x() - base.x()) * 0.45
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawPolygon([tip, base + across, base - across])

    def bar(self, rect: QRectF, share: float, colour: str | None = None) -> None:
        """A track, filled from the left."""
        self.box(rect, self.theme.track, radius=2)
        filled = QRectF(rect.x(), rect.y(), max(1.5, rect.width() * share), rect.height())
        self.box(
            filled, colour or mix(self.theme.border, self.theme.hint, 0.4), radius=min(2, filled.width() / 2)
        )


def _pen(colour: str, width: float, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
