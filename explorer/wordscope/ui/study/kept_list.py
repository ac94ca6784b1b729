"""The studies that have been kept."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.projects.kept import KeptResult
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.commands import JOBS
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.table import ROW_HEIGHT, Column, Table
from wordscope.ui.widgets.text import Text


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
