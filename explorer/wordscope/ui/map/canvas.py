"""A map to pan, zoom and point at, with the mouse or the keyboard."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from wordscope.core.arrays import Longs
from wordscope.figures.export import Figure
from wordscope.figures.map.highlights import draw_pointed
from wordscope.figures.map.page import page_for
from wordscope.figures.map.painting import Painted, map_figure
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import LIGHT
from wordscope.ui.map.camera import Camera
from wordscope.ui.map.frame_cache import FrameCache
from wordscope.ui.map.lasso import Lasso
from wordscope.ui.widgets.keyboard import DIRECTIONS, came_by_tab, nearest_ahead
from wordscope.ui.widgets.style import current_theme

_KEY_STEP = 90
_KEY_ZOOM = 1.6
_WHEEL_ZOOM = 1.35
_PINCH_MILLISECONDS = 120
_KEY_HELP = (
    "Arrow keys pan, plus and minus zoom, and 0 shows everything. "
    "Shift with an arrow key steps from word to word, and Enter selects."
)
# Other panels can squeeze the map into a strip, which makes a poor figure.
_FLATTEST, _WHOLE = 0.6, 0.8


class MapCanvas(QWidget):
    """Signals carry indices into the scene."""

    word_clicked = Signal(int)
    # A click with Shift held.
    second_word_clicked = Signal(int)
    background_clicked = Signal()
    lassoed = Signal(object)
    lasso_toggled = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        # While something else needs the processor, animations take fewer frames.
        self.thrifty = False
        self.painted: Painted | None = None
        self.pointed: int | None = None
        self._camera = Camera()
        self._frames = FrameCache()
        self._lasso_is_on = False
        self._lasso: Lasso | None = None
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._focus_shown = False
        self._next_frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self.update)
        # A pinch has no end that every system reports, so it counts as over after a pause.
        self._pinch = QTimer(self, singleShot=True, interval=_PINCH_MILLISECONDS)
        self._pinch.timeout.connect(self.update)
        self.setAccessibleName("Map of words")
        self.setAccessibleDescription(_KEY_HELP)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.setMouseTracking(True)

    @property
    def scene(self) -> MapScene:
        return self._camera.motion.scene

    @property
    def moving(self) -> bool:
        return self._camera.motion.under_way or self._pinch.isActive()

    def show_scene(self, scene: MapScene, glide: bool = True) -> None:
        """Without `glide` it is another map altogether, which appears at once and whole."""
        if not glide:
            self._frames = FrameCache()
        if self.pointed is not None and (
            self.pointed >= len(scene) or scene.words[self.pointed] != self.scene.words[self.pointed]
        ):
            self.pointed = None
        self._camera.show(scene, glide)
        # Indices in the last picture may now mean other words.
        self.painted = None
        self.update()

    def fit(self) -> None:
        self._camera.fit()
        self.update()

    @property
    def viewport(self) -> Viewport | None:
        """None while it shows everything."""
        return None if self._camera.fitted else self._camera.motion.view

    def look_at(self, view: Viewport) -> None:
        self._camera.look_at(view)
        self.update()

    def close_in_on(self, points: Longs) -> None:
        self._camera.close_in_on(self.scene.points[points])
        self.update()

    def fly_to(self, point: int, other: int | None = None) -> None:
        """Go to a word and stay with it as it moves, or bring two words into view."""
        self._camera.fly_to(point, other)
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None, smoothly: bool = True) -> None:
        self._camera.zoom(factor, self._area.center() if about is None else about, self._area, smoothly)
        if not smoothly:
            self._pinch.start()
        self.update()

    def set_lasso(self, on: bool) -> None:
        """While it is on, a drag draws a loop instead of panning."""
        self._lasso = None
        if on != self._lasso_is_on:
            self._lasso_is_on = on
            self._point_at(None)
            self.lasso_toggled.emit(on)

    def word_at(self, spot: QPointF) -> int | None:
        return self._picture().word_at(spot)

    def words_in_view(self) -> Longs:
        return self._picture().frame.in_view()

    def figure(self, caption: str = "", notes: Sequence[str] = ()) -> Figure | None:
        """The view as it stands, with the same labels."""
        if not len(self.scene):
            return None
        scene, view = replace(self.scene, caption=caption or self.scene.caption), self._camera.motion.view
        size = self.width(), max(self.height(), (_FLATTEST if self.viewport else _WHOLE) * self.width())
        return map_figure(scene, LIGHT, size, view, notes, self._frames.map_painter.copy())

    def paintEvent(self, event: QPaintEvent) -> None:
        began, motion, theme = time.perf_counter(), self._camera.motion, current_theme()
        under_way = motion.under_way
        moving = under_way or self._dragged_to is not None or self._pinch.isActive()
        with QPainter(self) as painter:
            self.painted = self._frames.paint(painter, self, motion, theme, moving)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.pointed is not None:
                draw_pointed(painter, self.painted.frame, self.pointed, self.painted.tags.get(self.pointed))
            if self._lasso:
                self._lasso.draw(painter, theme)
            if self._focus_shown:
                painter.setPen(QColor(theme.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))
        if under_way:
            spent = 1000 * (time.perf_counter() - began)
            thrifty = self.thrifty and not self._camera.steered
            self._next_frame.start(round(max(40, 5 * spent) if thrifty else max(16 - spent, spent / 2)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed_at = event.position()
            if self._lasso_is_on and event.button() == Qt.MouseButton.LeftButton:
                self._lasso = Lasso(event.position())
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = event.position()
        if self._lasso:
            self._lasso.extend(spot)
            self.update()
        elif self._pressed_at is None:
            self._point_at(None if self._lasso_is_on else self.word_at(spot))
            if not self._lasso_is_on and any(name.box.contains(spot) for name in self._picture().names):
                self.setCursor(Qt.CursorShape.PointingHandCursor)
        elif self._dragged_to is not None or self._has_left_the_press(spot):
            self._camera.pan(spot - (self._dragged_to or self._pressed_at), self._area)
            self._dragged_to, self.pointed = spot, None
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        lasso, clicked = self._lasso, self._pressed_at is not None and self._dragged_to is None
        self._pressed_at = self._dragged_to = None
        self._point_at(self.pointed)
        self.update()
        if lasso:
            self.set_lasso(False)
            self.lassoed.emit(lasso.caught(*self._picture().frame.pixels, self.rect()))
        elif clicked and event.button() == Qt.MouseButton.LeftButton and not self._lasso_is_on:
            members = self._picture().members_at(event.position())
            if members is None:
                self._choose(self.word_at(event.position()), event.modifiers())
            else:
                self.close_in_on(members)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.zoom(2.5, event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._point_at(None)
        self.zoom(_WHEEL_ZOOM ** max(-6, min(6, event.angleDelta().y() / 120)), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        keys: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Plus: lambda: self.zoom(_KEY_ZOOM),
            Qt.Key.Key_Equal: lambda: self.zoom(_KEY_ZOOM),
            Qt.Key.Key_Minus: lambda: self.zoom(1 / _KEY_ZOOM),
            Qt.Key.Key_0: self.fit,
            Qt.Key.Key_Home: self.fit,
            Qt.Key.Key_Return: lambda: self._choose(self.pointed, modifiers),
            Qt.Key.Key_Enter: lambda: self._choose(self.pointed, modifiers),
            Qt.Key.Key_Escape: lambda: (
                self.set_lasso(False) if self._lasso_is_on else self._choose(None, modifiers)
            ),
        }
        if key in DIRECTIONS and modifiers & Qt.KeyboardModifier.ShiftModifier:
            self._step(DIRECTIONS[key])
        elif key in DIRECTIONS:
            self._camera.pan(DIRECTIONS[key] * -_KEY_STEP, self._area, smoothly=True)
            self.update()
        elif key in keys:
            keys[key]()
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), event.position(), smoothly=False)
                return True
        elif event.type() == QEvent.Type.Leave:
            self._point_at(None)
        elif isinstance(event, QFocusEvent):
            self._focus_shown = came_by_tab(event)
        return super().event(event)

    @property
    def _area(self) -> QRectF:
        return page_for(QRectF(self.rect()), self.scene).area

    def _picture(self) -> Painted:
        if self.painted is None:
            self.grab()
        assert self.painted is not None
        return self.painted

    def _has_left_the_press(self, spot: QPointF) -> bool:
        assert self._pressed_at is not None
        return (spot - self._pressed_at).manhattanLength() >= QApplication.startDragDistance() / 2

    def _point_at(self, point: int | None) -> None:
        over = Qt.CursorShape.ArrowCursor if point is None else Qt.CursorShape.PointingHandCursor
        self.setCursor(Qt.CursorShape.CrossCursor if self._lasso_is_on else over)
        if point != self.pointed:
            self.pointed = point
            self.setAccessibleDescription(_KEY_HELP if point is None else self.scene.words[point])
            self.update()

    def _step(self, direction: QPointF) -> None:
        """Point at the next named word that way. The first step goes to the one nearest the middle."""
        picture = self._picture()
        places = {point: picture.frame.spot(point) for point in picture.named()}
        if self.pointed is None:
            self._point_at(nearest_ahead(self._area.center(), direction, places, beyond=-math.inf))
        elif (point := nearest_ahead(picture.frame.spot(self.pointed), direction, places)) is not None:
            self._point_at(point)

    def _choose(self, point: int | None, modifiers: Qt.KeyboardModifier) -> None:
        if point is None:
            self.background_clicked.emit()
        elif modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.second_word_clicked.emit(point)
        else:
            self.word_clicked.emit(point)
