"""The named tuples that the training kernel works on.

Every row of floats, shared or private, lives in one flat `pool`, and is known by its offset there.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Offsets: TypeAlias = NDArray[np.int64]
Words: TypeAlias = NDArray[np.uint32]
# A row is len(shape) blocks of len(shape[0]) vectors. As empty tuples, both are known when compiling.
RowShape: TypeAlias = tuple[tuple[tuple[()], ...], ...]

NEGATIVE_SAMPLING, HIERARCHICAL_SOFTMAX, SOFTMAX = range(3)


class Text(NamedTuple):
    ids: NDArray[np.int32]
    sentence_starts: Offsets
    # A token is kept when 32 random bits are at most its word's threshold.
    keep_thresholds: Words


class Tables(NamedTuple):
    # Walker's alias table: a threshold in the high half of each entry, and the other word in the low half.
    alias: NDArray[np.uint64]
    # Word w's Huffman path is path_steps[path_starts[w]:path_starts[w + 1]], each step 2 * node + turn.
    path_starts: Offsets
    path_steps: Words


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
    # Update u takes as its negatives the draws at u * fresh_negatives + negative_places.
    fresh_negatives: int
    negative_places: Offsets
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


class Scratch(NamedTuple):
    """What one thread owns."""

    hot_start: int
    kept: Words
    kept_starts: Offsets
    # Rows of W', drawn ahead.
    draws: Offsets
    # The examples of a batch lie end to end in `inputs` and `outputs`.
    input_counts: Offsets
    output_counts: Offsets
    inputs: Offsets
    outputs: Offsets
    # +1 where an output's label is 1, and -1 where it is 0.
    signs: Floats
    # Consecutive rows of the pool.
    hidden: Offsets
    # One entry for each pair of a hidden row and an output.
    pair_scores: Floats
    pair_signs: Floats
    pair_steps: Floats
    pair_probabilities: Floats
    # One row an interval: the sum of the losses, and the number of predictions.
    losses: NDArray[np.float64]
