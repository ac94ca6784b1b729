"""A chart on screen, to point at, zoom and move. The mouse and the keyboard stop here, short of the scene."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from wordscope.figures.charts.chart import Chart, Point
from wordscope.figures.charts.figure import chart_figure
from wordscope.figures.charts.scene import ChartScene
from wordscope.figures.export import Figure
from wordscope.ui.plots.legend import Legend
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.export import export_menu
from wordscope.ui.widgets.keyboard import came_by_tab, draw_focus_ring
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.text import set_tip

_Key = Qt.Key
_ZOOM_STEP = 1.25
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {_Key.Key_Plus: _ZOOM_STEP, _Key.Key_Equal: _ZOOM_STEP, _Key.Key_Minus: 1 / _ZOOM_STEP}
# An arrow key crosses a long series in this many presses.
_MOST_STEPS = 100


class ChartView(QWidget):
    """`point_chosen` gives the series and the place of a point that was clicked, or chosen with Enter.

    A `legend` that stands elsewhere, as in a header, names the series while it has room for them all.
    """

    point_chosen = Signal(int, int)

    def __init__(self, name: str, legend: Legend | None = None, background: str = "panel") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 80)
        self.scene, self.chart = ChartScene(self), Chart()
        self.pointed: Point | None = None
        self._legend, self._background = legend, background
        self._subject: object = None
        self._held: QPointF | None = None
        self._dragged = self._focus_shown = False
        self.reset_button = button("Reset zoom", self.show_whole, "chip")
        self.reset_button.setParent(self)
        self.reset_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reset_button.setCursor(Qt.CursorShape.ArrowCursor)
        self.reset_button.hide()
        set_tip(self.reset_button, "Show the whole chart (0, or double-click)")
        if legend:
            legend.fit_changed.connect(self._draw)

    def show_chart(self, chart: Chart, subject: object = None) -> None:
        """The zoom stays while `subject`, such as the identity of a run that is training, is the same."""
        if subject != self._subject:
            self.scene.show_whole()
            self.pointed = None
        self.chart, self._subject = chart, subject
        if (at := self.pointed) and (
            at.series >= len(chart.series) or at.place not in chart.drawn(at.series)
        ):
            self.pointed = None
        self.setAccessibleDescription(chart.caption)
        if self._legend:
            self._legend.show_series(chart.series)
        self._draw()

    def show_whole(self) -> None:
        self.scene.show_whole()
        self._show_zoom()

    def figure(self) -> Figure | None:
        """The part that shows."""
        return chart_figure(self.chart, current_theme(), self.scene.zoom) if self.chart.series else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.scene.paint(painter, QRectF(self.rect()), self.pointed)
            if self._focus_shown:
                draw_focus_ring(painter, self.rect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scene.resize(QSizeF(self.size()))
        self._show_zoom()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over an axis, that axis alone zooms."""
        spot, plot = event.position(), self.scene.notes.plot
        times = _ZOOM_STEP ** (event.angleDelta().y() / 120)
        self.scene.zoom_by(
            1 if spot.x() < plot.left() else times, 1 if spot.y() > plot.bottom() else times, spot
        )
        self._show_zoom()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None or not event.buttons() & Qt.MouseButton.LeftButton:
            self._point_at(self.scene.point_near(event.position()))
            return
        moved = event.position() - self._held
        if self._dragged or moved.manhattanLength() >= QApplication.startDragDistance():
            self._held, self._dragged = event.position(), True
            self.scene.pan_by(moved)
            self._show_zoom()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._held = self._held is not None and not self._dragged, None
        if clicked and (point := self.scene.point_near(event.position())):
            self.point_chosen.emit(*point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.show_whole()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus_shown = came_by_tab(event)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._focus_shown, self.pointed = False, None
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if figure := self.figure():
            menu = export_menu(self, self.accessibleName(), figure)
            menu.addSeparator()
            menu.addAction("Reset zoom", self.show_whole).setEnabled(self.scene.zoom is not None)
            menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, notes = _Key(event.key()), self.scene.notes
        if key in _ZOOM_KEYS:
            # The middle of the plot may be empty, so the zoom closes in on a point.
            point = self.pointed or self.scene.point_near(notes.plot.center())
            about = notes.spot(point) if point else notes.plot.center()
            self.scene.zoom_by(_ZOOM_KEYS[key], _ZOOM_KEYS[key], about)
        elif key in (_Key.Key_0, _Key.Key_Home):
            self.scene.show_whole()
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            right, down = _ARROWS[key]
            self.scene.pan_by(QPointF(-right * notes.plot.width(), -down * notes.plot.height()) / 8)
        elif key in _ARROWS:
            self._walk(*_ARROWS[key][:: -1 if self.chart.sideways else 1])
        elif key in (_Key.Key_Return, _Key.Key_Enter) and self.pointed:
            self.point_chosen.emit(*self.pointed)
        else:
            event.ignore()
        self._show_zoom()

    def _walk(self, along: int, across: int) -> None:
        """Move the reading along its series or to the next one, and bring it into view."""
        chart, notes, point = self.chart, self.scene.notes, self.pointed
        if point is None:
            point = self.scene.point_near(notes.plot.topLeft())
        elif along:
            places = chart.drawn(point.series)
            (low, high), x = (self.scene.zoom or chart.whole).x, chart.positions[point.series].x
            stride = max(1, int(((x >= low) & (x <= high)).sum()) // _MOST_STEPS)
            step = min(max(places.index(point.place) + along * stride, 0), len(places) - 1)
            point = Point(point.series, places[step])
        else:
            readable = [n for n, each in enumerate(chart.series) if each.readable and chart.drawn(n)]
            series = readable[(readable.index(point.series) + across) % len(readable)]
            axis = 1 if chart.sideways else 0
            here, there = chart.positions[point.series][axis][point.place], chart.positions[series][axis]
            point = Point(series, min(chart.drawn(series), key=lambda place: abs(there[place] - here)))
        if point:
            if not notes.shows(point):
                self.scene.pan_by(notes.plot.center() - notes.spot(point))
            self._point_at(point)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, chart.readout(point)))

    def _point_at(self, point: Point | None) -> None:
        if point != self.pointed:
            self.pointed = point
            self.update()

    def _draw(self) -> None:
        chart, theme = self.chart, current_theme()
        if self._legend and self._legend.fits:
            chart = replace(chart, naming="none")
        self.scene.show_chart(chart, theme, getattr(theme, self._background), self.scene.zoom)
        self._show_zoom()

    def _show_zoom(self) -> None:
        zoomed = self.scene.zoom is not None
        self.reset_button.setVisible(zoomed)
        self.setCursor(Qt.CursorShape.OpenHandCursor if zoomed else Qt.CursorShape.ArrowCursor)
        if zoomed:
            self.reset_button.adjustSize()
            self.reset_button.move(self.scene.notes.plot.topLeft().toPoint() + QPointF(8, 2).toPoint())
        self.update()
