"""The second word of a pair: its field, and the two vectors side by side."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.similarity import Cosine, Similarity
from wordscope.figures.pair import PairScene
from wordscope.ui.queries.asking import ask_current, live_query
from wordscope.ui.queries.pair_view import PairView
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.text import Text, set_tip
from wordscope.ui.widgets.word_field import WordField


class PairSection(QWidget):
    """`heading` holds the field, for the panel to place beside the first word."""

    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.query = live_query(session, self)
        self.field = WordField("Second word", "Second word")
        set_tip(self.field, "Type a second word, or Shift+click one anywhere.")
        self.close_button = icon_button("close", "Close the pair", self.closed.emit)
        joining = Text("with", "label")
        joining.setFixedWidth(joining.sizeHint().width() + 2)
        self.heading = panel(row(joining, self.field, self.close_button, spacing=4), "")
        self.view = PairView()
        self.export = ResultMenu(session, "Pair", self.query, figure=self.view.figure)
        self.view.setLayout(column(row(STRETCH, self.export), STRETCH, margins=6))
        self.problem = Text(role="label", wrap=True)
        self.setLayout(column(self.view, self.problem, spacing=4, margins=(16, 2, 16, 2)))
        self.query.changed.connect(self._show_problem)
        self.query.answered.connect(self._show)
        self._show()
        self._show_problem()

    def set_open(self, is_open: bool) -> None:
        self.setVisible(is_open)
        self.heading.setVisible(is_open)

    def ask(self, first: str | None, second: str | None) -> None:
        session = self._session
        if session.model and first and second:
            ask_current(session, self.query, Similarity(session.model, first, second, session.space))
        else:
            self.query.clear()

    def _show(self) -> None:
        found: Cosine | None = self.query.answer
        if found is None:
            self.view.clear()
        else:
            first, second = found.first, found.second
            vectors = np.stack([first.direction, second.direction])
            self.view.show_pair(PairScene((first.word, second.word), vectors, found.spread))
        self.view.setVisible(found is not None)

    def _show_problem(self) -> None:
        if not self.query.busy:
            self.problem.show_text(self.query.problem)
