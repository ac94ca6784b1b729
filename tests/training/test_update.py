"""The kernel's update routine against the float64 step that Learn draws, and against finite differences."""

import itertools

import numpy as np
import pytest
from numba import njit

from tests.training.corpora import every_mode, zipf_corpus
from wordscope.training.engine import Engine
from wordscope.training.huffman import huffman_tree
from wordscope.training.reference_step import explain_step
from wordscope.training.settings import CBOW, NEGATIVE_SAMPLING, SKIP_GRAM, SOFTMAX, Settings
from wordscope_kernels.training.batch import Batch, add_example
from wordscope_kernels.training.hot_rows import INPUT, OUTPUT, locate
from wordscope_kernels.training.outputs import choose_outputs
from wordscope_kernels.training.update import add_loss, descend_batch, score_batch

WORDS, TARGET, RATE = 23, 17, 0.1
CORPUS = zipf_corpus([2000], WORDS)


@njit
def run_update(weights, shape, plan, tables, scratch, inputs, negatives):
    for place, word in enumerate(inputs):
        scratch.inputs[place] = locate(plan, scratch, INPUT, 2 * word)
    for place, word in enumerate(negatives):
        scratch.draws[tables.negative_offsets[place]] = locate(plan, scratch, OUTPUT, 2 * word)
    scratch.kept[0] = 2 * TARGET + 1
    outputs = choose_outputs(plan, tables, scratch, 0, 0)
    batch = add_example(plan, scratch, Batch(0, 0, 0, 0, 0), len(inputs), outputs)
    pairs = score_batch(weights, shape, plan, scratch, batch)
    descend_batch(weights, shape, plan, scratch, batch, pairs, np.float32(RATE))
    add_loss(plan, scratch, pairs, 1, 0)


def kernel_step(architecture, objective, weights, inputs, negatives):
    """The changes to W and W', and the loss."""
    settings = Settings(architecture, objective, dimensions=weights.shape[2], negatives=len(negatives))
    engine = Engine(CORPUS, settings, 0, 0)
    buffer, (scratch,) = engine.buffer, engine.scratches
    buffer.input_matrix[:], buffer.output_matrix[:] = weights
    drawn = np.array(negatives if objective == NEGATIVE_SAMPLING else [], np.int64)
    # The whole path in one update. test_tree_top holds the tallies to this.
    plan = engine.plan._replace(tallied_words=0)
    run_update(buffer.floats, buffer.shape, plan, engine.tables, scratch, np.array(inputs), drawn)
    return np.stack([buffer.input_matrix, buffer.output_matrix]) - weights, scratch.losses[0, 0]


def reference_steps(architecture, objective, weights, inputs, negatives):
    """In skip-gram each input makes its own prediction, all from the same weights."""
    path = huffman_tree(CORPUS.vocabulary.counts).path(TARGET)
    return [
        explain_step(*weights, group, TARGET, objective, RATE, negatives=negatives, path=path)
        for group in ([inputs] if architecture == CBOW else [[each] for each in inputs])
    ]


def reference_step(architecture, objective, weights, inputs, negatives):
    """The reference's errors, applied as the kernel orders them: six outputs by two predictions at a time.

    As in word2vec, a row that has already moved lends its new value to the later pairs.
    """
    steps = reference_steps(architecture, objective, weights, inputs, negatives)
    moved, outputs = weights.astype(np.float64), np.flatnonzero(steps[0].counted)
    averaged = architecture == CBOW or objective == SOFTMAX
    for first_output, first in itertools.product(range(0, len(outputs), 6), range(0, len(steps), 2)):
        pair = steps[first : first + 2]
        hidden = np.array([step.hidden if averaged else moved[0, step.inputs[0]] for step in pair])
        for output in outputs[first_output : first_output + 6]:
            sizes, row = -RATE * np.array([step.errors[output] for step in pair]), steps[0].scored[output]
            for step, size in zip(pair, sizes, strict=True):
                np.add.at(moved[0], step.inputs, size * moved[1, row])
            moved[1, row] += sizes @ hidden
    return moved - weights, sum(step.loss for step in steps)


def random_weights(dimensions):
    return (np.random.default_rng(dimensions).normal(size=(2, WORDS, dimensions)) / dimensions**0.25).astype(
        np.float32
    )


@every_mode
@pytest.mark.parametrize("dimensions", [1, 4, 16, 100, 131])
@pytest.mark.parametrize("inputs", [[3], [3, 3], [5, TARGET]], ids=str)
def test_the_kernel_makes_the_step_that_learn_draws(architecture, objective, dimensions, inputs):
    if (architecture, objective) == (SKIP_GRAM, SOFTMAX):
        inputs = inputs[-1:]
    example = architecture, objective, random_weights(dimensions), inputs, [4, 9, TARGET, 0, 22]
    (changes, loss), steps = kernel_step(*example), reference_steps(*example)
    expected = sum(np.stack([step.input_change, step.output_change]) for step in steps)
    np.testing.assert_allclose(changes, expected, atol=5e-6)
    assert loss == pytest.approx(sum(step.loss for step in steps), rel=1e-4)


@every_mode
@pytest.mark.parametrize("dimensions", [1, 4, 16, 100, 131])
@pytest.mark.parametrize("inputs", [[3], [3, 3], [5, TARGET, 0, 5, 9], list(range(10))], ids=str)
def test_larger_steps_take_their_pairs_in_turn(architecture, objective, dimensions, inputs):
    if (architecture, objective) == (SKIP_GRAM, SOFTMAX):
        inputs = inputs[-1:]
    example = architecture, objective, random_weights(dimensions), inputs, [4, 4, TARGET, 0, 22]
    (changes, loss), (expected_changes, expected_loss) = kernel_step(*example), reference_step(*example)
    np.testing.assert_allclose(changes, expected_changes, atol=5e-6)
    assert loss == pytest.approx(expected_loss, rel=1e-4)


@pytest.mark.parametrize("architecture", [SKIP_GRAM, CBOW])
@pytest.mark.parametrize("count", [*range(1, 19), 40, 200])
def test_any_number_of_negatives(architecture, count):
    negatives = np.random.default_rng(count).integers(WORDS, size=count).tolist()
    example = architecture, NEGATIVE_SAMPLING, random_weights(100), [1, 2, 1], negatives
    (changes, loss), (expected_changes, expected_loss) = kernel_step(*example), reference_step(*example)
    np.testing.assert_allclose(changes, expected_changes, rtol=1e-5, atol=2e-5)
    assert loss == pytest.approx(expected_loss, rel=1e-4)


@every_mode
def test_the_kernel_descends_the_gradient_of_its_own_loss(architecture, objective):
    inputs, negatives, weights = [2, 7, 2] if architecture == CBOW else [2], [4, 9, 5], random_weights(5)
    changes, _ = kernel_step(architecture, objective, weights, inputs, negatives)
    for matrix, gain in enumerate([len(inputs), 1]):
        for seed in range(4):
            nudge = np.zeros_like(weights)
            nudge[matrix] = np.random.default_rng(seed).normal(size=weights.shape[1:]) * 0.02
            above, below = (
                kernel_step(architecture, objective, weights + sign * nudge, inputs, negatives)[1]
                for sign in (1, -1)
            )
            assert (changes * nudge).sum() / -RATE == pytest.approx(gain * (above - below) / 2, abs=3e-4)
