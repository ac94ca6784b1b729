"""The one place where the project's named word lists are made, edited, imported and exported."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from wordscope.core.wording import counted
from wordscope.io.atomic import write_whole
from wordscope.text.word_lists import WordList, about_unknown, find_words
from wordscope.training.model import Model
from wordscope.ui.projects.item_list import ItemList
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, stack
from wordscope.ui.widgets.dialogs import ask_open_paths, ask_save_path, confirm
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.saving import save_in_background
from wordscope.ui.widgets.table import Column
from wordscope.ui.widgets.text import Text

_FILES = "Word lists (*.txt *.csv *.tsv *.xlsx *.ods);;All files (*)"
# Whatever uses a list works again at each change, so that waits for a pause in the typing.
_PAUSE_MILLISECONDS = 500


class WordListsDialog(QDialog):
    """Edits take effect as they are made."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._shown: WordList | None = None
        self._lookup = Query[str](session.jobs, self, live=True)
        self.setWindowTitle("Word lists")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        columns = Column("List"), Column("Words", "{:,}".format, numeric=True, width=64, role="secondary")
        self.lists = ItemList[str]("Word lists", columns)
        self.lists.setFixedWidth(240)
        self.name = QLineEdit()
        self.name.setAccessibleName("Name of the list")
        self.words = QPlainTextEdit(placeholderText="One word or phrase a line", tabChangesFocus=True)
        self.words.setAccessibleName("Words of the list")
        self.known = Text(role="hint", wrap=True)
        fields = Text("Name", "label"), self.name, 6, Text("Words", "label"), self.words, self.known
        editor = column(*fields, spacing=4, margins=16)
        self._full = panel(row(column(self.lists, margins=12), rule(vertical=True), editor, spacing=0))
        self._empty = EmptyState()
        self._empty.show_message(
            "No word lists yet",
            "A named list is offered wherever Wordscope asks for words, and is kept in the project.",
            ("Type a list", self._add),
            ("Import a file…", self._import),
        )
        self._pages = stack(self._empty, self._full)
        self._buttons = button("Export…", self._export), button("Remove", self._remove, icon="trash")
        adding = button("New list", self._add, icon="plus"), button("Import…", self._import)
        foot = row(*adding, *self._buttons, STRETCH, button("Done", self.accept, "primary"), margins=12)
        self.setLayout(column(self._pages, rule(), foot, spacing=0))
        self.resize(720, 500)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._store)
        self.words.textChanged.connect(self._pause.start)
        self.name.editingFinished.connect(self._store)
        self.finished.connect(self._store)
        self.lists.turned.connect(self._turn)
        self._lookup.changed.connect(self._show_known)
        session.project_opened.connect(self._start_afresh)
        session.word_lists_changed.connect(self._refresh)
        self._refresh()

    def _start_afresh(self) -> None:
        self._shown = None

    def _refresh(self, wanted: str | None = None) -> None:
        lists = self._session.project.word_lists
        wanted = wanted or (self._shown.name if self._shown else None)
        self.lists.show_items(
            list(lists), [(name, len(each.entries)) for name, each in lists.items()], wanted
        )
        self._pages.setCurrentWidget(self._full if lists else self._empty)
        for each in self._buttons:
            each.setEnabled(bool(lists))
        words = lists.get(self.lists.chosen or "")
        if words != self._shown:
            self._shown = words
            self.name.setText(words.name if words else "")
            self.words.setPlainText("\n".join(words.entries) if words else "")
            self._pause.stop()
        self._lookup.run(partial(_known, self._session.model, words))

    def _show_known(self) -> None:
        self.known.setText(self._lookup.answer or "")

    def _turn(self) -> None:
        wanted = self.lists.chosen
        self._store()
        self._refresh(wanted)

    def _store(self) -> None:
        self._pause.stop()
        if (old := self._shown) is None:
            return
        typed = WordList.typed(self.words.toPlainText(), " ".join(self.name.text().split()) or old.name)
        if typed != old:
            self._shown = self._session.project.keep_word_list(typed, old.name)
            self._session.word_lists_changed.emit()
        if self._shown and self.name.text() != self._shown.name:
            self.name.setText(self._shown.name)

    def _adopt(self, words: WordList) -> None:
        self._store()
        self._refresh(self._session.keep_word_list(words).name)

    def _add(self) -> None:
        self._adopt(WordList((), "New list"))
        self.name.setFocus()
        self.name.selectAll()

    def _import(self) -> None:
        for path in ask_open_paths(self, "Import word lists", _FILES):
            self._session.jobs.start(partial(_read, path), finished=self._adopt, owner=self)

    def _export(self) -> None:
        self._store()
        words = self._shown
        if words and (path := ask_save_path(self, "Export the list", words.name, {"Word list": ".txt"})):
            save_in_background(self._window, path, partial(_write, words, path))

    def _remove(self) -> None:
        self._store()
        words = self._shown
        if words and (not words.entries or confirm(self, "Remove list", f"Remove “{words.name}”?", "Remove")):
            self._session.project.word_lists.pop(words.name, None)
            self._session.word_lists_changed.emit()


def _known(model: Model | None, words: WordList | None) -> str:
    if model is None or words is None or not words.entries:
        return ""
    found = find_words(model.vocabulary, words)
    return f"{model.name} knows {counted(len(found.rows), 'word')} of it. {about_unknown(found.unknown)}"


def _read(path: Path) -> WordList:
    from wordscope.corpus.sources.stop_lists import read_word_list

    return read_word_list(path)


def _write(words: WordList, path: Path) -> None:
    write_whole(path, "".join(f"{entry}\n" for entry in words.entries).encode(errors="replace"))
