"""Nested groups of words, from tight to broad."""

import math
from typing import Final, NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids, Mask
from wordscope.core.tasks import Task
from wordscope.vectors.themes.chance import (
    beats_chance,
    directions_from,
    middle_of,
    rms_cosine,
    spread_within,
    stand_apart,
    strays,
)
from wordscope.vectors.themes.louvain import Louvain, numbered, sums_by_group

FEWEST_WORDS: Final = 5
# The mean cosine that holds a group together, in root mean square cosines of all pairs.
_TIGHT, _MIDDLE, _BROAD = 3.0, 1.3, 0.4
# A few plain groups make that unit large, and no word could reach three of them.
_LARGEST_UNIT = 0.2
_TRIES = 4
# The steps by which a search comes to its level. A dip below it joins the halves of a large theme.
_FALLING, _DIPPING = np.array([0.8, 0.3, 0]), np.array([0.6, -0.3, 0])
# A level with more than this share of the groups of the one below adds nothing to it.
_MOST_KEPT = 0.7
# So few themes can be taken in at a glance, and need no level above them.
_FEW_THEMES = 10


class Levels(NamedTuple):
    # Each word's group at each level, the tightest first. A word has one at every level, or -1 at all.
    groups: list[Ids]
    # The group of the broadest level that each word is nearest to, member or not; or -1.
    leanings: Ids
    # The mean cosine with its members that a word needs, to belong to a tight group.
    level: float


def find_levels(vectors: Floats, threads: int | None = None, *, quick: bool = False) -> Task[Levels]:
    """`vectors` are centred and of unit length. A `quick` search climbs once, and is less steady."""
    overall = rms_cosine(vectors)
    unit = min(overall, _LARGEST_UNIT)
    words = yield from Louvain.of(vectors, np.ones(len(vectors), np.int32), threads)
    tries = 0 if quick else _TRIES
    tight = yield from _groups(words, (_TIGHT + _DIPPING) * unit, tries)
    middle = yield from _coarser(vectors, tight, _MIDDLE * unit, unit, tries)
    broad = yield from _coarser(vectors, middle, _BROAD * unit, unit, tries)

    spread = spread_within(vectors, broad)
    # Real groups make all the cosines spread wider than chance would, and those within groups narrower.
    real = _large(tight) & beats_chance(vectors, tight, math.sqrt(spread * overall))
    themes = np.where(real[tight], tight, -1)
    for coarse in (middle, broad):
        for members in _plain_groups(vectors, coarse, tight, spread):
            themes[members], middle[members] = themes.max() + 1, middle.max() + 1

    groups = [_by_size(themes)]
    for coarse in (middle, broad):
        level = _by_size(np.where(themes >= 0, coarse, -1))
        below = groups[-1].max() + 1
        if below > _FEW_THEMES and 1 < level.max() + 1 <= _MOST_KEPT * below:
            groups.append(level)
            broadest = coarse
    if len(groups) == 1:
        return Levels(groups, groups[0], _TIGHT * unit)
    leanings = np.full(broadest.max() + 1, -1, np.int32)
    leanings[broadest[themes >= 0]] = groups[-1][themes >= 0]
    return Levels(groups, leanings[broadest], _TIGHT * unit)


def _groups(louvain: Louvain, steps: Doubles, tries: int) -> Task[Ids]:
    levels = steps.tolist()
    return louvain.agreed(levels, tries) if tries else louvain.climb(levels)


def _coarser(vectors: Floats, groups: Ids, level: float, unit: float, tries: int) -> Task[Ids]:
    sizes = np.bincount(groups).astype(np.int32)
    louvain = yield from Louvain.of(sums_by_group(vectors, groups, len(sizes)), sizes, 1)
    return (yield from _groups(louvain, level + _FALLING * unit, tries))[groups]


def _plain_groups(vectors: Floats, coarse: Ids, tight: Ids, spread: float) -> list[Mask]:
    """The groups that stand apart and have no themes inside. Each is one theme, however loose it is."""
    large = _large(coarse)
    plain = []
    for group in np.flatnonzero(stand_apart(vectors, coarse, large) & beats_chance(vectors, coarse, spread)):
        members = coarse == group
        inner, parts = (
            directions_from(vectors[members], middle_of(vectors[members])),
            numbered(tight[members]),
        )
        if not (_large(parts) & beats_chance(inner, parts, spread)).any():
            members[members] = ~strays(vectors[members])
            if members.sum() >= FEWEST_WORDS:
                plain.append(members)
    return plain


def _large(groups: Ids) -> Mask:
    return np.bincount(groups) >= FEWEST_WORDS


def _by_size(groups: Ids) -> Ids:
    """Numbered from the largest. -1 stays."""
    sizes = np.bincount(groups[groups >= 0])
    numbers = np.append(np.argsort(np.argsort(-sizes, kind="stable")), -1)
    ranked: Ids = numbers[groups].astype(np.int32)
    return ranked
