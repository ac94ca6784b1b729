"""The selected word in the sentences of each side."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.analyses.compare import Comparison
from wordscope.analyses.sentences import Sentences, SentencesOfText
from wordscope.training.model import Model
from wordscope.ui.compare.model_pair import SideDot
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import with_documents
from wordscope.ui.text.sentences_view import SentencesView
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.text import Text


class SentencesPanel(QWidget):
    """A side is shown only if it was trained on a text that could be read."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._found: Comparison | None = None
        self._word: str | None = None
        self.views = [SentencesView(session, f"Sentences of the {side} side") for side in ("first", "second")]
        self._names = Text(role="title"), Text(role="title")
        self._sides: list[QWidget] = []
        self._rule = rule()
        for side, view in enumerate(self.views):
            heading = panel(
                row(SideDot(side), self._names[side], STRETCH, view.tools, margins=(16, 0, 12, 0))
            )
            heading.setFixedHeight(30)
            # Two lists share little height, and their columns need no titles.
            view.table.header.hide()
            self._sides.append(panel(column(heading, view, spacing=0, grows=view), ""))
        layout = column(self._sides[0], self._rule, self._sides[1], spacing=0)
        for each in self._sides:
            layout.setStretchFactor(each, 1)
        self.setLayout(column(panel(layout)))

    def show_word(self, found: Comparison | None, word: str | None) -> None:
        self._found, self._word = found, word
        self._show()

    def _show(self) -> None:
        found, word = self._found, self._word
        requests: list[Sentences | SentencesOfText | None] = [None, None]
        if found and word and found.controlled:
            split = found.controlled.split
            requests = [
                SentencesOfText(split.corpus, word, None, side.documents, model)
                for side, model in zip(split.sides, found.changes.models, strict=True)
            ]
        elif found and word:
            requests = [self._in_own_text(model, word) for model in found.changes.models]
        self.setVisible(any(requests))
        self._rule.setVisible(all(requests))
        for side, (view, request) in enumerate(zip(self.views, requests, strict=True)):
            self._names[side].setText(found.titles[side] if found else "")
            self._sides[side].setVisible(request is not None)
            view.pane.remedy = self._finding(request)
            if request is None:
                view.query.clear()
            else:
                view.ask(request)

    def _finding(self, request: object) -> Step | None:
        """The way to a model's documents, should they have moved."""
        if not isinstance(request, Sentences) or request.corpus is not None:
            return None
        opened = self._session.project.find_model(request.model)
        assert opened is not None
        return "Find the documents…", partial(with_documents, self._session, opened, self, self._show)

    def _in_own_text(self, model: Model, word: str) -> Sentences | None:
        opened = self._session.project.find_model(model)
        if opened and opened.corpus:
            return Sentences(model, word, opened.corpus.corpus, typical=True)
        return (
            Sentences(model, word, typical=True)
            if model.run and opened and not opened.text_forgotten
            else None
        )
