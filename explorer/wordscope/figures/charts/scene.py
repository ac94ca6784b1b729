"""The pyqtgraph scene of a chart. It has no view: a widget and an export both ask it to paint."""

import math

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsScene, QGraphicsWidget

# isort: split
# pyqtgraph uses whichever Qt binding is already imported.
import pyqtgraph

from wordscope.figures.charts.axis import ChartAxis
from wordscope.figures.charts.chart import Chart, Point, View
from wordscope.figures.charts.legend import ROW_HEIGHT, LegendEntry, legend_entries, paint_legend
from wordscope.figures.charts.notes import STRIP_HEIGHT, Notes, end_label_room
from wordscope.figures.charts.series import SeriesItems
from wordscope.figures.lettering import LABEL, draw_text, text_size, wrapped
from wordscope.figures.theme import LIGHT, Theme

_DEEPEST_ZOOM = 1000
_Align = Qt.AlignmentFlag


class _Root(QGraphicsWidget):
    def parentItem(self) -> None:  # type: ignore[override]
        """pyqtgraph walks up to here. When Qt answers "none", PySide makes Python the item's second owner."""


class ChartScene(QGraphicsScene):
    """It may be used on the application's thread alone."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._root = _Root()
        self.addItem(self._root)
        self._box = pyqtgraph.ViewBox(enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self._bottom, self._left = (ChartAxis(side, self._box) for side in ("bottom", "left"))
        # Under PySide an axis crashes if its constructor is given the parent.
        for item in (self._box, self._bottom, self._left):
            item.setParentItem(self._root)
        self._series: list[SeriesItems] = []
        self._size = QSizeF(720, 400)
        self._notes: Notes | None = None
        self.legend: list[LegendEntry] = []
        self.show_chart(Chart(), LIGHT, LIGHT.canvas)

    def show_chart(self, chart: Chart, theme: Theme, background: str, zoom: View | None = None) -> None:
        """`zoom` is the part to show, or None for the whole."""
        self.chart, self.zoom, self._theme, self._background = chart, zoom, theme, background
        self._series += [SeriesItems(self._box, n) for n in range(len(self._series), len(chart.series))]
        for items, series, at in zip(self._series, chart.series, chart.positions, strict=False):
            items.show(series, at, chart.sideways, background)
        for items in self._series[len(chart.series) :]:
            items.hide()
        self._bottom.show_axis(chart.x, theme)
        self._left.show_axis(chart.y, theme)
        self._box.invertY(chart.sideways)
        self._notes = None

    def resize(self, size: QSizeF) -> None:
        if size != self._size:
            self._size, self._notes = size, None

    @property
    def notes(self) -> Notes:
        """Where everything lies on the page. A change is laid out only once it is needed."""
        if self._notes is None:
            self._notes = self._lay_out()
        return self._notes

    def zoom_by(self, x: float, y: float, about: QPointF) -> None:
        """Magnify along each axis, keeping a spot of the page still."""
        centre = self.notes.to_page.inverted()[0].map(about)
        self._box.scaleBy(x=1 / x, y=1 / y, center=centre)
        self._keep_zoom()

    def pan_by(self, pixels: QPointF) -> None:
        if self.zoom:
            to_page = self.notes.to_page
            self._box.translateBy(x=-pixels.x() / to_page.m11(), y=-pixels.y() / to_page.m22())
            self._keep_zoom()

    def show_whole(self) -> None:
        self.zoom = self._notes = None

    def point_near(self, spot: QPointF) -> Point | None:
        """The nearest point that shows, or the bar under the spot."""
        notes, best, least = self.notes, None, math.inf
        plot, to_page = notes.plot.adjusted(-1, -1, 1, 1), notes.to_page
        for number, (series, at) in enumerate(zip(self.chart.series, self.chart.positions, strict=True)):
            x, y = at.x * to_page.m11() + to_page.dx(), at.y * to_page.m22() + to_page.dy()
            shown = (x >= plot.left()) & (x <= plot.right()) & (y >= plot.top()) & (y <= plot.bottom())
            if not series.readable or not shown.any():
                continue
            sideways = self.chart.sideways
            along, across = (abs(x - spot.x()), abs(y - spot.y()))[:: -1 if sideways else 1]
            if series.kind == "bars":
                half = abs((at.high - at.low) * (to_page.m11() if sideways else to_page.m22())) / 2
                across = np.maximum(across - half, 0)
            # The pointer picks a place along the axis first, and then the series.
            distances = np.where(shown, 8 * along + across, np.inf)
            if distances.min() < least:
                best, least = Point(number, int(distances.argmin())), distances.min()
        return best

    def paint(self, painter: QPainter, rect: QRectF, pointed: Point | None = None) -> None:
        self.resize(rect.size())
        notes = self.notes
        painter.save()
        painter.translate(rect.topLeft())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(notes.page, QColor(self._background))
        notes.paint_chosen(painter)
        self.render(painter, notes.page, notes.page)
        self._paint_axis_names(painter, notes)
        paint_legend(painter, QPointF(notes.plot.left(), 4), self.legend, self._theme)
        notes.paint(painter, pointed)
        painter.restore()

    def _keep_zoom(self) -> None:
        view = View(*map(tuple, self._box.viewRange()))
        lengths = [np.ptp(np.array(each), axis=1) for each in (view, self.chart.whole)]
        self.zoom, self._notes = None if (lengths[0] >= 0.999 * lengths[1]).all() else view, None

    def _lay_out(self) -> Notes:
        chart, page = self.chart, QRectF(QPointF(), self._size)
        view, metrics = self.zoom or chart.whole, LABEL.metrics
        # A short name fits in the corner under the y axis. A longer one gets a row of its own.
        name_width = metrics.horizontalAdvance(chart.x.label)
        self._name_in_corner = name_width <= 44 and not chart.x.names
        strip = STRIP_HEIGHT if chart.strip else 0
        # In a narrow figure a long name takes more lines, across the whole width.
        self._x_name, self._y_name = (
            wrapped(each.label, LABEL, page.width() - 28) for each in (chart.x, chart.y)
        )
        name_room = 0 if self._name_in_corner or not name_width else 16 * len(self._x_name)
        below = strip + (24 if chart.x.shown else 4) + name_room
        labels = self._left.widest_label(view.y, page.height() - below) + 16 if chart.y.shown else 4
        left = math.ceil(max(labels, 64 if strip else 48 if chart.x.label and self._name_in_corner else 0))
        right = max(end_label_room(chart) if chart.naming == "ends" else 0, 16 if chart.y.shown else 4)
        width = max(page.width() - left - math.ceil(right), 1)
        self.legend = legend_entries(chart.series, width) if chart.naming == "legend" else []
        top = self.legend[-1].rect.bottom() + 8 if self.legend else 8
        # The y axis is named in the top right corner: beside the legend, over the plot, or in it if low.
        taken = self.legend[0].rect.united(self.legend[-1].rect).right() if self.legend else 0
        crowded = top > ROW_HEIGHT + 8 or taken + metrics.horizontalAdvance(chart.y.label) + 16 > width
        self._y_name_top = top if self.legend and crowded else 4
        if chart.y.label and page.height() > 170:
            top = max(top, self._y_name_top + ROW_HEIGHT * len(self._y_name) + 4)
        plot = QRectF(left, top, width, max(page.height() - top - below, 1))

        self._box.setGeometry(plot)
        self._set_range(view)
        self._bottom.place(QRectF(left, plot.bottom(), width, below), view.x, strip + 6)
        self._bottom.clear_until = 8 + name_width + 6 if name_width and self._name_in_corner else -math.inf
        self._left.place(QRectF(0, top, left, plot.height()), view.y, 8)
        for items in self._series:
            items.fit(view.x, width)
        return Notes(chart, self._theme, page, plot, self._box.childGroup.sceneTransform())

    def _set_range(self, view: View) -> None:
        # The limits take in the present view, so that new points never move it.
        for name, shown, whole, extent in zip("xy", view, self.chart.whole, self.chart.extent, strict=True):
            reach = np.r_[shown, whole, extent if self.zoom else []]
            least = min((whole[1] - whole[0]) / _DEEPEST_ZOOM, shown[1] - shown[0])
            limits = {f"{name}Min": np.nanmin(reach), f"{name}Max": np.nanmax(reach)}
            self._box.setLimits(**limits, **{f"min{name.upper()}Range": least})
        self._box.setRange(xRange=view.x, yRange=view.y, padding=0)
        self._box.updateMatrix()

    def _paint_axis_names(self, painter: QPainter, notes: Notes) -> None:
        chart, plot, page = self.chart, notes.plot, notes.page
        painter.setFont(LABEL.font)
        painter.setPen(QColor(self._theme.hint))
        corner = QRectF(0, self._y_name_top, page.width() - 20, ROW_HEIGHT)
        for number, line in enumerate(self._y_name):
            painter.drawText(
                corner.translated(0, number * ROW_HEIGHT), _Align.AlignRight | _Align.AlignVCenter, line
            )
        if self._name_in_corner:
            painter.drawText(QRectF(8, page.bottom() - 18, 48, 16), _Align.AlignTop, chart.x.label)
        else:
            for number, line in enumerate(reversed(self._x_name)):
                width = text_size(line, LABEL)[0]
                left = min(plot.center().x() - width / 2, page.right() - 8 - width)
                draw_text(painter, left, page.bottom() - 12 - 16 * number, line, LABEL, self._theme.hint)
