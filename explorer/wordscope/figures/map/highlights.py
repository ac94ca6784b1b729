"""What stands out from a map: the selection, its neighbours, and the word under the pointer."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.figures.lettering import Face, draw_tag, is_raster, legible, tag_size
from wordscope.figures.map.boxes import as_box, as_rect
from wordscope.figures.map.frame import Frame
from wordscope.figures.theme import mix
from wordscope.projection.callouts import Tag, place_tags

_SELECTED = Face(14, SEMIBOLD)
_NEIGHBOUR = Face(11, SEMIBOLD)
_POINTED = Face(12, MEDIUM)
_MOST_TAGGED = 10
_RING = 7.5


def tag_boxes(frame: Frame, obstacles: list[QRectF]) -> dict[int, QRectF]:
    """Where the tags of the selected words and of their first neighbours go."""
    scene = frame.scene
    neighbours = [point for point in scene.neighbours if point not in scene.selected][:_MOST_TAGGED]
    selected_tags, neighbour_tags = (
        [
            Tag(frame.spot(point).x(), frame.spot(point).y(), *tag_size(_text(frame, point), face))
            for point in points
        ]
        for points, face in ((scene.selected, _SELECTED), (neighbours, _NEIGHBOUR))
    )
    boxes = place_tags(
        selected_tags, neighbour_tags, frame.window.grown(-2, -2), list(map(as_box, obstacles))
    )
    return {
        point: as_rect(box) for point, box in zip([*scene.selected, *neighbours], boxes, strict=True) if box
    }


def draw_selection(painter: QPainter, frame: Frame, boxes: dict[int, QRectF]) -> None:
    scene, theme = frame.scene, frame.theme
    for point in set(scene.guests) - {*scene.selected, *scene.neighbours}:
        _draw_dot(painter, frame, point, frame.colour(point), 3.4)
    # Some PDF viewers would draw the fading aura as a solid disc.
    for point in scene.selected if is_raster(painter) else ():
        _draw_aura(painter, frame.spot(point), theme.accent)
    leader = mix(theme.accent, theme.canvas, 0.3)
    painter.setPen(QPen(QColor(leader), 1))
    for point, box in boxes.items():
        painter.drawLine(_leader(frame.spot(point), box))
    if len(scene.selected) == 2:
        painter.setPen(QPen(QColor(theme.accent), 1.75))
        painter.drawLine(*map(frame.spot, scene.selected))
    for point in reversed(scene.neighbours):
        _draw_dot(painter, frame, point, mix(frame.colour(point), theme.text, 0.35), 3.4)
    for point in scene.selected:
        _draw_ring(painter, frame.spot(point), theme.accent)
        _draw_dot(painter, frame, point, frame.colour(point) if frame.scheme == "sides" else theme.text, 4.2)
    for point, box in boxes.items():
        face = _SELECTED if point in scene.selected else _NEIGHBOUR
        if frame.scheme == "sides":
            colours = frame.colour(point), theme.selection, theme.accent
        elif point in scene.selected:
            colours = theme.on_accent, theme.accent, theme.accent
        else:
            colours = theme.text, theme.selection, leader
        draw_tag(painter, box, _text(frame, point), face, *colours)


def draw_pointed(painter: QPainter, frame: Frame, point: int, tag: QRectF | None) -> None:
    """Name the word under the pointer, or outline its tag if it has one."""
    theme, spot, text = frame.theme, frame.spot(point), _text(frame, point)
    _draw_ring(painter, spot, theme.text)
    _draw_dot(painter, frame, point, frame.colour(point), 4.2)
    if tag:
        painter.setPen(QPen(QColor(theme.text), 1.25))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(tag, 5, 5)
        return
    width, height = tag_size(text, _POINTED)
    left = max(frame.window.left + 2, min(frame.window.right - width - 2, spot.x() - width / 2))
    top = spot.y() - _RING - 2 - height
    box = QRectF(round(left), round(top if top > frame.window.top else spot.y() + _RING + 2), width, height)
    draw_tag(painter, box, text, _POINTED, theme.canvas, theme.text, theme.text)


def _text(frame: Frame, point: int) -> str:
    return legible(frame.scene.words[point])


def _leader(spot: QPointF, box: QRectF) -> QLineF:
    """To the middle of the tag's nearer end, or straight up or down to a tag over the dot."""
    if box.left() <= spot.x() <= box.right():
        return QLineF(spot, QPointF(spot.x(), box.center().y()))
    return QLineF(spot, QPointF(box.left() if spot.x() < box.left() else box.right(), box.center().y()))


def _draw_aura(painter: QPainter, spot: QPointF, colour: str) -> None:
    aura, tint = QRadialGradient(spot, 40), QColor(colour)
    for place, opacity in ((0, 0.38), (0.45, 0.13), (1, 0)):
        tint.setAlphaF(opacity)
        aura.setColorAt(place, tint)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(aura)
    painter.drawEllipse(spot, 40, 40)


def _draw_ring(painter: QPainter, spot: QPointF, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(spot, _RING, _RING)


def _draw_dot(painter: QPainter, frame: Frame, point: int, colour: str, radius: float) -> None:
    rim, fill = frame.theme.canvas, colour
    if point in frame.scene.guests:
        rim, fill, radius = (
            colour if frame.scheme == "lists" else frame.theme.secondary,
            frame.theme.canvas,
            radius - 0.9,
        )
    painter.setPen(QPen(QColor(rim), 1.1))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(frame.spot(point), radius, radius)
