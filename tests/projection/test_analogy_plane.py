import numpy as np
import pytest

from tests.projection.samples import embedding_of, noise, squared_distances, unit
from wordscope.projection.analogy_plane import analogy_plane


@pytest.mark.parametrize("inputs", [(0, 1, 2), (3, 3, 1), (1, 2, 1), (1, 2, 2), (4, 4, 4)])
def test_distances_between_the_inputs_are_true(inputs):
    a, b, c = points = analogy_plane(embedding_of(noise(5)), *inputs)
    expected = squared_distances(unit(noise(5))[list(inputs)])
    np.testing.assert_allclose(squared_distances(points), expected, atol=1e-5)
    np.testing.assert_allclose([*a, c[1]], 0, atol=1e-6)
    assert min(b[1], c[0]) >= 0


def test_a_perfect_analogy_is_a_parallelogram():
    man, king, woman, queen = [1, -1, -1], [1, -1, 1], [1, 1, -1], [1, 1, 1]
    a, b, c, answer = analogy_plane(embedding_of([man, king, woman, queen]), 0, 1, 2, [3])
    np.testing.assert_allclose(answer - c, b - a, atol=1e-6)
