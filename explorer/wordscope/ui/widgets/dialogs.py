"""The few questions that need a dialog. File dialogs start in the folder last used."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QGridLayout, QMessageBox, QWidget

from wordscope.ui.widgets.text import plain_caption

_NOT_IN_FILE_NAMES = str.maketrans(dict.fromkeys('/\\:*?"<>|\t\n\0', "-"))


def ask_save_path(
    parent: QWidget | None, title: str, suggested_name: str, formats: Mapping[str, str]
) -> Path | None:
    """`formats` gives the suffix of each kind of file by its label. A name with none gets the chosen one."""
    filters = {f"{label} (*{suffix})": suffix for label, suffix in formats.items()}
    # With no suffix in the suggestion, choosing another kind of file takes effect in every system's dialog.
    suggestion = suggested_name.translate(_NOT_IN_FILE_NAMES)[:100]
    name, chosen = QFileDialog.getSaveFileName(parent, title, suggestion, ";;".join(filters))
    if not name:
        return None
    if name.lower().endswith(tuple(formats.values())):
        return Path(name)
    path = Path(name + filters.get(chosen, next(iter(formats.values()))))
    if path.exists() and not confirm(parent, title, f"{path.name} already exists.", "Replace"):
        return None
    return path


def ask_open_paths(parent: QWidget | None, title: str, filter: str = "") -> tuple[Path, ...]:
    return tuple(map(Path, QFileDialog.getOpenFileNames(parent, title, "", filter)[0]))


def ask_folder(parent: QWidget | None, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None


def confirm(parent: QWidget | None, title: str, text: str, *labels: str) -> str | None:
    """The label that was chosen, or None for Cancel, which is always offered. The first is the default."""
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    answers = [box.addButton(plain_caption(label), QMessageBox.ButtonRole.AcceptRole) for label in labels]
    answers[0].setProperty("kind", "primary")
    answers[0].style().polish(answers[0])
    box.setDefaultButton(answers[0])
    box.setEscapeButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    if isinstance(grid := box.layout(), QGridLayout):
        grid.setContentsMargins(20, 20, 20, 16)
        grid.setVerticalSpacing(20)
    box.exec()
    chosen = next(
        (label for label, each in zip(labels, answers, strict=True) if each is box.clickedButton()), None
    )
    box.deleteLater()
    return chosen
