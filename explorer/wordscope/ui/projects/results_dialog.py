"""The project's kept results: to look at, reopen, rename, export and remove."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from wordscope.analyses import ANALYSES
from wordscope.analyses.provenance import origin_lines
from wordscope.projects.kept import KeptResult
from wordscope.projects.naming import unused_name
from wordscope.ui.projects.item_list import ItemList
from wordscope.ui.projects.results import show_result, with_result
from wordscope.ui.results.menu import copy_methods
from wordscope.ui.results.table import ResultTable
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, stack
from wordscope.ui.widgets.csv_export import ask_to_export_csv
from wordscope.ui.widgets.dialogs import ask_name, confirm
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.table import Column
from wordscope.ui.widgets.text import Text

_LIST_WIDTH, _NAME_WIDTH = 400, 250


class ResultsDialog(QDialog):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.setWindowTitle("Kept results")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        columns = (
            Column("Result", self._shortened),
            Column("Kept", "{0.day} {0:%b, %H:%M}".format, width=104, role="secondary"),
        )
        self.results = ItemList[KeptResult]("Kept results", columns)
        self.results.setFixedWidth(_LIST_WIDTH)
        self.name, self.origin = Text(role="name"), Text(role="label", wrap=True)
        self.caveats, self.table = Text(role="hint", wrap=True), ResultTable(session, "Kept result")
        self.reopen = button("Open", self._reopen, "primary")
        self._buttons = [
            button("Rename…", self._rename),
            button("Export as CSV…", self._export, icon="download"),
            button("Copy methods", self._copy_methods),
            button("Remove", self._remove, icon="trash"),
        ]
        shown = column(self.name, self.origin, 4, self.table, self.caveats, spacing=4, margins=16)
        self._full = panel(row(column(self.results, margins=12), rule(vertical=True), shown, spacing=0))
        self._empty = EmptyState()
        self._empty.show_message(
            "No kept results yet",
            "Every comparison is kept here, and so is any other result that you choose to keep.",
            ("Go to Compare", self._go_to_compare),
        )
        self._pages = stack(self._empty, self._full)
        foot = row(*self._buttons, STRETCH, button("Close", self.close), self.reopen, margins=12)
        self.setLayout(column(self._pages, rule(), foot, spacing=0))
        self.resize(1160, 600)
        self.results.turned.connect(self._show_chosen)
        self.results.doubleClicked.connect(self.reopen.click)
        session.results_changed.connect(self._refresh)
        self._refresh()

    def _shortened(self, name: str) -> str:
        """Results of one corpus differ at the ends of their names."""
        return self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideLeft, _NAME_WIDTH)

    def _refresh(self) -> None:
        results = self._session.project.results[::-1]
        rows = [(each.name, each.made.astimezone()) for each in results]
        self.results.show_items(results, rows, self.results.chosen)
        self._pages.setCurrentWidget(self._full if results else self._empty)
        self._show_chosen()

    def _show_chosen(self) -> None:
        kept = self.results.chosen
        for each in self._buttons:
            each.setEnabled(kept is not None)
        self.reopen.setEnabled(kept is not None and kept.job in ANALYSES)
        if kept is None:
            self.table.show_result(None)
            return
        table, origin = kept.table, kept.provenance
        self.name.setText(kept.name)
        self.origin.setText("\n".join(origin_lines(origin)))
        unstored = "Its sentences are not stored in the project, and are found again in the documents."
        self.caveats.setText(" ".join([*([unstored] if kept.lacks_rows else []), *table.caveats]))
        self.table.show_table(table)
        self.table.notes = (*table.caveats, *origin.values())
        if kept.lacks_rows:
            with_result(self._session, self._window, kept, self._session.results_changed.emit)

    def _go_to_compare(self) -> None:
        self._session.workspace_requested.emit("compare")
        self.close()

    def _reopen(self) -> None:
        if kept := self.results.chosen:
            show_result(self._session, self._window, kept)
            self.close()

    def _rename(self) -> None:
        kept = self.results.chosen
        if kept and (name := ask_name(self, "Rename result", "Name of the result", kept.name)):
            others = [each.name for each in self._session.project.results if each is not kept]
            kept.name = unused_name(name, others)
            self._session.results_changed.emit()

    def _copy_methods(self) -> None:
        if kept := self.results.chosen:
            copy_methods(self._session, kept.table.methods)

    def _export(self) -> None:
        if kept := self.results.chosen:
            export = partial(ask_to_export_csv, self._window, kept.name, kept.exported)
            if kept.lacks_rows:
                with_result(self._session, self._window, kept, export)
            else:
                export()

    def _remove(self) -> None:
        kept = self.results.chosen
        if kept and confirm(self, "Remove result", f"Remove “{kept.name}” from the project?", "Remove"):
            self._session.project.remove_result(kept)
            self._session.results_changed.emit()
