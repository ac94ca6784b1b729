"""Writes the themes' names on a map as an atlas would: broad ones from afar, tighter ones closer in."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.figures.lettering import Face, draw_haloed, printable, text_size, wrapped
from wordscope.figures.map.frame import Frame
from wordscope.figures.map.scene import Region
from wordscope.figures.theme import mix

# The first line of a name at the broadest level and at the others, and its second line.
_BROAD, _TIGHT, _MORE = Face(16, SEMIBOLD), Face(14, SEMIBOLD), Face(11, MEDIUM)
# A level is named once its themes have this many square pixels each.
_ROOM_FOR_A_NAME = 9_500
# With dots this far apart the words speak for themselves.
_WORDS_ALONE = 52
# With dots closer than this, large names would hide the map.
_CRAMPED = 5
_WIDEST, _LONGEST = 150, 60
_AIR = 7
# Names this far outside the window count too, so that a pan does not change those inside.
_BEYOND = 160
# Where a name may go when its place is taken, in its own widths and heights.
_NUDGES = ((0, 0), (0, -0.7), (0, 0.7), (-0.45, 0), (0.45, 0))


class Name(NamedTuple):
    region: Region
    lines: tuple[tuple[str, Face], ...]
    box: QRectF


def level_shown(frame: Frame) -> int | None:
    """The tightest level that has room, or else the broadest. None close up, or beside featured words."""
    scene = frame.scene
    only_names = scene.label_order is not None and not len(scene.label_order)
    if not scene.regions or ((frame.spacing > _WORDS_ALONE or scene.featured) and not only_names):
        return None
    room = frame.spacing**2 * len(scene)
    return max(
        (n for n, level in enumerate(scene.regions) if room >= _ROOM_FOR_A_NAME * len(level)), default=0
    )


def place_names(frame: Frame, obstacles: Iterable[QRectF]) -> list[Name]:
    if (level := level_shown(frame)) is None:
        return []
    window, scale = frame.page.window, frame.viewport.scale(frame.area)
    reach, taken, names = window.adjusted(-_BEYOND, -_BEYOND, _BEYOND, _BEYOND), list(obstacles), []
    for region in frame.scene.regions[level]:
        if not reach.contains(spot := frame.spot(region.anchor)):
            continue
        lines, width, height = _lettered(region.name, _TIGHT if level or frame.spacing < _CRAMPED else _BROAD)
        for across, down in _offsets(1.5 * region.radius * scale, width, height):
            box = QRectF(spot.x() + across - width / 2, spot.y() + down - height / 2, width, height)
            if window.contains(spot):
                box.moveLeft(max(window.left() + 3, min(box.left(), window.right() - 3 - width)))
                box.moveTop(max(window.top() + 3, min(box.top(), window.bottom() - 3 - height)))
            if not any(map(box.adjusted(-_AIR, -_AIR / 2, _AIR, _AIR / 2).intersects, taken)):
                taken.append(box)
                names.append(Name(region, lines, box))
                break
    return names


def draw_name(painter: QPainter, frame: Frame, name: Name, dimmed: bool) -> None:
    theme, top = frame.theme, name.box.top()
    hue = frame.colour(name.region.anchor) if frame.scheme == "themes" else theme.secondary
    for text, face in name.lines:
        ink = mix(mix(hue, theme.text, 0.3 if face is _MORE else 0.42), theme.canvas, 0.3 * dimmed)
        width, height = text_size(text, face)
        draw_haloed(
            painter, name.box.center().x() - width / 2, top + height / 2, text, face, ink, theme.canvas
        )
        top += height


def _offsets(radius: float, width: float, height: float) -> list[tuple[float, float]]:
    """Where the middle of a name may go, from the middle of its theme. The best place comes first."""
    if radius >= height:
        return [(across * width, down * height) for across, down in _NUDGES]
    # A name would hide a small island, so it stands at its shore. Further off, it would name another.
    up, aside = radius + height / 2 + 3, radius + width / 2 + 3
    return [(0, -up), (0, up), (-0.45 * width, -up), (0.45 * width, -up), (aside, 0), (-aside, 0)]


@lru_cache(maxsize=4_000)
def _lettered(name: str, face: Face) -> tuple[tuple[tuple[str, Face], ...], float, float]:
    """The first word stands out, over the others. Also gives the room that they take."""
    first, _, more = printable(name, _LONGEST).partition(", ")
    lines = [(line, face) for line in wrapped(first, face, _WIDEST)]
    lines += [(line, _MORE) for line in wrapped(more, _MORE, _WIDEST)[:1] if line]
    sizes = [text_size(*line) for line in lines]
    return (
        tuple((text.rstrip(","), own) for text, own in lines),
        max(size[0] for size in sizes),
        sum(size[1] for size in sizes),
    )
