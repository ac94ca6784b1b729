"""The small plot of an analogy's two arrows."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from wordscope.figures.analogy import CAPTION, AnalogyScene, paint_analogy
from wordscope.figures.theme import Theme
from wordscope.ui.queries.figure_card import FigureCard, Picture
from wordscope.ui.widgets.text import set_tip
from wordscope.vectors.embedding import Embedding


class AnalogyPlot(FigureCard):
    word_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__("Analogy", (420, 240))
        self.scene: AnalogyScene | None = None
        self.boxes: list[QRectF] = []
        self._colours: Mapping[str, str] = {}
        self.setAccessibleName("Analogy plot")
        set_tip(self, f"{CAPTION}. The arrow is repeated from the third word, and ends at the sum.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(96)

    def show_analogy(self, embedding: Embedding, a: int, b: int, c: int, answer: int | None) -> None:
        """Rows of the embedding, for "a is to b as c is to the answer"."""
        self.scene = AnalogyScene.of(embedding, a, b, c, answer)
        self.setAccessibleDescription("{} is to {} as {} is to {}".format(*self.scene.words, "?"))
        self.update()

    def set_colours(self, colours: Mapping[str, str]) -> None:
        """Dots take the colours that their words have on the map."""
        self._colours = colours
        self.update()

    def clear(self) -> None:
        self.scene, self.boxes = None, []
        self.setAccessibleDescription("")
        self.update()

    def picture(self) -> Picture | None:
        scene, colours = self.scene, self._dot_colours()
        if scene is None:
            return None
        return lambda painter, rect, theme: paint_analogy(painter, rect, scene, theme, colours)

    def paint_live(self, painter: QPainter, rect: QRectF, theme: Theme) -> None:
        if self.scene:
            self.boxes = paint_analogy(painter, rect, self.scene, theme, self._dot_colours())

    def sizeHint(self) -> QSize:
        return QSize(288, 150)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._word_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        word = self._word_at(event.position())
        if word is not None and event.button() == Qt.MouseButton.LeftButton:
            self.word_clicked.emit(word)

    def _dot_colours(self) -> list[str | None]:
        return [self._colours.get(word) for word in self.scene.words] if self.scene else []

    def _word_at(self, spot: QPointF) -> str | None:
        words = self.scene.words if self.scene else ()
        return next((word for word, box in zip(words, self.boxes, strict=False) if box.contains(spot)), None)
