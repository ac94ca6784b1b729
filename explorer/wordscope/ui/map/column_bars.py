"""The controls that colour, label and filter the map by the columns of its words."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QWidget

from wordscope.analyses.maps.choices import THEME
from wordscope.analyses.maps.columns import (
    FREQUENCY,
    LIST,
    PATTERN,
    SAVED_CLUSTER,
    SCALE,
    SIMILARITY,
    WORD,
    role_of,
)
from wordscope.corpus.conditions import Condition
from wordscope.figures.lettering import legible
from wordscope.figures.map.colouring import MOST_LISTS
from wordscope.projects.open_items import OpenModel
from wordscope.text.frequency import frequencies
from wordscope.text.word_lists import WordList
from wordscope.ui.map.choices import MapChoices
from wordscope.ui.map.method_bars import MARGINS
from wordscope.ui.map.toolbar import MenuBox
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import STRETCH, Item, column, panel, row
from wordscope.ui.widgets.showing import pop_up_under
from wordscope.ui.widgets.text import Text, plain_caption, set_tip
from wordscope.ui.widgets.word_list_picker import WordListPicker

_MOST_OFFERED = 40
# What each of our columns is filtered by at first.
_CONDITIONS = {
    THEME: ("!=", ""),
    FREQUENCY: (">", "100"),
    SIMILARITY: (">", "0.3"),
    LIST: ("!=", ""),
    SCALE: (">", "0"),
    PATTERN: ("!=", ""),
}


def columns_of(opened: OpenModel | None) -> dict[str, str]:
    """Each column's caption, by its name."""
    own = {THEME: "Theme", FREQUENCY: "Frequency", SIMILARITY: "Similarity", LIST: "Word lists"}
    own |= {SCALE: "Scale", PATTERN: "Pattern"}
    if opened is None:
        return own
    vocabulary, saved = opened.model.vocabulary, opened.model.map
    if not frequencies(vocabulary).known:
        own[FREQUENCY] = "Place in the file"
    if saved and saved.clusters is not None:
        own[SAVED_CLUSTER] = "Saved cluster"
    offered = {name: caption for name, caption in own.items() if role_of(name, vocabulary)}
    offered |= {name: legible(name) for name in list(vocabulary.metadata)[:_MOST_OFFERED]}
    if opened.corpus and opened.corpus.corpus.origin:
        for name in opened.corpus.corpus.documents.dividing_columns[:_MOST_OFFERED]:
            if not role_of(name, vocabulary):
                offered.setdefault(name, f"{legible(name)}, most used")
    return offered


