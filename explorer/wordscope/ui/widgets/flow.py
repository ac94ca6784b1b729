"""Buttons in rows that wrap."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget


class Flow(QWidget):
    def __init__(self, gap: int) -> None:
        super().__init__()
        self._gap = gap
        self.buttons: list[QPushButton] = []

    def set_buttons(self, buttons: list[QPushButton]) -> None:
        had_focus = any(each.hasFocus() for each in self.buttons)
        for each in self.buttons:
            each.hide()
            each.deleteLater()
        self.buttons, last = buttons, self.previousInFocusChain()
        for each in buttons:
            each.setParent(self)
            each.show()
        while last is not None and last is not self and last.focusPolicy() == Qt.FocusPolicy.NoFocus:
            last = last.previousInFocusChain()
        for each in buttons:
            self.setTabOrder(last or self, each)
            last = each
        if had_focus and buttons:
            buttons[0].setFocus()
        self.setHidden(not buttons)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        left = top = bottom = 0
        for each in self.buttons:
            size = each.sizeHint()
            if left and left + size.width() > self.width():
                left, top = 0, bottom + 4
            each.setGeometry(left, top, size.width(), size.height())
            left, bottom = left + size.width() + self._gap, top + size.height()
        self.setFixedHeight(bottom)
