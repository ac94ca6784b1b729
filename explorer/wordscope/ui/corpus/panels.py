"""The panels of the Corpus workspace, and the one word that they all show."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from wordscope.corpus.corpus import Corpus
from wordscope.corpus.statistics import TermStatistics
from wordscope.ui.corpus.account_panel import AccountPanel
from wordscope.ui.corpus.documents_panel import DocumentsPanel
from wordscope.ui.corpus.preparation_panel import PreparationPanel
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.corpus.text_panel import TextPanel
from wordscope.ui.corpus.words_panel import WordsPanel
from wordscope.ui.corpus.zipf_panel import ZipfPanel
from wordscope.ui.runtime.lazy_widget import LazyWidget
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column, splitter
from wordscope.ui.widgets.follow import follow


class CorpusPanels(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._counting = Query[object](session.jobs, self)
        self._corpus: Corpus | None = None
        self._statistics: TermStatistics | None = None
        self.editor = RecipeEditor(session, self)
        self.preparation = PreparationPanel(session, self.editor)
        self.zipf, self.account = ZipfPanel(), AccountPanel()
        counts = splitter("corpus-counts", self.zipf, self.account, sizes=(558, 280), grows=0)
        self.documents = DocumentsPanel(self.editor)
        self.text = TextPanel(session, LazyWidget(session, lambda _: counts))
        self.words = WordsPanel(session, self.editor)
        self.setLayout(column(self._arranged()))
        self.documents.shown.connect(self._show_document)
        self.words.cleaning.sentence_chosen.connect(self._show_sentence)
        for chooser in (self.text.sheet, self.words.vocabulary):
            chooser.term_chosen.connect(self._choose)
        follow(self, self._refresh, session.corpus_changed)
        follow(self, self._draw_zipf, session.corpus_changed, session.next_settings.changed)
        follow(self, self._show_selection, session.selection.changed)

    def _arranged(self) -> QWidget:
        def later(part: QWidget) -> LazyWidget:
            """Qt styles a widget anew at each level that it is put in, which is slow for all at once."""
            slot = LazyWidget(self._session, lambda _: part)
            slot.setMinimumSize(part.minimumSize())
            slot.setMaximumSize(part.maximumSize())
            return slot

        rows = later(self.documents), later(self.text)
        centre = splitter("corpus-text", *rows, vertical=True, sizes=(236, 570), grows=1)
        columns = later(self.preparation), centre, later(self.words)
        return splitter("corpus", *columns, sizes=(280, 838, 320), grows=1)

    def _refresh(self) -> None:
        opened = self._session.corpus
        self._corpus = corpus = opened.corpus if opened and opened.corpus.origin else None
        self._statistics = None
        if corpus is not None:
            self.documents.show_corpus(corpus)
            self._counting.run(partial(TermStatistics, corpus), finished=self._show_statistics)

    def _draw_zipf(self) -> None:
        if (opened := self._session.corpus) and opened.corpus.origin:
            self.zipf.show_corpus(opened.corpus, self._session.next_settings.value.subsample)

    def _show_document(self, document: int) -> None:
        if self._corpus is not None:
            self.text.show_document(self._corpus, document)

    def _show_statistics(self, statistics: TermStatistics) -> None:
        self._statistics = statistics
        self.account.show_account(statistics.account)
        self.words.vocabulary.show_statistics(statistics)
        self.words.phrases.show_statistics(statistics)
        self.words.cleaning.show_cleaning(statistics.corpus, statistics.account)
        self._show_selection()

    def _show_sentence(self, sentence: int) -> None:
        if self._corpus is not None:
            starts = self._corpus.known_origin.tokenised.document_sentences
            self.documents.move_to(int(starts.searchsorted(sentence, "right")) - 1)
            self.text.turn_to(sentence)

    def _choose(self, term: int) -> None:
        """A word that was dropped can be looked at here, but no other panel could show it."""
        if self._statistics is None:
            return
        word, selection = self._statistics.words[term], self._session.selection
        if self._statistics.corpus.known_origin.terms.rows[term] < 0:
            self._show_term(term)
        elif selection.word and QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            selection.select_second(word)
        else:
            selection.select(word)
            self._show_term(term)

    def _show_selection(self) -> None:
        if self._statistics is not None:
            self._show_term(self._statistics.term_for(self._session.selection.word or ""))

    def _show_term(self, term: int | None) -> None:
        self.words.vocabulary.show_term(term)
        self.text.sheet.mark_term(term)
