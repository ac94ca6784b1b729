"""One search field over the current model's words and every command."""

import re
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QLabel, QLineEdit, QWidget
from shiboken6 import isValid

from wordscope.core.wording import counted
from wordscope.text.lookup import complete, try_word
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.shell.menus import shortcut_text
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.icons import icon
from wordscope.ui.widgets.table import ROW_HEIGHT, Column, Table
from wordscope.ui.widgets.text import Text
from wordscope.ui.widgets.word_field import completions

SHORTCUT = "Ctrl+K"
_MOST_ROWS = 14
_PROMPTS = ("Search words and commands", "Words and commands", "Search")
_ARITHMETIC = re.compile(r"\S\s*\+\s*\S|\S\s+[-−]\s+\S")


class Found(NamedTuple):
    action: Action
    note: str


def search(session: Session, typed: str) -> list[Found]:
    """A word comes first, so that Enter after "qu" finds queen and does not quit."""
    typed = typed.strip()
    parts = typed.lower().split()
    commands = [
        Found(action, shortcut_text(action) or action.menu)
        for action in session.actions.available()
        if all(re.search(rf"(?<!\w){re.escape(part)}", action.title.lower()) for part in parts)
    ]
    if session.model is None or not typed:
        return commands
    vocabulary = session.model.vocabulary
    words = []
    for word in completions(vocabulary, typed, most=6):
        counts, row = vocabulary.counts, vocabulary.row_of(word)
        note = "Word" if counts is None or row is None else f"seen {counted(int(counts[row]), 'time')}"
        words.append(Found(Action("word.show", word, partial(_show_word, session, word)), note))
    if words:
        ahead = 1 if try_word(vocabulary, typed) else 3
        return [*words[:ahead], *commands, *words[ahead:]]
    if _ARITHMETIC.search(typed):
        return [
            Found(Action("analogy.show", typed, partial(_show_analogy, session, typed)), "Analogy"),
            *commands,
        ]
    # The Neighbours panel says why a word is missing, and offers close spellings.
    missing = Found(Action("word.show", f"Look up “{typed}”", partial(_show_word, session, typed)), "Word")
    return [*commands, missing]


def _show_word(session: Session, word: str) -> None:
    session.workspace_requested.emit("explore")
    session.selection.select(word)


def _show_analogy(session: Session, expression: str) -> None:
    session.workspace_requested.emit("explore")
    session.analogy_requested.emit(expression)


class CommandSearch(QLineEdit):
    """The results drop down inside the window, while the keyboard stays in the field."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(placeholderText=_PROMPTS[0])
        self.setAccessibleName(self.placeholderText())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.session = session
        self.results: list[Found] = []
        self._came_from: QWidget | None = None
        self._glass = QLabel()
        keycap = Text(QKeySequence(SHORTCUT).toString(QKeySequence.SequenceFormat.NativeText), "keycap")
        keycap.setFixedHeight(18)
        self.setLayout(row(self._glass, STRETCH, keycap, margins=(9, 0, 5, 0)))
        self.setTextMargins(21, 0, keycap.sizeHint().width() + 4, 0)
        self.recolour()

        self.table = Table(
            "Results", (Column("Result"), Column("Kind", numeric=True, width=150, role="hint"))
        )
        self.table.horizontalHeader().hide()
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.table.row_chosen.connect(self._run)
        self._nothing = Text("No command matches. Open a model to search its words.", "label", wrap=True)
        self._nothing.setMargin(4)
        self.popup = panel(column(self.table, self._nothing, margins=5), "popup")
        self.popup.setParent(window)
        # A click on the results must not take the focus, or they would close under it.
        self.popup.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.popup.setFocusProxy(self)
        self.popup.hide()
        self.textEdited.connect(self._offer)
        session.current_changed.connect(self._index_words)

    def open(self) -> None:
        self._came_from = self.window().focusWidget()
        self.setFocus()
        self.selectAll()
        self._offer()

    def recolour(self) -> None:
        self._glass.setPixmap(icon("search", "hint").pixmap(16))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # The style sheet pads the field too.
        room = self.width() - self.textMargins().left() - self.textMargins().right() - 22
        fitting = (each for each in _PROMPTS if self.fontMetrics().horizontalAdvance(each) <= room)
        self.setPlaceholderText(next(fitting, _PROMPTS[-1]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._offer()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.popup.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, current = event.key(), self.table.currentIndex().row()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if self.popup.isHidden():
                self._offer()
            elif self.results:
                self.table.selectRow((current + (1 if key == Qt.Key.Key_Down else -1)) % len(self.results))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.results and not self.popup.isHidden():
                self._run(max(current, 0))
        elif key == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _offer(self) -> None:
        self.results = search(self.session, self.text())
        self.table.set_rows([(each.action.title, each.note) for each in self.results])
        self.table.selectRow(0)
        self.table.setVisible(bool(self.results))
        self._nothing.setVisible(not self.results)
        width, height = 420, 10 + ROW_HEIGHT * (min(len(self.results), _MOST_ROWS) or 1)
        self.table.setFixedHeight(height - 10)
        corner = self.mapTo(self.window(), QPoint(self.width() - width, self.height() + 4))
        self.popup.setGeometry(corner.x(), corner.y(), width, height)
        self.popup.show()
        self.popup.raise_()

    def _run(self, row: int) -> None:
        action = self.results[row].action
        self._close()
        if action.enabled():
            action.run()

    def _close(self) -> None:
        self.clear()
        self.popup.hide()
        came_from, self._came_from = self._came_from, None
        if came_from is not None and came_from is not self and isValid(came_from):
            came_from.setFocus()
        else:
            self.clearFocus()

    def _index_words(self) -> None:
        """The first search of a large vocabulary builds its indexes, which no keystroke should wait for."""
        if self.session.model is not None:
            vocabulary = self.session.model.vocabulary
            self.session.jobs.start(lambda: (try_word(vocabulary, "A"), complete(vocabulary, "a")))
