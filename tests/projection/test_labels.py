from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordscope.projection.callouts import Tag, place_tags
from wordscope.projection.labels import ABOVE, LANDMARK_REACH, RIGHT, Box, LabelRules, place_labels

WINDOW = Box(0, 0, 600, 400)
RULES = LabelRules(lambda point, landmark: (20 + point % 60 + 10 * landmark, 12 + 2 * landmark), air=(8, 6))


def scattered(count, seed=1, spread=1):
    xs, ys = (np.random.default_rng(seed).random((2, count)) * [[600], [400]] * spread).astype(np.float32)
    return xs, ys, np.arange(count)


def overlaps(boxes):
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    apart = (right[:, None] <= left) | (bottom[:, None] <= top)
    return int((~(apart | apart.T)).sum()) - len(boxes)


def inside(labels, window):
    return {label for label in labels if window.holds(label.box)}


@settings(max_examples=30)
@given(st.sampled_from([0, 1, 30, 400, 5000]), st.integers(0, 99), st.floats(0.001, 30), st.floats(0.3, 3))
def test_labels_never_overlap_each_other_or_an_obstacle(count, seed, spread, zoom):
    xs, ys, order = scattered(count, seed, spread)
    obstacle = Box(-900, 100, 300, 160)
    labels = place_labels(xs, ys, order, WINDOW, RULES, [obstacle])
    later = place_labels(xs * zoom, ys * zoom, order, WINDOW, RULES, [obstacle], labels)
    for each in (labels, later):
        assert overlaps([label.box for label in each]) == 0
        assert overlaps([obstacle, *(label.box for label in inside(each, WINDOW))]) == 0


def test_the_most_wanted_of_two_words_on_one_spot_is_labelled():
    xs = ys = np.full(2, 100, np.float32)
    labels = place_labels(xs, ys, np.array([1, 0]), WINDOW, replace(RULES, sides=(ABOVE,)))
    assert [label.point for label in labels] == [1]


def test_a_small_map_names_every_word_that_has_room():
    xs, ys = np.array([[x, y] for x in (100, 112) for y in (100, 110, 200, 210, 300, 310)], np.float32).T
    assert len(place_labels(xs, ys, np.arange(12), WINDOW, RULES)) == 12


def test_a_word_left_out_of_the_order_is_not_labelled():
    xs, ys, order = scattered(30)
    assert {label.point for label in place_labels(xs, ys, order[:5], WINDOW, RULES)} == set(range(5))


def test_a_favoured_side_is_tried_first():
    xs = ys = np.full(1, 100, np.float32)
    (label,) = place_labels(xs, ys, np.arange(1), WINDOW, replace(RULES, favoured_sides={0: RIGHT}))
    assert label.box.left > 100


def test_zooming_in_keeps_the_labels_and_adds_more():
    xs, ys, order = scattered(5000)
    labels = place_labels(xs, ys, order, WINDOW, RULES)
    closer = place_labels(xs * 2, ys * 2, order, Box(0, 0, 1200, 800), RULES, earlier=labels)
    before, after = ({label.point for label in each} for each in (labels, closer))
    assert len(after) > 3 * len(before)
    assert len(before & after) > 0.9 * len(before)


@pytest.mark.parametrize("count", [300, 20_000])
def test_a_pan_changes_no_label_in_view(count):
    xs, ys, order = scattered(count, spread=3)
    window, rules = WINDOW, replace(RULES, unmoved=True)
    labels = place_labels(xs, ys, order, window, RULES)
    for _ in range(30):
        moved = Box(window.left + 17.3, window.top + 9.1, window.right + 17.3, window.bottom + 9.1)
        later = place_labels(xs, ys, order, moved, rules, earlier=labels)
        shared = moved.within(window)
        assert inside(later, shared) == inside(labels, shared) != set()
        window, labels = moved, later


def test_labels_are_calm_while_the_points_tremble():
    xs, ys, order = scattered(5000)
    labels = place_labels(xs, ys, order, WINDOW, RULES)
    dx, dy = np.random.default_rng(2).normal(0, 1.5, (2, 5000)).astype(np.float32)
    later = place_labels(xs + dx, ys + dy, order, WINDOW, RULES, earlier=labels)
    assert len({each.point for each in labels} & {each.point for each in later}) > 0.9 * len(labels)


def test_landmarks_are_spread_out_and_begin_with_the_most_wanted_word():
    xs, ys, order = scattered(5000)
    landmarks = [label.point for label in place_labels(xs, ys, order, WINDOW, RULES) if label.landmark]
    spots = xs[landmarks] + 1j * ys[landmarks]
    assert landmarks[0] == 0
    assert len(landmarks) > 8
    assert np.sort(np.abs(spots[:, None] - spots))[:, 1].min() >= LANDMARK_REACH - 0.01


@given(st.floats(30, 570), st.floats(30, 370), st.sampled_from([0, 3, 25]), st.integers(0, 99))
def test_neighbours_on_one_spot_all_get_tags_in_view(x, y, spread, seed):
    offsets = np.random.default_rng(seed).uniform(-spread, spread, (10, 2))
    boxes = place_tags([Tag(x, y, 60, 24)], [Tag(x + dx, y + dy, 56, 19) for dx, dy in offsets], WINDOW)
    assert None not in boxes
    assert all(WINDOW.holds(box) for box in boxes)
    assert overlaps([*boxes, Box.around(x, y, 10, 10)]) == 0


def test_a_word_out_of_sight_gets_no_tag():
    selected, neighbour = place_tags([Tag(-50, 100, 60, 24)], [Tag(300, 100, 50, 19)], WINDOW)
    assert selected is None
    assert neighbour.left > 300
