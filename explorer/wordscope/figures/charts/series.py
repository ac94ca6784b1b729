"""The pyqtgraph items that draw one series."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

# isort: split
# pyqtgraph uses whichever Qt binding is already imported.
import pyqtgraph
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols

from wordscope.core.arrays import Doubles
from wordscope.figures.charts.chart import Positions, Series, Span, spacing

_DASH_LENGTHS = {"solid": (), "dashed": (6, 3), "dotted": (1.5, 2.5), "dash-dot": (7, 2.5, 1.5, 2.5)}
# Each of pyqtgraph's symbols, and the size at which they look equally heavy.
_SYMBOLS = {
    "circle": ("o", 6),
    "square": ("s", 5.5),
    "triangle": ("t1", 7),
    "diamond": ("d", 8),
    "cross": ("x", 8),
}
_BAR_SHARE = 0.84
_BAND_OPACITY = 0.16
# As a share of the stack: a shorter bar has no room for a marker.
_SHORTEST_MARKED = 0.06


def series_pen(series: Series) -> QPen:
    pen = QPen(_colour(series), series.width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.BevelJoin)
    if lengths := _DASH_LENGTHS[series.dash]:
        pen.setDashPattern([each / series.width for each in lengths])
    return pen


def paint_marker(painter: QPainter, centre: QPointF, series: Series, background: str) -> None:
    if symbol := _symbol(series):
        placed = QTransform.fromTranslate(centre.x(), centre.y()).scale(symbol[1], symbol[1])
        painter.fillPath(placed.map(Symbols[symbol[0]]), _marker_colour(series, background))


def thinned(x: Doubles, y: Doubles, span: Span, columns: int) -> tuple[Doubles, Doubles]:
    """The part of a line that shows. Where points crowd, each column keeps its lowest and its highest."""
    if len(x) < 3 or not (np.diff(x) >= 0).all():
        return x, y
    first, last = np.searchsorted(x, span)
    x, y = x[max(first - 1, 0) : last + 1], y[max(first - 1, 0) : last + 1]
    if len(x) <= 2 * columns:
        return x, y
    column = np.floor((x - span[0]) / (span[1] - span[0]) * columns)
    starts = np.flatnonzero(np.diff(column, prepend=-np.inf))
    counts = np.diff(starts, append=len(x))
    keep = np.isnan(y)
    keep[[0, -1]] = True
    for extreme in (np.fmin, np.fmax):
        hits = np.flatnonzero(y == np.repeat(extreme.reduceat(y, starts), counts))
        keep[hits[np.diff(column[hits], prepend=-np.inf) > 0]] = True
    return x[keep], y[keep]


class _Line(pyqtgraph.PlotCurveItem):  # type: ignore[misc]
    def paint(self, painter: QPainter, *_: object) -> None:
        """Stroke in page units. A cosmetic pen is too thin in a PNG, and few programs read it in SVG."""
        to_page = self.sceneTransform()
        painter.setTransform(to_page.inverted()[0], True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(to_page.map(self.getPath()), self.opts["pen"])


class SeriesItems:
    """They are hidden and used again, never removed: Python would own an item that left its scene."""

    def __init__(self, box: pyqtgraph.ViewBox, depth: int) -> None:
        self._band = QGraphicsPathItem()
        self._band.setPen(Qt.PenStyle.NoPen)
        self._bars = pyqtgraph.BarGraphItem(x=[0], height=[0], width=1, pen=QPen(Qt.PenStyle.NoPen))
        self._strokes, self._line = _Line(), _Line()
        self._markers = pyqtgraph.ScatterPlotItem(pen=None, useCache=False, antialias=True)
        self._items: tuple[QGraphicsItem, ...] = (
            self._band,
            self._bars,
            self._strokes,
            self._line,
            self._markers,
        )
        for item in self._items:
            box.addItem(item, ignoreBounds=True)
            # Every fill lies under every line.
            item.setZValue((item not in (self._band, self._bars)) + 1 / (depth + 2))

    def hide(self) -> None:
        for item in self._items:
            item.hide()

    def show(self, series: Series, at: Positions, sideways: bool, background: str) -> None:
        self.hide()
        self._path = [np.insert(each, list(series.breaks), np.nan) for each in (at.x, at.y)]
        places = at.y if sideways else at.x
        known = np.isfinite(at.x + at.y + at.low + at.high)
        self._step = -1 if sideways else 1
        if series.kind == "line":
            self._line.setPen(series_pen(series))
            self._line.show()
        if known.any() and series.kind == "line":
            self._show_band(series, places, at, known)
        elif known.any() and series.kind == "points":
            ends = np.repeat(places[known], 2), np.column_stack([at.low, at.high])[known].ravel()
            self._show_strokes(ends, QPen(_colour(series), 1.5, c=Qt.PenCapStyle.FlatCap))
        elif known.any():
            half = spacing(places) * _BAR_SHARE / 2
            sides, low = (places[known] - half, places[known] + half), at.low[known]
            (x0, x1), (y0, y1) = (sides, (low, at.high[known]))[:: self._step]
            self._bars.setOpts(
                x=None, height=None, width=None, x0=x0, x1=x1, y0=y0, y1=y1, brush=_colour(series)
            )
            self._bars.show()
            # A hairline parts stacked bars whose colours print as the same grey.
            ends = np.column_stack(sides)[low != 0].ravel(), np.repeat(low[low != 0], 2)
            self._show_strokes(ends, QPen(QColor(background), 1))
        drawn = np.isfinite(at.x + at.y)
        if series.kind == "bars":
            lengths = np.nan_to_num(abs(at.high - at.low))
            drawn &= lengths > _SHORTEST_MARKED * np.nan_to_num(abs(at.high)).max(initial=0)
        if (symbol := _symbol(series)) and drawn.any():
            brush = _marker_colour(series, background)
            self._markers.setData(
                at.x[drawn], at.y[drawn], symbol=symbol[0], size=symbol[1], brush=brush, pen=None
            )
            self._markers.show()

    def fit(self, span: Span, width: float) -> None:
        if self._line.isVisible():
            x, y = thinned(self._path[0], self._path[1], span, max(int(width), 1))
            self._line.setData(x, y, connect="finite")

    def _show_strokes(self, ends: tuple[Doubles, ...], pen: QPen) -> None:
        self._strokes.setData(*ends[:: self._step], connect="pairs", pen=pen)
        self._strokes.show()

    def _show_band(self, series: Series, places: Doubles, at: Positions, known: np.ndarray) -> None:
        outline, rows = QPainterPath(), np.flatnonzero(known)
        runs = np.split(rows, np.flatnonzero((np.diff(rows) > 1) | np.isin(rows[1:], series.breaks)) + 1)
        for run in runs:
            around = np.r_[places[run], places[run[::-1]]], np.r_[at.low[run], at.high[run[::-1]]]
            outline.addPath(pyqtgraph.arrayToQPath(*around[:: self._step]))
        self._band.setPath(outline)
        self._band.setBrush(_colour(series, _BAND_OPACITY))
        self._band.show()
        # A point with no neighbour has no band, so it gets an error bar.
        if alone := [run[0] for run in runs if len(run) == 1]:
            ends = np.repeat(places[alone], 2), np.column_stack([at.low, at.high])[alone].ravel()
            self._show_strokes(ends, QPen(_colour(series, 0.5), 1.5))


def _symbol(series: Series) -> tuple[str, float] | None:
    return _SYMBOLS.get(series.marker or ("circle" if series.kind == "points" else ""))


def _marker_colour(series: Series, background: str) -> QColor:
    return QColor(background) if series.kind == "bars" else _colour(series)


def _colour(series: Series, opacity: float = 1) -> QColor:
    colour = QColor(series.colour)
    colour.setAlphaF(series.opacity * opacity)
    return colour
