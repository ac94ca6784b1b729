from contextlib import closing

import numpy as np
import pytest

from tests.projection import reference
from tests.projection.samples import noise, topics
from wordscope.core.tasks import finish
from wordscope.projection.affinities import affinities
from wordscope.projection.descent import OPENING_ANGLE, Descent
from wordscope.vectors.search import nearest_within


def graph_of(matrix, perplexity, neighbours):
    return finish(affinities(finish(nearest_within(matrix.astype(np.float32), neighbours)), perplexity))


def dense(graph):
    words = len(graph.starts) - 1
    joint = np.zeros((words, words))
    np.add.at(joint, (np.repeat(np.arange(words), np.diff(graph.starts)), graph.others), graph.weights)
    return joint / words


@pytest.mark.parametrize(
    ("words", "perplexity", "neighbours"), [(3, 1.5, 2), (40, 9.5, 39), (200, 30, 64), (150, 5, 17)]
)
def test_affinities_equal_the_definition(words, perplexity, neighbours, monkeypatch):
    monkeypatch.setattr("wordscope.core.arrays._BLOCK_VALUES", 1000)
    matrix = topics(words)
    joint = dense(graph_of(matrix, perplexity, neighbours))
    expected = reference.joint_probabilities(matrix, perplexity, neighbours)
    np.testing.assert_allclose(joint, expected, rtol=2e-3, atol=1e-9)
    np.testing.assert_array_equal(joint, joint.T)


def test_equally_near_neighbours_share_equally():
    np.testing.assert_allclose(dense(graph_of(np.eye(9), 2, 8)), (1 - np.eye(9)) / 72, rtol=1e-5)


@pytest.mark.parametrize("tail", [1, 0.75])
def test_the_reference_gradient_is_the_slope_of_the_divergence(tail):
    joint, points = reference.joint_probabilities(topics(12), 3, 11), noise(12, 2)
    nudges = 1e-6 * np.eye(24).reshape(24, 12, 2)
    slopes = [
        reference.divergence(joint, points + n, tail) - reference.divergence(joint, points - n, tail)
        for n in nudges
    ]
    np.testing.assert_allclose(
        reference.gradient(joint, points, tail).ravel(), np.divide(slopes, 2e-6), atol=1e-7
    )


@pytest.mark.parametrize(("exaggeration", "tail"), [(1, 1), (3, 1), (1, 0.75)])
@pytest.mark.parametrize("words", [3, 15, 16, 17, 100, 333])
def test_with_every_cell_opened_the_gradient_is_exact(words, exaggeration, tail):
    graph, points = graph_of(topics(words), 1.5, 20), 4 * noise(words, 2)
    with closing(Descent(graph, points, angle=0)) as descent:
        found = -4 * tail * exaggeration / words * descent.negative_gradient(exaggeration, tail < 1)
    expected = reference.gradient(exaggeration * dense(graph), points, tail)
    np.testing.assert_allclose(found, expected, atol=1e-4 * np.abs(expected).max())


@pytest.mark.parametrize("radius", [0.01, 1, 30])
def test_the_tree_stays_close_to_the_exact_gradient_as_points_move(radius):
    graph = graph_of(topics(900), 30, 64)
    with closing(Descent(graph, radius * topics(900, dimensions=2), angle=OPENING_ANGLE)) as descent:
        # A small move keeps the old leaves, and a large one makes new ones.
        for move in (0, 0.002, 0.5):
            descent.points += move * radius * noise(900, 2, seed=5)
            found = -4 / 900 * descent.negative_gradient()
            expected = reference.gradient(dense(graph), descent.points)
            assert np.linalg.norm(found - expected) < 0.05 * np.linalg.norm(expected)
