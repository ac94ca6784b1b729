"""The named tuples that the training kernel works on.

Every row of floats, shared or private, lives in one flat `pool`. A list names a row by an entry, 2 * row +
label, where the label is what an output should predict.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Offsets: TypeAlias = NDArray[np.int64]
Entries: TypeAlias = NDArray[np.uint32]
# A row is len(shape) blocks of len(shape[0]) vectors. As empty tuples, both are known when compiling.
RowShape: TypeAlias = tuple[tuple[tuple[()], ...], ...]

NEGATIVE_SAMPLING, HIERARCHICAL_SOFTMAX, SOFTMAX = range(3)


class Text(NamedTuple):
    ids: NDArray[np.int32]
    sentence_starts: Offsets
    # A token is kept when 32 random bits are at most its word's threshold. The last serves all later words.
    keep_thresholds: NDArray[np.uint32]


class Tables(NamedTuple):
    # Walker's alias table: a threshold in the high half of each entry, and the other word in the low half.
    alias: NDArray[np.uint64]
    # Word w's Huffman path is path_steps[path_starts[w]:path_starts[w + 1]], each step 2 * node + turn.
    path_starts: Offsets
    path_steps: Entries


class Plan(NamedTuple):
    """The settings. A step is one chunk of one epoch, and steps are counted through the whole run."""

    cbow: bool
    objective: int
    words: int
    window: int
    fixed_window: bool
    # Skip-gram's context words share an update up to this many; past it their summed steps overshoot.
    most_inputs: int
    # A batch is updated once it has this many hidden rows.
    batch_rows: int
    # Examples take turns with some sets of negatives. Each turn brings a few fresh ones into the set.
    negatives: int
    negative_sets: int
    fresh_negatives: int
    seed: int
    chunks: int
    chunk_stride: int
    margin: int
    first_step: int
    steps: int
    learning_rate: float
    loss_every: int
    steps_per_loss: int
    # The first rows of W and of W' that each thread copies, and how much of its changes count.
    hot_rows: int
    merge_shares: Floats
    # How many rows of W and of W' a thread may have on loan.
    loan_slots: tuple[int, int]


class Scratch(NamedTuple):
    """What one thread owns."""

    hot_start: int
    loan_start: int
    # For each slot, the entry of the row that it holds, with the last bit set; or 0.
    lenders: Entries
    loan_turns: Offsets
    # The chunk's words after subsampling, as 2 * word + 1.
    kept: Entries
    # Where the rows of W of those words are.
    context: Entries
    kept_starts: Offsets
    # The sets of negatives, end to end. Each negative has two entries: its own row, and the row to use.
    draws: Entries
    # The examples of a batch lie end to end in `inputs` and `outputs`.
    input_counts: Offsets
    output_counts: Offsets
    inputs: Entries
    outputs: Entries
    # Consecutive rows of the pool.
    hidden: Entries
    # One entry for each pair of a hidden row and an output.
    pair_scores: Floats
    pair_signs: Floats
    pair_steps: Floats
    pair_probabilities: Floats
    # One row an interval: the sum of the losses, and the number of predictions.
    losses: NDArray[np.float64]
