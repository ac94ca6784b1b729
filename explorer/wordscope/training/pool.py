"""The live weights, laid out for the kernel: W, then W', then each thread's own rows."""

import math

import numpy as np

from wordscope.arrays import Floats
from wordscope_kernels.lanes import LANES
from wordscope_kernels.training.records import Plan, RowShape, Scratch

# A block must fit in the vector registers, of which AVX2 has the fewest.
_MOST_VECTORS_IN_BLOCK = 8
# How far past a chunk's last token the kernel looks, beyond its window, for rows to prefetch.
_LOOK_AHEAD = 16


def row_shape(dimensions: int) -> RowShape:
    """Equal blocks of vectors, with as little padding as one extra block can give."""
    vectors = math.ceil(dimensions / LANES)
    fewest = math.ceil(vectors / _MOST_VECTORS_IN_BLOCK)
    choices = (fewest, fewest + 1) if fewest > 1 else (1,)
    blocks = min(choices, key=lambda count: count * math.ceil(vectors / count))
    return (((),) * math.ceil(vectors / blocks),) * blocks


def padded_length(dimensions: int) -> int:
    shape = row_shape(dimensions)
    return len(shape) * len(shape[0]) * LANES


class Pool:
    """Padding starts at zero and stays there, since every change to a row is a sum of other rows."""

    def __init__(self, plan: Plan, dimensions: int, threads: int) -> None:
        self.shape = row_shape(dimensions)
        self._plan = plan
        self._length = padded_length(dimensions)
        self._hidden_rows = 1 if plan.cbow else plan.most_inputs
        self._rows_per_thread = 4 * plan.hot_rows + self._hidden_rows + 1
        self.floats = _aligned_zeros((2 * plan.words + threads * self._rows_per_thread) * self._length)
        rows = self.floats.reshape(-1, self._length)[:, :dimensions]
        self.input_matrix: Floats = rows[: plan.words]
        self.output_matrix: Floats = rows[plan.words : 2 * plan.words]

    def scratch(self, thread: int, most_tokens: int, most_outputs: int) -> Scratch:
        plan = self._plan
        hot_start = 2 * plan.words + thread * self._rows_per_thread
        own_rows = (hot_start + 4 * plan.hot_rows + np.arange(self._hidden_rows + 1)) * self._length
        pairs = self._hidden_rows * most_outputs + LANES
        signs = np.full(most_outputs + LANES, -1, np.float32)
        signs[0] = 1
        return Scratch(
            hot_start=hot_start * self._length,
            kept=np.zeros(most_tokens + plan.window + _LOOK_AHEAD, np.uint32),
            kept_starts=np.zeros(most_tokens + 2, np.int64),
            recent_negatives=_aligned_zeros(plan.negatives * _negative_sets(plan)).view(np.uint32),
            inputs=_aligned_zeros(2 * plan.most_inputs).view(np.int64),
            hidden=own_rows[1:].astype(np.int64),
            gradient=own_rows[:1].astype(np.int64),
            outputs=_aligned_zeros(2 * most_outputs).view(np.int64),
            signs=_aligned_copy(signs),
            partial_scores=_aligned_zeros(pairs * LANES),
            pair_signs=_aligned_zeros(pairs),
            pair_steps=_aligned_zeros(pairs),
            pair_probabilities=_aligned_zeros(pairs),
            losses=np.zeros((math.ceil((plan.steps - plan.first_step) / plan.steps_per_loss), 2)),
        )


def _negative_sets(plan: Plan) -> int:
    """Updates take their negatives from this many sets in turn, so that two uses share no context word."""
    return min(2 * plan.window + 1, 32)


def _aligned_zeros(count: int) -> Floats:
    """Floats that start a cache line, and share none with another thread's arrays."""
    spare = np.zeros(count + 4 * LANES, np.float32)
    start = LANES + -spare.ctypes.data % (4 * LANES) // 4
    return spare[start : start + count]


def _aligned_copy(values: Floats) -> Floats:
    copy = _aligned_zeros(len(values))
    copy[:] = values
    return copy
