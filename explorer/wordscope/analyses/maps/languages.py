"""Two languages on one map, with lines between translations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordscope.analyses.maps.joint import joint_map, with_word
from wordscope.analyses.maps.prominence import dot_sizes, label_order
from wordscope.analyses.maps.word_map import Drawn, Emphasis, WordMap
from wordscope.comparison.alignment import Alignment
from wordscope.comparison.translation import mutual_pairs
from wordscope.core.arrays import Floats, Ids
from wordscope.core.tasks import Task
from wordscope.vectors.embedding import Embedding

_FEW_LINES, _MOST_LINES = 12, 70
_CANDIDATES = 600
# Across and down, as shares of the map's extent.
_ROOM_FOR_A_PAIR = np.array([0.15, 0.036], np.float32)


@dataclass(frozen=True)
class View:
    """`picked` are the identities of the only dots to map, or empty for the commonest words."""

    method: str
    words_each: int
    before: bool = False
    picked: tuple[int, ...] = ()


def language_map(alignment: Alignment, view: View, after: WordMap | None = None) -> Task[WordMap]:
    """`after` is the same view after the rotation, whose pairs are then joined here too."""
    sides, source, target = _sides(alignment, view), alignment.source, alignment.target
    # The legend is exported, and an unnamed model is called after its folder.
    names = source.name if source.named else "Source model", target.name if target.named else "Target model"
    if view.picked:
        picked = np.array(view.picked, np.int32)
        rows = [picked[picked % 2 == side] // 2 for side in (0, 1)]
    else:
        aligned = alignment.forward.source, alignment.forward.target
        rows = [np.flatnonzero(side.usable)[: view.words_each].astype(np.int32) for side in aligned]
    shown = f"{sum(map(len, rows)):,} of {sum(map(len, sides)):,} words shown"
    joint = yield from joint_map(sides, rows, names, view.method, shown)
    orders = [label_order(side.vocabulary, own) for side, own in zip(sides, rows, strict=True)]
    turns = np.concatenate([order.argsort() for order in orders])
    sizes = [dot_sizes(side.vocabulary, own) for side, own in zip(sides, rows, strict=True) if len(own)]
    if after is None:
        pairs, line_name = yield from _pairs(alignment, rows[0][orders[0]], rows[1])
        ends = [[joint.row_of(0, ours), joint.row_of(1, theirs)] for ours, theirs in pairs.tolist()]
        lines: Ids | None = _spread_out(np.array(ends, np.int32).reshape(-1, 2), joint.layout.points)
    else:
        lines, line_name = after.lines, after.line_name
    order = turns.argsort(kind="stable").astype(np.int32)
    return replace(
        joint,
        sizes=np.concatenate(sizes) * np.float32(0.4),
        label_order=order,
        lines=lines,
        line_name=line_name,
    )


def with_selection(
    joint: WordMap, alignment: Alignment, view: View, words: Sequence[tuple[int, int]], joined: bool
) -> Drawn:
    """`words` are the side and row of a word and of its best translation. Any off the map is put in."""
    for word in words:
        if joint.row_of(*word) is None:
            joint = with_word(joint, _sides(alignment, view), *word)
    if not joined:
        joint = replace(joint, lines=None, line_name="")
    selected = tuple(row for word in words if (row := joint.row_of(*word)) is not None)
    featured = () if joint.lines is None else tuple(joint.lines.ravel().tolist())
    return Drawn(joint, joint.scene(Emphasis(selected, featured=featured, arrow=True)))


def _sides(alignment: Alignment, view: View) -> tuple[Embedding, Embedding]:
    return alignment.before if view.before else alignment.forward.source, alignment.forward.target


def _pairs(alignment: Alignment, sources: Ids, targets: Ids) -> Task[tuple[Ids, str]]:
    """Test pairs, right or wrong, where the map holds enough; else words that translate each other."""
    pairs, name = np.empty((0, 2), np.int32), "Test pair"
    if alignment.accuracy and alignment.accuracy.pairs.from_dictionary:
        listed, on_map = alignment.accuracy.pairs.translations, set(targets.tolist())
        found = ([row, *(each for each in listed.get(row, ()) if each in on_map)] for row in sources.tolist())
        pairs = np.array([pair[:2] for pair in found if pair[1:]], np.int32).reshape(-1, 2)
    if len(pairs) < min(_FEW_LINES, len(sources) / 4):
        pairs = yield from mutual_pairs(alignment.forward, alignment.backward, sources[:_CANDIDATES])
        pairs, name = pairs[np.isin(pairs[:, 1], targets)], "Best translation both ways"
    return pairs[:_CANDIDATES], name


def _spread_out(lines: Ids, points: Floats) -> Ids:
    """The first of the lines whose words have room for their labels."""
    if len(lines) <= _FEW_LINES:
        return lines
    spots = points[lines[:, 0]] / (np.ptp(points, axis=0).max() * _ROOM_FOR_A_PAIR)
    kept: list[int] = []
    for number, spot in enumerate(spots):
        if len(kept) < _MOST_LINES and (np.abs(spots[kept] - spot).max(axis=1) >= 1).all():
            kept.append(number)
    return lines[kept]
