import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.projection.samples import unit
from wordscope.core.tasks import finish
from wordscope.vectors.search import nearest_rows, nearest_within


def random_rows(count, dimensions, seed=0):
    return np.random.default_rng(seed).normal(size=(count, dimensions)).astype(np.float32)


def cosines(left, right):
    return unit(left) @ unit(right).T


def assert_best(nearest, scores, k):
    np.testing.assert_allclose(nearest.scores, -np.sort(-scores, axis=1)[:, :k], atol=1e-5)
    np.testing.assert_allclose(np.take_along_axis(scores, nearest.rows, axis=1), nearest.scores, atol=1e-5)
    assert (np.diff(np.sort(nearest.rows, axis=1), axis=1) > 0).all()


@settings(max_examples=40)
@given(st.integers(1, 200), st.integers(1, 900), st.integers(1, 70), st.integers(1, 300), st.integers(1, 3))
def test_any_shape_gives_the_best_candidates(count, candidates, dimensions, k, threads):
    queries, matrix = random_rows(count, dimensions), random_rows(candidates, dimensions, seed=1)
    bias = random_rows(1, candidates, seed=2)[0] / 4
    nearest = finish(nearest_rows(queries, matrix, k, bias=bias, threads=threads))
    assert_best(nearest, cosines(queries, matrix) + bias, k)


@settings(max_examples=40)
@given(st.integers(2, 900), st.integers(1, 70), st.integers(1, 120), st.integers(1, 5))
def test_any_shape_gives_each_row_its_best_others(count, dimensions, k, threads):
    matrix = random_rows(count, dimensions)
    scores = cosines(matrix, matrix)
    np.fill_diagonal(scores, -np.inf)
    assert_best(finish(nearest_within(matrix, k, threads=threads)), scores, min(k, count - 1))


def test_ties_go_to_the_earlier_row_on_any_number_of_threads():
    matrix = np.tile(random_rows(5, 20), (120, 1))
    expected = [[other for other in range(row % 5, 600, 5) if other != row][:7] for row in range(600)]
    for threads in (1, 2, 3):
        assert finish(nearest_within(matrix, 7, threads=threads)).rows.tolist() == expected
    assert finish(nearest_rows(matrix[:1], matrix, 3)).rows.tolist() == [[0, 5, 10]]


def test_rows_without_a_direction_and_barred_rows_are_left_out():
    matrix = np.array([[1, 0], [0, 0], [np.nan, 1], [np.inf, 1], [-1, 0.1], [1, 1]], np.float32)
    within = finish(nearest_within(matrix, 3))
    assert within.rows.tolist() == [[5, 4, -1], *[[-1] * 3] * 3, [5, 0, -1], [0, 4, -1]]
    assert np.isneginf(within.scores[within.rows < 0]).all()
    bias = np.array([0, 0, 0, 0, 0, -np.inf], np.float32)
    assert finish(nearest_rows(matrix[:2], matrix, 3, bias=bias)).rows.tolist() == [[0, 4, -1], [-1] * 3]


@pytest.mark.parametrize("count", [0, 1])
def test_too_few_rows_have_no_neighbours(count):
    assert finish(nearest_within(random_rows(count, 4), 5)).rows.shape == (count, 0)


def test_closing_the_task_ends_its_threads():
    before = threading.active_count()
    task = nearest_within(random_rows(60_000, 64), 10, threads=2)
    assert next(task).fraction < 1
    task.close()
    assert threading.active_count() == before
