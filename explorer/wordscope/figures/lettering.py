"""The text of every figure: measured once, always plain, and with a halo where it lies over dots."""

import cmath
import math
import re
import threading
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPaintEngine, QPainter, QPainterPath, QPen

from wordscope.core.wording import shortened
from wordscope.figures.fonts import MEDIUM, SEMIBOLD, font

_HALO = 2.0
_HALO_STEPS = [_HALO * cmath.exp(2j * cmath.pi * turn / 12) for turn in range(12)]
# Marks above and below the line, as in Hindi or Thai, need room in a stamp beyond the label's box.
_STAMP_MARGIN = 6
_LONGEST = 32
# XML cannot hold most of these, and the rest would break the line or turn it round.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufffe\uffff]")


class Face(NamedTuple):
    pixels: int
    weight: QFont.Weight
    tabular: bool = False

    @property
    def font(self) -> QFont:
        return _per_thread.font_and_metrics(self)[0]

    @property
    def metrics(self) -> QFontMetricsF:
        return _per_thread.font_and_metrics(self)[1]

    def elided(self, text: str, room: float, *, in_middle: bool = False) -> str:
        mode = Qt.TextElideMode.ElideMiddle if in_middle else Qt.TextElideMode.ElideRight
        return self.metrics.elidedText(text, mode, room)


# The numbers and names round a chart, and the names that stand out in one.
LABEL, BOLD_LABEL = Face(11, MEDIUM), Face(12, SEMIBOLD)


def legible(word: str) -> str:
    """A word as a label shows it: on one line, and cut short if it is very long."""
    return printable(word, _LONGEST)


def printable(text: str, longest: int = 80) -> str:
    return _UNPRINTABLE.sub("\ufffd", shortened(text, longest))


@lru_cache(maxsize=2_000)
def text_size(text: str, face: Face) -> tuple[float, float]:
    # Most scripts beyond Latin, Greek and Cyrillic stand taller.
    tall = max(text, default=" ") >= "\u0590"
    return face.metrics.horizontalAdvance(text), face.pixels + (4 if tall else 1)


def wrapped(text: str, face: Face, room: float) -> list[str]:
    """Lines that fit. Only a word that is too long for one by itself is broken."""
    lines = [""]
    for word in printable(text, len(text)).split(" "):
        if lines[-1] and text_size(f"{lines[-1]} {word}", face)[0] > room:
            lines.append("")
        elif lines[-1]:
            lines[-1] += " "
        for piece in word if text_size(word, face)[0] > room else [word]:
            if lines[-1] and text_size(lines[-1] + piece, face)[0] > room:
                lines.append("")
            lines[-1] += piece
    return lines


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def pixel_ratio(painter: QPainter) -> float:
    """Pixels of the device to one unit of the painter."""
    return painter.deviceTransform().m11()


def draw_text(painter: QPainter, left: float, middle: float, text: str, face: Face, colour: str) -> None:
    painter.setFont(face.font)
    painter.setPen(QColor(colour))
    painter.drawText(QPointF(left, _baseline(middle, face)), text)


def draw_centred(painter: QPainter, x: float, middle: float, text: str, face: Face, colour: str) -> None:
    draw_text(painter, x - text_size(text, face)[0] / 2, middle, text, face, colour)


def draw_haloed(
    painter: QPainter, left: float, middle: float, text: str, face: Face, colour: str, halo: str
) -> None:
    """On pixels this copies a stamp that is made once. In SVG and PDF it is real text over an outline."""
    if is_raster(painter):
        ratio = pixel_ratio(painter)
        stamp = _stamp(text, face, colour, halo, ratio)
        top = middle - face.pixels / 2 - _STAMP_MARGIN
        corner = QPointF(round((left - _STAMP_MARGIN) * ratio) / ratio, round(top * ratio) / ratio)
        painter.drawImage(corner, stamp)
        return
    outline = QPainterPath()
    outline.addText(left, _baseline(middle, face), face.font, text)
    pen = QPen(QColor(halo), 2 * _HALO)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(outline, pen)
    draw_text(painter, left, middle, text, face, colour)


def draw_tag(
    painter: QPainter, box: QRectF, text: str, face: Face, colour: str, fill: str, border: str
) -> None:
    """A word in a rounded box."""
    painter.setPen(QPen(QColor(border), 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
    draw_centred(painter, box.center().x(), box.center().y(), text, face, colour)


def tag_size(text: str, face: Face) -> tuple[float, float]:
    return math.ceil(text_size(text, face)[0]) + face.pixels + 2, round(face.pixels * 1.7)


def _baseline(middle: float, face: Face) -> float:
    return middle + face.pixels * 0.33


def _font_and_metrics(face: Face) -> tuple[QFont, QFontMetricsF]:
    made = font(face.pixels, face.weight, tabular=face.tabular)
    return made, QFontMetricsF(made)


class _Fonts(threading.local):
    """A figure is exported on a worker while the window paints, and two threads must not share a QFont."""

    def __init__(self) -> None:
        self.font_and_metrics = cache(_font_and_metrics)


_per_thread = _Fonts()


@lru_cache(maxsize=1500)
def _stamp(text: str, face: Face, colour: str, halo: str, ratio: float) -> QImage:
    width, height = text_size(text, face)[0] + 2 * _STAMP_MARGIN, face.pixels + 2 * _STAMP_MARGIN
    ink, stamp = (_clear_image(width, height, ratio) for _ in range(2))
    with QPainter(ink) as painter:
        draw_text(painter, _STAMP_MARGIN, height / 2, text, face, halo)
    with QPainter(stamp) as painter:
        # Copies in a ring cost a fraction of stroking the outline.
        for step in _HALO_STEPS:
            painter.drawImage(QPointF(step.real, step.imag), ink)
        draw_text(painter, _STAMP_MARGIN, height / 2, text, face, colour)
    return stamp


def _clear_image(width: float, height: float, ratio: float) -> QImage:
    size = math.ceil(width * ratio), math.ceil(height * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image
