"""Brings menus and windows into view."""

from PySide6.QtWidgets import QMenu, QWidget


def pop_up_under(menu: QMenu, control: QWidget) -> None:
    menu.popup(control.mapToGlobal(control.rect().bottomLeft()))


def bring_forward(window: QWidget) -> None:
    """For one that stays open beside the main window, and so may be behind it."""
    window.show()
    window.raise_()
    window.activateWindow()
