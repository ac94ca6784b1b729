"""A page's finding in plain words, and the results that have been kept."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.projects.kept import KeptResult
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.commands import JOBS
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.table import ROW_HEIGHT, Column, Table
from wordscope.ui.widgets.text import Text


class Finding(QWidget):
    """It hides itself while the query has no answer."""

    def __init__(self, query: Query[Any], menu: ResultMenu) -> None:
        super().__init__()
        self._query = query
        self.headline, self.evidence = Text(role="name", wrap=True), Text(role="accent", wrap=True)
        self.detail = Text(role="label", wrap=True)
        self.detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.keep = button("Keep in the project", menu.keep, "link")
        self.copy_methods = button("Copy methods", menu.copy_methods, "link")
        links = row(self.keep, STRETCH, self.copy_methods)
        self._words = panel(column(self.headline, self.evidence, self.detail, spacing=5), "")
        body = column(self._words, links, spacing=10, margins=(16, 14, 16, 12))
        self.setLayout(column(rule(), body, spacing=0))
        query.changed.connect(self._refresh)
        self.hide()

    def say(self, headline: str, evidence: str, *paragraphs: str) -> None:
        self.headline.setText(headline)
        self.evidence.show_text(evidence)
        self.detail.setText(" ".join(filter(None, paragraphs)))

    def _refresh(self) -> None:
        self.setVisible(self._query.answer is not None)
        fade(self._words, self._query.old and not self._query.busy)


class KeptList(QWidget):
    """The newest first. A click or Enter opens one again."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._kept: list[KeptResult] = []
        self.table = Table("Kept studies", [Column("Result", role="secondary")])
        self.table.header.hide()
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        manage = button("Manage…", lambda: session.actions.run("results.show"), "link")
        head = row(Text("Kept", "title"), STRETCH, manage, margins=(6, 0, 6, 0))
        self.setLayout(column(head, self.table, spacing=4, margins=(10, 8, 10, 8)))
        self.table.row_chosen.connect(lambda number: session.kept_result_requested.emit(self._kept[number]))
        session.results_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._kept = [each for each in reversed(self._session.project.results) if each.job in JOBS]
        self.table.set_rows([(each.name,) for each in self._kept])
        self.table.setFixedHeight(ROW_HEIGHT * len(self._kept))
        self.setHidden(not self._kept)
