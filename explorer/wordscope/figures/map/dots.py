"""The dots of a map."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from wordscope.core.arrays import Bytes, Floats
from wordscope.core.tasks import Result, Task
from wordscope.figures.lettering import is_raster, pixel_ratio
from wordscope.figures.map.shapes import draw_shape

Colours = NDArray[np.uint32]

# Up to here QPainter is quick enough, so small maps never wait for a kernel to compile.
_MOST_PAINTED = 1_500
# Beyond this, SVG and PDF get the dots as one fine image, which their viewers can still open.
_MOST_SHAPES = 20_000
_PRINT_RATIO = 4.0


class Dots(NamedTuple):
    """Places and radii in pixels, with the first dot on top. Colours are 0xAARRGGBB."""

    xs: Floats
    ys: Floats
    radii: Floats
    colours: Colours
    # With none, they are all discs.
    shapes: Bytes | None = None


def prepare_for(points: int) -> None:
    """Compile what a map of this size is drawn with. Call it on a worker, before the first frame."""
    if points > _MOST_PAINTED:
        warm_up()


def drawable(task: Task[Result], points: int) -> Task[Result]:
    """A task that makes a map of this size, and first prepares for it."""
    prepare_for(points)
    return (yield from task)


def warm_up() -> None:
    nothing = np.zeros(0, np.float32)
    _blend(np.zeros((1, 1), np.uint32), Dots(nothing, nothing, nothing, np.zeros(0, np.uint32)))


def packed(palette: tuple[str, ...], opacity: float) -> Colours:
    return np.array([round(opacity * 255) << 24 | int(colour[1:], 16) for colour in palette], np.uint32)


def draw_discs(painter: QPainter, dots: Dots) -> None:
    """One shape a dot, those of a colour together, which keeps an SVG small and easy to edit."""
    if dots.shapes is not None:
        for x, y, radius, colour, shape in zip(
            *(each[::-1].tolist() for each in (*dots[:4], dots.shapes)), strict=True
        ):
            draw_shape(painter, QPointF(x, y), radius, shape, QColor.fromRgba(colour))
        return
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

    def draw(self, painter: QPainter, area: QRectF, canvas: str, dots: Dots) -> None:
        raster = is_raster(painter) and (dots.shapes is None or len(dots.xs) > _MOST_SHAPES)
        if len(dots.xs) <= (_MOST_PAINTED if raster else _MOST_SHAPES) and not (raster and self._pixels.size):
            draw_discs(painter, dots)
            return
        ratio = pixel_ratio(painter) if raster else _PRINT_RATIO
        height, width = max(1, math.ceil(area.height() * ratio)), max(1, math.ceil(area.width() * ratio))
        if self._pixels.shape != (height, width):
            self._pixels = np.empty((height, width), np.uint32)
        self._pixels.fill(QColor(canvas).rgba())
        image = QImage(self._pixels.data, width, height, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        xs, ys = (dots.xs - area.left()) * ratio, (dots.ys - area.top()) * ratio
        _blend(self._pixels, Dots(xs, ys, dots.radii * ratio, dots.colours))
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(QRectF(area.left(), area.top(), width / ratio, height / ratio), image)


def _blend(pixels: Colours, dots: Dots) -> None:
    from wordscope_kernels.raster.discs import blend_discs

    blend_discs(pixels, *dots[:4])
