"""A picture under the keyboard: its focus, and stepping from thing to thing with the arrow keys."""

from collections.abc import Mapping
from typing import Final, TypeVar

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFocusEvent, QPainter

from wordscope.ui.widgets.style import current_theme

DIRECTIONS: Final[dict[int, QPointF]] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}

_Thing = TypeVar("_Thing")


def nearest_ahead(
    origin: QPointF, direction: QPointF, places: Mapping[_Thing, QPointF], beyond: float = 0
) -> _Thing | None:
    """The nearest that lies more than `beyond` that way. A step aside costs more than a step ahead."""
    costs = {}
    for thing, place in places.items():
        step = place - origin
        if (ahead := QPointF.dotProduct(step, direction)) > beyond:
            costs[thing] = abs(ahead) + 2 * abs(step.x() * direction.y() - step.y() * direction.x())
    return min(costs, key=costs.__getitem__, default=None)


def came_by_tab(event: QFocusEvent) -> bool:
    """A picture shows its focus only to those who use the keyboard."""
    return event.gotFocus() and event.reason() in (
        Qt.FocusReason.TabFocusReason,
        Qt.FocusReason.BacktabFocusReason,
    )


def draw_focus_ring(painter: QPainter, rect: QRect) -> None:
    painter.setPen(QColor(current_theme().accent))
    painter.drawRect(rect.adjusted(0, 0, -1, -1))
