"""A control for each kind of input that a request can declare."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.request import Input
from wordscope.analyses.result import Result
from wordscope.corpus.corpus import Corpus
from wordscope.projects.open_items import OpenModel
from wordscope.text.vocabulary import Vocabulary
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import column, row
from wordscope.ui.widgets.dialogs import ask_open_paths
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.text import Text, plain_caption
from wordscope.ui.widgets.word_field import WordField
from wordscope.ui.widgets.word_list_picker import WordListPicker

_WIDEST_NAME = 170


class InputField(QWidget):
    """`value` is what a Python caller would pass, or None while nothing is given."""

    changed = Signal()
    # Enter was pressed in it.
    entered = Signal()

    def __init__(self, declared: Input, control: QWidget, help: str = "") -> None:
        super().__init__()
        self.declared = declared
        label = declared.label if declared.required else f"{declared.label} (optional)"
        parts = [Text(label, "label"), control, *([Text(help, "hint", wrap=True)] if help else [])]
        self.setLayout(column(*parts, spacing=5))
        self.setFocusProxy(control)

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        """`value` is as a request holds it."""
        raise NotImplementedError

    def set_vocabulary(self, vocabulary: Vocabulary | None) -> None:
        """For a field that completes words."""


class _Words(InputField):
    def __init__(self, declared: Input) -> None:
        self.field = WordField(declared.label)
        super().__init__(declared, self.field, declared.help)
        self.field.textChanged.connect(self.changed)
        self.field.returnPressed.connect(self.entered)

    @property
    def value(self) -> Any:
        text = self.field.text().strip()
        return (WordList.typed(text).entries if self.declared.many else text) or None

    def set_value(self, value: Any) -> None:
        self.field.setText(", ".join(map(str, self.declared.each(value))))

    def set_vocabulary(self, vocabulary: Vocabulary | None) -> None:
        self.field.set_vocabulary(vocabulary)


class _List(InputField):
    """It gives one list, also where a request could take several."""

    def __init__(self, session: Session, declared: Input) -> None:
        self.picker = WordListPicker(session, declared.label)
        super().__init__(declared, self.picker, declared.help)
        self.picker.changed.connect(self.changed)
        self.picker.field.textEdited.connect(self.changed)
        self.picker.field.returnPressed.connect(self.entered)

    @property
    def value(self) -> Any:
        words = self.picker.value
        if not words.entries:
            return None
        return (words,) if self.declared.many else words

    def set_value(self, value: Any) -> None:
        self.picker.set_value(next(iter(self.declared.each(value)), WordList(())))

    def set_vocabulary(self, vocabulary: Vocabulary | None) -> None:
        self.picker.set_vocabulary(vocabulary)


class _Choice(InputField):
    """One of the project's models, corpora or kept results. `offers` gives each one's title."""

    def __init__(self, declared: Input, offers: Callable[[], dict[Any, str]], nothing: str) -> None:
        self.box = narrow_box(declared.label)
        self.box.setPlaceholderText("None is open")
        super().__init__(declared, self.box)
        self._offers, self._nothing = offers, nothing
        self._listed: list[Any] = []
        self.box.activated.connect(self.changed)
        self.refresh()

    @property
    def chosen(self) -> Any:
        return self._listed[self.box.currentIndex()] if self._listed else None

    @property
    def value(self) -> Any:
        return self.chosen.model if isinstance(self.chosen, OpenModel) else self.chosen

    def set_value(self, value: Any) -> None:
        self._list(next((each for each in self._offers() if getattr(each, "model", each) is value), None))

    def refresh(self) -> None:
        self._list(self.chosen)

    def _list(self, chosen: Any) -> None:
        titles = ({} if self.declared.required else {None: self._nothing}) | self._offers()
        self._listed = list(titles)
        self.box.clear()
        self.box.addItems(list(titles.values()))
        self.box.setCurrentIndex(self._listed.index(chosen) if chosen in titles else 0)
        self.changed.emit()


class _Files(InputField):
    def __init__(self, declared: Input) -> None:
        self._given: tuple[Any, ...] = ()
        self.choose = button("", self._ask, icon="file")
        self.choose.setAccessibleName(f"Choose a file: {declared.label}")
        self.remove = icon_button("close", f"Remove: {declared.label}", lambda: self._take(()))
        line = QWidget()
        line.setLayout(row(self.choose, self.remove, spacing=4))
        super().__init__(declared, line, declared.help)
        self._take(())

    @property
    def value(self) -> Any:
        return (self._given if self.declared.many else self._given[0]) if self._given else None

    def set_value(self, value: Any) -> None:
        self._take(self.declared.each(value))

    def _ask(self) -> None:
        paths: tuple[Path, ...] = ask_open_paths(self, self.declared.label)
        if paths:
            self._take(paths if self.declared.many else paths[:1])

    def _take(self, given: tuple[Any, ...]) -> None:
        self._given = given
        names = ", ".join(str(getattr(each, "name", "A file")) for each in given)
        shortened = self.choose.fontMetrics().elidedText(names, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME)
        self.choose.setText(plain_caption(shortened) or "Choose a file…")
        self.remove.setVisible(bool(given))
        self.changed.emit()


def input_field(session: Session, declared: Input) -> InputField:
    if declared.kind is str:
        return _Words(declared)
    if declared.kind is WordList:
        return _List(session, declared)
    if declared.kind is Model:
        choice = _Choice(declared, lambda: {each: each.title for each in session.models}, "None")
        if declared.required:
            choice.set_value(session.model)
            session.current_changed.connect(lambda: choice.set_value(session.model))
        signals = [session.models_changed]
    elif declared.kind is Corpus:
        choice = _Choice(declared, lambda: _corpora(session), "The model’s own text")
        if declared.required:
            session.corpus_changed.connect(lambda: choice.set_value(session.corpus and session.corpus.corpus))
        signals = [session.corpus_changed, session.models_changed]
    elif issubclass(declared.kind, Result):
        choice = _Choice(declared, lambda: _kept(session, declared.kind), "None")
        signals = [session.results_changed]
    else:
        return _Files(declared)
    for signal in signals:
        signal.connect(choice.refresh)
    return choice


def _corpora(session: Session) -> dict[Any, str]:
    open_text = filter(None, [session.corpus, *(opened.corpus for opened in session.models)])
    return {each.corpus: ", ".join(filter(None, [each.corpus.name, each.recipe.where])) for each in open_text}


def _kept(session: Session, kind: type) -> dict[Any, str]:
    return {kept.result: kept.name for kept in session.project.results if isinstance(kept.result, kind)}
