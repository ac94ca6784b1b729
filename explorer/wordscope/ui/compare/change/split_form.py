"""Divides a corpus in two by one column of its metadata."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.comparison.sides import conditions_of_paths
from wordscope.corpus.conditions import Condition, parse_filter
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.filters import halving
from wordscope.ui.compare.model_pair import SideDot
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.condition_boxes import ConditionBoxes
from wordscope.ui.text.documents import choose_documents
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.text import Text


class SplitForm(QWidget):
    """It takes up each corpus that is opened in the window."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.corpus: Corpus | None = None
        self._name, self._size = Text(role="body"), Text(role="hint", wrap=True)
        self.column = narrow_box("Column to split by")
        self.sides = ConditionBoxes("First side"), ConditionBoxes("Second side", "all others")
        by = row(Text("Split by", "label"), self.column, spacing=12, grows=self.column)
        sides = (row(SideDot(side), self.sides[side]) for side in (0, 1))
        self._form = panel(column(by, *sides, margins=(0, 8, 0, 0)), role="")
        other = button("Open…", partial(choose_documents, session, self), "link")
        other.setAccessibleName("Open documents")
        self.setLayout(column(row(self._name, STRETCH, other), self._size, self._form, spacing=2))
        self.column.currentIndexChanged.connect(self._offer_values)
        for side in self.sides:
            for box in (self.column, side.test, side.value, side.upper):
                box.currentTextChanged.connect(self.changed)
        session.corpus_changed.connect(self._follow_session)
        self._follow_session()

    @property
    def divisible(self) -> bool:
        return self.corpus is not None and len(self.corpus.chosen) > 1

    @property
    def filters(self) -> tuple[str, str]:
        """The second is empty for the opposite of the first."""
        first, second = (str(side.condition(self.column.currentText()) or "") for side in self.sides)
        return first, second

    def show_corpus(self, corpus: Corpus | None) -> None:
        same_documents = corpus and self.corpus and corpus.documents is self.corpus.documents
        self.corpus = corpus
        self._name.setText(corpus.name if corpus else "No corpus is open")
        advice = "Open several files, or a table with a column such as the year."
        self._size.setText(corpus.summary[0] if corpus and self.divisible else advice)
        self._form.setVisible(self.divisible)
        if not same_documents:
            self.column.clear()
            if corpus:
                self.column.addItems(corpus.documents.dividing_columns)
                if by_path := conditions_of_paths(corpus):
                    self.set_conditions(*by_path)
        self.changed.emit()

    def set_conditions(self, first: Condition, second: Condition | None = None) -> None:
        self.column.setCurrentText(first.column)
        self.sides[0].choose(first)
        self.sides[1].choose(second)

    def show_filters(self, first: str, second: str) -> bool:
        """Says whether they fit the form, which holds one condition a side, on one column."""
        if conditions := [*parse_filter(first)[:1], *parse_filter(second)[:1]]:
            self.set_conditions(*conditions)
        return list(map(parse_filter, self.filters)) == [parse_filter(first), parse_filter(second)]

    def _follow_session(self) -> None:
        opened = self._session.corpus
        self.show_corpus(opened.corpus if opened else None)

    def _offer_values(self) -> None:
        """Numbers and dates are split at the middle of the text, and anything else at its first value."""
        name, corpus = self.column.currentText(), self.corpus
        if corpus is None or not name:
            return
        chosen = corpus.documents.columns[name]
        middle = halving(
            name,
            replace(chosen, codes=chosen.codes[corpus.chosen]),
            corpus.known_origin.tokenised.document_lengths[corpus.chosen],
        )
        for side in self.sides:
            groups = [Condition(name, "=", value) for value in side.offer(chosen)]
        self.sides[0].choose(middle or next(iter(groups), None))
        self.sides[1].choose(groups[1] if len(groups) == 2 else None)
