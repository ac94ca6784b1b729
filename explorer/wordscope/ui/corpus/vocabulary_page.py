"""Every term with its count and its fate, and the spellings merged into the one that is chosen."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QWidget

from wordscope.core.arrays import Longs
from wordscope.core.lazy_rows import LazyRows
from wordscope.core.wording import counted
from wordscope.corpus.statistics import TermStatistics
from wordscope.ui.corpus.fates import fate_name, paint_fate_dot
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, stack
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_FORMS_IN_A_ROW = 20
_FORMS_LISTED = 2000
_COUNT = Column("Count", "{:,}".format, numeric=True, width=76)


class VocabularyPage(QWidget):
    term_chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._searching = Query[object](session.jobs, self)
        self._statistics: TermStatistics | None = None
        self._terms: Longs = np.empty(0, np.int64)
        self._term: int | None = None
        self.search = QLineEdit(placeholderText="Find a word, kept or not", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the vocabulary")
        word = Column("Word", decorate=self._paint_dot, indent=14)
        self.table = Table(
            "Vocabulary", [word, Column("Fate", width=80, role="hint"), _COUNT, Column("Spellings")]
        )
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        # The spellings have a table of their own below; this column is for exports.
        self.table.setColumnHidden(3, True)
        self.tools = TableExportButton(self.table)
        self.nothing = EmptyState()
        self._pages = stack(self.table, self.nothing)
        self.word, self.seen = Text(role="key"), Text(role="label")
        self.forms = Table("Spellings", [Column("Spelled in the text as"), _COUNT])
        self._hint = EmptyState()
        self._hint.show_message(
            "No word is chosen", "Click a word to see the spellings that were merged into it."
        )
        head = row(self.word, self.seen, STRETCH, TableExportButton(self.forms), margins=(6, 0, 2, 0))
        spellings = panel(column(head, self.forms, spacing=4, margins=(10, 10, 10, 0)), role="")
        self._details = stack(self._hint, spellings)
        self._details.setFixedHeight(179)
        listing = row(self._pages, margins=(10, 0, 2, 0))
        self.setLayout(
            column(row(self.search, margins=(16, 12, 16, 6)), listing, rule(), self._details, spacing=0)
        )
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._choose_first)
        self.table.row_chosen.connect(self._choose)

    def show_statistics(self, statistics: TermStatistics) -> None:
        self._statistics, self._term = statistics, None
        self._list(statistics, statistics.terms[:0] if self.search.text().strip() else statistics.terms)
        self._find()

    def show_term(self, term: int | None) -> None:
        self._term = term
        self._details.setCurrentIndex(term is not None)
        self._mark()
        if term is None or self._statistics is None:
            return
        terms = self._statistics.corpus.known_origin.terms
        self.word.setText(self._statistics.words[term] or "…")
        fate = "" if terms.rows[term] >= 0 else f" · {fate_name(terms.rows[term])}"
        self.seen.setText(f"seen {counted(terms.counts[term], 'time')}{fate}")
        self.forms.set_rows(self._statistics.forms_of(term, _FORMS_LISTED))

    def _find(self) -> None:
        if (statistics := self._statistics) is not None:
            self._searching.run(
                partial(statistics.search, self.search.text()), finished=partial(self._found, statistics)
            )

    def _found(self, statistics: TermStatistics, terms: Longs) -> None:
        self._list(statistics, terms)
        self._pages.setCurrentIndex(not len(terms))
        self.nothing.show_message("No word holds those letters", "", ("Show every word", self.search.clear))

    def _list(self, statistics: TermStatistics, terms: Longs) -> None:
        self._terms = terms
        self.table.set_rows(_term_rows(statistics, terms))
        self._mark()

    def _mark(self) -> None:
        places = np.flatnonzero(self._terms == (-1 if self._term is None else self._term))
        self.table.mark_row(int(places[0]) if len(places) else None)
        if len(places):
            self.table.scrollTo(self.table.index_of(int(places[0])))

    def _choose_first(self) -> None:
        if self.table.rows:
            self._choose(int(self.table.shown_rows()[0]))

    def _choose(self, place: int) -> None:
        if place < len(self._terms):
            self.term_chosen.emit(int(self._terms[place]))

    def _paint_dot(self, painter: QPainter, room: QRectF, place: int) -> QRectF:
        assert self._statistics is not None
        return paint_fate_dot(
            painter, room, self._statistics.corpus.known_origin.terms.rows[self._terms[place]]
        )


def _term_rows(statistics: TermStatistics, listed: Longs) -> LazyRows:
    terms = statistics.corpus.known_origin.terms
    columns = {
        0: lambda: (statistics.words[int(term)] for term in listed),
        1: lambda: map(fate_name, terms.rows[listed]),
        2: lambda: terms.counts[listed],
    }
    return LazyRows(len(listed), partial(_term_row, statistics, listed), columns)


def _term_row(statistics: TermStatistics, listed: Longs, place: int) -> list[object]:
    term, terms = int(listed[place]), statistics.corpus.known_origin.terms
    forms = " ".join(form for form, _count in statistics.forms_of(term, _FORMS_IN_A_ROW))
    return [statistics.words[term] or "…", fate_name(terms.rows[term]), int(terms.counts[term]), forms]
