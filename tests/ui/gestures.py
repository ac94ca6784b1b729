"""What a person does to a widget, for any test of the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton


def press(parent, caption):
    """The one button in view with this caption."""
    (found,) = (
        each for each in parent.findChildren(QPushButton) if each.isVisible() and each.text() == caption
    )
    found.click()


def click_row(table, line, column=0):
    index = table.model().index(line, column)
    table.scrollTo(index)
    assert table.isVisible()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())


def enter(field, text):
    field.setText(text)
    QTest.keyClick(field, Qt.Key.Key_Return)
