"""The tabs under the map."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.lazy_widget import LazyWidget
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.tabs import Tab, Tabs

# The margins of the bar, and the least room between its titles and its tools.
_GAPS = 40


class BottomTabs(QWidget):
    def __init__(self, session: Session, pages: Mapping[str, LazyWidget], titles: Mapping[str, str]) -> None:
        super().__init__()
        set_role(self, "panel")
        self._session = session
        self.bar = Tabs("Tab", {name: Tab(titles[name], page) for name, page in pages.items()})
        self._tools = panel(self.bar.tools, "")
        self._beside, self._below = row(), row(STRETCH)
        self._beside.addWidget(self._tools)
        header = HeaderBar(self.bar, STRETCH, self._beside)
        self.setLayout(column(header, self._below, self.bar.pages, spacing=0, grows=self.bar.pages))
        for number, (name, page) in enumerate(pages.items(), 1):
            page.built.connect(partial(self._add_tools, name))
            show = partial(session.tab_requested.emit, name)
            session.actions.add(
                Action(f"tab.{name}", f"Show {titles[name]}", show, "View > Go to", f"Alt+{number}", group=2)
            )
        self.bar.changed.connect(self.show_tab)
        self.show_tab(str(session.preferences.value("tab", "")))
        session.keep_view(
            "tabs", lambda: {"tab": self.bar.value}, lambda view: self.show_tab(view.get("tab", ""))
        )

    def show_tab(self, name: str) -> None:
        if name in self.bar.buttons:
            self.bar.set_value(name)
            self._session.preferences.setValue("tab", name)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place_tools()
        return super().event(event)

    def _place_tools(self) -> None:
        """In a narrow window they take a line of their own, since a squeezed button cuts its word."""
        fits = self.bar.sizeHint().width() + self._tools.sizeHint().width() + _GAPS <= self.width()
        home, other = (self._beside, self._below) if fits else (self._below, self._beside)
        if other.indexOf(self._tools) >= 0:
            other.removeWidget(self._tools)
            home.addWidget(self._tools)
            self._below.setContentsMargins(0, 0 if fits else 4, 12, 0)

    def _add_tools(self, name: str, page: QWidget) -> None:
        if isinstance(tools := getattr(page, "tools", None), QWidget):
            self.bar.add_tools(name, tools)
