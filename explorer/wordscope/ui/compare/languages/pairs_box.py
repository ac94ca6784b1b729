"""Chooses word pairs: the usual ones, a file, or a table typed by hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.comparison.dictionary import Dictionary, read_dictionary
from wordscope.projects.open_items import OpenModel
from wordscope.ui.compare.languages.pairs_dialog import PairsDialog
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column
from wordscope.ui.widgets.dialogs import ask_open_paths
from wordscope.ui.widgets.form_fields import narrow_box

OPEN_FILE, EDIT = "open", "edit"
_FILES = "Word pairs (*.tsv *.csv *.txt *.xlsx *.gz);;All files (*)"


class PairsBox(QWidget):
    """`dictionary` is None while the first item is chosen. `changed` tells of the user's choices only."""

    changed = Signal()

    def __init__(
        self,
        session: Session,
        name: str,
        usual: str,
        models: Callable[[], tuple[OpenModel, OpenModel] | None],
    ) -> None:
        super().__init__()
        self._session, self._usual, self._models = session, usual, models
        self._listed: list[Dictionary] = []
        self.dictionary: Dictionary | None = None
        self.box = narrow_box(name)
        self.box.activated.connect(self._activate)
        self.setLayout(column(self.box))
        session.dictionaries.changed.connect(self._follow_project)
        self.choose(None)

    def offer(self, dictionary: Dictionary) -> None:
        """Add it to the project's, in the place of any with the same name."""
        if dictionary not in self._offered:
            others = (each for each in self._offered if each.name != dictionary.name)
            self._session.dictionaries.set((*others, dictionary))

    def choose(self, dictionary: Dictionary | None) -> None:
        """One that the project does not hold, as from a kept result, is listed while it is chosen."""
        self.dictionary = dictionary
        self.box.clear()
        self.box.addItem(self._usual)
        self._listed = list(dict.fromkeys([*self._offered, *filter(None, [dictionary])]))
        self.box.addItems([each.name for each in self._listed])
        self.box.addItem("Open a file…", OPEN_FILE)
        self.box.addItem("Type or edit pairs…", EDIT)
        self.box.setCurrentIndex(self._listed.index(dictionary) + 1 if dictionary else 0)

    @property
    def _offered(self) -> tuple[Dictionary, ...]:
        return self._session.dictionaries.value

    def _follow_project(self) -> None:
        name = self.dictionary and self.dictionary.name
        self.choose(next((each for each in self._offered if each.name == name), None))

    def _activate(self, index: int) -> None:
        command = self.box.itemData(index)
        if command is None:
            self.choose(self._listed[index - 1] if index else None)
            self.changed.emit()
            return
        self.choose(self.dictionary)
        if command == EDIT:
            dialog = PairsDialog(self, self.dictionary, self._models())
            dialog.saved.connect(self._adopt)
            dialog.open()
        elif paths := ask_open_paths(self, "Open word pairs", _FILES):
            self._session.jobs.start(partial(read_dictionary, paths[0]), finished=self._adopt, owner=self)

    def _adopt(self, dictionary: Dictionary) -> None:
        self.offer(dictionary)
        self.choose(dictionary)
        self.changed.emit()
