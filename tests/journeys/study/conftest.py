"""A text where two words trade places in 1920, and what a user does in Study."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import wordscope as python
from tests.comparison.samples import word, write_dated_table
from tests.ui import gestures
from wordscope.figures.charts.chart import Point
from wordscope.ui.text.reader import Reader

MOVED, OLD_FRIEND = word(0, 3), word(0, 1)
Key = Qt.Key


def topic(number, first=6, last=10):
    return ", ".join(word(number, each) for each in range(first, last))


@pytest.fixture
def table(tmp_path):
    return write_dated_table(tmp_path / "dated.csv", (MOVED, word(6, 5)))


@pytest.fixture
def model(table):
    return python.train(table, epochs=3, dimensions=16, runs=1, threads=1)


@pytest.fixture
def user(window, settle):
    """What a user does in Study."""
    window.show_workspace("study")
    settle()

    def keys(widget, *pressed):
        for key in pressed:
            QTest.keyClick(widget, key)
        settle()

    def enter(control, text):
        field = getattr(control, "field", control)
        field.setText(text)
        keys(field, Key.Key_Return)

    def press(part, label):
        gestures.press(part, label)
        settle()

    def click_point(chart, series, place):
        QTest.mouseClick(
            chart, Qt.MouseButton.LeftButton, pos=chart.scene.notes.spot(Point(series, place)).toPoint()
        )
        settle()

    def read(listing, row=0):
        listing.setCurrentIndex(listing.index_of(row))
        keys(listing, Key.Key_Return)
        (reader,) = (each for each in window.findChildren(Reader) if each.isVisible())
        return reader

    workspace = window.workspaces["study"].content
    return SimpleNamespace(
        keys=keys, enter=enter, press=press, click_point=click_point, read=read, workspace=workspace
    )


@pytest.fixture
def study(user, session, settle, model):
    """The model is opened without its text, which Study finds."""
    session.add_model(model, saved=False)
    settle()
    return user.workspace


def years_of(sentences):
    return {int(row[3]) for row in sentences.table.rows}
