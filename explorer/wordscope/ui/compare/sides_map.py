"""The map panel as either mode of Compare uses it: its words have a side."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from wordscope.analyses.maps.word_map import Drawn
from wordscope.io.csv_export import with_notes
from wordscope.projection.methods import PCA, TSNE
from wordscope.ui.map.panel import MapPanel
from wordscope.ui.map.toolbar import MapToolbar
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.actions import Step
from wordscope.ui.widgets.csv_export import ask_to_export_csv
from wordscope.ui.widgets.export import FigureExportButton


class SidesMap(MapPanel):
    # The side and row of a word.
    word_clicked = Signal(int, int)

    def __init__(
        self,
        name: str,
        choices: Sequence[QWidget] = (),
        exports: Sequence[Step] = (),
        shorter: Mapping[QAbstractButton | QLabel, str] | None = None,
    ) -> None:
        extra = [("Coordinates as CSV…", self.export_coordinates), *exports]
        export = FigureExportButton(name, self.figure, "Export", extra)
        super().__init__(name, MapToolbar((TSNE, PCA), choices, export, shorter=shorter), export)
        self.method = self.toolbar.method
        self.canvas.word_clicked.connect(self._choose)

    def show_map(self, drawn: Drawn, glide: bool) -> None:
        super().show_map(drawn, glide)
        self.toolbar.setEnabled(True)

    def show_message(self, title: str, detail: str = "", *buttons: Step) -> None:
        super().show_message(title, detail, *buttons)
        self.toolbar.setEnabled(False)

    def mark_old(self, is_old: bool) -> None:
        for part in (self.canvas, self.status):
            fade(part, is_old)

    def export_coordinates(self) -> None:
        if self.drawn:
            word_map, notes = self.drawn.word_map, [f"{self.caption}.", *self.notes]
            ask_to_export_csv(self, self.name, lambda: with_notes(word_map.columns, word_map.table(), notes))

    def _choose(self, dot: int) -> None:
        if (identities := self.canvas.scene.identities) is not None:
            row, side = divmod(int(identities[dot]), 2)
            self.word_clicked.emit(side, row)
