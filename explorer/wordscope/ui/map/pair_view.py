"""Two words' cosine and vectors. The pointer or the arrow keys give the numbers of one dimension."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wordscope.figures.export import Figure
from wordscope.figures.pair import HEIGHT, PairScene, describe_dimension, dimension_at, paint_pair
from wordscope.ui.map.figure_card import draw_card, offer_exports
from wordscope.ui.style import current_theme
from wordscope.vectors.embedding import Embedding

_EXPORTED_WIDTH = 600
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PairView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: PairScene | None = None
        self._pointed: int | None = None
        self.setAccessibleName("Pair of words")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(HEIGHT)
        self.setMouseTracking(True)

    def show_pair(self, embedding: Embedding, one: int, other: int) -> None:
        self.scene = PairScene.of(embedding, one, other)
        self._point_at(self._pointed if (self._pointed or 0) < self.scene.dimensions else None)

    def clear(self) -> None:
        self.scene = None
        self._point_at(None)

    def figure(self) -> Figure | None:
        scene, theme = self.scene, current_theme()
        if scene is None:
            return None

        def paint(painter: QPainter, rect: QRectF) -> None:
            painter.fillRect(rect, QColor(theme.canvas))
            paint_pair(painter, rect, scene, theme)

        return Figure(paint, (_EXPORTED_WIDTH, HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_card(painter, QRectF(self.rect()), focused=self.hasFocus())
            if self.scene:
                paint_pair(painter, QRectF(self.rect()), self.scene, current_theme(), self._pointed)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.scene:
            self._point_at(dimension_at(event.position(), QRectF(self.rect()), self.scene))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.scene and event.key() in _STEPS:
            step = _STEPS[event.key()]
            self._point_at(0 if self._pointed is None else (self._pointed + step) % self.scene.dimensions)
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        offer_exports(self, event.globalPos(), "Pair", self.figure())

    def _point_at(self, dimension: int | None) -> None:
        self._pointed, scene = dimension, self.scene
        if scene is None:
            self.setAccessibleDescription("")
        elif dimension is None:
            self.setAccessibleDescription(f"The cosine of {' and '.join(scene.words)} is {scene.cosine:.3f}")
        else:
            self.setAccessibleDescription(describe_dimension(scene, dimension))
        self.update()
