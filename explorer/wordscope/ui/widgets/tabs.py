"""Tabs, each with its page and any tools of its own."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from wordscope.ui.widgets.containers import panel, row, stack
from wordscope.ui.widgets.segmented import Segmented


class Tab(NamedTuple):
    title: str
    page: QWidget
    tools: QWidget | None = None


class Tabs(Segmented):
    """The row of titles. Its owner places `pages` and `tools`, which follow the chosen tab."""

    def __init__(self, name: str, tabs: Mapping[str, Tab]) -> None:
        self._tabs, self._tools = tabs, dict[str, QWidget]()
        self.pages, self.tools = stack(*(tab.page for tab in tabs.values())), row(spacing=0)
        super().__init__(name, {value: tab.title for value, tab in tabs.items()}, "tab")
        for value, tab in tabs.items():
            if tab.tools is not None:
                self.add_tools(value, tab.tools)

    def add_tools(self, value: str, tools: QWidget) -> None:
        # Only their holder is shown and hidden here, which leaves a page free to hide its own tools.
        self._tools[value] = holder = panel(row(tools), role="")
        self.tools.addWidget(holder)
        if value != self.value:
            holder.hide()

    def set_value(self, value: str) -> None:
        super().set_value(value)
        self.pages.setCurrentWidget(self._tabs[value].page)
        for owner, tools in self._tools.items():
            tools.setVisible(owner == value)
