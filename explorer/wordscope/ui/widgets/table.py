"""A read-only table that sorts, copies and exports. Rows are read only as they come into view."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QMenu,
    QTableView,
)

from wordscope.core.arrays import Longs
from wordscope.core.tasks import finish
from wordscope.figures.fonts import MEDIUM, font
from wordscope.io.csv_export import Row, clipboard_text, with_notes
from wordscope.ui.runtime.query import Query
from wordscope.ui.widgets.csv_export import ask_to_export_csv, copy_in_background
from wordscope.ui.widgets.saving import session_of
from wordscope.ui.widgets.sorting import Sort, sorted_order
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table_cells import Cells, Index
from wordscope.ui.widgets.table_cells import Column as Column
from wordscope.ui.widgets.table_header import TableHeader
from wordscope.ui.widgets.table_painter import CellPainter
from wordscope.ui.widgets.text import plain_caption

ROW_HEIGHT = 24
_ROWS_READ_AT_ONCE = 500
# Qt slows to a halt under a selection in more pieces than this.
_MOST_SELECTED_RUNS = 2000
_Select = QItemSelectionModel.SelectionFlag


class Table(QTableView):
    """`row_chosen` tells of a click on a row, or Enter.

    Rows keep the numbers that they were given, however they are sorted. Qt's indexes count lines on screen:
    `index_of` and `row_of` translate.
    """

    row_chosen = Signal(int)

    def __init__(self, name: str, columns: Sequence[Column]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.marked_row: int | None = None
        self._cells = Cells(self)
        self.setModel(self._cells)
        self._sorting: Query[object] | None = None
        self.header = header = TableHeader(self)
        self.setHorizontalHeader(header)
        self._painter = CellPainter(self)
        self.setItemDelegate(self._painter)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header.setFont(font(11, MEDIUM))
        header.setFixedHeight(ROW_HEIGHT)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        # With rows selected, a header would ask the model about every row each time that it is painted.
        header.setSelectionModel(QItemSelectionModel(self._cells, header))
        # Caveats that are shown beside the table, and so go with it when it is exported.
        self.notes: Sequence[str] = ()
        self.set_columns(columns)
        self.clicked.connect(self._choose)
        header.column_clicked.connect(self._turn_sort)

    @property
    def columns(self) -> Sequence[Column]:
        return self._cells.columns

    @property
    def rows(self) -> Sequence[Sequence[Any]]:
        return self._cells.rows

    def set_columns(self, columns: Sequence[Column]) -> None:
        """This empties the table. It stays sorted if that column stays."""
        if sort := self.header.sort:
            titles = [each.title for each in columns[sort.column : sort.column + 1]]
            self.header.sort = sort if titles == [self.columns[sort.column].title] else None
        self._cells.beginResetModel()
        self._cells.columns, self._cells.rows, self._cells.order = columns, (), None
        self._cells.endResetModel()
        for number, column in enumerate(columns):
            mode = QHeaderView.ResizeMode.Fixed if column.width else QHeaderView.ResizeMode.Stretch
            self.horizontalHeader().setSectionResizeMode(number, mode)
            if column.width:
                self.setColumnWidth(number, column.width)

    def set_rows(self, rows: Sequence[Sequence[Any]]) -> None:
        """As many rows as before keep the scroll position and the keyboard's place: they may be live."""
        if len(rows) == len(self.rows):
            self._cells.rows = rows
            self.viewport().update()
        else:
            self._cells.beginResetModel()
            self._cells.rows, self._cells.order = rows, None
            self._cells.endResetModel()
        if self.header.sort:
            self.sort_by(self.header.sort)

    def sort_by(self, sort: Sort | None) -> None:
        """None brings back the order given. A long table is sorted on a worker."""
        self.header.sort = sort
        self.header.viewport().update()
        self.header.unsetCursor()
        if self._sorting:
            self._sorting.cancel()
        rows, session = self.rows, session_of(self)
        if sort is None or session is None or len(rows) <= _ROWS_READ_AT_ONCE:
            self._reorder(rows, sort, finish(sorted_order(rows, sort)) if sort else None)
        else:
            self.header.setCursor(Qt.CursorShape.BusyCursor)
            self._sorting = self._sorting or Query[object](session.jobs, self)
            self._sorting.run(partial(sorted_order, rows, sort), finished=partial(self._reorder, rows, sort))

    def index_of(self, row: int) -> QModelIndex:
        return self._cells.index(self._cells.line_of(row), 0)

    def row_of(self, index: Index) -> int:
        return self._cells.row_at(index.row())

    def shown_rows(self) -> Longs:
        """The numbers of the rows, from the top line down."""
        return self._cells.shown()

    def mark_row(self, row: int | None) -> None:
        self.marked_row = row
        self.viewport().update()

    def copy(self) -> None:
        """Copy the selected rows or, with none selected, the whole table under its header."""
        if len(chosen := self._selected_rows()):
            self._copy_rows(None, map(self.rows.__getitem__, map(int, chosen)), len(chosen))
        else:
            self.copy_all()

    def copy_all(self) -> None:
        self._copy_rows(*self._whole(), len(self.rows))

    def export_csv(self) -> None:
        whole = self._whole()
        ask_to_export_csv(self, self.accessibleName(), lambda: whole)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (frozen := self.header.frozen_width) or not self.rows:
            return
        first, height = max(self.rowAt(0), 0), self.viewport().height()
        with QPainter(self.viewport()) as painter:
            for line in range(first, min(first + height // ROW_HEIGHT + 2, len(self.rows))):
                cell = QRectF(0, self.rowViewportPosition(line), frozen, self.rowHeight(line))
                self._painter.paint_cell(painter, cell, cell, self._cells.index(line, 0))
            painter.fillRect(QRect(frozen - 1, 0, 1, height), QColor(current_theme().gutter))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()
            self.header.viewport().update()

    def indexAt(self, point: QPoint) -> QModelIndex:
        index = super().indexAt(point)
        return index.siblingAtColumn(0) if point.x() < self.header.frozen_width else index

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        """The first column is in view already, and no other may end up under it."""
        bar = self.horizontalScrollBar()
        before, frozen = bar.value(), self.header.frozen_width
        super().scrollTo(index, hint)
        if index.column() == 0 and frozen:
            bar.setValue(before)
        elif index.column() > 0:
            bar.setValue(
                bar.value() - max(self.header.frozen_width - self.columnViewportPosition(index.column()), 0)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row of a long table for each letter typed."""
        if len(self.rows) <= _ROWS_READ_AT_ONCE:
            super().keyboardSearch(search)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Copy", self.copy)
        menu.addAction("Copy the whole table", self.copy_all)
        menu.addAction("Export as CSV…", self.export_csv)
        if not self.header.isHidden():
            menu.addSeparator()
            columns = menu.addMenu("Sort by")
            for number, column in enumerate(self.columns):
                if not self.isColumnHidden(number):
                    columns.addAction(plain_caption(column.title), partial(self._turn_sort, number))
            menu.addAction("Original order", partial(self.sort_by, None)).setEnabled(bool(self.header.sort))
        menu.popup(event.globalPos())

    def _turn_sort(self, column: int) -> None:
        """Words start from A and numbers from the largest. Then comes the reverse, then the order given."""
        first = Sort(column, self.columns[column].numeric)
        second = Sort(column, not first.descending)
        self.sort_by(second if self.header.sort == first else None if self.header.sort == second else first)
        self.scrollToTop()

    def _reorder(self, rows: Sequence[Sequence[Any]], sort: Sort | None, order: Longs | None) -> None:
        if rows is not self.rows or sort != self.header.sort:
            return
        self.header.unsetCursor()
        cells, selection, current = self._cells, self.selectionModel(), self.currentIndex()
        chosen, row = np.zeros(len(rows), np.int8), self.row_of(current)
        chosen[self._selected_rows()] = 1
        cells.order = order
        runs = np.flatnonzero(np.diff(chosen[cells.shown()], prepend=0, append=0)).reshape(-1, 2).tolist()
        moved = QItemSelection()
        for top, end in runs if len(runs) <= _MOST_SELECTED_RUNS else ():
            moved.select(cells.index(top, 0), cells.index(end - 1, len(self.columns) - 1))
        selection.select(moved, _Select.ClearAndSelect)
        if current.isValid():
            # Whoever sorts wants to see the top, and a live table must not scroll under its reader.
            self.setAutoScroll(False)
            selection.setCurrentIndex(self.index_of(row).siblingAtColumn(current.column()), _Select.NoUpdate)
            self.setAutoScroll(True)
        self.viewport().update()

    def _selected_rows(self) -> Longs:
        selection, lines = self.selectionModel().selection(), np.zeros(len(self.rows), bool)
        for span in map(selection.at, range(selection.count())):
            lines[span.top() : span.bottom() + 1] = True
        return self.shown_rows()[lines]

    def _whole(self) -> tuple[Row, Iterable[Row]]:
        rows = map(self.rows.__getitem__, map(int, self.shown_rows()))
        return with_notes([each.title for each in self.columns], rows, self.notes)

    def _copy_rows(self, header: Row | None, rows: Iterable[Row], count: int) -> None:
        session = session_of(self)
        if session is None or count <= _ROWS_READ_AT_ONCE:
            QApplication.clipboard().setText(clipboard_text(header, rows))
        else:
            copy_in_background(session, lambda: (header, rows), count)

    def _choose(self, index: QModelIndex) -> None:
        self.row_chosen.emit(self.row_of(index))
