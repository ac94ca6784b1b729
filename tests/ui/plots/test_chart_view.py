import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsItem
from shiboken6 import Shiboken, delete, ownedByPython

from wordscope.figures.curves import Chart, Curve
from wordscope.ui.plots.chart_view import ChartView


def test_the_mouse_leaves_every_item_to_its_scene(qapp):
    view = ChartView("Loss")
    view.show()
    view.show_chart(Chart((Curve("Raw", np.arange(3.0), np.arange(3.0), "#000000"),)))
    for place in (QPoint(2, 2), view.rect().center()):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
        QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    view.grab()
    items = [each for each in Shiboken.getAllValidWrappers() if isinstance(each, QGraphicsItem)]
    owned = list(map(ownedByPython, items))
    delete(view)
    assert set(owned) == {False}
