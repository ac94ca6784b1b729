"""The corpus in three lines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.ui.explore.loading_row import LoadingRow
from wordscope.ui.opening import choose_documents
from wordscope.ui.state import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.layout import STRETCH, column, panel, row
from wordscope.ui.widgets.text import Text


class CorpusSummary(QWidget):
    def __init__(self, session: Session, link: tuple[str, Callable[[], object]] | None = None) -> None:
        """`link` takes the place of the one that leads to the Corpus workspace."""
        super().__init__()
        self._session = session
        self.name = Text(role="name")
        self.lines = Text(role="label"), Text(role="label")
        onward = button(*(link or ("Details", partial(session.workspace_requested.emit, "Corpus"))), "link")
        open_other = button("Open…", partial(choose_documents, session, self), "link")
        open_other.setAccessibleName("Open documents")
        self._facts = panel(column(self.name, 1, *self.lines, spacing=2), role="")
        head = row(Text("Corpus", "title"), STRETCH, open_other, onward, spacing=12)
        self.setLayout(
            column(head, self._facts, LoadingRow(session), STRETCH, spacing=6, margins=(16, 14, 16, 0))
        )
        self.setFixedHeight(112)
        follow(self, self._refresh, session.corpus_changed, session.loading.changed)

    def _refresh(self) -> None:
        opened = self._session.corpus
        self._facts.setVisible(self._session.loading.value is None)
        self.name.setText(opened.corpus.name if opened else "No text is open")
        lines = (
            opened.corpus.summary
            if opened
            else ("To train a model of your own, open", "documents or drop them here.")
        )
        for text, line in zip(self.lines, lines, strict=True):
            text.setText(line)
