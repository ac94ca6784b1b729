import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordscope.figures.curves import Chart, Curve


def chart_of(x, y, **more):
    return Chart((Curve("a", np.array(x, float), np.array(y, float), "#000000"),), **more)


@given(st.lists(st.floats(-1e9, 1e9) | st.just(float("nan")), max_size=5), st.floats(-50, 2000))
def test_every_point_lies_within_the_axes_and_no_two_ticks_read_alike(values, room):
    for scale in chart_of(values, values).scales(room, room):
        assert scale.low < scale.high
        assert all(scale.low <= value <= scale.high for value in values if value == value)
        assert len({label for _, label in scale.ticks}) == len(scale.ticks) <= 13


@given(st.floats(0, 10), st.floats(0.001, 10), st.floats(100, 900))
def test_a_plot_as_low_as_the_loss_tab_has_three_ticks(low, span, height):
    _, y = chart_of([0, 1], [0, 1], y_range=(low, low + span)).scales(800, height)
    assert len(y.ticks) >= 3


def test_epochs_are_marked_at_whole_numbers():
    x, _ = chart_of([0, 1], [0, 1], x_range=(0, 3), whole_x=True).scales(800, 100)
    assert x.ticks == [(0, "0"), (1, "1"), (2, "2"), (3, "3")]


def test_a_logarithmic_axis_marks_powers_of_ten_and_drops_zeros():
    chart = chart_of([0, 1, 1e4], [5, 6, 7], log_x=True)
    assert [label for _, label in chart.scales(800, 100)[0].ticks] == ["1", "10", "100", "1k", "10k"]
    assert [each.tolist() for each in chart.points(chart.curves[0])] == [[0, 4], [6, 7]]
