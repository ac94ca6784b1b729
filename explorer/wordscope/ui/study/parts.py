"""The chart of groups or words on each page, and the heading of a section under it."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QKeyEvent, QMoveEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from wordscope.analyses.result import Result
from wordscope.figures.charts.chart import Chart
from wordscope.ui.plots.chart_view import ChartView
from wordscope.ui.widgets.containers import Item, panel, row

_ROW_HEIGHT, _SHARED_ROW_HEIGHT, _AXES_HEIGHT = 17, 26, 72


class StudyChart(ChartView):
    """One with a row for each name is as tall as its rows need, so put it in a scrolling area."""

    # Its plot has moved or changed in width.
    laid_out = Signal()

    def __init__(self, name: str, background: str = "canvas") -> None:
        super().__init__(name, background=background)

    def show_result(self, chart: Chart, result: Result, chosen: int | None = None) -> None:
        rows = len(chart.y.names)
        shared = sum(len(each.x) for each in chart.series) > rows
        self.setMinimumHeight(_AXES_HEIGHT + rows * (_SHARED_ROW_HEIGHT if shared else _ROW_HEIGHT))
        subject = id(result), chart.title, chart.x.label, chart.y.label
        self.show_chart(replace(chart, chosen=chosen, caveats=result.notes), subject)

    def category_at(self, series: int, place: int) -> int:
        points = self.chart.series[series]
        return round(float((points.y if self.chart.sideways else points.x)[place]))

    def paintEvent(self, event: QPaintEvent) -> None:
        """The numbered axis stays in view while the rows scroll."""
        super().paintEvent(event)
        frame = self.parentWidget()
        if self.chart.sideways and frame and (below := self.geometry().bottom() - frame.rect().bottom()) > 0:
            top, ratio = int(self.scene.notes.plot.bottom()), self.devicePixelRatio()
            # The scene sets a clip of its own, so the strip is drawn apart.
            strip = QPixmap(QSize(self.width(), self.height() - top) * ratio)
            strip.setDevicePixelRatio(ratio)
            with QPainter(strip) as painter:
                self.scene.paint(painter, QRectF(self.rect().translated(0, -top)))
            with QPainter(self) as painter:
                painter.drawPixmap(0, top - below, strip)

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        frame = self.parentWidget()
        if self.pointed and frame and isinstance(area := frame.parentWidget(), QScrollArea):
            area.ensureVisible(0, round(self.scene.notes.spot(self.pointed).y()), 0, _AXES_HEIGHT)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.chart.sideways:
            event.ignore()
        else:
            super().wheelEvent(event)

    def _show_zoom(self) -> None:
        super()._show_zoom()
        self.laid_out.emit()


def heading(*items: Item) -> QWidget:
    line = panel(row(*items, spacing=12, margins=(16, 4, 12, 0)), "")
    line.setFixedHeight(30)
    return line
