"""A page's finding in plain words."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.query import Query
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.text import Text


class Finding(QWidget):
    """It hides itself while the query has no answer."""

    def __init__(self, query: Query[Any], menu: ResultMenu) -> None:
        super().__init__()
        self._query = query
        self.headline, self.evidence = Text(role="name", wrap=True), Text(role="accent", wrap=True)
        self.detail = Text(role="label", wrap=True)
        self.numbers = Text(wrap=True)
        for text in (self.numbers, self.detail):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.keep = button("Keep in the project", menu.keep, "link")
        self.copy_methods = button("Copy methods", menu.copy_methods, "link")
        links = row(self.keep, STRETCH, self.copy_methods)
        self._words = panel(column(self.headline, self.evidence, self.numbers, self.detail, spacing=5), "")
        body = column(self._words, links, spacing=10, margins=(16, 14, 16, 12))
        self.setLayout(column(rule(), body, spacing=0))
        query.changed.connect(self._refresh)
        self.hide()

    def say(self, headline: str, evidence: str, *paragraphs: str, numbers: str = "") -> None:
        self.numbers.show_text(numbers)
        self.headline.setText(headline)
        self.evidence.show_text(evidence)
        self.detail.setText(" ".join(filter(None, paragraphs)))

    def _refresh(self) -> None:
        self.setVisible(self._query.answer is not None)
        fade(self._words, self._query.old and not self._query.busy)
