"""Chooses and draws the labels of a frame."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.figures.lettering import Face, draw_haloed, legible, text_size
from wordscope.figures.map.atlas import level_shown
from wordscope.figures.map.boxes import as_box
from wordscope.figures.map.frame import Frame
from wordscope.figures.map.scene import MapScene
from wordscope.figures.theme import Theme, mix
from wordscope.projection.callouts import Tag, place_tags
from wordscope.projection.labels import (
    ABOVE,
    APART,
    BELOW,
    CORNERS,
    LEFT,
    RIGHT,
    SIDES,
    WIDEST_LABEL,
    Box,
    Label,
    LabelRules,
    Side,
    place_labels,
)

_LANDMARK = Face(13, SEMIBOLD)
_USUAL = Face(11, MEDIUM)
_ROOMY = Face(12, MEDIUM)
# A map this small has room for larger labels, and no need of landmarks.
_SMALL = 120
_USUAL_AREA = 700 * 600
_MOST_INSISTENT = 200
# Each new label must be drawn for the first time, which is the dearest part of a frame.
_MOST_NEW_IN_MOTION = 20
_TOO_CROWDED_FOR_SINGLES = 0.7
_RESERVE = 0.35


def choose_labels(
    frame: Frame,
    tagged: Collection[int],
    headings: Collection[str],
    obstacles: Iterable[QRectF],
    earlier: Sequence[Label],
    unmoved: bool,
    moving: bool,
) -> list[Label]:
    """Labels in the frame's pixels, clear of `obstacles`, for the words that have no tag.

    `headings` are the first lines of the themes' names in view.
    """
    scene, scale = frame.scene, np.float32(frame.viewport.scale(frame.area))
    earlier = [label for label in earlier if label.side != APART]
    if len(scene) <= _SMALL and not unmoved and not moving:
        # A small map that has come to rest is tidier with each label back on its usual side.
        earlier = ()
    origin = frame.viewport.origin(frame.area)
    usual, widest = _usual_face(scene), _widest(frame)
    crowding = min(1, max(0, (48 - frame.spacing) / 40))
    # A large window tries fewer words for its area, so that its frames are as quick.
    enlargement = math.sqrt(frame.area.width() * frame.area.height() / _USUAL_AREA)
    coarseness = 1 + crowding * max(0, enlargement - 1)
    # Among the themes' names a few words are enough, until there is room for many.
    level = level_shown(frame)
    named = level is not None
    reserve = 1 + _RESERVE * named * min(1, max(0, (36 - frame.spacing) / 20))
    rules = LabelRules(
        lambda point, landmark: _lettered(scene.label(point), _LANDMARK if landmark else usual, widest)[1],
        dot_radius=frame.radius + 1.5,
        air=((4 + 6 * crowding) * reserve, (3 + 7 * crowding) * reserve),
        cell=(round(36 * coarseness), round(22 * coarseness)),
        sides=_sides(scene, crowding),
        landmarks=scene.landmarks if len(scene) > _SMALL and not named else (),
        first=_first(scene),
        unlabelled=tagged,
        insistent=(*scene.featured, *scene.neighbours)[:_MOST_INSISTENT],
        favoured_sides=_facing_outwards(scene),
        unmoved=unmoved,
        most_new=_MOST_NEW_IN_MOTION if moving and earlier and len(scene) > _SMALL else math.inf,
    )
    window, *taken = (as_box(rect.translated(-origin)) for rect in (frame.page.window, *obstacles))
    xs, ys = scene.points[:, 0] * scale, scene.points[:, 1] * -scale
    order = np.arange(len(scene), dtype=np.int32) if scene.label_order is None else scene.label_order
    if scene.featured and scene.lines is not None and crowding > _TOO_CROWDED_FOR_SINGLES:
        # Any two labels side by side would read as a pair, so the others wait for a zoom.
        order = order[:0]
    if level is not None and level < len(scene.regions) - 1:
        # From afar, only the words that head a tight theme, and none that a name beside it says already.
        order = order[np.isin(order, [each for each in scene.landmarks if scene.label(each) not in headings])]
    labels = place_labels(xs, ys, order, window, rules, taken, earlier)
    if len(scene) <= _SMALL:
        labels = [label for label in labels if moving or window.holds(label.box)]
        done = {*tagged, *(label.point for label in labels)}
        taken += [label.box for label in labels]
        taken += [Box.around(x, y, 6, 6) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
        # Nothing is left out of a small map: a name with no room beside its dot goes on a leader line.
        for point in [point for point in order.tolist() if point not in done]:
            tag = Tag(float(xs[point]), float(ys[point]), *rules.measure(point, False))
            if box := place_tags([], [tag], window, taken)[0]:
                labels.append(Label(point, APART, False, box))
                taken.append(box)
    x, y = origin.x(), origin.y()
    return [
        Label(point, side, landmark, Box(left + x, top + y, right + x, bottom + y))
        for point, side, landmark, (left, top, right, bottom) in labels
    ]


def draw_leaders(painter: QPainter, frame: Frame, labels: Iterable[Label]) -> None:
    painter.setPen(QColor(mix(frame.theme.hint, frame.theme.canvas, 0.4)))
    for point, side, _, (left, top, right, bottom) in labels:
        if side == APART:
            spot = frame.spot(point)
            painter.drawLine(spot, QPointF(min(max(spot.x(), left), right), min(max(spot.y(), top), bottom)))


def draw_label(painter: QPainter, frame: Frame, label: Label, dimmed: bool) -> None:
    scene, theme, scheme = frame.scene, frame.theme, frame.scheme
    if scheme in ("sides", "lists", "roles"):
        # A pale hue would print as a grey too light to read.
        towards_text = 0.45 if scene.for_print else 0.15
    else:
        towards_text = 0.9 if label.landmark else 0.7 if scheme in ("scale", "poles") else 0.55
    colour = _ink(frame.colour(label.point), theme, towards_text, dimmed)
    if level_shown(frame) is not None and scheme == "themes":
        colour = _ink(theme.secondary, theme, 0, dimmed)
    left, top, _, bottom = label.box
    face = _LANDMARK if label.landmark else _usual_face(scene)
    text = _lettered(scene.label(label.point), face, _widest(frame))[0]
    draw_haloed(painter, left + 1, (top + bottom) / 2, text, face, colour, theme.canvas)


def _usual_face(scene: MapScene) -> Face:
    return _ROOMY if len(scene) <= _SMALL or scene.lines is not None else _USUAL


def _widest(frame: Frame) -> int:
    """In a narrow picture, one long word must not take the room of several."""
    if frame.scene.for_print:
        return WIDEST_LABEL
    return min(WIDEST_LABEL, max(3, round(frame.area.width() / 150)) * 32)


@lru_cache(maxsize=20_000)
def _lettered(word: str, face: Face, widest: int) -> tuple[str, tuple[float, float]]:
    """The text of a word's label, and the room that it takes."""
    text = legible(word)
    if text_size(text, face)[0] > widest - 4:
        text = face.elided(text, widest - 4)
    width, height = text_size(text, face)
    return text, (min(width + 2, widest), height)