class ColumnBox(QComboBox):
    chosen = Signal(str)

    def __init__(self, name: str, meaning: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedWidth(138)
        set_tip(self, meaning)
        self._offered: dict[str, str] = {}
        self.activated.connect(self._choose)

    def show_columns(self, offered: dict[str, str], current: str) -> None:
        if self.view().isVisible():
            return
        offered = offered if current in offered else offered | {current: legible(current)}
        if offered != self._offered:
            self._offered = offered
            self.clear()
            for name, caption in offered.items():
                self.addItem(caption, name)
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.setCurrentIndex(self.findData(current))

    def _choose(self) -> None:
        self.chosen.emit(self.currentData())


class ColumnBars(QWidget):
    """Labels and the filter show on request. A pattern, a scale and the lists show while they are in use."""

    filtered = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._choices, self._only = session, MapChoices.of(session), ""
        self.labels = ColumnBox("Label by", "What the labels say.")
        self.only, self.pattern = QLineEdit(), QLineEdit()
        for field, name, example, meaning in (
            (self.only, "Filter", "All words", "Such as frequency>100 and theme~coal."),
            (
                self.pattern,
                "Pattern",
                "*ing, un*, or a regular expression",
                "Brackets tell kinds apart: (ing|ed)$",
            ),
        ):
            field.setAccessibleName(name)
            field.setPlaceholderText(example)
            set_tip(field, meaning)
        self._starts = icon_button("down", "Filter by a column", self._open_conditions)
        self.conditions = QMenu(self)
        self.conditions.aboutToShow.connect(self._offer_conditions)
        self.low = WordListPicker(session, "Low end of the scale", "poor, needy")
        self.high = WordListPicker(session, "High end of the scale", "rich, wealthy")
        self.lists = MenuBox("Lists on the map", 260, self._offer_lists)
        edit = button("Edit the lists…", partial(session.actions.run, "lists.edit"), "link")
        self._general = _bar("Label by", self.labels, 8, _caption("Only"), self.only, self._starts)
        self._rows = {
            PATTERN: _bar("Pattern", self.pattern),
            SCALE: _bar("Scale from", self.low, _caption("to"), self.high),
            LIST: _bar("Lists", self.lists, edit, STRETCH),
        }
        self.setLayout(column(self._general, *self._rows.values(), spacing=0))

        self.labels.chosen.connect(self._choose_labels)
        self.only.editingFinished.connect(self._filter)
        for signal in (self.pattern.editingFinished, self.low.changed, self.high.changed):
            signal.connect(self._define)
        self._typed = self._choices.typed

    def show_state(self, offered: dict[str, str], only: str, opened: bool) -> None:
        choices, model = self._choices, self._session.model
        labels = {"": "Automatic", WORD: "Word"} | offered
        self.labels.show_columns(labels, choices.look.label)
        if only != self._only:
            self.only.setText(only)
        if choices.typed != self._typed:
            self.pattern.setText(choices.typed.pattern)
            self.low.set_value(choices.typed.low or WordList(()))
            self.high.set_value(choices.typed.high or WordList(()))
        self._only, self._typed = only, choices.typed
        for picker in (self.low, self.high):
            picker.set_vocabulary(model.vocabulary if model else None)
        self.lists.setItemText(0, ", ".join(legible(each.name) for each in choices.lists) or "None yet")
        self._general.setVisible(opened)
        roles = choices.roles(only)
        for role, bar in self._rows.items():
            bar.setVisible(role in roles)

    def _choose_labels(self, name: str) -> None:
        self._choices.choose(look=replace(self._choices.look, label=name))

    def _filter(self) -> None:
        if (only := self.only.text().strip()) != self._only:
            self.filtered.emit(only)

    def _define(self) -> None:
        low, high = (each.value if each.value.entries else None for each in (self.low, self.high))
        self._typed = replace(self._choices.typed, pattern=self.pattern.text().strip(), low=low, high=high)
        self._choices.choose(typed=self._typed)

    def _open_conditions(self) -> None:
        pop_up_under(self.conditions, self._starts)

    def _offer_conditions(self) -> None:
        self.conditions.clear()
        for name, caption in columns_of(self._session.current).items():
            self.conditions.addAction(plain_caption(caption), partial(self._add_condition, name))
        self.conditions.addSeparator()
        self.conditions.addAction("No filter", partial(self.filtered.emit, ""))

    def _add_condition(self, name: str) -> None:
        """One of our own columns has a whole condition. For any other, the value is left to be typed."""
        condition = str(Condition(name, *_CONDITIONS.get(name, ("=", ""))))
        parts = self.only.text().strip(), condition if name in _CONDITIONS else condition.removesuffix('""')
        self.only.setText(" and ".join(filter(None, parts)))
        self.only.setFocus()
        if name in _CONDITIONS:
            self._filter()

    def _offer_lists(self) -> None:
        shown = {each.name for each in self._choices.lists}
        for name in self._session.project.word_lists:
            action = self.lists.menu.addAction(plain_caption(name), partial(self._toggle_list, name))
            action.setCheckable(True)
            action.setChecked(name in shown)
            action.setEnabled(name in shown or len(shown) < MOST_LISTS)
        self.lists.menu.addAction("Edit the lists…", partial(self._session.actions.run, "lists.edit"))

    def _toggle_list(self, name: str) -> None:
        shown = {each.name for each in self._choices.lists} ^ {name}
        self._choices.choose(hidden_lists=frozenset(self._session.project.word_lists.keys() - shown))


def _caption(text: str) -> Text:
    caption = Text(text, "label")
    caption.setFixedWidth(caption.sizeHint().width())
    return caption


def _bar(caption: str, *items: Item) -> QWidget:
    return panel(row(_caption(caption), *items, spacing=6, margins=MARGINS))
