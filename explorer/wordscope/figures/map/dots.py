"""The dots of a map, and the glow of colour that gathers under a crowd of them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from wordscope.arrays import Floats
from wordscope.figures.map.lettering import is_raster, pixel_ratio

Colours = NDArray[np.uint32]

# Up to here QPainter is quick enough, so small maps never wait for a kernel to compile.
_MOST_PAINTED = 1_500
# Beyond this, SVG and PDF get the dots as one fine image, which their viewers can still open.
_MOST_SHAPES = 20_000
_PRINT_RATIO = 4.0
_GLOW_CELLS = 60


class Dots(NamedTuple):
    """In pixels, the first on top. Colours are 0xAARRGGBB."""

    xs: Floats
    ys: Floats
    radii: Floats
    colours: Colours


class Glow(NamedTuple):
    image: QImage
    # The square of the map that the image covers.
    left: float
    top: float
    side: float


class PlacedGlow(NamedTuple):
    image: QImage
    place: QRectF
    opacity: float


def prepare_for(points: int) -> None:
    """Compile what a map of this size is drawn with. Call it on a worker, before the first frame."""
    if points > _MOST_PAINTED:
        warm_up()


def warm_up() -> None:
    nothing = np.zeros(0, np.float32)
    _blend(np.zeros((1, 1), np.uint32), Dots(nothing, nothing, nothing, np.zeros(0, np.uint32)))


def packed(palette: tuple[str, ...], opacity: float) -> Colours:
    return np.array([round(opacity * 255) << 24 | int(colour[1:], 16) for colour in palette], np.uint32)


def glow_under(points: Floats, colours: Colours, strength: float) -> Glow:
    """A blurred picture of where the dots are dense, in the mean of their colours."""
    low, high = np.array([(axis.min(), axis.max()) for axis in points.T], np.float64).T
    side = float((high - low).max()) * 1.3 or 1.0
    left, top = (low + high) / 2 + (-side / 2, side / 2)
    cells = ((top - points[:, 1]) * (_GLOW_CELLS / side)).astype(np.intp) * _GLOW_CELLS
    cells += ((points[:, 0] - left) * (_GLOW_CELLS / side)).astype(np.intp)
    weights = [(colours >> shift) & 255 for shift in (0, 8, 16)] + [np.full(len(cells), 255)]
    sums = np.array([np.bincount(cells, each, _GLOW_CELLS**2) for each in weights], np.float32)
    places = np.arange(_GLOW_CELLS, dtype=np.float32)
    blur = np.exp(-(np.minimum(np.abs(places[:, None] - places) / 2.2, 6) ** 2))
    # Products this small never wake the BLAS threads.
    sums = blur @ sums.reshape(4, _GLOW_CELLS, _GLOW_CELLS) @ blur
    density = sums[3] / 255
    usual = float((density**2).sum() / density.sum())
    shown = sums * (strength * np.tanh(density / usual) / (density + 1e-6))
    pixels = np.ascontiguousarray(np.rint(shown).astype(np.uint8).transpose(1, 2, 0))
    image = QImage(pixels.data, _GLOW_CELLS, _GLOW_CELLS, QImage.Format.Format_ARGB32_Premultiplied)
    return Glow(image.copy(), float(left), float(top), side)


def draw_discs(painter: QPainter, dots: Dots) -> None:
    """One shape a dot, those of a colour together, which keeps an SVG small and easy to edit."""
    painter.setPen(Qt.PenStyle.NoPen)
    for colour in np.unique(dots.colours).tolist():
        painter.setBrush(QColor.fromRgba(colour))
        alike = dots.colours == colour
        for x, y, radius in np.column_stack(dots[:3])[alike].tolist():
            painter.drawEllipse(QPointF(x, y), radius, radius)


class DotLayer:
    """Draws the ground of a map, and keeps its pixels from frame to frame to save allocating them."""

    def __init__(self) -> None:
        self._pixels: Colours = np.zeros((0, 0), np.uint32)

    def draw(self, painter: QPainter, area: QRectF, canvas: str, dots: Dots, glow: PlacedGlow | None) -> None:
        raster = is_raster(painter)
        if len(dots.xs) <= (_MOST_PAINTED if raster else _MOST_SHAPES) and not (raster and self._pixels.size):
            _draw_glow(painter, glow if raster else None, canvas)
            draw_discs(painter, dots)
            return
        ratio = pixel_ratio(painter) if raster else _PRINT_RATIO
        height, width = max(1, math.ceil(area.height() * ratio)), max(1, math.ceil(area.width() * ratio))
        if self._pixels.shape != (height, width):
            self._pixels = np.empty((height, width), np.uint32)
        self._pixels.fill(QColor(canvas).rgba())
        image = QImage(self._pixels.data, width, height, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        if raster:
            with QPainter(image) as ground:
                ground.translate(-area.topLeft())
                _draw_glow(ground, glow, canvas)
        xs, ys = (dots.xs - area.left()) * ratio, (dots.ys - area.top()) * ratio
        _blend(self._pixels, Dots(xs, ys, dots.radii * ratio, dots.colours))
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(QRectF(area.left(), area.top(), width / ratio, height / ratio), image)


def _draw_glow(painter: QPainter, glow: PlacedGlow | None, canvas: str) -> None:
    if glow:
        # Blending it with the canvas while it is still small spares doing so for every pixel.
        opaque = QImage(glow.image.size(), QImage.Format.Format_RGB32)
        opaque.fill(canvas)
        with QPainter(opaque) as small:
            small.setOpacity(glow.opacity)
            small.drawImage(0, 0, glow.image)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(glow.place, opaque)
        painter.restore()


def _blend(pixels: Colours, dots: Dots) -> None:
    from wordscope_kernels.raster.discs import blend_discs

    blend_discs(pixels, *dots)
