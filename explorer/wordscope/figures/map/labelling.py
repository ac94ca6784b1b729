"""Chooses and draws the labels of a frame."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wordscope.arrays import Longs
from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.figures.map.colouring import mix
from wordscope.figures.map.frame import Frame, as_box, as_rect
from wordscope.figures.map.lettering import Face, draw_haloed, legible, text_size
from wordscope.figures.map.scene import MapScene
from wordscope.projection.labels import ABOVE, BELOW, LEFT, RIGHT, Label, LabelRules, place_labels

_LANDMARK = Face(13, SEMIBOLD)
_USUAL = Face(11, MEDIUM)
_ROOMY = Face(12, MEDIUM)
# A map this small has room for larger labels, and no need of landmarks.
_SMALL = 120


def choose_labels(
    frame: Frame,
    tagged: Collection[int],
    obstacles: Iterable[QRectF],
    earlier: Sequence[Label],
    unmoved: bool,
) -> list[Label]:
    """Labels in the frame's pixels, clear of `obstacles`, for the words that have no tag."""
    scene, scale = frame.scene, np.float32(frame.viewport.scale(frame.area))
    origin = frame.viewport.origin(frame.area)
    crowding = min(1, max(0, (48 - frame.spacing) / 40))
    rules = LabelRules(
        lambda point, landmark: _padded(*text_size(legible(scene.words[point]), _face(scene, landmark))),
        dot_radius=frame.radius + 1.5,
        air=(4 + 6 * crowding, 3 + 7 * crowding),
        sides=(ABOVE,) if crowding > 0.5 and scene.lines is None else (ABOVE, RIGHT, LEFT, BELOW),
        landmarks=len(scene) > _SMALL and scene.lines is None,
        favoured_sides=_facing_outwards(scene),
        unmoved=unmoved,
    )
    window, *taken = (as_box(rect.translated(-origin)) for rect in (frame.page.window, *obstacles))
    xs, ys = scene.points[:, 0] * scale, scene.points[:, 1] * -scale
    labels = place_labels(xs, ys, _order(scene, tagged), window, rules, taken, earlier)
    return [label._replace(box=as_box(as_rect(label.box).translated(origin))) for label in labels]


def draw_label(painter: QPainter, frame: Frame, label: Label, dimmed: bool) -> None:
    scene, theme, scheme = frame.scene, frame.theme, frame.scheme
    if scheme == "sides":
        ink = 0.0
    elif scheme == "lists":
        ink = 0.25
    else:
        ink = 0.9 if label.landmark else 0.7 if scheme == "scale" else 0.5
    colour = mix(frame.colour(label.point), theme.text, ink)
    if dimmed:
        colour = mix(colour, theme.canvas, 0.2)
    left, top, _, bottom = label.box
    text, face = legible(scene.words[label.point]), _face(scene, label.landmark)
    draw_haloed(painter, left + 1, (top + bottom) / 2, text, face, colour, theme.canvas)


def _face(scene: MapScene, landmark: bool) -> Face:
    if landmark:
        return _LANDMARK
    return _ROOMY if len(scene) <= _SMALL or scene.lines is not None else _USUAL


def _padded(width: float, height: float) -> tuple[float, float]:
    return width + 2, height


def _order(scene: MapScene, tagged: Collection[int]) -> Longs:
    """Neighbours come first, then the ends of arrows and lines, then the scene's own order."""
    usual = np.arange(len(scene)) if scene.label_order is None else scene.label_order.astype(np.int64)
    links = [pairs.ravel().tolist() for pairs in (scene.arrows, scene.lines) if pairs is not None]
    first = [point for point in dict.fromkeys(sum(links, list(scene.neighbours))) if point not in tagged]
    if not first and not tagged:
        return usual
    later = np.ones(len(scene), np.bool_)
    later[[*first, *tagged]] = False
    return np.concatenate([np.array(first, np.int64), usual[later[usual]]])


def _facing_outwards(scene: MapScene) -> dict[int, int]:
    """The two words of a line are named on the sides that face away from each other."""
    sides: dict[int, int] = {}
    for pairs in (scene.lines, scene.arrows):
        if pairs is not None and len(pairs):
            rightwards = scene.points[pairs[:, 0], 0] <= scene.points[pairs[:, 1], 0]
            for end, side in ((0, np.where(rightwards, LEFT, RIGHT)), (1, np.where(rightwards, RIGHT, LEFT))):
                sides.update(zip(pairs[:, end].tolist(), side.tolist(), strict=True))
    return sides
