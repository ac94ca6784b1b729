"""A lesson picture on screen, whose numbers can be pointed at with the mouse or the keyboard."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from wordscope.figures.export import Details, Drawing, Figure
from wordscope.figures.plate import figure_of
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.plane import GRID
from wordscope.learn.pictures.plots import message_picture
from wordscope.learn.pictures.sheet import Key, Spot
from wordscope.ui.widgets.export import offer_exports
from wordscope.ui.widgets.keyboard import DIRECTIONS, came_by_tab, draw_focus_ring, nearest_ahead
from wordscope.ui.widgets.style import current_theme


class PictureView(QWidget):
    """Enter starts a walk over the numbers with the arrow keys, and Escape ends it."""

    chosen = Signal(object)
    weight_double_clicked = Signal()
    # A drag on a grid: how far across and down it is, from 0 to 1, and whether it has just begun.
    dragged = Signal(float, float, bool)

    def __init__(self, name: str, *, interactive: bool = True, framed: bool = False) -> None:
        super().__init__()
        self.picture = message_picture("")
        self.spots: list[Spot] = []
        self.pointed: Key | None = None
        self._framed = framed
        self._walking = self._focus_shown = False
        self._grid: QRectF | None = None
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if interactive else Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(interactive)

    def show_picture(self, picture: Picture) -> None:
        self.picture = picture
        self.setAccessibleDescription(picture.description)
        self.update()

    def figure(self) -> Figure:
        """The picture in its present shape, without the hint under it."""
        bare, footer = replace(self.picture, footer=""), self.picture.footer_in(QRectF(self.rect()))
        size = self.width() / self._scale, self.height() / self._scale - footer

        def paint(painter: QPainter, rect: QRectF, details: Details) -> None:
            # Its own scaling would take the type away from the size that was asked for.
            replace(bare, width=rect.width(), height=rect.height()).paint(painter, rect, details.theme)

        return figure_of(Drawing(paint, size, bare.size, any_thread=False), current_theme())

    def rect_of(self, key: Key) -> QRectF:
        """Where a spot is, in this widget's pixels."""
        rect = next(spot.rect for spot in self.spots if spot.key == key)
        return QRectF(rect.topLeft() * self._scale, rect.size() * self._scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.spots = self.picture.paint(painter, QRectF(self.rect()), current_theme(), self.pointed)
            if self._framed:
                _draw_frame(painter, QRectF(self.rect()))
            if self._focus_shown:
                draw_focus_ring(painter, self.rect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if spot.key[0] == GRID:
            self._grid = self.rect_of(spot.key)
            self._drag(self._grid, event.position(), True)
        else:
            self.chosen.emit(spot.key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot and spot.key[0].removeprefix("new ") in ("W", "W′"):
            self.weight_double_clicked.emit()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grid is not None:
            self._drag(self._grid, event.position(), False)
            return
        spot = self._spot_at(event.position())
        on_grid = spot is not None and spot.key[0] == GRID
        self.setCursor(Qt.CursorShape.OpenHandCursor if on_grid else Qt.CursorShape.ArrowCursor)
        if spot or not self._walking:
            self._walking = False
            self._point_at(spot.key if spot and not on_grid else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grid = None

    def leaveEvent(self, event: QEvent) -> None:
        if not self._walking:
            self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._focus_shown = came_by_tab(event)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._walking = self._focus_shown = False
        self._point_at(None)
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        offer_exports(self, event.globalPos(), self.accessibleName(), self.figure())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spots = event.key(), [spot for spot in self.spots if spot.key[0] != GRID]
        here = next((spot for spot in spots if self._walking and spot.key == self.pointed), None)
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and spots:
            if here:
                self.chosen.emit(here.key)
            else:
                self._walk_to(next((spot for spot in spots if self.picture.explain(spot.key)), spots[0]))
        elif here and key in DIRECTIONS:
            places = {place: spot.rect.center() for place, spot in enumerate(spots)}
            place = nearest_ahead(here.rect.center(), DIRECTIONS[key], places, beyond=4)
            self._walk_to(here if place is None else spots[place])
        elif here and key == Qt.Key.Key_Escape:
            self._walking = False
            self._point_at(None)
        else:
            event.ignore()

    @property
    def _scale(self) -> float:
        return self.picture.scale_in(QRectF(self.rect()))

    def _spot_at(self, position: QPointF) -> Spot | None:
        point = position / self._scale
        return next((spot for spot in reversed(self.spots) if spot.rect.contains(point)), None)

    def _drag(self, grid: QRectF, position: QPointF, began: bool) -> None:
        offset = position - grid.topLeft()
        self.dragged.emit(offset.x() / grid.width(), offset.y() / grid.height(), began)

    def _point_at(self, key: Key | None) -> None:
        if key != self.pointed:
            self.pointed = key
            self.update()

    def _walk_to(self, spot: Spot) -> None:
        self._walking = True
        self._point_at(spot.key)
        working = self.picture.explain(spot.key)
        QAccessible.updateAccessibility(
            QAccessibleAnnouncementEvent(self, working.text if working else spot.text)
        )


def _draw_frame(painter: QPainter, rect: QRectF) -> None:
    """Round the corners off in the colour of the panel behind."""
    theme, card, corners = current_theme(), QPainterPath(), QPainterPath()
    card.addRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    corners.addRect(rect)
    corners.addPath(card)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(corners, QColor(theme.panel))
    painter.strokePath(card, QColor(theme.gutter))
