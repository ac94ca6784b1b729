"""Tallying the top of the tree gives the gradient and the loss of scoring it in every window."""

import numpy as np
import pytest

from tests.training.corpora import zipf_corpus
from wordscope.training.engine import Engine
from wordscope.training.settings import CBOW, HIERARCHICAL_SOFTMAX, SKIP_GRAM, Settings


@pytest.fixture(autouse=True)
def _short_chunks(monkeypatch):
    monkeypatch.setattr("wordscope.training.plan._CHUNK_TOKENS", 40)


def engine_for(corpus, architecture=SKIP_GRAM, **chosen):
    return Engine(corpus, Settings(architecture, HIERARCHICAL_SOFTMAX, **chosen), 0, 0)


def one_epoch(corpus, tallied, **chosen):
    """The changes to W and W', and the sums of the losses and of the predictions."""
    # Small enough for the order of the steps not to matter, and large enough to outweigh rounding.
    rate = 0.005 / len(corpus.ids)
    engine = engine_for(corpus, dimensions=9, learning_rate=rate, subsample=0, epochs=1, **chosen)
    assert engine.plan.tallied_words
    engine.plan = engine.plan._replace(loss_every=1, tallied_words=tallied * engine.plan.tallied_words)
    buffer = engine.buffer
    weights = np.random.default_rng(0).normal(size=(2, *buffer.input_matrix.shape)).astype(np.float32) / 2
    buffer.input_matrix[:], buffer.output_matrix[:] = weights
    engine.advance(engine.plan.steps)
    engine.close()
    return np.stack([buffer.input_matrix, buffer.output_matrix]) - weights, engine.scratches[0].losses.sum(0)


@pytest.mark.parametrize("words", [7, 60])
@pytest.mark.parametrize("lengths", [[101], [1, 9, 2, 30, 1, 1, 5] * 3, [5]], ids=sum)
@pytest.mark.parametrize(("window", "fixed"), [(2, False), (5, False), (4, True), (13, True)])
def test_the_changes_and_the_loss_are_those_of_every_window(words, lengths, window, fixed):
    corpus = zipf_corpus(lengths, words)
    (changes, sums), (expected_changes, expected_sums) = (
        one_epoch(corpus, tallied, window=window, fixed_window=fixed) for tallied in (True, False)
    )
    for actual, expected in zip(changes, expected_changes, strict=True):
        np.testing.assert_allclose(actual, expected, atol=0.01 * np.abs(expected).max())
    np.testing.assert_allclose(sums, expected_sums, rtol=0.002)


@pytest.mark.parametrize("chosen", [{"window": 30}, {"learning_rate": 0.2}, {"architecture": CBOW}], ids=str)
def test_steps_that_would_overshoot_or_share_no_input_are_not_summed(chosen):
    corpus = zipf_corpus([1000], 60)
    assert engine_for(corpus, subsample=0).plan.tallied_words
    assert not engine_for(corpus, subsample=0, **chosen).plan.tallied_words
