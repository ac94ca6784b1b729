"""Commands as data. The menus, the shortcuts and the palette are all made from this one list."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal

# The caption of a button or menu item, and what it does.
Step: TypeAlias = tuple[str, Callable[[], object]]

# The training panel serves it, and Neighbours offers it.
AVERAGE_RUNS = "training.average_runs"
# Study serves it, and Compare offers it.
STUDY_WORD = "study.word"


@dataclass(frozen=True)
class Action:
    """Code names it by its `id`, such as "model.save", and people by its `title`.

    With no menu, it is in the command search alone. A menu sorts by group, and rules the groups apart.
    One such as "View > Map" is a submenu, which stands where its first action would.
    """

    id: str
    title: str
    run: Callable[[], object]
    menu: str = ""
    shortcut: str = ""
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    group: int = 0


@dataclass(frozen=True)
class ActionList:
    """A submenu whose items are asked for each time it opens, such as the recent files."""

    id: str
    title: str
    menu: str
    actions: Callable[[], Sequence[Action]]
    group: int = 0


class Actions(QObject):
    added = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.items: list[Action | ActionList] = []

    def add(self, *actions: Action | ActionList) -> None:
        for action in actions:
            self.items.append(action)
            self.added.emit(action)

    def available(self) -> Iterator[Action]:
        """Every command that can run now, with a submenu's named after it, as in "theme:dark"."""
        for item in self.items:
            if isinstance(item, ActionList):
                for each in item.actions():
                    if each.enabled():
                        title = f"{item.title}: {each.title}"
                        yield replace(each, id=f"{item.id}:{each.id}", title=title, menu=item.menu)
            elif item.enabled():
                yield item

    def run(self, id: str) -> bool:
        """Run a command by its id, and say whether it was available."""
        action = next((each for each in self.available() if each.id == id), None)
        if action is not None:
            action.run()
        return action is not None
