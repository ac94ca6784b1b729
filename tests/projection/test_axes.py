import numpy as np
import pytest

from tests.projection.samples import embedding_of, noise, unit
from wordscope.errors import WordscopeError
from wordscope.projection.axes import WordAxis, extremes, word_axes
from wordscope.tasks import finish

ACROSS, UP = WordAxis([0], [1]), WordAxis([2, 3], [4, 5, 6])


def test_coordinates_are_cosines_with_the_difference_of_the_means():
    vectors = unit(matrix := noise(40) * np.arange(1, 41)[:, None])
    layout = finish(word_axes(embedding_of(matrix), range(10, 40), ACROSS, UP))
    directions = unit([vectors[1] - vectors[0], vectors[4:7].mean(axis=0) - vectors[2:4].mean(axis=0)])
    np.testing.assert_allclose(layout.points, vectors[10:] @ directions.T, atol=1e-6)


@pytest.mark.parametrize(("words", "listed"), [(1, 0), (2, 1), (7, 3), (40, 10)])
def test_extremes_come_most_extreme_first_and_never_overlap(words, listed):
    layout = finish(word_axes(embedding_of(noise(40)), range(words), ACROSS, UP))
    order = np.argsort(layout.points[:, 1]).tolist()
    low, high = extremes(layout, 1)
    assert (low.tolist(), high.tolist()) == (order[:listed], order[::-1][:listed])


@pytest.mark.parametrize(
    ("axis", "message"),
    [
        (WordAxis([], [1]), "needs a word"),
        (WordAxis([1], [9]), "needs a word"),
        (WordAxis([1, 2], [2, 1]), "same"),
    ],
)
def test_an_axis_without_a_direction_is_refused(axis, message):
    matrix = noise(10)
    matrix[9] = 0
    with pytest.raises(WordscopeError, match=f"vertical axis.*{message}"):
        finish(word_axes(embedding_of(matrix), range(10), ACROSS, axis))
