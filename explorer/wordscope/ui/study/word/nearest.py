"""The nearest words in each group, in columns that stand under the chart's."""

from collections.abc import Mapping

from PySide6.QtCore import QMargins, QModelIndex, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from wordscope.analyses.result import Result
from wordscope.figures.fonts import SEMIBOLD, font
from wordscope.figures.study import series_colour
from wordscope.figures.theme import mix
from wordscope.io.csv_export import clipboard_text, with_notes
from wordscope.study.word import WordStudy
from wordscope.ui.results.notes import notes_of
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table_cells import Cells, Column, Index

ROW_HEIGHT = 18
# The rows above the words: the group's name, and its uses.
HEAD_ROWS = 2
_NARROWEST, _ROOMY, _WIDTH_WHEN_SCROLLED, _MARGIN = 68, 76, 104, 8


class NearestGrid(QTableView):
    """A click or the arrow keys choose a group. A double click or Enter on a word chooses that word."""

    group_chosen = Signal(int)
    word_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Nearest words in each group")
        self.cells = Cells(self)
        self.chosen: int | None = None
        # The place among the chart's lines of each word that has one.
        self.lines: Mapping[str, int] = {}
        self._notes: tuple[str, ...] = ()
        self._span: tuple[float, float] | None = None
        self.setModel(self.cells)
        self.setItemDelegate(_CellPainter(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.setMinimumHeight(3 * ROW_HEIGHT)
        self.clicked.connect(lambda index: self.group_chosen.emit(index.column()))
        self.doubleClicked.connect(self._choose_word)

    def show_study(self, study: WordStudy, result: Result) -> None:
        groups = study.groups
        words = [
            [each.nearest[rank] if rank < len(each.nearest) else "" for each in groups]
            for rank in range(max(len(each.nearest) for each in groups))
        ]
        self.cells.beginResetModel()
        self.cells.columns = [Column(each.name) for each in groups]
        self.cells.rows = [[each.name for each in groups], [f"{each.uses:,} uses" for each in groups], *words]
        self.cells.endResetModel()
        self.lines, self._notes = {word: at for at, word in enumerate(study.near)}, notes_of(result)
        self._fit()

    def mark(self, group: int | None) -> None:
        self.chosen = group
        if group is not None:
            self.scrollTo(self.cells.index(max(self.rowAt(0), 0), group))
        self.viewport().update()

    def align(self, span: tuple[float, float] | None) -> None:
        """Stand between the left and right of the chart's plot, if the words have room there."""
        if span != self._span:
            self._span = span
            self._fit()

    def copy_all(self) -> None:
        if rows := self.cells.rows:
            QApplication.clipboard().setText(clipboard_text(*with_notes(rows[0], rows[1:], self._notes)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_all()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose_word(self.currentIndex())
        else:
            before = self.currentIndex().column()
            super().keyPressEvent(event)
            if (now := self.currentIndex().column()) != before:
                self.group_chosen.emit(now)

    def _choose_word(self, index: QModelIndex) -> None:
        if index.row() >= HEAD_ROWS and index.data():
            self.word_chosen.emit(index.data())
        elif index.isValid():
            self.group_chosen.emit(index.column())

    def _fit(self) -> None:
        count = max(len(self.cells.columns), 1)
        left, right = self._span or (0, 0)
        aligned = (right - left) / count >= _NARROWEST
        if not aligned:
            left, right = _MARGIN, self.width() - _MARGIN - 2
        each = (right - left) / count if (right - left) / count >= _NARROWEST else _WIDTH_WHEN_SCROLLED
        # Under the chart's own names the groups need none, which makes room for another word.
        self.setRowHidden(0, aligned)
        bar = self.horizontalScrollBar().sizeHint().height() if each * count > self.width() else 0
        margins = QMargins(round(left), 0, 0, (self.height() - bar) % ROW_HEIGHT)
        if self.viewportMargins() != margins:
            self.setViewportMargins(margins)
        for number in range(count):
            self.setColumnWidth(number, round((number + 1) * each) - round(number * each))


class _CellPainter(QStyledItemDelegate):
    def __init__(self, grid: NearestGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, grid, text = current_theme(), self._grid, str(index.data())
        cell: QRect = option.rect
        if index.column() == grid.chosen:
            painter.fillRect(cell, QColor(mix(theme.canvas, theme.selection, 0.6)))
        if index.row() < HEAD_ROWS:
            face, colour = (font(11), theme.hint) if index.row() else (font(11, SEMIBOLD), theme.secondary)
        elif text in grid.lines:
            face, colour = font(12, SEMIBOLD), series_colour(grid.lines[text], theme)
        else:
            face, colour = font(12), theme.text
        if cell.width() < _ROOMY and index.row() >= HEAD_ROWS:
            face.setPixelSize(11)
        painter.save()
        painter.setFont(face)
        # A long word is set a little smaller before it is cut.
        if painter.fontMetrics().horizontalAdvance(text) > cell.width() - 4:
            face.setPixelSize(face.pixelSize() - 1)
            painter.setFont(face)
        painter.setPen(QColor(colour))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, cell.width() - 3)
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, shown)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QColor(theme.accent))
            painter.drawRoundedRect(QRectF(cell).adjusted(0.5, 0.5, -1.5, -1.5), 3, 3)
        painter.restore()
