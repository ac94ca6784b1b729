"""Asks for a text and its translation, to train on both."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from wordscope.ui.compare.chosen_settings import about_training
from wordscope.ui.compare.model_pair import SideDot
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.dialogs import ask_open_paths
from wordscope.ui.widgets.text import Text

_ABOUT = "Choose two text files in which each line translates the same line of the other."


class ParallelDialog(QDialog):
    chosen = Signal(object, object)

    def __init__(self, parent: QWidget, paths: Sequence[str], settings: Mapping[str, object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Train on parallel text")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields = [QLineEdit(path) for path in paths]
        self.train = button("Train", self._choose, "primary")
        files = []
        for side, (field, name) in enumerate(
            zip(self.fields, ("Source text", "Its translation"), strict=True)
        ):
            field.setAccessibleName(name)
            field.textChanged.connect(self._check)
            field.returnPressed.connect(self.train.click)
            browse = button("Choose…", partial(self._browse, field), icon="file")
            browse.setAccessibleName(f"Choose a file: {name}")
            files.append(
                column(row(SideDot(side), Text(name, "label"), spacing=6), row(field, browse), spacing=5)
            )
        ways_out = row(STRETCH, button("Cancel", self.reject), self.train)
        training = Text(about_training(settings), "hint", wrap=True)
        self.setLayout(column(Text(_ABOUT, wrap=True), *files, training, ways_out, spacing=12, margins=16))
        self.setMinimumWidth(520)
        self._check()

    def _browse(self, field: QLineEdit) -> None:
        if paths := ask_open_paths(self, field.accessibleName()):
            field.setText(str(paths[0]))

    def _check(self) -> None:
        self.train.setEnabled(all(field.text().strip() for field in self.fields))

    def _choose(self) -> None:
        self.chosen.emit(*(Path(field.text().strip()) for field in self.fields))
        self.accept()
