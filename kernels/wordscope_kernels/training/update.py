"""One step of gradient descent on a batch, and its loss, for every architecture and objective."""

import math
from typing import Any

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.simd import (
    LANES,
    broadcast,
    exp,
    load,
    maximum,
    minimum,
    store,
    total,
)
from wordscope_kernels.training.batch import Batch, mean_row, work_batch
from wordscope_kernels.training.records import SOFTMAX, Floats, Plan, RowShape, Scratch
from wordscope_kernels.training.rows import average_rows, pass_on_change, row_length
from wordscope_kernels.workarounds import item, keep_rolled

# Past these scores the gradient is lost in rounding, and smaller numbers would slow some processors.
_SIGMOID_LIMIT = 20.0
_SOFTMAX_LIMIT = 40.0


@inline
def score_batch(weights: Floats, shape: RowShape, plan: Plan, scratch: Scratch, batch: Batch) -> int:
    """Score every pair before any row moves, so that none waits for another's step. Count the pairs."""
    first = 0
    for example in range(batch.examples if plan.cbow else 0):
        keep_rolled()
        end = int(item(scratch.input_ends, example))
        average_rows(weights, shape, (scratch.inputs, first, end), mean_row(shape, scratch, example))
        first = end
    return work_batch(weights, shape, plan, scratch, batch, False)


@inline
def descend_batch(
    weights: Floats, shape: RowShape, plan: Plan, scratch: Scratch, batch: Batch, pairs: int, rate: np.float32
) -> None:
    """Move the rows of the scored pairs, so that the hidden rows predict their outputs' labels better."""
    if plan.objective == SOFTMAX:
        _softmax_steps(scratch, pairs, rate)
    else:
        _sigmoid_steps(scratch, pairs, rate)
    work_batch(weights, shape, plan, scratch, batch, True)
    # As in word2vec, each input of a mean takes the mean's whole change.
    first = 0
    for example in range(batch.examples if plan.cbow else 0):
        keep_rolled()
        end = int(item(scratch.input_ends, example))
        change = mean_row(shape, scratch, example) + row_length(shape)
        pass_on_change(weights, shape, change, (scratch.inputs, first, end))
        first = end


@inline
def add_loss(plan: Plan, scratch: Scratch, pairs: int, predictions: int, interval: int) -> None:
    """Count the loss of the update just made: minus the log of the probability that it gave the truth."""
    if plan.objective == SOFTMAX:
        loss = -math.log(np.float64(scratch.pair_scores[0]))
    else:
        for values in (scratch.pair_scores, scratch.pair_counts, scratch.pair_labels):
            store(values, pairs, broadcast(0))
        losses = broadcast(0)
        for start in range(0, pairs, LANES):
            keep_rolled()
            scores, counts = _limited_scores(scratch, start), load(scratch.pair_counts, start)
            ones, above, below = load(scratch.pair_labels, start), maximum(scores, 0), minimum(scores, 0)
            losses += counts * _log_of_one_plus(exp(below - above)) + (counts - ones) * above - ones * below
        loss = np.float64(total(losses))
    scratch.losses[interval, 0] += loss
    scratch.losses[interval, 1] += predictions


@inline
def _log_of_one_plus(x: Any) -> Any:
    """For x from 0 to 1, to about a millionth: the series of 2 artanh(x / (2 + x))."""
    z = x / (2 + x)
    square = z * z
    return z * (2 + square * (2 / 3 + square * (2 / 5 + square * (2 / 7 + square * (2 / 9)))))


@inline
def _limited_scores(scratch: Scratch, start: int) -> Any:
    return minimum(maximum(load(scratch.pair_scores, start), -_SIGMOID_LIMIT), _SIGMOID_LIMIT)


@inline
def _sigmoid_steps(scratch: Scratch, pairs: int, rate: np.float32) -> None:
    """A pair's step is rate * (label - probability), summed over the predictions that it stands for."""
    for start in range(0, pairs, LANES):
        keep_rolled()
        expected = load(scratch.pair_counts, start) / (1 + exp(-1 * _limited_scores(scratch, start)))
        store(scratch.pair_steps, start, rate * (load(scratch.pair_labels, start) - expected))


@inline
def _softmax_steps(scratch: Scratch, pairs: int, rate: np.float32) -> None:
    """For one hidden row, whose first output is the target. Its probability is left in place of its score."""
    scores, counts, steps = scratch.pair_scores, scratch.pair_counts, scratch.pair_steps
    # Lanes past the last pair repeat the target's score, and count for nothing.
    store(scores, pairs, broadcast(scores[0]))
    store(counts, pairs, broadcast(0))
    tops = load(scores, 0)
    for start in range(LANES, pairs, LANES):
        keep_rolled()
        tops = maximum(tops, load(scores, start))
    store(steps, 0, tops)
    top = steps[0]
    for lane in range(1, LANES):
        keep_rolled()
        top = max(top, steps[lane])
    sums = broadcast(0)
    for start in range(0, pairs, LANES):
        keep_rolled()
        powers = load(counts, start) * exp(maximum(load(scores, start) - top, -_SOFTMAX_LIMIT))
        store(scores, start, powers)
        sums += powers
    scale = np.float32(1) / total(sums)
    for start in range(0, pairs, LANES):
        keep_rolled()
        store(steps, start, load(scores, start) * (-rate * scale))
    steps[0] += rate
    scores[0] *= scale
