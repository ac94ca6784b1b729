"""Compare: the question at the left, the map in the centre, and the evidence at the right."""

from functools import cached_property
from typing import Final

from PySide6.QtWidgets import QStackedWidget, QWidget

from wordscope.ui.compare.change.mode import ChangeMode
from wordscope.ui.compare.languages.mode import LanguagesMode
from wordscope.ui.state import Session
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.layout import column, panel, row, rule, scrolling, splitter
from wordscope.ui.widgets.segmented import Segmented

CHANGE: Final = "change"
LANGUAGES: Final = "languages"
_LEFT, _RIGHT = 279, 319


class CompareWorkspace(QWidget):
    """Each mode is built when it is first wanted, since both at once would hold up the window."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pages: dict[str, int] = {}
        self.modes = Segmented("Kind of comparison", {CHANGE: "Change of use", LANGUAGES: "Two languages"})
        self._stacks = left, centre, right = QStackedWidget(), QStackedWidget(), QStackedWidget()
        bar = panel(row(self.modes, margins=(16, 0, 16, 0)))
        bar.setFixedHeight(39)
        sides = panel(column(bar, rule(), left, spacing=0)), panel(column(right))
        for side, width in zip(sides, (_LEFT, _RIGHT), strict=True):
            side.setMinimumWidth(width)
        across = splitter("compare", sides[0], centre, sides[1])
        across.setStretchFactor(1, 1)
        across.setSizes([_LEFT, 1, _RIGHT])
        self.setLayout(column(across))
        self.modes.changed.connect(self.show_mode)
        follow(self, self._show_chosen_mode)

    @cached_property
    def change(self) -> ChangeMode:
        return ChangeMode(self._session, self)

    @cached_property
    def languages(self) -> LanguagesMode:
        return LanguagesMode(self._session, self)

    def show_mode(self, name: str) -> ChangeMode | LanguagesMode:
        self.modes.set_value(name)
        mode = self.languages if name == LANGUAGES else self.change
        if name not in self._pages:
            self._pages[name] = len(self._pages)
            for stack, page in zip(
                self._stacks, (scrolling(mode.left), mode.centre, mode.right), strict=True
            ):
                stack.addWidget(page)
        for stack in self._stacks:
            stack.setCurrentIndex(self._pages[name])
        return mode

    def _show_chosen_mode(self) -> None:
        self.show_mode(self.modes.value)
