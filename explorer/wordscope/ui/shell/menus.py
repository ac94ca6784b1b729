"""The menu bar and the shortcuts, made from the list of actions."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QWidget

from wordscope.figures.fonts import MEDIUM, font
from wordscope.ui.runtime.actions import Action, ActionList, Actions
from wordscope.ui.widgets.text import plain_caption

_MENUS = ("File", "Model", "View", "Help")
_INSIDE = " > "


def shortcut_text(action: Action) -> str:
    """As this system writes it."""
    return QKeySequence(action.shortcut).toString(QKeySequence.SequenceFormat.NativeText)


class MenuBar(QMenuBar):
    """A menu is filled each time that it opens, so it never shows a stale state."""

    def __init__(self, actions: Actions, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName("Menus")
        self.setFont(font(12, MEDIUM))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._actions, self._window = actions, window
        self.menus = {name: self.addMenu(name) for name in _MENUS}
        for name, menu in self.menus.items():
            menu.menuAction().setVisible(False)
            menu.aboutToShow.connect(partial(self._fill, name))
            # A mnemonic would do the same, but it underlines the letter for good. macOS has none.
            if not self.isNativeMenuBar():
                QShortcut(
                    QKeySequence(f"Alt+{name[0]}"), window, partial(self.setActiveAction, menu.menuAction())
                )
        for action in actions.items:
            self._take_up(action)
        actions.added.connect(self._take_up)

    def _take_up(self, action: Action | ActionList) -> None:
        name = action.menu.partition(_INSIDE)[0]
        if name and not self.menus[name].menuAction().isVisible():
            # macOS hides an empty menu, which would then never ask to be filled.
            self._fill(name)
            self.menus[name].menuAction().setVisible(True)
        if isinstance(action, Action) and action.shortcut:
            QShortcut(QKeySequence(action.shortcut), self._window, partial(_run_if_enabled, action))

    def _fill(self, name: str) -> None:
        menu = self.menus[name]
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        self._add_items(menu, name)

    def _add_items(self, menu: QMenu, path: str) -> None:
        folded: set[str] = set()
        group = None
        for item in sorted(self._actions.items, key=lambda each: each.group):
            if item.menu in folded or path not in (item.menu, item.menu.rpartition(_INSIDE)[0]):
                continue
            if group not in (None, item.group):
                menu.addSeparator()
            group = item.group
            if item.menu != path:
                folded.add(item.menu)
                self._add_items(menu.addMenu(item.menu.rpartition(_INSIDE)[2]), item.menu)
            elif isinstance(item, Action):
                add_to_menu(menu, item)
            else:
                submenu = menu.addMenu(plain_caption(item.title))
                for action in item.actions():
                    add_to_menu(submenu, action)
                submenu.setEnabled(not submenu.isEmpty())


def add_to_menu(menu: QMenu, action: Action) -> None:
    caption = plain_caption(action.title) + (f"\t{shortcut_text(action)}" if action.shortcut else "")
    item = menu.addAction(caption, partial(_run_if_enabled, action))
    item.setEnabled(action.enabled())
    if action.checked is not None:
        item.setCheckable(True)
        item.setChecked(action.checked())


def _run_if_enabled(action: Action) -> None:
    if action.enabled():
        action.run()
