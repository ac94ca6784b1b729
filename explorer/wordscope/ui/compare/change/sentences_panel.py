"""The selected word in the sentences of each side."""

from PySide6.QtWidgets import QWidget

from wordscope.analyses.compare import Comparison
from wordscope.analyses.sentences import Sentences, SentencesOfText
from wordscope.training.model import Model
from wordscope.ui.compare.model_pair import SideDot
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.sentences_view import SentencesView
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.text import Text


class SentencesPanel(QWidget):
    """It hides itself unless a side has a text to read."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.views = [SentencesView(session, f"Sentences of the {side} side") for side in ("first", "second")]
        self._names = Text(role="title"), Text(role="title")
        layout = column(spacing=0)
        for side, view in enumerate(self.views):
            heading = panel(
                row(SideDot(side), self._names[side], STRETCH, view.tools, margins=(16, 0, 12, 0))
            )
            heading.setFixedHeight(30)
            # Two lists share little height, and their columns need no titles.
            view.table.header.hide()
            if side:
                layout.addWidget(rule())
            layout.addWidget(heading)
            layout.addWidget(view, 1)
        self.setLayout(column(panel(layout)))

    def show_word(self, found: Comparison | None, word: str | None) -> None:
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
        for side, request in enumerate(requests):
            self._names[side].setText(found.titles[side] if found else "")
            if request is None:
                self.views[side].show_message("The text of this model is not here")
            else:
                self.views[side].ask(request)

    def _in_own_text(self, model: Model, word: str) -> Sentences | None:
        opened = self._session.project.find_model(model)
        if opened and opened.corpus:
            return Sentences(model, word, opened.corpus.corpus, typical=True)
        return (
            Sentences(model, word, typical=True)
            if model.run and opened and not opened.text_forgotten
            else None
        )
