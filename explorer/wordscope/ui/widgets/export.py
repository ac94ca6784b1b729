"""The buttons that export a table or a figure."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from wordscope.figures.export import Figure
from wordscope.ui.runtime.actions import Step
from wordscope.ui.widgets.buttons import Button
from wordscope.ui.widgets.export_dialog import ExportDialog, ask_to_export_figure
from wordscope.ui.widgets.icons import set_icon
from wordscope.ui.widgets.table import Table
from wordscope.ui.widgets.text import set_tip

EXPORT_FIGURE = "Export the figure…"


def offer_exports(widget: QWidget, place: QPoint, name: str, figure: Figure | None) -> None:
    """The context menu of a picture."""
    if figure is not None:
        export_menu(widget, name, figure).popup(place)


def export_menu(widget: QWidget, name: str, figure: Figure) -> QMenu:
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction(EXPORT_FIGURE, partial(ask_to_export_figure, widget, name, figure))
    return menu


class ExportButton(Button):
    def __init__(self, name: str, text: str) -> None:
        super().__init__(text, None, "menu" if text else "icon")
        set_icon(self, "download")
        self.setAccessibleName(f"Export {name}")
        self.choices = QMenu(self)
        self.setMenu(self.choices)
        if not text:
            self.setFixedSize(24, 24)
            set_tip(self, self.accessibleName())


class TableExportButton(ExportButton):
    def __init__(self, table: Table) -> None:
        super().__init__(table.accessibleName(), "")
        self.choices.addAction("Export as CSV…", table.export_csv)
        self.choices.addAction("Copy the whole table", table.copy_all)


class FigureExportButton(ExportButton):
    """`figure` gives None while there is nothing to export. `extra` adds choices, such as a CSV."""

    def __init__(
        self,
        name: str,
        figure: Callable[[], Figure | None],
        text: str = "",
        extra: Sequence[Step] = (),
    ) -> None:
        super().__init__(name, text)
        self._name, self._figure = name, figure
        self.choices.addAction(EXPORT_FIGURE, self.export)
        for label, export in extra:
            self.choices.addAction(label, export)
        self.choices.aboutToShow.connect(self._offer)

    def export(self) -> ExportDialog | None:
        figure = self._figure()
        return None if figure is None else ask_to_export_figure(self, self._name, figure)

    def _offer(self) -> None:
        ready = self._figure() is not None
        for action in self.choices.actions():
            action.setEnabled(ready)
