"""Asks for a list of words: type them, or choose one of the project's named lists."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu, QWidget

from wordscope.projects.word_files import list_record
from wordscope.text.vocabulary import Vocabulary
from wordscope.text.word_lists import WordList
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import icon_button
from wordscope.ui.widgets.containers import column, row
from wordscope.ui.widgets.dialogs import ask_name
from wordscope.ui.widgets.showing import pop_up_under
from wordscope.ui.widgets.text import Text, plain_caption
from wordscope.ui.widgets.word_field import WordListField


class WordListPicker(QWidget):
    """`changed` tells of the user's edits once they are finished, and of edits to the chosen named list."""

    changed = Signal()

    def __init__(self, session: Session, name: str, placeholder: str = "Words, with commas between") -> None:
        super().__init__()
        self._session = session
        self._value = WordList(())
        self.field = WordListField(name, placeholder)
        self.lists = icon_button("list", f"Named lists for {name.lower()}", self._open_menu)
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._offer)
        self._source = Text(role="hint")
        self.setLayout(column(row(self.field, self.lists, spacing=4), self._source, spacing=2))
        self._source.hide()
        self.field.editingFinished.connect(self._take_typed)
        self.field.chosen.connect(self._take_typed)
        session.word_lists_changed.connect(self._follow_list)

    @property
    def value(self) -> WordList:
        """It has a name only while its words are those of a named list."""
        text = self.field.text()
        return self._value if text == self._value.text else WordList.typed(text)

    def set_value(self, words: WordList) -> None:
        self._value = words
        if self.field.text() != words.text:
            self.field.setText(words.text)
            self.field.setCursorPosition(0)
        self._show_source()

    def set_vocabulary(self, vocabulary: Vocabulary | None) -> None:
        self.field.set_vocabulary(vocabulary)

    def state(self) -> dict[str, Any]:
        return list_record(self.value)

    def restore(self, state: dict[str, Any] | None) -> None:
        state = state or {}
        self.set_value(WordList.of(state.get("words", ()), str(state.get("name", ""))))

    def keep_as_list(self) -> None:
        if name := ask_name(self, "Keep as a list", "Name of the list", self.value.title):
            self._choose(self._session.keep_word_list(replace(self.value, name=name)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A focus proxy would trap the Tab key between the field and its button."""
        self.field.setFocus(event.reason())

    def _show_source(self) -> None:
        self._source.setText(f"The list “{self._value.name}”")
        self._source.setVisible(bool(self._value.name))

    def _take_typed(self) -> None:
        if (typed := self.value).entries != self._value.entries:
            self._value = typed
            self._show_source()
            self.changed.emit()

    def _choose(self, words: WordList) -> None:
        self.set_value(words)
        self.changed.emit()

    def _follow_list(self) -> None:
        """A list that was renamed is known by its words. One that was removed leaves them here, unnamed."""
        lists, own = self._session.project.word_lists, self.value
        if own.name:
            renamed = (each for each in lists.values() if each.entries == own.entries)
            if (now := lists.get(own.name) or next(renamed, replace(own, name=""))) != own:
                self._choose(now)

    def _open_menu(self) -> None:
        pop_up_under(self.choices, self.lists)

    def _offer(self) -> None:
        self.choices.clear()
        for words in self._session.project.word_lists.values():
            caption = f"{plain_caption(words.name)}\t{len(words.entries):,}"
            self.choices.addAction(caption, partial(self._choose, words))
        self.choices.addSeparator()
        keep = self.choices.addAction("Keep as a list…", self.keep_as_list)
        keep.setEnabled(bool(self.value.entries) and not self.value.name)
        self.choices.addAction("Edit the lists…", partial(self._session.actions.run, "lists.edit"))
