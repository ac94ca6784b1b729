"""The corpus in three lines."""

from functools import partial
from typing import Any, Protocol

from PySide6.QtWidgets import QMenu, QWidget

from wordscope.core.wording import counted
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import with_documents
from wordscope.ui.text.loading_row import LoadingRow
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.showing import pop_up_under
from wordscope.ui.widgets.text import Text


class UpcomingRun(Protocol):
    """The text of the next run, and the earlier model whose text and settings it follows, if any."""

    @property
    def changed(self) -> Any:
        """A signal."""

    @property
    def corpus(self) -> OpenCorpus | None: ...

    @property
    def earlier(self) -> OpenModel | None: ...


class CorpusSummary(QWidget):
    def __init__(
        self,
        session: Session,
        link: Step | None = None,
        upcoming: UpcomingRun | None = None,
    ) -> None:
        """`link` takes the place of the one that leads to the Corpus workspace.

        With `upcoming`, it describes the text of that run, which need not be the open one.
        """
        super().__init__()
        self._session, self._upcoming = session, upcoming
        self.title = Text("Corpus", "title")
        self.name = Text(role="name")
        self.lines = Text(role="label"), Text(role="label")
        onward = button(*(link or ("Details", self._show_details)), "link")
        self.ways_to_open = QMenu(self)
        open_other = button("Open…", lambda: self._offer_ways_to_open(open_other), "link")
        open_other.setAccessibleName("Open other text")
        self._facts = panel(column(self.name, 1, *self.lines, spacing=2), role="")
        head = row(self.title, STRETCH, open_other, onward, spacing=12)
        self.setLayout(
            column(head, self._facts, LoadingRow(session), STRETCH, spacing=6, margins=(16, 14, 16, 0))
        )
        self.setFixedHeight(112)
        changes = upcoming.changed if upcoming else session.corpus_changed
        follow(self, self._refresh, changes, session.loading.changed)

    @property
    def _opened(self) -> OpenCorpus | None:
        return self._upcoming.corpus if self._upcoming else self._session.corpus

    def _refresh(self) -> None:
        opened, earlier = self._opened, self._upcoming.earlier if self._upcoming else None
        self._facts.setVisible(self._session.loading.value is None)
        not_the_models = self._upcoming and opened and self._session.current and not earlier
        self.title.setText("Next corpus" if not_the_models else "Corpus")
        if opened:
            name, lines = opened.corpus.name, opened.corpus.summary
        elif earlier and earlier.model.run:
            size = (
                counted(earlier.model.run.tokens_read, "token"),
                counted(len(earlier.model.embedding), "word"),
            )
            name, lines = earlier.model.name, (" · ".join(size), "Its text is not open.")
        else:
            name, lines = (
                "No text is open",
                ("To train a model of your own, open", "documents or drop them here."),
            )
        self.name.setText(name)
        for text, line in zip(self.lines, lines, strict=True):
            text.setText(line)

    def _offer_ways_to_open(self, under: QWidget) -> None:
        self.ways_to_open.clear()
        for action in self._session.actions.available():
            if action.id in ("text.open", "text.open_folder", "text.paste"):
                self.ways_to_open.addAction(action.title, action.run)
        self.ways_to_open.addAction("An example…", partial(self._session.actions.run, "help.welcome"))
        pop_up_under(self.ways_to_open, under)

    def _show_details(self) -> None:
        earlier = self._upcoming.earlier if self._upcoming else None
        if earlier and self._opened is None:
            with_documents(self._session, earlier, self, self._open_in_corpus)
        else:
            self._open_in_corpus()

    def _open_in_corpus(self) -> None:
        """The Corpus workspace shows the open text, so the text described here becomes that."""
        if self._opened and self._opened is not self._session.corpus:
            self._session.set_corpus(self._opened)
        self._session.workspace_requested.emit("corpus")
