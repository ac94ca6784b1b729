"""Divides a corpus in two by one column of its metadata."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from wordscope.corpus.corpus import Corpus
from wordscope.corpus.filters import OPERATORS, Condition, halving
from wordscope.ui.compare.model_pair import SideDot, narrow_box
from wordscope.ui.corpus.filter_bar import values_to_offer
from wordscope.ui.opening import choose_documents
from wordscope.ui.state import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.layout import STRETCH, column, panel, row
from wordscope.ui.widgets.text import Text

_SIDES = ("First side", "Second side")
_YEAR, _DATE = "year|jahr|année|año|^ann?o$", "dat(e|um|a$)|fecha"


class SplitForm(QWidget):
    """It takes up each corpus that is opened in the window."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.corpus: Corpus | None = None
        self._name, self._size = Text(role="body"), Text(role="hint", wrap=True)
        self.column = narrow_box("Column to split by")
        self.tests = [narrow_box(f"{side}: test") for side in _SIDES]
        self.values = [narrow_box(f"{side}: value") for side in _SIDES]
        self.tests[1].addItem("all others", "")
        for test, value in zip(self.tests, self.values, strict=True):
            for sign, wording in OPERATORS.items():
                test.addItem(wording, sign)
            value.setEditable(True)
            value.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            # Completing as one types would turn 19 into the first year that begins so.
            value.setCompleter(None)  # type: ignore[arg-type]
        by = row(Text("Split by", "label"), self.column, spacing=12)
        by.setStretch(1, 1)
        sides = (row(SideDot(side), self.tests[side], self.values[side]) for side in (0, 1))
        self._form = panel(column(by, *sides, margins=(0, 8, 0, 0)), role="")
        other = button("Open…", partial(choose_documents, session, self), "link")
        other.setAccessibleName("Open documents")
        self.setLayout(column(row(self._name, STRETCH, other), self._size, self._form, spacing=2))
        self.column.currentIndexChanged.connect(self._offer_values)
        self.tests[1].currentIndexChanged.connect(self._show_second)
        session.corpus_changed.connect(self._follow_session)
        self._show_second()
        self._follow_session()

    @property
    def divisible(self) -> bool:
        return self.corpus is not None and len(self.corpus.chosen) > 1

    @property
    def filters(self) -> tuple[str, str]:
        """The second is empty for the opposite of the first."""
        first, second = (
            str(Condition(self.column.currentText(), sign, value.currentText().strip())) if sign else ""
            for sign, value in zip((test.currentData() for test in self.tests), self.values, strict=True)
        )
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
                self.column.addItems(_likeliest_first(corpus))

    def set_condition(self, condition: Condition) -> None:
        self.column.setCurrentText(condition.column)
        self.tests[0].setCurrentText(OPERATORS[condition.operator])
        self.values[0].setCurrentText(condition.value)
        self.tests[1].setCurrentIndex(0)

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
            corpus.known_origin.reading.document_lengths[corpus.chosen],
        )
        self.tests[0].setCurrentText(OPERATORS["<" if middle else "="])
        for box in self.values:
            box.clear()
            box.addItems(values_to_offer(chosen))
            if middle:
                box.setCurrentText(middle.value)

    def _show_second(self) -> None:
        self.values[1].setVisible(bool(self.tests[1].currentData()))


def _likeliest_first(corpus: Corpus) -> list[str]:
    """Time comes first, and a column with one value, which can divide nothing, last."""
    columns = corpus.documents.columns

    def rank(name: str) -> tuple[bool, ...]:
        year, date = (bool(re.search(pattern, name, re.IGNORECASE)) for pattern in (_YEAR, _DATE))
        return len(columns[name].values) < 3, not year, not date, name == "file"

    return sorted(columns, key=rank)
