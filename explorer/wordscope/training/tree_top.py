"""The tables by which the kernel's `tree_top` tallies a word's turns at the top of the Huffman tree."""

import numpy as np
from numpy.typing import NDArray

from wordscope.core.arrays import Floats
from wordscope.training.huffman import HuffmanTree
from wordscope.training.settings import SKIP_GRAM, Settings
from wordscope.training.workload import Workload
from wordscope_kernels.simd import TOTALS
from wordscope_kernels.training.tree_top import TOP_NODES

# A word's windows times the rate. Past this, their summed step would overshoot.
_LARGEST_STEP = 0.25
# With fewer windows for each word, the tally costs more than it saves.
_FEWEST_WINDOWS = 3


def suits_tallies(settings: Settings, work: Workload) -> bool:
    return (
        settings.architecture == SKIP_GRAM
        and len(work.counts) > TOP_NODES
        and _FEWEST_WINDOWS <= work.inputs <= _LARGEST_STEP / settings.learning_rate
    )


def top_depths(tree: HuffmanTree) -> NDArray[np.uint8]:
    depths: NDArray[np.uint8] = np.add.reduceat(
        tree.path_steps < 2 * TOP_NODES, tree.path_starts[:-1], dtype=np.uint8
    )
    return depths


def top_tallies(tree: HuffmanTree) -> Floats:
    tallies = np.zeros((2 * TOP_NODES, 2, TOTALS), np.float32)
    for step in range(2 * TOP_NODES):
        node, turn = divmod(step, 2)
        if node:
            # A node's parent has a lower number, and so has its tally already.
            tallies[step] = tallies[tree.path_steps[np.argmax(tree.path_steps == step) - 1]]
        tallies[step, :, node] = 1, turn
    return tallies.ravel()
