"""A live chart. pyqtgraph draws the curves; the axes and labels are painted as in an export."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

# isort: split
# pyqtgraph uses whichever Qt binding is already imported.
import pyqtgraph

from wordscope.figures import curves_painting as painting
from wordscope.figures.curves import Chart
from wordscope.figures.export import Figure
from wordscope.ui.style import current_theme


class ChartView(pyqtgraph.GraphicsView):  # type: ignore[misc]
    """Pointing at the chart reads off the nearest point of its main curve."""

    def __init__(self, name: str) -> None:
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setAntialiasing(True)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setAcceptDrops(False)
        # pyqtgraph would ask a clicked item for its parent, and PySide then thinks that it owns the item.
        self.setInteractive(False)
        self.setMinimumSize(160, 80)
        self._box = pyqtgraph.ViewBox(enableMouse=False, enableMenu=False)
        self.addItem(self._box)
        self._lines: list[pyqtgraph.PlotCurveItem] = []
        self._pointer: float | None = None
        self.show_chart(Chart(()))

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        while len(self._lines) > len(chart.curves):
            self._box.removeItem(self._lines.pop())
        while len(self._lines) < len(chart.curves):
            self._lines.append(pyqtgraph.PlotCurveItem(antialias=True, skipFiniteCheck=True))
            self._box.addItem(self._lines[-1], ignoreBounds=True)
        for depth, (line, curve) in enumerate(zip(self._lines, chart.curves, strict=True)):
            pen = painting.curve_pen(curve)
            # A cosmetic pen ignores the chart's scale, and the screen's too.
            pen.setCosmetic(True)
            pen.setWidthF(curve.width * self.devicePixelRatioF())
            line.setData(*chart.points(curve), pen=pen, antialias=True)
            line.setZValue(-depth)
        self._lay_out()

    def figure(self) -> Figure | None:
        if not self.chart.curves:
            return None
        return Figure(partial(painting.paint_chart, chart=self.chart, theme=current_theme()), (720, 400))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph calls this itself, with no event, before the chart exists.
        if event is not None:
            self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().x()
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, QColor(current_theme().panel))
        painting.paint_axes(painter, self._area, self.chart, current_theme())

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        area, chart = self._area, self.chart
        painter.setPen(Qt.PenStyle.NoPen)
        for curve in (each for each in chart.curves if each.dots):
            painter.setBrush(painting.curve_pen(curve).color())
            for x, y in zip(*chart.points(curve), strict=True):
                painter.drawEllipse(QPointF(area.across(x), area.up(y)), *[painting.DOT_RADIUS] * 2)
        if self._pointer is not None and chart.curves:
            chart = replace(chart, end_label="")
        painting.paint_notes(painter, area, chart, current_theme())
        if self._pointer is not None and chart.curves:
            self._paint_reading(painter, self._pointer)

    def _paint_reading(self, painter: QPainter, pointer: float) -> None:
        area, chart = self._area, self.chart
        x, y = chart.points(chart.curves[0])
        if not len(x) or area.rect.isEmpty():
            return
        wanted = np.interp(pointer, (area.rect.left(), area.rect.right()), (area.x.low, area.x.high))
        nearest = int(np.abs(x - wanted).argmin())
        across, up = float(x[nearest]), float(y[nearest])
        label = f"{chart.x_label} {_reading(across, chart.log_x)}: {_reading(up, chart.log_y)}".strip()
        point = QPointF(area.across(across), area.up(up))
        painting.paint_flag(painter, area.rect, point, label, current_theme())

    def _lay_out(self) -> None:
        bounds = QRectF(self.viewport().rect())
        self._area = area = painting.plot_area(self.chart, bounds)
        self._box.setGeometry(area.rect)
        self._box.setRange(xRange=(area.x.low, area.x.high), yRange=(area.y.low, area.y.high), padding=0)
        self.viewport().update()


def _reading(position: float, logarithmic: bool) -> str:
    value = 10**position if logarithmic else position
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
