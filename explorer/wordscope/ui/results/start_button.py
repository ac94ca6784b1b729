"""The button under a form that starts a long job."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from wordscope.ui.runtime.query import Query
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column
from wordscope.ui.widgets.progress import ProgressRow
from wordscope.ui.widgets.text import Text


class StartButton(QWidget):
    """It gives way to the job's progress, and says why the job failed. It stands out until a result fits."""

    def __init__(self, query: Query[Any], label: str, start: Callable[[], object]) -> None:
        super().__init__()
        self._query = query
        self.first = button(label, start, "primary")
        self.again = button(f"{label} again", start)
        self.progress = ProgressRow()
        self.problem = Text(role="danger", wrap=True)
        self.setLayout(column(self.first, self.again, self.progress, self.problem))
        self.progress.cancelled.connect(query.stop)
        query.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        query = self._query
        if query.progress:
            self.progress.show_progress(query.progress)
        else:
            self.progress.hide()
        fits = query.answer is not None and not query.old
        self.first.setVisible(not query.busy and not fits)
        self.again.setVisible(not query.busy and fits)
        self.problem.show_text(query.problem)
