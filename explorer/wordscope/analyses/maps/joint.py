"""Words from two sides, laid out on one map."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordscope.analyses.maps.word_map import Sides, WordMap
from wordscope.core.arrays import Floats, Ids
from wordscope.core.tasks import Task
from wordscope.projection.methods import project
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding

_DOT_SIZE = 0.5


def joint_map(
    sides: Sequence[Embedding], rows: Sequence[Ids], names: tuple[str, str], method: str, shown: str
) -> Task[WordMap]:
    """Every one of `rows` must be usable, and be there once. Row n of the map's embedding is its dot n."""
    words = [
        side.vocabulary.words[row] for side, own in zip(sides, rows, strict=True) for row in own.tolist()
    ]
    stack = Embedding(Vocabulary(words), _stacked([sides[side].unit_rows(rows[side]) for side in (0, 1)]))
    dots = np.arange(len(stack), dtype=np.int32)
    layout = yield from project(stack, dots, method)
    both = Sides(names, np.concatenate([2 * rows[0], 2 * rows[1] + 1]).astype(np.int32))
    return WordMap(stack, layout, np.full(len(dots), _DOT_SIZE, np.float32), dots, sides=both, shown=shown)


def with_word(joint: WordMap, sides: Sequence[Embedding], side: int, row: int) -> WordMap:
    """The same map with one more word in its embedding, which a scene can then show as a guest."""
    assert joint.sides is not None
    words = [*joint.embedding.vocabulary.words, sides[side].vocabulary.words[row]]
    stack = Embedding(Vocabulary(words), _stacked([joint.embedding.matrix, sides[side].unit_rows([row])]))
    identities = np.append(joint.sides.identities, 2 * row + side).astype(np.int32)
    return replace(joint, embedding=stack, sides=joint.sides._replace(identities=identities))


def _stacked(vectors: Sequence[Floats]) -> Floats:
    """Vectors with fewer dimensions are filled out with zeros."""
    width = max(each.shape[1] for each in vectors)
    return np.vstack([np.pad(each, ((0, 0), (0, width - each.shape[1]))) for each in vectors])
