"""The ruled title bar of a panel."""

from PySide6.QtWidgets import QWidget

from wordscope.ui.widgets.layout import STRETCH, Item, column, row, rule
from wordscope.ui.widgets.text import Text


class PanelHeader(QWidget):
    def __init__(self, title: str, *tools: Item) -> None:
        super().__init__()
        self.title = Text(title, "title")
        layout = column(row(self.title, STRETCH, *tools, margins=(16, 0, 12, 0)), rule(), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFixedHeight(40)
