"""A word's move from one side to the other, among the neighbours that it has on each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordscope.analyses.maps.joint import joint_map
from wordscope.analyses.maps.word_map import Drawn, Emphasis
from wordscope.comparison.evidence import Neighbour
from wordscope.core.arrays import Floats
from wordscope.core.tasks import Task
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding

# Every word is labelled, and labels are wide.
_ASPECT = 2.6


def movement_map(
    words: list[str],
    aligned: Sequence[Floats],
    names: tuple[str, str],
    place: int,
    lists: Sequence[list[Neighbour]],
    method: str,
) -> Task[Drawn]:
    """A neighbour that both sides list is drawn twice, and joined."""
    vocabulary, word = Vocabulary(words), words[place]
    rows = [np.array([place, *(each.place for each in neighbours)], np.int32) for neighbours in lists]
    sides = [Embedding(vocabulary, vectors) for vectors in aligned]
    rows = [own[side.usable[own]] for side, own in zip(sides, rows, strict=True)]
    shown = f"“{word}” and its {len(lists[0]):,} nearest of the {len(words):,} ranked words"
    joint = yield from joint_map(sides, rows, names, method, shown)
    both = [
        [joint.row_of(0, row), joint.row_of(1, row)]
        for row in np.intersect1d(rows[0], rows[1]).tolist()
        if row != place
    ]
    move = tuple(dot for side in (0, 1) if (dot := joint.row_of(side, place)) is not None)
    lines = np.array(both, np.int32).reshape(-1, 2)
    joint = replace(joint, lines=lines, line_name="Neighbour on both sides" if both else "", aspect=_ASPECT)
    return Drawn(joint, joint.scene(Emphasis(move, arrow=True)))
