"""Where the name tags of a selection and its neighbours go. Geometry only, in pixels, with y down.

A good map puts neighbours on nearly one spot, so their tags fan out to both sides on leader lines.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordscope.projection.labels import Box

# Neighbours within this distance of the selected word join the fan.
_CROWD = 56.0
_SAME_SPOT = 20.0
_BOW = 24.0
_DOT_ROOM = 12.0
_GAP = 2.0
_STEPS = np.array(
    [0j] + [reach * np.exp(2j * np.pi * turn / 16) for reach in range(12, 170, 12) for turn in range(16)]
)


class Tag(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def place_tags(
    selected: Sequence[Tag], neighbours: Sequence[Tag], window: Box, obstacles: Sequence[Box] = ()
) -> list[Box | None]:
    """A box for each tag, the selected first. None where its dot is out of sight or no room is left."""
    tags = [*selected, *neighbours]
    seen = [index for index, tag in enumerate(tags) if window.holds(Box(tag.x, tag.y, tag.x, tag.y))]
    wishes = _wishes(tags, len(selected), seen, window)
    taken = [Box.around(tags[index].x, tags[index].y, _DOT_ROOM, _DOT_ROOM) for index in seen]
    taken += obstacles
    boxes: list[Box | None] = [None] * len(tags)
    for index, wish in wishes.items():
        boxes[index] = box = _nearest_free(wish, tags[index], taken, window)
        if box:
            taken.append(box)
    return boxes


def _wishes(tags: list[Tag], selected: int, seen: list[int], window: Box) -> dict[int, complex]:
    """The centre that each tag would like, in the order in which they choose."""
    spots = {index: complex(tags[index].x, tags[index].y) for index in seen}
    if not spots:
        return {}
    hub = spots[seen[0]]
    crowd = [index for index in seen if index >= selected and abs(spots[index] - hub) < _CROWD]
    wishes = {}
    if selected == 1 and seen[0] == 0:
        top = min(spots[index].imag for index in [0, *crowd])
        wishes[0] = complex(hub.real, top - 18 - tags[0].height / 2)
    else:
        middle = sum(complex(tag.x, tag.y) for tag in tags[:selected]) / max(1, selected)
        for index in (each for each in seen if each < selected):
            wishes[index] = _to_the_side(tags[index], spots[index].real >= middle.real + (index == 0), 14)
    if len(crowd) > 1:
        wishes |= _fan(tags, crowd, hub, tags[0].width / 2 if selected else 0, window)
    for index in seen:
        wishes.setdefault(index, _to_the_side(tags[index], spots[index].real >= hub.real, 9))
    return wishes


def _to_the_side(tag: Tag, rightwards: bool, gap: float) -> complex:
    return complex(tag.x + (gap + tag.width / 2) * (1 if rightwards else -1), tag.y)


def _fan(tags: list[Tag], crowd: list[int], hub: complex, clear: float, window: Box) -> dict[int, complex]:
    """Two bowed columns, each in the order of its dots from the top, so that few leader lines cross."""
    by_x = sorted(crowd, key=lambda index: tags[index].x)
    offsets = [tags[index].x - hub.real for index in by_x]
    left, right = (max(extent + 12, clear + 8, 28) for extent in (-offsets[0], offsets[-1]))
    # The columns are of even length, unless that would send a line right across the selected word.
    fewest, most = (sum(offset < limit for offset in offsets) for limit in (-_SAME_SPOT, _SAME_SPOT))
    split = max(fewest, min(most, len(crowd) // 2))
    widest = _BOW + max(tags[index].width for index in crowd)
    if hub.real - left - widest < window.left:
        split = 0
    elif hub.real + right + widest > window.right:
        split = len(crowd)
    wishes = {}
    for column, direction, reach in ((by_x[:split], -1, left), (by_x[split:], 1, right)):
        pitch = tags[crowd[0]].height + 2 * _GAP + 1
        half = pitch * len(column) / 2
        middle = max(window.top + half + _GAP, min(window.bottom - half - _GAP, hub.imag))
        for place, index in enumerate(sorted(column, key=lambda index: tags[index].y)):
            y = middle - half + pitch * (place + 0.5)
            bow = _BOW * math.sqrt(max(0, 1 - ((y - hub.imag) / half) ** 2))
            wishes[index] = complex(hub.real + direction * (reach + bow + tags[index].width / 2), y)
    return wishes


def _nearest_free(wish: complex, tag: Tag, taken: list[Box], window: Box) -> Box | None:
    across, down = tag.width / 2 + _GAP, tag.height / 2 + _GAP
    xs = np.clip(wish.real + _STEPS.real, window.left + across, window.right - across)[:, None]
    ys = np.clip(wish.imag + _STEPS.imag, window.top + down, window.bottom - down)[:, None]
    left, top, right, bottom = np.array(taken).T
    blocked = ((xs + across > left) & (xs - across < right) & (ys + down > top) & (ys - down < bottom)).any(1)
    if blocked.all():
        return None
    best = int(blocked.argmin())
    return Box.around(float(xs[best, 0]), float(ys[best, 0]), tag.width, tag.height)
