"""The middle of Corpus: a document beside its tokens, the selected word's sentences, or counts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.corpus.corpus import Corpus, Origin
from wordscope.corpus.passages import Passage, pages_of, passages_in
from wordscope.ui.corpus.token_sheet import TokenSheet
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.sentences_view import SentencesView
from wordscope.ui.widgets.buttons import icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.tabs import Tab, Tabs
from wordscope.ui.widgets.text import Text

_TOKENS_A_PAGE = 400


class TextPanel(QWidget):
    def __init__(self, session: Session, counts: QWidget) -> None:
        super().__init__()
        set_role(self, "panel")
        self._session = session
        self._work = Query[object](session.jobs, self)
        self._corpus: Corpus | None = None
        self._pages = [range(0)]
        self._page = 0
        self._name = ""
        self.sheet, self.sentences = TokenSheet(), SentencesView(session)
        self.place = Text(role="hint")
        self.back = icon_button("back", "Previous part", partial(self._turn, -1))
        self.forward = icon_button("forward", "Next part", partial(self._turn, 1))
        paging = panel(row(self.place, 4, self.back, self.forward, spacing=2), role="")
        captions = row(
            Text("As written", "hint"), Text("As training sees it", "hint"), margins=(16, 10, 24, 0)
        )
        tokens = Tab("Text and tokens", panel(column(captions, self.sheet, spacing=0), role="canvas"), paging)
        sentences = Tab("Sentences", self.sentences, self.sentences.tools)
        self.tabs = Tabs("View", {"tokens": tokens, "sentences": sentences, "counts": Tab("Counts", counts)})
        self.setLayout(column(HeaderBar(self.tabs, 16, STRETCH, self.tabs.tools), self.tabs.pages, spacing=0))
        self.setMinimumHeight(160)
        follow(self.sentences, self._search, session.selection.changed, session.corpus_changed)

    def show_document(self, corpus: Corpus, document: int) -> None:
        name, pages = corpus.documents.name(document), pages_of(corpus.known_origin, document, _TOKENS_A_PAGE)
        if (name, pages) != (self._name, self._pages):
            self._page = 0
        self._corpus, self._name, self._pages = corpus, name, pages
        self._turn(0)

    def turn_to(self, sentence: int) -> None:
        """Shows the page of the present document that holds it."""
        self.tabs.set_value("tokens")
        self._page = next((number for number, page in enumerate(self._pages) if sentence in page), self._page)
        self._turn(0)

    def _turn(self, step: int) -> None:
        if self._corpus is None:
            return
        self._page = min(max(self._page + step, 0), len(self._pages) - 1)
        several = len(self._pages) > 1
        self.place.setText(
            self._name + (f" · part {self._page + 1:,} of {len(self._pages):,}" if several else "")
        )
        self.back.setEnabled(self._page > 0)
        self.forward.setEnabled(self._page < len(self._pages) - 1)
        origin = self._corpus.known_origin
        show = partial(self.sheet.show_passages, terms=origin.terms)
        self._work.run(partial(_read_page, origin, self._pages[self._page]), finished=show)

    def _search(self) -> None:
        opened, selection = self._session.corpus, self._session.selection
        if opened is not None:
            self.sentences.show_words(opened.corpus, selection.word, selection.second)


def _read_page(origin: Origin, sentences: range) -> list[Passage]:
    # The sheet will want the spellings, and a million of them take too long for the window to unpack.
    len(origin.terms.words)
    return list(passages_in(origin, sentences))
