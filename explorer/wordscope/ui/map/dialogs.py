"""The map's small dialogs. Each returns at once, and passes its answer on when it is given."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QSpinBox, QWidget

from wordscope.analyses.maps.choices import METHOD_CHOICES, Arrangement
from wordscope.core.errors import WordscopeError
from wordscope.projection.methods import TSNE
from wordscope.text.word_lists import WordList
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.form import OptionsForm
from wordscope.ui.widgets.text import Text

_LONGEST_TEXT = 2_000_000


class Prompt(QDialog):
    """It stays open, with the reason, for as long as `answer` refuses what was given."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        detail: str,
        field: QWidget,
        verb: str,
        answer: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.field, self._answer = field, answer
        self.problem = Text(role="danger", wrap=True)
        self.problem.hide()
        self.confirm = button(verb, self.accept, "primary")
        self.confirm.setDefault(True)
        field.setAccessibleName(title)
        buttons = row(STRETCH, button("Cancel", self.reject), self.confirm)
        about = Text(title, "name"), Text(detail, "label", wrap=True)
        self.setLayout(column(*about, field, self.problem, 4, buttons, margins=16))
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        field.setFocus()

    def accept(self) -> None:
        try:
            self._answer()
        except WordscopeError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            super().accept()


def ask_word_list(parent: QWidget, words: WordList | None, answer: Callable[[WordList], object]) -> None:
    field = QPlainTextEdit()
    field.setPlainText(words.text if words else "")
    field.setPlaceholderText("france, paris, italy, rome")
    field.setTabChangesFocus(True)

    def pass_on() -> None:
        typed = field.toPlainText()
        if not typed.strip():
            raise WordscopeError("Type some words first.")
        if len(typed) > _LONGEST_TEXT:
            raise WordscopeError(f"A list holds up to {_LONGEST_TEXT:,} characters. Leave some words out.")
        answer(WordList.typed(typed))

    detail = "Type or paste the words, one a line or with commas or spaces between them."
    Prompt(parent, "Map a word list", detail, field, "Map them", pass_on).open()


def ask_count(parent: QWidget, count: int, most: int, answer: Callable[[int], object]) -> None:
    field = QSpinBox()
    field.setRange(min(2, most), most)
    field.setGroupSeparatorShown(True)
    field.setValue(count)
    field.selectAll()
    detail = f"The commonest words are mapped, up to {most:,}."
    Prompt(parent, "Number of words", detail, field, "Map them", lambda: answer(field.value())).open()


def ask_tsne_settings(
    parent: QWidget, arrangement: Arrangement, known: bool, answer: Callable[[Arrangement], object]
) -> None:
    names = METHOD_CHOICES[TSNE]
    form = OptionsForm(Arrangement, names)
    form.set_chosen({name: getattr(arrangement, name) for name in names})
    detail = "Trust what stays the same under other settings. Distances between far groups mean little."
    if not known:
        detail = f"This map was saved without its settings, so these may not be its own. {detail}"

    def pass_on() -> None:
        answer(replace(arrangement, **{name: getattr(Arrangement, name) for name in names} | form.chosen()))

    Prompt(parent, "t-SNE settings", detail, form, "Arrange again", pass_on).open()
