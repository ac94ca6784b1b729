import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from shiboken6 import delete

from tests.figures.charts.samples import PERIODS, closeness, scale, shares, sweep
from tests.figures.files import export_figure
from wordscope.core.errors import WordscopeError
from wordscope.figures.charts.chart import Axis, Chart, Point, Series, look
from wordscope.figures.charts.figure import chart_figure
from wordscope.figures.charts.notes import spread
from wordscope.figures.charts.scene import ChartScene
from wordscope.figures.charts.series import thinned
from wordscope.figures.theme import LIGHT

pytestmark = pytest.mark.usefixtures("qapp")


def line(x, y, /, **more):
    return Chart((Series("", np.array(x, float), np.array(y, float), "#000000"),), **more)


def export(chart, path):
    figure = chart_figure(chart, LIGHT)
    export_figure(path, figure.paint, figure.size)
    return path


def texts(chart, folder):
    return [each.text for each in ElementTree.parse(export(chart, folder / "a.svg")).iterfind(".//{*}text")]


@pytest.fixture(scope="module")
def draw(qapp):
    """Paint a chart, and give the colour at any position of it."""
    scene = ChartScene(qapp)

    def paint(chart, width=720, height=400):
        image = QImage(width, height, QImage.Format.Format_RGB32)
        scene.show_chart(chart, LIGHT, LIGHT.canvas)
        with QPainter(image) as painter:
            scene.paint(painter, QRectF(image.rect()))
        return lambda x, y: image.pixelColor(scene.notes.to_page.map(QPointF(x, y)).toPoint())

    yield paint
    delete(scene)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(st.floats(-1e9, 1e9) | st.sampled_from([np.nan, np.inf]), max_size=5),
    st.integers(1, 900),
    st.booleans(),
    st.sampled_from(["line", "points", "bars"]),
)
def test_any_numbers_draw_at_any_size_within_the_axes(draw, values, room, log, kind):
    values = np.array(values)
    series = Series("a", values, values, "#000000", kind, low=values, high=values)
    chart = Chart((series,), Axis(log=log), Axis(log=log), flag="end", naming="ends")
    draw(chart, room, room)
    for (low, high), positions in zip(chart.whole, chart.extent, strict=True):
        assert low < high
        assert not ((positions < low) | (positions > high)).any()


@pytest.mark.parametrize(
    ("axis", "expected"),
    [
        (Axis(range=(0, 3), whole=True), "0 1 2 3"),
        (Axis(range=(1, 1e4), log=True), "1 10 100 1k 10k"),
        (Axis(range=(20, 300), log=True), "20 50 100 200"),
        (Axis(range=(1790, 2100)), "1800 1850 1900 1950 2000 2050 2100"),
        (Axis(range=(0, 0.3), percent=True), "0% 5% 10% 15% 20% 25% 30%"),
        (Axis(range=(-0.003, 0.003)), "−0.003 −0.002 −0.001 0.000 0.001 0.002 0.003"),
    ],
)
def test_an_axis_is_marked_at_round_values_up_to_its_ends(axis, expected, tmp_path):
    assert texts(line([1], [1], x=axis, y=Axis(shown=False)), tmp_path) == expected.split()


def test_an_export_holds_words_caption_and_caveats_as_text(tmp_path):
    chart = closeness()
    wanted = {"<b>thrift</b>", "jobs", *PERIODS, "14.7", chart.title, chart.caption, *chart.caveats}
    assert wanted <= set(texts(chart, tmp_path))
    drawing = (tmp_path / "a.svg").read_text()
    assert "<image" not in drawing
    assert "non-scaling-stroke" not in drawing.split("stroke-dasharray")[1][:400]
    with pypdfium2.PdfDocument(export(chart, tmp_path / "a.pdf")) as document:
        text = document[0].get_textpage().get_text_bounded()
    assert [each for each in wanted if each not in text] == []


def test_an_export_names_series_that_the_window_names_elsewhere(tmp_path):
    assert {"Analogies", "Default", "Dimensions"} <= set(texts(replace(sweep(), naming="none"), tmp_path))


def test_an_export_grows_to_name_every_word(tmp_path):
    words = [f"word{number}" for number in range(80)]
    assert set(words) <= set(texts(scale(words=words), tmp_path))


def test_a_band_covers_its_interval_and_leaves_the_gap(draw):
    chart = replace(closeness(), series=closeness().series[1:2], chosen=None)
    colour, white = draw(chart), QColor("white")
    assert colour(1.5, 0.5) != white
    assert colour(1.5, 0.54) == colour(3, 0.55) == white


def test_shares_stack(draw):
    chart = shares()
    colour, (lower, upper) = draw(chart), (QColor(each.colour) for each in chart.series)
    assert [colour(8, 0.25), colour(8, 0.35), colour(0, 0.85), colour(0, 0.95)] == [lower, upper] * 2
    assert chart.readout(Point(1, 8)) == "recession, 2000: 70.0%"


def test_words_along_an_axis_have_level_error_bars(draw):
    chart = scale()
    colour = draw(chart)
    assert min(colour(0.36, row).red() for row in (-0.01, 0, 0.01)) < 160
    assert colour(0.24, 0) == QColor("white")
    assert chart.readout(Point(0, 0)) == "nurse: 0.3 (0.25 to 0.38)"


def test_twenty_series_differ_without_colour():
    assert len(set(map(look, range(20)))) == 20


@given(st.lists(st.floats(-50, 350), min_size=1, max_size=20).map(sorted))
def test_the_names_at_the_ends_of_lines_never_overlap(wanted):
    heights = np.array(spread(wanted, 0, 300, 14))
    assert (np.diff(heights) > 13.99).all()
    assert -0.01 < heights[0] <= heights[-1] < 300.01


def test_a_long_line_is_thinned_and_keeps_its_spikes():
    x, y = np.arange(1e5), np.random.default_rng(0).random(100_000)
    y[[500, 70_001]] = 9, -9
    _, kept = thinned(x, y, (0, 1e5), 700)
    assert (len(kept) <= 1402, kept.max(), kept.min()) == (True, 9, -9)
    assert thinned(x, y, (10.5, 12.5), 700)[0].tolist() == [10, 11, 12, 13]


def test_another_thread_is_refused(tmp_path):
    with ThreadPoolExecutor(1) as pool, pytest.raises(WordscopeError, match="main thread"):
        pool.submit(export, sweep(), tmp_path / "a.svg").result()


def test_a_chart_is_made_without_qt_and_exported_without_a_display(tmp_path):
    program = """
import gc, pathlib, sys
from tests.figures.charts.samples import LIGHT, closeness
chart = closeness()
assert "PySide6" not in sys.modules
from wordscope.figures.charts.figure import chart_figure
from tests.figures.files import export_figure
export_figure(pathlib.Path(sys.argv[1]), *chart_figure(chart, LIGHT)[:2])
gc.collect()
"""
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "a.png"], env=bare, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert QImage(str(tmp_path / "a.png")).width() == 2160


def test_a_line_and_its_band_stop_at_a_break(draw):
    ones = np.ones(4)
    series = Series("", np.arange(4.0), ones, "#000000", low=ones - 0.5, high=ones + 0.5, breaks=(2,))
    colour_at = draw(Chart((series,), Axis(shown=False), Axis(range=(0, 2), shown=False)))
    for y in (1, 1.3):
        assert [colour_at(x, y) == QColor(LIGHT.canvas) for x in (0.5, 1.5, 2.5)] == [False, True, False]
