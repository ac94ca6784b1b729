"""A word in its sentences, or two words where they meet. Explore, Corpus and Compare all show it."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from wordscope.analyses.sentences import Sentences, SentencesOfText, WordInContext
from wordscope.core.lazy_rows import LazyRows
from wordscope.corpus.concordance import Concordance, FirstPage, Occurrence
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.documents import Documents
from wordscope.training.model import Model
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.metadata_columns import document_column, metadata_columns
from wordscope.ui.text.quoting import is_plain_click, paint_sentence
from wordscope.ui.text.sentence_card import SentenceCard
from wordscope.ui.widgets.containers import column, panel, row
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

# The share of the width that the document and its metadata may take. Exports hold every column.
_SHARE_FOR_METADATA = 0.4


class SentencesView(QWidget):
    """`tools` holds the count and the export button, for whoever shows this view to place."""

    def __init__(self, session: Session, name: str = "Sentences") -> None:
        super().__init__()
        self._session = session
        self.query = Query[WordInContext](session.jobs, self, live=True)
        self._corpus: Corpus | None = None
        self._occurrence: Callable[[int], Occurrence] | None = None
        self.table = Table(name, [])
        self.count = Text(role="hint")
        self.export = ResultMenu(session, name, self.query)
        self.tools = panel(row(self.count, self.export), role="")
        listing = panel(row(self.table, margins=(10, 2, 2, 0)), role="")
        self.pane = ResultPane(session, self.query, listing, correct=self._correct, origin=False)
        self.message = self.pane.message
        self.setLayout(column(self.pane))
        self.table.row_chosen.connect(self._open_card)
        self.query.changed.connect(self._show_first_page)
        self.query.answered.connect(self._show_all)
        self._show_all()

    def show_words(
        self,
        corpus: Corpus,
        word: str | None,
        second: str | None = None,
        model: Model | None = None,
    ) -> None:
        """With `model`, a command can repeat the search."""
        if not word:
            detail = "Click any word to read it in context. Shift+click a second to see where the two meet."
            self.show_message("No word is selected", detail)
        elif model is None:
            self.ask(SentencesOfText(corpus, word, second))
        else:
            self.ask(Sentences(model, word, corpus, second))

    def ask(self, request: Sentences | SentencesOfText) -> None:
        self.query.ask(request, "Searching…")

    def show_message(self, title: str, detail: str = "", *buttons: Step) -> None:
        self.query.clear()
        self.pane.invite(title, detail, *buttons)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _correct(self, typed: str, word: str) -> None:
        selection = self._session.selection
        (selection.select_second if typed == selection.second else selection.select)(word)

    def _show_first_page(self) -> None:
        """A search through a large corpus gives its first sentences long before its last."""
        if isinstance(progress := self.query.progress, FirstPage):
            self._show(progress.concordance, "Searching…")
            self.pane.preview()

    def _show_all(self) -> None:
        found = self.query.answer
        self.table.notes = notes_of(found)
        self.export.setVisible(bool(found and len(found.concordance)))
        if found and len(found.concordance):
            self._show(found.concordance, found.summary.removesuffix("."))
            return
        self._occurrence = None
        self.table.set_rows(())
        self.count.setText("")
        if found and found.words[1:]:
            words = " and ".join(f"“{word}”" for word in found.words)
            alone = f"Show “{found.words[0]}” alone", partial(self._session.selection.select_second, None)
            detail = "Words become neighbours by keeping the same company, not by standing together."
            self.pane.explain(f"{words} never meet in a sentence", detail, alone)
        elif found:
            self.pane.explain("No sentences", f"“{found.words[0]}” is not used in these documents.")

    def _show(self, found: Concordance, count: str) -> None:
        documents = found.corpus.documents
        if self._corpus is None or documents is not self._corpus.documents:
            sentence = Column("Sentence", decorate=self._paint)
            name = document_column(documents, 164, "secondary")
            self.table.set_columns([sentence, name, *metadata_columns(documents)])
            self._fit_columns()
        self._corpus = found.corpus
        self._occurrence = occurrence = lru_cache(maxsize=256)(found.__getitem__)
        self.table.set_rows(LazyRows(len(found), partial(_cells, occurrence, documents)))
        self.table.scrollToTop()
        self.count.setText(count)

    def _fit_columns(self) -> None:
        taken = 0
        for number, each in enumerate(self.table.columns):
            taken += each.width
            self.table.setColumnHidden(number, number > 1 and taken > _SHARE_FOR_METADATA * self.width())

    def _paint(self, painter: QPainter, room: QRectF, place: int) -> QRectF:
        if self._occurrence is not None:
            paint_sentence(painter, room.adjusted(0, 0, -8, 0), self._occurrence(place), current_theme())
        return QRectF()

    def _open_card(self, place: int) -> None:
        if self._occurrence and self._corpus and is_plain_click():
            point = QPoint(
                self.table.columnWidth(0) // 2,
                self.table.rowViewportPosition(self.table.index_of(place).row()),
            )
            card = SentenceCard(self._occurrence(place), self._corpus, self)
            card.show_above(self.table.viewport().mapToGlobal(point))


def _cells(occurrence: Callable[[int], Occurrence], documents: Documents, place: int) -> list[str]:
    found = occurrence(place)
    return [found.text, documents.name(found.document), *documents.cells(found.document)]
