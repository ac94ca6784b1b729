"""The intervals of scores, against many simulated sets whose true score is known."""

from itertools import permutations

import numpy as np
import pytest

from wordscope.vectors.intervals import accuracy_interval, correlation_interval, share_interval
from wordscope.vectors.scores import spearman


@pytest.mark.parametrize(("pairs", "pearson"), [(40, 0.7), (300, 0.4)])
def test_the_interval_of_a_correlation_covers_the_truth(pairs, pearson):
    random, truth = np.random.default_rng(0), 6 / np.pi * np.arcsin(pearson / 2)
    samples = random.multivariate_normal([0, 0], [[1, pearson], [pearson, 1]], (800, pairs))
    intervals = [correlation_interval(spearman(*each.T), pairs) for each in samples]
    assert 0.93 < np.mean([low < truth < high for low, high in intervals]) < 0.98


@pytest.mark.parametrize("crossed", [True, False])
def test_the_interval_of_an_accuracy_covers_the_truth_when_questions_share_their_pairs(crossed):
    random, covered = np.random.default_rng(0), []
    pairs = np.array(list(permutations(range(40), 2))) if crossed else np.arange(400).reshape(-1, 2)
    questions = (2 * pairs[:, :, None] + [0, 1]).reshape(-1, 4).astype(np.int32)
    for _ in range(600):
        learnt = random.random(pairs.max() + 1)
        low, high = accuracy_interval(questions, random.random(len(pairs)) < learnt[pairs].prod(axis=1))
        covered.append(low < 0.25 < high)
    assert 0.92 < np.mean(covered) < 0.98


def test_a_perfect_or_tiny_score_still_has_an_interval():
    questions = np.arange(40, dtype=np.int32).reshape(-1, 4)
    assert accuracy_interval(questions, np.ones(10, bool)) == pytest.approx((0.72, 1), abs=0.01)
    assert accuracy_interval(questions, np.zeros(10, bool)) == pytest.approx((0, 0.28), abs=0.01)
    assert correlation_interval(1.0, 3) == (-1, 1)
    assert correlation_interval(1.0, 30)[1] == 1


@pytest.mark.parametrize(("share", "trials"), [(0.1, 40), (0.5, 100), (0.9, 400)])
def test_the_interval_of_a_share_holds_it_nineteen_times_in_twenty(share, trials):
    hits = np.random.default_rng(0).binomial(trials, share, 2000)
    ends = np.array([share_interval(each / trials, trials) for each in hits])
    assert 0.93 < ((ends[:, 0] <= share) & (share <= ends[:, 1])).mean() < 0.98
