"""Asks what a web page for a co-author is to hold, says what it will reveal, and writes it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from wordscope.analyses.map import MapOfWords
from wordscope.analyses.page.articles import Article
from wordscope.analyses.page.atlas import MOST_WORDS
from wordscope.analyses.page.document import PAGE_SUFFIX
from wordscope.core.tasks import Task
from wordscope.core.wording import shortened
from wordscope.corpus.corpus import Corpus
from wordscope.projects.kept import KeptResult
from wordscope.projects.sharing import (
    article_of,
    public_title,
    reopened,
    revealed,
    with_names,
    write_shared_page,
)
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, scrolling
from wordscope.ui.widgets.dialogs import ask_save_path
from wordscope.ui.widgets.public_names import PublicNames, names_given_since
from wordscope.ui.widgets.saving import save_in_background
from wordscope.ui.widgets.text import Text, plain_caption

_TITLE = "Share as a web page"
_LONGEST_NAME = 52


class PageDialog(QDialog):
    def __init__(self, session: Session, window: QWidget, shown: MapOfWords | None) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.setWindowTitle(_TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        too_large = shown is not None and len(shown.word_map.layout) > MOST_WORDS
        self._shown = None if too_large else shown
        self.title = QLineEdit()
        self.title.setAccessibleName("Title")
        why_not = f"A page holds a map of up to {MOST_WORDS:,} words" if too_large else "No map is in view"
        self.map = QCheckBox(f"The {self._shown.title}" if self._shown else why_not)
        self.map.setEnabled(self._shown is not None)
        self.map.setChecked(self._shown is not None)
        self.results = {each: QCheckBox(_shortened(public_title(each))) for each in session.project.results}
        for tick in self.results.values():
            tick.setChecked(True)
        self.sentences, self.reveals = QCheckBox("Sentences from the documents"), Text(wrap=True)
        opened = [session.corpus.corpus] if session.corpus else []
        studied = [corpus for corpus in opened if any(_may_be_of(each, corpus) for each in self.results)]
        self.names = PublicNames(session, [*(self._shown.models if self._shown else ()), *studied])
        self.export = button("Export…", self.save, "primary")
        self._lay_out()
        for tick in (self.map, self.sentences, *self.results.values()):
            tick.toggled.connect(self._refresh)
        self._refresh()

    def save(self) -> None:
        if (path := ask_save_path(self, _TITLE, "page", {"Web page": PAGE_SUFFIX})) is None:
            return
        shown, results = self._chosen()
        unnamed = shown.request.model.public_name if shown else ""
        if shown and (name := self.names.filled_in(unnamed)) != unnamed:
            shown = replace(
                shown,
                request=replace(shown.request, model=replace(shown.request.model, name=name, named=True)),
            )
        title = self.title.text().strip() or self.names.filled_in(self.title.placeholderText())
        current, window, sentences = self._session.current, self._window, self.sentences.isChecked()
        own = current.corpus.corpus if current and current.corpus else None
        write = partial(write_shared_page, path, title, shown, sentences, own)
        opened = partial(_paint_and_write, self._session, window, path, sentences, write)
        Activity.of(self._session, window).start("Opening the results", partial(reopened, results), opened)
        self.names.keep()
        self.accept()

    def _chosen(self) -> tuple[MapOfWords | None, list[KeptResult]]:
        results = [each for each, tick in self.results.items() if tick.isChecked()]
        return self._shown if self.map.isChecked() else None, results

    def _lay_out(self) -> None:
        none = Text("Results that you keep in the project can go in too.", "hint", wrap=True)
        ticks = (self.map, *(self.results.values() or [none]), self.sentences)
        form = column(
            Text("Title", "label"),
            self.title,
            self.names,
            4,
            Text("On the page", "label"),
            *ticks,
            STRETCH,
            margins=16,
        )
        never = (
            "It holds no vectors and no paths. It works offline in any browser, and sends nothing anywhere."
        )
        about = column(
            Text("Whoever has the file can read", "title"),
            self.reveals,
            STRETCH,
            Text(never, "hint", wrap=True),
            margins=16,
        )
        body = row(scrolling(panel(form)), rule(vertical=True), panel(about, "canvas"), spacing=0)
        body.setStretch(0, 5)
        body.setStretch(2, 4)
        foot = row(STRETCH, button("Cancel", self.reject), self.export, margins=12)
        self.setLayout(column(body, rule(), foot, spacing=0))
        self.resize(820, 480)

    def _refresh(self, *_: object) -> None:
        shown, results = self._chosen()
        model = shown.request.model if shown else None
        of_map = model.name if model and model.named else "A map of words"
        self.title.setPlaceholderText(
            public_title(results[0]) if len(results) == 1 else "Results" if results else of_map
        )
        lines = revealed(shown, results, self.sentences.isChecked())
        self.reveals.setText("\n\n".join(lines) or "Nothing is chosen.")
        self.export.setEnabled(shown is not None or bool(results))


def _may_be_of(kept: KeptResult, corpus: Corpus) -> bool:
    return kept.result is None or any(each.paths == corpus.paths for each in kept.result.corpora)


def _shortened(name: str) -> str:
    return plain_caption(shortened(name, _LONGEST_NAME))


def _paint_and_write(
    session: Session,
    window: QWidget,
    path: Path,
    sentences: bool,
    write: Callable[[list[Article]], Task[tuple[str, ...]]],
    results: list[KeptResult],
) -> None:
    """Charts are painted on the window's thread, between the two parts that a worker does."""
    from wordscope.analyses.page.figures import pictures_of

    articles = []
    for kept in results:
        result = kept.result
        names = names_given_since(session, result.sources if result else ())
        article, named = (
            article_of(kept, sentences, [*pictures_of(result)] if result else ()),
            partial(with_names, names=names),
        )
        table = replace(article.table, title=named(article.table.title), methods=named(article.table.methods))
        articles.append(replace(article, table=table, origin=[*map(named, article.origin)]))
    save_in_background(window, path, partial(write, articles))
