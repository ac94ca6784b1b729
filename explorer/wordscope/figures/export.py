"""Renders any painted figure as PNG, SVG or PDF. The vector formats keep text as text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from wordscope.core.errors import WordscopeError
from wordscope.figures.fonts import ensure_application
from wordscope.figures.theme import Theme

Paint: TypeAlias = Callable[[QPainter, QRectF], None]

FIGURE_SUFFIXES: Final = (".png", ".svg", ".pdf")
_PIXELS_PER_INCH: Final = 96
PIXELS_PER_MM: Final = _PIXELS_PER_INCH / 25.4
SCREEN_DPI: Final = 3 * _PIXELS_PER_INCH
# What journals ask of a picture with lines and text in it.
PRINT_DPI: Final = 600


class Details(NamedTuple):
    theme: Theme
    legend: bool = True
    most_labels: int | None = None


@dataclass(frozen=True)
class Drawing:
    """A picture that lays itself out at any size, and the texts that go with it. Sizes are in pixels."""

    paint: Callable[[QPainter, QRectF, Details], object]
    size: tuple[float, float]
    # With less room than this it shrinks as a whole, so that nothing is cut.
    least: tuple[float, float]
    title: str = ""
    caption: str = ""
    notes: tuple[str, ...] = ()
    # Whether it grows taller as it grows wider. A chart's rows do not.
    keeps_shape: bool = False
    has_legend: bool = False
    has_labels: bool = False
    any_thread: bool = True

    @property
    def texts(self) -> tuple[str, ...]:
        """What stands below it."""
        return tuple(dict.fromkeys(filter(None, (self.caption, *self.notes))))


class Figure(NamedTuple):
    """What to paint, background included, and its size in screen pixels."""

    paint: Paint
    size: tuple[float, float]
    # False if it holds a chart, whose scene belongs to the application's thread.
    any_thread: bool = True
    # What it was made from, so that it can be set again for print.
    drawing: Drawing | None = None


def drawing_of(figure: Figure, notes: Sequence[str] = ()) -> Drawing:
    """A figure's drawing, with `notes` after its own. A bare painting keeps its shape and colours."""

    def paint(painter: QPainter, rect: QRectF, _: Details) -> None:
        figure.paint(painter, rect)

    drawing = figure.drawing or Drawing(paint, figure.size, figure.size, any_thread=figure.any_thread)
    return replace(drawing, notes=(*drawing.notes, *notes))


def render_figure(
    path: Path, paint: Paint, size: tuple[float, float], title: str = "", dpi: int = SCREEN_DPI
) -> bytes:
    """The suffix of `path` picks the format. This may run on any thread, if `paint` touches no widget."""
    suffix = path.suffix.lower()
    if suffix not in FIGURE_SUFFIXES:
        raise WordscopeError(f"Cannot write {path.name} as a figure: end its name in .png, .svg or .pdf.")
    ensure_application()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    whole = QSize(round(size[0]), round(size[1]))
    if suffix == ".png":
        _write_png(buffer, paint, whole, title, dpi)
    else:
        (_write_svg if suffix == ".svg" else _write_pdf)(buffer, paint, whole, title)
    content = bytes(buffer.data().data())
    if suffix == ".svg":
        # An SVG holds no font, and a reader without Inter would otherwise fall back on a serif.
        content = content.replace(
            b'font-family="Inter"', b'font-family="Inter, Helvetica, Arial, sans-serif"'
        )
    return content


def as_image(paint: Paint, size: tuple[float, float], ratio: float) -> QImage:
    """The figure as an image, with `ratio` pixels to each of its own."""
    whole = QSize(round(size[0]), round(size[1]))
    image = QImage(whole * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    _paint_on(image, paint, whole)
    return image


def _write_png(buffer: QBuffer, paint: Paint, size: QSize, title: str, dpi: int) -> None:
    image = as_image(paint, (size.width(), size.height()), dpi / _PIXELS_PER_INCH)
    dots_per_metre = round(dpi / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    image.setText("Title", title)
    QImageWriter(buffer, b"png").write(image)


def _write_svg(buffer: QBuffer, paint: Paint, size: QSize, title: str) -> None:
    # SVG Tiny, the default, has no clipping.
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    drawing.setOutputDevice(buffer)
    drawing.setResolution(_PIXELS_PER_INCH)
    drawing.setSize(size)
    drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
    drawing.setTitle(title)
    drawing.setDescription("Made with Wordscope")
    _paint_on(drawing, paint, size)


def _write_pdf(buffer: QBuffer, paint: Paint, size: QSize, title: str) -> None:
    document = QPdfWriter(buffer)
    document.setResolution(_PIXELS_PER_INCH)
    inches = QSizeF(size) / _PIXELS_PER_INCH
    document.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    document.setPageMargins(QMarginsF())
    document.setTitle(title)
    document.setCreator("Wordscope")
    _paint_on(document, paint, size)


def _paint_on(device: QPaintDevice, paint: Paint, size: QSize) -> None:
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        paint(painter, QRectF(0, 0, size.width(), size.height()))
