"""Compare: the question at the left, the map in the centre, and the evidence at the right."""

from functools import cached_property, partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from wordscope.ui.compare.change.mode import ChangeMode
from wordscope.ui.compare.commands import CHANGE, LANGUAGES
from wordscope.ui.compare.languages.mode import LanguagesMode
from wordscope.ui.runtime.lazy_widget import LazyWidget
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import (
    LEFT_WIDTH,
    RIGHT_WIDTH,
    column,
    panel,
    row,
    rule,
    scrolling,
    splitter,
)
from wordscope.ui.widgets.segmented import Segmented


class CompareWorkspace(QWidget):
    """Its parts are built one at a time, since all at once would hold up the window."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.modes = Segmented("Kind of comparison", {CHANGE: "Change of use", LANGUAGES: "Two languages"})
        self._stacks = left, centre, right = QStackedWidget(), QStackedWidget(), QStackedWidget()
        for name in (CHANGE, LANGUAGES):
            for column_number, stack in enumerate(self._stacks):
                stack.addWidget(LazyWidget(session, partial(self._part, name, column_number)))
        bar = panel(row(self.modes, margins=(16, 0, 16, 0)))
        bar.setFixedHeight(39)
        sides = panel(column(bar, rule(), left, spacing=0)), panel(column(right))
        for side, width in zip(sides, (LEFT_WIDTH, RIGHT_WIDTH), strict=True):
            side.setMinimumWidth(width)
        across = splitter("compare", sides[0], centre, sides[1], sizes=(LEFT_WIDTH, 1, RIGHT_WIDTH), grows=1)
        self.setLayout(column(across))
        self.modes.changed.connect(self.show_mode)

    @cached_property
    def change(self) -> ChangeMode:
        mode = ChangeMode(self._session, self)
        mode.query.changed.connect(self._show_status)
        return mode

    @cached_property
    def languages(self) -> LanguagesMode:
        mode = LanguagesMode(self._session, self)
        mode.query.changed.connect(self._show_status)
        return mode

    def show_mode(self, name: str) -> ChangeMode | LanguagesMode:
        self.modes.set_value(name)
        for stack in self._stacks:
            stack.setCurrentIndex(name == LANGUAGES)
        self._show_status()
        return self.mode(name)

    def mode(self, name: str) -> ChangeMode | LanguagesMode:
        return self.languages if name == LANGUAGES else self.change

    def _show_status(self) -> None:
        mode = self.mode(self.modes.value)
        self._session.set_status(f"Old result: {mode.status}" if mode.query.old else mode.status, "compare")

    def _part(self, name: str, column_number: int, _session: Session) -> QWidget:
        mode = self.mode(name)
        return (mode.centre, mode.right)[column_number - 1] if column_number else scrolling(mode.left)
