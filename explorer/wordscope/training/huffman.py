"""The Huffman tree of hierarchical softmax: the commoner a word, the shorter its path from the root."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordscope.arrays import Longs


@dataclass(frozen=True, eq=False)
class HuffmanTree:
    """Inner nodes are rows 0 to V - 2 of W', busiest first, so the root is 0. A step is 2 * node + turn."""

    path_starts: Longs
    path_steps: NDArray[np.uint32]

    def path(self, word: int) -> tuple[Longs, Longs]:
        """The nodes from the root to a word, and the turn at each. Turn 1 has probability sigmoid(score)."""
        steps = self.path_steps[self.path_starts[word] : self.path_starts[word + 1]].astype(np.int64)
        return steps >> 1, steps & 1

    @property
    def path_lengths(self) -> Longs:
        return np.diff(self.path_starts)


def huffman_tree(counts: Longs) -> HuffmanTree:
    """For the counts of two or more words."""
    from wordscope_kernels.training.tables import join_rarest

    words = len(counts)
    order = np.argsort(-counts, kind="stable")
    weights, parent_steps = np.zeros((2, 2 * words - 1), np.int64)
    weights[:words] = counts[order]
    join_rarest(weights, parent_steps)

    # All words climb to the root together, one level a turn.
    levels = []
    climbing, steps = order, parent_steps[:words]
    lengths = np.zeros(words, np.int64)
    while len(climbing):
        levels.append((climbing.astype(np.int32), steps.astype(np.uint32)))
        lengths[climbing] += 1
        below_root = steps > 1
        climbing, steps = climbing[below_root], parent_steps[words + (steps[below_root] >> 1)]
    starts = np.concatenate([[0], np.cumsum(lengths)])
    path_steps = np.empty(starts[-1], np.uint32)
    for height, (climbers, level_steps) in enumerate(levels):
        path_steps[starts[climbers + 1] - 1 - height] = level_steps
    return HuffmanTree(starts, path_steps)
