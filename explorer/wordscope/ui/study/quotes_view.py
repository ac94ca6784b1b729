"""The sentences behind a point. Each opens its passage in its document."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from wordscope.analyses.result import Result
from wordscope.core.lazy_rows import LazyRows
from wordscope.core.wording import counted
from wordscope.corpus.concordance import Occurrence
from wordscope.corpus.documents import Documents
from wordscope.study.quotes import Quotes
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.jobs import Work
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.parts import heading
from wordscope.ui.text.metadata_columns import metadata_columns, short_name
from wordscope.ui.text.quoting import is_plain_click, paint_sentence
from wordscope.ui.text.reader import read_in_document
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text


class _Asked(NamedTuple):
    title: str
    about: str
    notes: tuple[str, ...]


class QuotesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.query = Query[Quotes](session.jobs, self, live=True)
        self._asked = _Asked("Most typical sentences", "", ())
        self._quote: Callable[[int], Occurrence] | None = None
        self.title, self.about, self.count = Text(role="title"), Text(role="label"), Text(role="hint")
        self.table = Table("Sentences of the study", [])
        self.table.header.hide()
        self.pane = ResultPane(session, self.query, panel(row(self.table, margins=(10, 0, 2, 0)), ""))
        head = heading(self.title, self.about, STRETCH, self.count, TableExportButton(self.table))
        self.setLayout(column(head, self.pane, spacing=0))
        self.setMinimumHeight(106)
        self.table.row_chosen.connect(self._read)
        self.query.answered.connect(self._show)
        self._show()

    def ask(self, title: str, about: str, result: Result, work: Work) -> None:
        """`work` gives the `Quotes`."""
        self._asked = _Asked(title, about, (f"{title}: {about}.", *notes_of(result)))
        self.query.run(work, stage="Ordering the sentences")

    def _show(self) -> None:
        quotes = self.query.answer
        self.title.setText(self._asked.title)
        self.about.setText("" if quotes is None else self._asked.about)
        self.count.setText("" if quotes is None else counted(len(quotes), "use"))
        if quotes is None or not len(quotes):
            self._quote = None
            self.table.set_rows(())
            if quotes is not None:
                self.pane.explain("No such sentences", "Choose another point.")
            return
        documents = quotes.text.source.documents
        self._quote = quote = lru_cache(maxsize=256)(quotes.__getitem__)
        names = Column("From", width=148, role="hint"), Column("Document")
        self.table.set_columns(
            [Column("Sentence", decorate=self._paint), *names, *metadata_columns(documents)]
        )
        # The rest is for exports.
        for number in range(len(self.table.columns)):
            self.table.setColumnHidden(number, number > 1)
        self.table.notes = self._asked.notes
        self.table.set_rows(LazyRows(len(quotes), partial(_cells, quote, documents)))

    def _paint(self, painter: QPainter, room: QRectF, place: int) -> QRectF:
        if self._quote is not None:
            paint_sentence(painter, room.adjusted(0, 0, -8, 0), self._quote(place), current_theme())
        return QRectF()

    def _read(self, place: int) -> None:
        if self._quote and self.query.answer and is_plain_click():
            read_in_document(self, self.query.answer.text.source, self._quote(place))


def _cells(quote: Callable[[int], Occurrence], documents: Documents, place: int) -> list[str]:
    found = quote(place)
    names = short_name(documents, found.document), documents.name(found.document)
    return [found.text, *names, *documents.cells(found.document)]
