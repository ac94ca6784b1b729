"""Compare: the question at the left, the map in the centre, and the evidence at the right."""

from typing import Final

from PySide6.QtWidgets import QStackedWidget, QWidget

from wordscope.ui.compare.change.mode import ChangeMode
from wordscope.ui.compare.languages.mode import LanguagesMode
from wordscope.ui.state import Session
from wordscope.ui.widgets.layout import column, panel, row, rule, scrolling, splitter
from wordscope.ui.widgets.segmented import Segmented

CHANGE: Final = "change"
LANGUAGES: Final = "languages"
_LEFT, _RIGHT = 279, 319


class CompareWorkspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.change, self.languages = ChangeMode(session, self), LanguagesMode(session, self)
        self.modes = Segmented("Kind of comparison", {CHANGE: "Change of use", LANGUAGES: "Two languages"})
        self._stacks = left, centre, right = QStackedWidget(), QStackedWidget(), QStackedWidget()
        for mode in (self.change, self.languages):
            left.addWidget(scrolling(mode.left))
            centre.addWidget(mode.centre)
            right.addWidget(mode.right)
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

    def show_mode(self, mode: str) -> None:
        self.modes.set_value(mode)
        for stack in self._stacks:
            stack.setCurrentIndex(mode == LANGUAGES)
