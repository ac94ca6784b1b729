"""The small plot of an analogy's two arrows."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from wordscope.figures.analogy import CAPTION, AnalogyScene, paint_analogy
from wordscope.figures.export import Figure
from wordscope.ui.map.figure_card import draw_card, offer_exports
from wordscope.ui.style import current_theme
from wordscope.ui.widgets.text import set_tip
from wordscope.vectors.embedding import Embedding

_EXPORTED_SIZE = (420, 240)


class AnalogyPlot(QWidget):
    word_clicked = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: AnalogyScene | None = None
        self.boxes: list[QRectF] = []
        self._message = ""
        self._colours: Mapping[str, str] = {}
        self.setAccessibleName("Analogy plot")
        set_tip(self, f"{CAPTION}. The arrow is repeated from the third word, and ends at the sum.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(96)
        self.setMouseTracking(True)

    def show_analogy(self, embedding: Embedding, a: int, b: int, c: int, answer: int | None) -> None:
        """Rows of the embedding, for "a is to b as c is to the answer"."""
        self.scene = AnalogyScene.of(embedding, a, b, c, answer)
        self.setAccessibleDescription("{} is to {} as {} is to {}".format(*self.scene.words, "?"))
        self.update()

    def set_colours(self, colours: Mapping[str, str]) -> None:
        """Dots take the colours that their words have on the map."""
        self._colours = colours
        self.update()

    def clear(self, message: str = "") -> None:
        self.scene, self.boxes, self._message = None, [], message
        self.setAccessibleDescription(message)
        self.update()

    def figure(self) -> Figure | None:
        scene, theme, colours = self.scene, current_theme(), self._dot_colours()
        if scene is None:
            return None

        def paint(painter: QPainter, rect: QRectF) -> None:
            painter.fillRect(rect, QColor(theme.canvas))
            paint_analogy(painter, rect, scene, theme, colours)

        return Figure(paint, _EXPORTED_SIZE)

    def sizeHint(self) -> QSize:
        return QSize(288, 150)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            rect = QRectF(self.rect())
            draw_card(painter, rect, "" if self.scene else self._message, self.hasFocus())
            if self.scene:
                self.boxes = paint_analogy(painter, rect, self.scene, current_theme(), self._dot_colours())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._word_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        word = self._word_at(event.position())
        if word is not None and event.button() == Qt.MouseButton.LeftButton:
            self.word_clicked.emit(word)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        offer_exports(self, event.globalPos(), "Analogy", self.figure())

    def _dot_colours(self) -> list[str | None]:
        return [self._colours.get(word) for word in self.scene.words] if self.scene else []

    def _word_at(self, spot: QPointF) -> str | None:
        words = self.scene.words if self.scene else ()
        return next((word for word, box in zip(words, self.boxes, strict=False) if box.contains(spot)), None)
