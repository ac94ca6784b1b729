"""A sentence or a passage in its place in its document."""

import html
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QTextEdit, QWidget

from wordscope.corpus.concordance import Occurrence
from wordscope.corpus.corpus import Corpus, Origin
from wordscope.corpus.passages import passage_at
from wordscope.figures.fonts import font
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.quoting import about_document, copy_quotation, marked_html, qt_length
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row, rule
from wordscope.ui.widgets.saving import session_of
from wordscope.ui.widgets.style import current_theme, set_role
from wordscope.ui.widgets.text import Text

# So much text is added on a side at each step.
_LETTERS_A_STEP = 1200


class _Around(NamedTuple):
    before: str
    after: str
    more_before: bool
    more_after: bool


class Reader(QDialog):
    def __init__(self, session: Session, corpus: Corpus, found: Occurrence, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._origin, self._found = corpus.known_origin, found
        self._query = Query[_Around](session.jobs, self)
        self._steps = [1, 1]
        name = corpus.documents.name(found.document)
        facts = about_document(corpus, found)
        self.setWindowTitle(name)
        self.page = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.page.setAccessibleName(f"A passage of {name}")
        self.page.setFont(font(14))
        self.page.document().setDocumentMargin(20)
        set_role(self.page, "canvas")
        self.earlier = button("Read earlier", partial(self._read, 0), icon="up")
        self.later = button("Read on", partial(self._read, 1), icon="down")
        self.copy = button("Copy the quotation", partial(copy_quotation, corpus, found))
        about = Text(facts, "label", wrap=True)
        head = column(Text(name, "name"), about, spacing=4, margins=(20, 14, 20, 12))
        foot = row(self.earlier, self.later, STRETCH, self.copy, button("Close", self.close), margins=12)
        self.setLayout(column(head, rule(), self.page, rule(), foot, spacing=0))
        about.setVisible(bool(facts))
        self.resize(680, 540)
        self.page.setFocus()
        session.texts_closed.connect(self.close)
        self._read(None)

    def _read(self, side: int | None) -> None:
        if side is not None:
            self._steps[side] += 2
        work = partial(_around, self._origin, self._found, *self._steps)
        self._query.run(work, finished=partial(self._show, side))

    def _show(self, side: int | None, around: _Around) -> None:
        theme, bar = current_theme(), self.page.verticalScrollBar()
        quoted = marked_html(self._found, theme)
        before, after = "… " * around.more_before + around.before, around.after + " …" * around.more_after
        place = bar.value()
        self.page.setHtml(
            f'<p style="line-height: 145%; white-space: pre-wrap; color: {theme.secondary}">'
            f"{html.escape(before)}"
            f'<span style="background: {theme.selection}; color: {theme.text}">{quoted}</span>'
            f"{html.escape(after)}</p>"
        )
        self.earlier.setEnabled(around.more_before)
        self.later.setEnabled(around.more_after)
        if side is None:
            QTimer.singleShot(0, self, partial(self._centre, qt_length(before)))
        elif side:
            bar.setValue(place + bar.pageStep() * 3 // 4)

    def _centre(self, position: int) -> None:
        cursor, bar = self.page.textCursor(), self.page.verticalScrollBar()
        cursor.setPosition(position)
        bar.setValue(bar.value() + self.page.cursorRect(cursor).top() - self.page.height() // 3)


def read_in_document(parent: QWidget, corpus: Corpus, found: Occurrence) -> None:
    """The window has one reader, so each passage takes the place of the last."""
    if session := session_of(parent):
        for earlier in parent.window().findChildren(Reader):
            earlier.close()
        Reader(session, corpus, found, parent.window()).show()


def _around(origin: Origin, found: Occurrence, steps_back: int, steps_on: int) -> _Around:
    start, end = origin.tokenised.document_sentences[found.document : found.document + 2].tolist()
    back, on = steps_back * _LETTERS_A_STEP, steps_on * _LETTERS_A_STEP
    before, first = "", found.sentence
    while first > start and len(before) < back:
        first -= 1
        before = f"{passage_at(origin, first).text} {before}".lstrip()
    # The quotation may run over several sentences, or be cut from a long one.
    quoted, rest, last = found.text.strip("…"), "", found.sentence
    while last < end and len(rest) < len(quoted) + on:
        rest = f"{rest} {passage_at(origin, last).text}".strip()
        last += 1
    ahead, _, after = rest.partition(quoted) if quoted else ("", "", rest)
    before += ahead
    # A sentence stays whole, unless it runs on for pages.
    return _Around(
        before[-2 * back :],
        after[: 2 * on],
        first > start or len(before) > 2 * back,
        last < end or len(after) > 2 * on,
    )