def _first(scene: MapScene) -> list[int]:
    """The ends of arrows and lines are named before the scene's own order."""
    links = (pairs.ravel().tolist() for pairs in (scene.arrows, scene.lines) if pairs is not None)
    return [point for ends in links for point in ends]


@lru_cache(maxsize=1024)
def _ink(dot: str, theme: Theme, towards_text: float, dimmed: bool) -> str:
    return mix(mix(dot, theme.text, towards_text), theme.canvas, 0.12 * dimmed)


def _sides(scene: MapScene, crowding: float) -> tuple[Side, ...]:
    """In a crowd every label stands above its dot, or nobody could tell which dot it names."""
    if len(scene) <= _SMALL:
        return (RIGHT, LEFT, ABOVE, BELOW, *CORNERS)
    return (ABOVE,) if crowding > 0.5 and scene.lines is None else SIDES


def _facing_outwards(scene: MapScene) -> dict[int, Side]:
    """The two words of a line are named on the sides that face away from each other."""
    sides: dict[int, Side] = {}
    for pairs in (scene.lines, scene.arrows):
        if pairs is not None and len(pairs):
            from_the_left = np.take_along_axis(pairs, scene.points[pairs, 0].argsort(axis=1), axis=1)
            sides |= dict.fromkeys(from_the_left[:, 0].tolist(), LEFT)
            sides |= dict.fromkeys(from_the_left[:, 1].tolist(), RIGHT)
    return sides
