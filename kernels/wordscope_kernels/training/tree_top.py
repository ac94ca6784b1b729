"""The busiest nodes of the Huffman tree, which skip-gram scores once for each context word.

A word lies in about six windows, and each of their paths starts at the root. So the turns that it should
predict at the top nodes are tallied, and take one tile when it has left its last window. That is the same sum
of gradients for about an eighth less arithmetic.

A tally is sixteen floats: how often each top node was met, and from lane 8 how often the turn was 1.
`Scratch.tallies` is a ring of each word's difference from the word before, followed by their running sum.
"""

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.simd import LANES, TOTALS, add_to, broadcast, load, load_eight, store
from wordscope_kernels.training.batch import Batch, add_example
from wordscope_kernels.training.entries import copy_entries
from wordscope_kernels.training.hot_rows import OUTPUT, locate
from wordscope_kernels.training.records import Plan, Scratch, Tables
from wordscope_kernels.training.tiles import WIDEST
from wordscope_kernels.workarounds import item, keep_rolled

TOP_NODES = WIDEST


@inline
def tally_window(plan: Plan, tables: Tables, scratch: Scratch, place: int, window: tuple[int, int]) -> None:
    """Count the path of the word at `place` for each other word from the window's start up to its end."""
    word = item(scratch.kept, place) >> 1
    last_step = item(tables.path_starts, word) + item(tables.top_depths, word) - 1
    tally = load(tables.top_tallies, LANES * item(tables.path_steps, last_step))
    add_to(scratch.tallies, _slot(plan, window[0]), tally)
    add_to(scratch.tallies, _slot(plan, place), -1 * tally)
    add_to(scratch.tallies, _slot(plan, place + 1), tally)
    add_to(scratch.tallies, _slot(plan, window[1]), -1 * tally)


@inline
def add_top_example(plan: Plan, scratch: Scratch, batch: Batch, start: int, end: int) -> Batch:
    """End the batch with the top nodes, and the kept words from `start` up to `end` as their inputs."""
    copy_entries((scratch.context, start, end - start), (scratch.inputs, batch.inputs), (0, 0, 0))
    for node in range(TOP_NODES):
        scratch.outputs[np.uint64(batch.outputs + node)] = locate(plan, scratch, OUTPUT, 2 * node)
    return add_example(plan, scratch, batch, end - start, TOP_NODES)


@inline
def label_top_example(plan: Plan, scratch: Scratch, pairs: int, start: int, end: int) -> None:
    """Give its pairs, which are the last of the batch, their tallies."""
    running = LANES * plan.tallied_words
    for place in range(start, end):
        keep_rolled()
        add_to(scratch.tallies, running, load(scratch.tallies, _slot(plan, place)))
        store(scratch.tallies, _slot(plan, place), broadcast(0))
        pair = pairs - (end - place) * TOP_NODES
        store(scratch.pair_counts, pair, load_eight(scratch.tallies, running))
        store(scratch.pair_labels, pair, load_eight(scratch.tallies, running + TOTALS))


@inline
def clear_tallies(scratch: Scratch) -> None:
    for start in range(0, len(scratch.tallies), LANES):
        keep_rolled()
        store(scratch.tallies, start, broadcast(0))


@inline
def _slot(plan: Plan, place: int) -> int:
    return LANES * (place & (plan.tallied_words - 1))
