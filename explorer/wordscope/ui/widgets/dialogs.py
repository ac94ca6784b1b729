"""The few questions that need a dialog. File dialogs start in the folder last used."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QGridLayout, QInputDialog, QMessageBox, QWidget

from wordscope.ui.widgets.saving import session_of
from wordscope.ui.widgets.text import plain_caption

SAVE_ELSEWHERE = "Save elsewhere…"
_NOT_IN_FILE_NAMES = str.maketrans(dict.fromkeys('/\\:*?"<>|\t\n\0', "-"))


def ask_save_path(
    parent: QWidget | None, title: str, suggested_name: str, formats: Mapping[str, str]
) -> Path | None:
    """`formats` gives the suffix of each kind of file by its label. A name with none gets the chosen one."""
    filters = {f"{label} (*{suffix})": suffix for label, suffix in formats.items()}
    # With no suffix in the suggestion, choosing another kind of file takes effect in every system's dialog.
    suggestion = suggested_name.translate(_NOT_IN_FILE_NAMES)[:100]
    name, chosen = QFileDialog.getSaveFileName(
        parent, title, str(Path(_last_folder(parent), suggestion)), ";;".join(filters)
    )
    if not name:
        return None
    _remember_folder(parent, Path(name))
    if name.lower().endswith(tuple(formats.values())):
        return Path(name)
    path = Path(name + filters.get(chosen, next(iter(formats.values()))))
    if path.exists() and not confirm(parent, title, f"{path.name} already exists.", "Replace"):
        return None
    return path


def ask_to_replace(
    parent: QWidget, kind: str, path: Path, elsewhere: Callable[[], Path | None]
) -> Path | None:
    """Where to save a model or a project, now that its file holds something else."""
    question = f"Something else has written {path.name} since this {kind} was opened or saved."
    answer = confirm(parent, f"Save {kind}", question, SAVE_ELSEWHERE, "Replace it")
    return elsewhere() if answer == SAVE_ELSEWHERE else path if answer else None


def ask_open_paths(parent: QWidget | None, title: str, filter: str = "") -> tuple[Path, ...]:
    paths = tuple(map(Path, QFileDialog.getOpenFileNames(parent, title, _last_folder(parent), filter)[0]))
    if paths:
        _remember_folder(parent, paths[0])
    return paths


def ask_folder(parent: QWidget | None, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _last_folder(parent))
    if not name:
        return None
    _remember_folder(parent, Path(name))
    return Path(name)


def ask_name(parent: QWidget | None, title: str, label: str, present: str) -> str:
    """Empty for Cancel."""
    name, agreed = QInputDialog.getText(parent, title, label, text=present)
    return " ".join(name.split()) if agreed else ""


def _last_folder(parent: QWidget | None) -> str:
    session = session_of(parent)
    folder = str(session.preferences.value("folder", "")) if session else ""
    return folder if os.path.isdir(folder) else ""  # noqa: PTH112 (Path.is_dir raises where access is denied)


def _remember_folder(parent: QWidget | None, chosen: Path) -> None:
    if session := session_of(parent):
        session.preferences.setValue("folder", str(chosen.parent))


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
