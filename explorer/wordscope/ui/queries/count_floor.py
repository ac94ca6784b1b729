"""The menu that keeps rare words out of a list."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from wordscope.ui.widgets.buttons import Button
from wordscope.ui.widgets.text import set_tip

_FLOORS = (0, 10, 20, 50, 100, 500, 1000, 10_000)


class CountFloor(Button):
    """`chosen` is None until the user picks a floor, and each model then gets the one that suits it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(_caption(0), None, "menu")
        self.setAccessibleName("Least count of a listed word")
        set_tip(self, "Rare words, often names from one passage, crowd the list. Leave them out here.")
        self.chosen: int | None = None
        self.choices = QMenu(self)
        for floor in _FLOORS:
            self.choices.addAction(_caption(floor), partial(self.choose, floor)).setCheckable(True)
        self.setMenu(self.choices)

    def choose(self, floor: int | None) -> None:
        self.chosen = floor
        self.changed.emit()

    def show_floor(self, floor: int | None) -> None:
        """None for a model that has no counts, and so no use for the menu."""
        self.setVisible(floor is not None)
        self.setText(_caption(floor or 0))
        for action, each in zip(self.choices.actions(), _FLOORS, strict=True):
            action.setChecked(each == floor)


def _caption(floor: int) -> str:
    return f"Seen {floor:,}+ times" if floor else "All words"
