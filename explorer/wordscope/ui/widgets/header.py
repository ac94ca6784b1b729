"""The ruled bar at the top of a panel."""

from PySide6.QtWidgets import QWidget

from wordscope.ui.widgets.containers import STRETCH, Item, column, panel, row, rule
from wordscope.ui.widgets.text import Text


class HeaderBar(QWidget):
    def __init__(self, *items: Item) -> None:
        super().__init__()
        line = panel(row(*items, margins=(16, 0, 12, 0)), role="")
        line.setFixedHeight(39)
        self.setLayout(column(line, rule(), spacing=0))
        self.setFixedHeight(40)


class PanelHeader(HeaderBar):
    def __init__(self, title: str, *tools: Item) -> None:
        self.title = Text(title, "title")
        super().__init__(self.title, STRETCH, *tools)
