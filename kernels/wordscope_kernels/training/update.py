"""One step of gradient descent, and its loss, for every architecture and objective."""

import math

import numpy as np

from wordscope_kernels.compiler import inline
from wordscope_kernels.lanes import (
    LANES,
    broadcast,
    exp,
    keep_rolled,
    load,
    load_totals,
    maximum,
    minimum,
    store,
    total,
)
from wordscope_kernels.training.records import SOFTMAX, Floats, Offsets, Plan, RowShape, Scratch
from wordscope_kernels.training.rows import mix_rows, score_pairs

# Past these scores the gradient is lost in rounding, and smaller numbers would slow some processors.
_SIGMOID_LIMIT = 20.0
_SOFTMAX_LIMIT = 40.0


@inline
def update(
    pool: Floats, shape: RowShape, plan: Plan, scratch: Scratch, inputs: int, outputs: int, rate: np.float32
) -> None:
    """Let the first `inputs` rows of `scratch.inputs` predict the signs of the first `outputs` output rows.

    In skip-gram each input is a hidden row. In CBOW their mean is the only one, and each input takes its whole
    gradient. Every gradient comes from the weights as they were before the step.
    """
    steps, input_rows, output_rows = scratch.pair_steps, (scratch.inputs, inputs), (scratch.outputs, outputs)
    if plan.cbow:
        mean, gradient = (scratch.hidden, 1), (scratch.gradient, 1)
        steps[0] = np.float32(1) / np.float32(inputs)
        mix_rows(pool, shape, mean, input_rows, (steps, 0, 0), False)
        _weigh_errors(pool, shape, plan, scratch, mean, outputs, rate)
        mix_rows(pool, shape, gradient, output_rows, (steps, 0, 1), False)
        mix_rows(pool, shape, output_rows, mean, (steps, 1, 0), True)
        steps[0] = 1
        mix_rows(pool, shape, input_rows, gradient, (steps, 0, 0), True)
    else:
        _weigh_errors(pool, shape, plan, scratch, input_rows, outputs, rate)
        mix_rows(pool, shape, input_rows, output_rows, (steps, outputs, 1), True)
        mix_rows(pool, shape, output_rows, (scratch.hidden, inputs), (steps, 1, outputs), True)


@inline
def add_loss(plan: Plan, scratch: Scratch, inputs: int, outputs: int, interval: int) -> None:
    """Count the loss of the update just made: minus the log of the probability that it gave the truth."""
    predictions = 1 if plan.cbow else inputs
    loss, product = 0.0, 1.0
    for pair in range(1 if plan.objective == SOFTMAX else predictions * outputs):
        keep_rolled()
        product *= scratch.pair_probabilities[pair]
        if product < 1e-200:
            loss, product = loss - math.log(product), 1.0
    scratch.losses[interval, 0] += loss - math.log(product)
    scratch.losses[interval, 1] += predictions


@inline
def _weigh_errors(
    pool: Floats,
    shape: RowShape,
    plan: Plan,
    scratch: Scratch,
    hidden: tuple[Offsets, int],
    outputs: int,
    rate: np.float32,
) -> None:
    """Score every pair, and set its step to rate * (label - probability)."""
    score_pairs(pool, shape, scratch, hidden[0], hidden[1], outputs)
    if plan.objective == SOFTMAX:
        _softmax_steps(scratch, outputs, rate)
        return
    for start in range(0, hidden[1] * outputs, LANES):
        keep_rolled()
        signs = load(scratch.pair_signs, start)
        margins = signs * load_totals(scratch.partial_scores, start * LANES)
        odds = exp(minimum(maximum(margins, -_SIGMOID_LIMIT), _SIGMOID_LIMIT))
        doubts = 1 / (odds + 1)
        store(scratch.pair_steps, start, signs * rate * doubts)
        store(scratch.pair_probabilities, start, odds * doubts)


@inline
def _softmax_steps(scratch: Scratch, outputs: int, rate: np.float32) -> None:
    """For one hidden row, whose first output is the target."""
    scores, steps = scratch.pair_probabilities, scratch.pair_steps
    for start in range(0, outputs, LANES):
        keep_rolled()
        store(scores, start, load_totals(scratch.partial_scores, start * LANES))
    store(scores, outputs, broadcast(-np.inf))
    tops = load(scores, 0)
    for start in range(LANES, outputs, LANES):
        keep_rolled()
        tops = maximum(tops, load(scores, start))
    store(steps, 0, tops)
    top = steps[0]
    for lane in range(1, LANES):
        keep_rolled()
        top = max(top, steps[lane])
    sums = broadcast(0)
    for start in range(0, outputs, LANES):
        keep_rolled()
        powers = exp(maximum(load(scores, start) - top, -_SOFTMAX_LIMIT))
        store(scores, start, powers)
        sums += powers
    scale = np.float32(1) / total(sums)
    for start in range(0, outputs, LANES):
        keep_rolled()
        store(steps, start, load(scores, start) * (-rate * scale))
    steps[0] += rate
    scores[0] *= scale
