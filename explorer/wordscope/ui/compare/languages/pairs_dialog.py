"""A table of word pairs to type, paste into and correct."""

from typing import Any, TypeAlias

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QTableView, QWidget

from wordscope.comparison.dictionary import Dictionary
from wordscope.io.csv_export import clipboard_text
from wordscope.io.tables.small import rows_of_text
from wordscope.projects.open_items import OpenModel
from wordscope.text.lookup import try_word
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.csv_export import ask_to_export_csv
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import ROW_HEIGHT
from wordscope.ui.widgets.text import Text

_HEADER = ("Source", "Target")
_Index: TypeAlias = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_HELP = (
    "Type in the last row, or paste two columns from a spreadsheet. Delete removes the chosen rows. "
    "A word may have several rows, one for each translation."
)


class _Pairs(QAbstractTableModel):
    """The last row is always empty, to type in."""

    def __init__(
        self, parent: QWidget, pairs: list[tuple[str, str]], models: tuple[OpenModel, OpenModel] | None
    ) -> None:
        super().__init__(parent)
        self.pairs = [*pairs, ("", "")]
        self._vocabularies = [opened.model.vocabulary for opened in models or ()]

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.pairs)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else 2

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        return (
            _HEADER[section]
            if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        word = self.pairs[index.row()][index.column()]
        if role not in (_Role.DisplayRole, _Role.ForegroundRole):
            return word if role == _Role.EditRole else None
        unknown = word and self._vocabularies and not try_word(self._vocabularies[index.column()], word)
        if role == _Role.ForegroundRole:
            return QColor(current_theme().danger) if unknown else None
        return f"{word}  (not in the model)" if unknown else word

    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        source, target = self.pairs[index.row()]
        self.pairs[index.row()] = (source, value.strip()) if index.column() else (value.strip(), target)
        self.dataChanged.emit(index, index)
        if any(self.pairs[-1]):
            self.beginInsertRows(_ROOT, len(self.pairs), len(self.pairs))
            self.pairs.append(("", ""))
            self.endInsertRows()
        return True

    def replace(self, pairs: list[tuple[str, str]]) -> None:
        self.beginResetModel()
        self.pairs = [*filter(any, pairs), ("", "")]
        self.endResetModel()


class PairsTable(QTableView):
    def __init__(self, pairs: list[tuple[str, str]], models: tuple[OpenModel, OpenModel] | None) -> None:
        super().__init__()
        self.cells = _Pairs(self, pairs, models)
        self.setModel(self.cells)
        self.setAccessibleName("Word pairs")
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT + 4)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setCurrentIndex(self.cells.index(len(pairs), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pairs = self.cells.pairs
        if event.matches(QKeySequence.StandardKey.Paste):
            rows = [cells for _, cells in rows_of_text(QApplication.clipboard().text(), lambda _: False)]
            self.cells.replace([*pairs, *((cells[0], cells[1]) for cells in rows if cells[1:])])
            self.scrollToBottom()
        elif event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText(clipboard_text(None, (pairs[n] for n in sorted(self._chosen()))))
        elif event.matches(QKeySequence.StandardKey.Delete):
            chosen = self._chosen()
            self.cells.replace([pair for number, pair in enumerate(pairs) if number not in chosen])
        else:
            super().keyPressEvent(event)

    def _chosen(self) -> set[int]:
        return {index.row() for index in self.selectedIndexes()}


class PairsDialog(QDialog):
    saved = Signal(object)

    def __init__(
        self, parent: QWidget, start: Dictionary | None, models: tuple[OpenModel, OpenModel] | None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Word pairs")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._name = f"{start.name.removesuffix(', edited')}, edited" if start else "Your pairs"
        self.table = PairsTable(list(start.pairs) if start else [], models)
        self.use = button("Use these pairs", self._save, "primary")
        tools = button("Swap columns", self._swap, "flat"), button("Export as CSV…", self._export, "flat")
        ways_out = row(*tools, STRETCH, button("Cancel", self.reject), self.use)
        self.setLayout(column(Text(_HELP, "label", wrap=True), self.table, ways_out, spacing=12, margins=16))
        self.resize(520, 520)

    def _pairs(self) -> list[tuple[str, str]]:
        # Moving the focus commits the cell that is being typed in.
        self.use.setFocus()
        return [pair for pair in self.table.cells.pairs if all(pair)]

    def _swap(self) -> None:
        self.table.cells.replace([(target, source) for source, target in self.table.cells.pairs])

    def _save(self) -> None:
        if pairs := self._pairs():
            self.saved.emit(Dictionary(self._name, pairs))
        self.accept()

    def _export(self) -> None:
        pairs = self._pairs()
        ask_to_export_csv(self, "Word pairs", lambda: (_HEADER, pairs))
