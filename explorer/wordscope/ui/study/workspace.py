"""Study: the question and its finding at the left, the evidence in the centre, and more at the right."""

from typing import Any, cast

from PySide6.QtWidgets import QStackedWidget, QWidget

from wordscope.analyses.result import Result
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.training.model import Model
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.commands import DOCUMENTS, JOBS, SCALE, WORD
from wordscope.ui.study.documents.page import DocumentsPage
from wordscope.ui.study.kept_list import KeptList
from wordscope.ui.study.page import Page, form_of, labelled
from wordscope.ui.study.scale.page import ScalePage
from wordscope.ui.study.subject import Subject
from wordscope.ui.study.word.page import WordPage
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import (
    LEFT_WIDTH,
    RIGHT_WIDTH,
    STRETCH,
    column,
    panel,
    row,
    scrolling,
    splitter,
)
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.public_names import given_since
from wordscope.ui.widgets.segmented import Segmented

_PAGES: dict[str, type[Page]] = {WORD: WordPage, SCALE: ScalePage, DOCUMENTS: DocumentsPage}


class StudyWorkspace(QWidget):
    """A page is built when it is first shown, since all at once would hold up the window."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.subject = Subject(session, self)
        self._pages: dict[str, Page] = {}
        # The stored controls of the pages that have not been built.
        self._stored: dict[str, Any] = {}
        self.tabs = Segmented("Kind of study", {name: name.capitalize() for name in _PAGES})
        self.text = narrow_box("Text to study")
        self.train = button("Train a model on the open text", session.training_requested.emit, "link")
        self._text_row = form_of(labelled("Text", self.text, self.train))
        self.kept = KeptList(session)
        self._forms, self._centres, self._rights = column(spacing=0), QStackedWidget(), QStackedWidget()
        bar = panel(row(self.tabs, margins=(16, 12, 16, 8)), "")
        asking = scrolling(panel(column(self._text_row, self._forms, self.kept, STRETCH, spacing=0), ""))
        left, right = panel(column(bar, asking, spacing=0)), panel(column(self._rights))
        left.setMinimumWidth(LEFT_WIDTH)
        right.setMinimumWidth(RIGHT_WIDTH - 40)
        across = splitter(
            "study",
            left,
            panel(column(self._centres), "canvas"),
            right,
            sizes=(LEFT_WIDTH, 1, RIGHT_WIDTH),
            grows=1,
        )
        self.setLayout(column(across))
        self.tabs.changed.connect(self.show_page)
        self.text.activated.connect(lambda place: self.subject.prefer_open(place > 0))
        self.subject.changed.connect(self._show_subject)
        for renamed in (session.models_changed, session.corpus_changed):
            renamed.connect(self._show_status)
        self.show_page(WORD)
        self._show_subject()

    @property
    def word(self) -> WordPage:
        return cast(WordPage, self.page(WORD))

    def page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = page = _PAGES[name](self._session, self.subject)
            self._forms.addWidget(page.form)
            page.form.hide()
            self._centres.addWidget(page.centre)
            self._rights.addWidget(page.right)
            page.questions[0].changed.connect(self._show_status)
            if name in self._stored:
                page.restore(self._stored.pop(name))
        return self._pages[name]

    def show_page(self, name: str) -> Page:
        shown = self.page(name)
        self.tabs.set_value(name)
        for page in self._pages.values():
            page.form.setHidden(page is not shown)
        self._centres.setCurrentWidget(shown.centre)
        self._rights.setCurrentWidget(shown.right)
        self._show_status()
        return shown

    def show_kept(self, result: Result) -> None:
        page = self.show_page(JOBS[result.request.name])
        fits = self.subject.turn_to(result)
        page.untouched = False
        page.show_kept(result, fits)
        page.edited()

    def state(self) -> dict[str, Any]:
        pages = self._stored | {name: page.state() for name, page in self._pages.items()}
        return {"page": self.tabs.value, "open text": self.subject.prefers_open, **pages}

    def restore(self, view: dict[str, Any]) -> None:
        self._stored = {name: dict(view.get(name, {})) for name in _PAGES}
        self.subject.prefer_open(bool(view.get("open text")))
        for name, page in self._pages.items():
            page.restore(self._stored.pop(name))
        self.show_page(view.get("page", WORD))

    def _show_subject(self) -> None:
        texts = self.subject.texts
        self.text.clear()
        for corpus, which in zip(texts, ("Its own", "Open"), strict=False):
            self.text.addItem(f"{which}: {corpus.recipe.where or corpus.name}")
        self.text.setCurrentIndex(self.subject.prefers_open)
        self.train.setHidden(len({each.paths for each in texts}) < 2)
        self._text_row.setHidden(len(texts) < 2)
        self._show_status()

    def _name(self, source: Model | Corpus) -> str:
        return given_since(self._session, source) or source.name

    def _show_status(self) -> None:
        question = self.page(self.tabs.value).questions[0]
        found, line = question.answer, ""
        if found is not None:
            texts = (
                ", ".join(
                    filter(None, (self._name(each), each.recipe.where, counted(len(each.chosen), "document")))
                )
                for each in found.corpora
            )
            line = "  ·  ".join(
                [found.title, f"Model: {self._name(found.models[0])}", *(f"Text: {each}" for each in texts)]
            )
        self._session.set_status(
            f"Old result: {line}" if question.old and not question.busy else line, "study"
        )
