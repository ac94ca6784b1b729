"""A map with its toolbar, its status line and its exports. Explore and both modes of Compare show this."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from wordscope.analyses.maps.word_map import Drawn
from wordscope.figures.export import Figure
from wordscope.figures.lettering import legible
from wordscope.figures.map.scene import MapScene
from wordscope.ui.map.canvas import MapCanvas
from wordscope.ui.map.status import MapStatus
from wordscope.ui.map.toolbar import MapToolbar
from wordscope.ui.runtime.actions import Step
from wordscope.ui.widgets.containers import column, panel, row, rule, stack
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.export import ExportButton, export_menu
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text, plain_caption


class MapPanel(QWidget):
    # The user drew round these dots of the scene, or asked for those in view.
    picked = Signal(object)

    def __init__(self, name: str, toolbar: MapToolbar, export: ExportButton) -> None:
        super().__init__()
        self.name, self.toolbar, self.export = name, toolbar, export
        self.drawn: Drawn | None = None
        # These go under an exported figure.
        self.caption = ""
        self.notes: Sequence[str] = ()
        self.canvas, self.empty, self.status = MapCanvas(), EmptyState("primary"), MapStatus()
        self.empty.setContentsMargins(48, 0, 48, 0)
        self._pages = stack(self.empty, self.canvas)
        # Further bars go under the toolbar, and tables beside the map.
        self.bars, self.body = column(toolbar, spacing=0), row(self._pages, spacing=0, grows=self._pages)
        self.caveats = Text(role="label", wrap=True)
        self.caveats.setContentsMargins(16, 0, 16, 6)
        self.caveats.hide()
        self.setLayout(
            column(panel(self.bars), rule(), self.body, self.status, self.caveats, spacing=0, grows=self.body)
        )
        set_role(self, "canvas")

        toolbar.fit.clicked.connect(self.canvas.fit)
        toolbar.lasso.toggled.connect(self._toggle_lasso)
        self.canvas.lasso_toggled.connect(toolbar.lasso.setChecked)
        self.canvas.lassoed.connect(self.picked)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._offer_menu)

    @property
    def showing(self) -> bool:
        return self._pages.currentWidget() is self.canvas

    def show_map(self, drawn: Drawn, glide: bool) -> None:
        self.canvas.show_scene(drawn.scene, glide and self.drawn is not None)
        self.drawn, self.caption = drawn, drawn.word_map.caption
        self.status.summary.setText(drawn.word_map.status)
        self._pages.setCurrentWidget(self.canvas)

    def show_message(self, title: str, detail: str = "", *buttons: Step) -> None:
        """In place of the map, which is let go."""
        self.drawn = None
        self.canvas.show_scene(MapScene.empty(), glide=False)
        self.empty.show_message(title, detail, *buttons)
        self.status.summary.setText("")
        self._pages.setCurrentWidget(self.empty)

    def figure(self) -> Figure | None:
        return None if self.drawn is None else self.canvas.figure(self.caption, self.notes)

    def pick_words_in_view(self) -> None:
        self.picked.emit(self.canvas.words_in_view())

    def offer_for_word(self, menu: QMenu, word: str, caption: str) -> None:
        menu.addAction(f"Copy “{caption}”", partial(QApplication.clipboard().setText, word))

    def _toggle_lasso(self, on: bool) -> None:
        self.canvas.set_lasso(on)
        if on:
            self.canvas.setFocus()

    def _offer_menu(self, spot: QPoint) -> None:
        if (figure := self.figure()) is None:
            return
        menu = export_menu(self, self.name, figure)
        menu.addSeparator()
        menu.addAction("Fit", self.canvas.fit)
        if not self.toolbar.lasso.isHidden():
            menu.addAction("Map the words in view", self.pick_words_in_view)
        point = self.canvas.word_at(QPointF(spot)) if self.canvas.pointed is None else self.canvas.pointed
        if point is not None:
            word = self.canvas.scene.words[point]
            menu.addSeparator()
            self.offer_for_word(menu, word, plain_caption(legible(word)))
        menu.popup(self.canvas.mapToGlobal(spot))
