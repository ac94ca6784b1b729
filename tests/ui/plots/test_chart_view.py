import gc

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsItem
from shiboken6 import Shiboken, delete, isValid, ownedByPython

from tests.figures.charts.samples import closeness, scale, shares, sweep
from wordscope.figures.charts.chart import Chart, Point, Series
from wordscope.ui.plots.chart_view import ChartView

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def view(qapp):
    made = ChartView("Closeness")
    made.resize(800, 400)
    made.show_chart(closeness())
    made.show()
    made.chosen = []
    made.point_chosen.connect(lambda *point: made.chosen.append(point))
    yield made
    if isValid(made):
        delete(made)


def spot(view, series, place):
    return view.scene.notes.spot(Point(series, place)).toPoint()


def wheel(view, place, notches):
    QTest.wheelEvent(view.windowHandle(), QPointF(place), QPoint(0, 120 * notches))


def drag(view, start, end):
    QTest.mousePress(view.windowHandle(), LEFT, pos=start)
    QTest.mouseMove(view.windowHandle(), end)
    QTest.mouseRelease(view.windowHandle(), LEFT, pos=end)


def test_pointing_reads_the_nearest_point_and_a_click_chooses_it(view):
    QTest.mouseMove(view.windowHandle(), spot(view, 2, 7) + QPoint(9, 6))
    assert view.chart.readout(view.pointed) == "jobs, 1975: 0.42 (0.35 to 0.49)"
    QTest.mouseClick(view.windowHandle(), LEFT, pos=spot(view, 0, 3))
    assert view.chosen == [(0, 3)]


def test_a_click_anywhere_on_a_bar_chooses_that_bar(view):
    view.show_chart(shares())
    QTest.mouseClick(view, LEFT, pos=view.scene.notes.to_page.map(QPointF(0, 0.87)).toPoint())
    assert view.chosen == [(0, 0)]


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(view):
    before, beside = spot(view, 0, 4), spot(view, 0, 5)
    wheel(view, before, 4)
    assert (spot(view, 0, 4) - before).manhattanLength() <= 3
    assert spot(view, 0, 5).x() - before.x() > 2 * (beside.x() - before.x())
    drag(view, before, before + QPoint(40, 20))
    assert (spot(view, 0, 4) - before - QPoint(40, 20)).manhattanLength() <= 3
    assert view.chosen == []


@pytest.mark.parametrize(
    "back",
    [
        lambda view: QTest.mouseClick(view.reset_button, LEFT),
        lambda view: QTest.mouseDClick(view, LEFT),
        lambda view: QTest.keyClick(view, Key.Key_0),
        lambda view: wheel(view, QPoint(200, 100), -9),
        lambda view: view.show_chart(sweep(), "another subject"),
    ],
)
def test_there_are_ways_back_from_a_zoom(view, back):
    QTest.keyClicks(view, "+++")
    assert view.reset_button.isVisible()
    back(view)
    assert (view.scene.zoom, view.reset_button.isVisible()) == (None, False)


def test_a_zoomed_chart_stays_still_as_points_arrive(view):
    def run(points):
        x = np.arange(1.0, points)
        return Chart((Series("Loss", x, 1 / x, "#000000"),))

    view.show_chart(run(20), "run")
    wheel(view, spot(view, 0, 5), 5)
    before = spot(view, 0, 5), spot(view, 0, 6)
    view.show_chart(run(2000), "run")
    assert (spot(view, 0, 5), spot(view, 0, 6)) == before


def test_the_keyboard_walks_over_gaps_and_series_and_brings_its_point_into_view(view):
    for key in (Key.Key_Right, Key.Key_Down, *[Key.Key_Right] * 3, Key.Key_Return):
        QTest.keyClick(view, key)
    assert view.chosen == [(1, 4)]
    view.pointed = Point(1, 2)
    QTest.keyClicks(view, "+" * 9)
    QTest.keyClick(view, Key.Key_Right)
    assert view.pointed == (1, 4)
    assert view.scene.notes.shows(view.pointed)
    before = view.scene.zoom
    QTest.keyClick(view, Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert view.scene.zoom.x[0] > before.x[0]


def test_an_empty_chart_ignores_the_mouse_and_the_keys(view):
    view.show_chart(Chart())
    for key in (Key.Key_Right, Key.Key_Down, Key.Key_Return):
        QTest.keyClick(view, key)
    QTest.mouseClick(view, LEFT)
    assert (view.pointed, view.chosen, view.figure()) == (None, [], None)


def owned_by_python():
    return {
        each
        for each in Shiboken.getAllValidWrappers()
        if isinstance(each, QGraphicsItem) and ownedByPython(each)
    }


def test_the_mouse_and_the_collector_leave_every_item_to_its_scene(view):
    for chart in (closeness(), shares(), scale(), Chart(), sweep()):
        view.show_chart(chart)
        for place in (QPoint(2, 2), QPoint(20, 200), view.rect().center()):
            wheel(view, place, 2)
            drag(view, place, place + QPoint(30, 30))
            QTest.mouseDClick(view.windowHandle(), LEFT, pos=place)
        view.grab()
        gc.collect(1)
    assert not owned_by_python()
    items = view.scene.items()
    delete(view)
    gc.collect()
    assert not any(map(isValid, items))
