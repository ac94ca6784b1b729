"""Two words side by side: their cosine, and each vector as a strip of heat."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from wordscope.core.arrays import Floats
from wordscope.core.wording import counted, with_minus_signs
from wordscope.figures.fonts import MEDIUM, REGULAR, SEMIBOLD
from wordscope.figures.lettering import Face, draw_text, legible, text_size
from wordscope.figures.theme import Theme, mix

HEIGHT = 110
_WORD = Face(12, MEDIUM)
_COSINE = Face(20, SEMIBOLD)
_NOTE = Face(11, REGULAR)
_PADDING = 12
_STRIP_TOP, _STRIP_HEIGHT, _STRIP_GAP = 40, 20, 2


@dataclass(frozen=True, eq=False)
class PairScene:
    words: tuple[str, str]
    # Two rows of unit length, so the products of their columns sum to the cosine.
    vectors: Floats
    # Of the cosine, between the runs behind the model.
    spread: float | None = None

    @property
    def cosine(self) -> float:
        return float(np.vecdot(self.vectors[0], self.vectors[1]))

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])


def dimension_at(spot: QPointF, rect: QRectF, scene: PairScene) -> int | None:
    strips = _strips(rect, scene)
    if not strips.contains(spot):
        return None
    return min(scene.dimensions - 1, int((spot.x() - strips.left()) / strips.width() * scene.dimensions))


def describe_dimension(scene: PairScene, dimension: int) -> str:
    one, other = scene.vectors[:, dimension].tolist()
    return with_minus_signs(f"Dimension {dimension + 1}:  {one:.3f} × {other:.3f} = {one * other:.4f}")


def paint_pair(
    painter: QPainter,
    rect: QRectF,
    scene: PairScene,
    theme: Theme,
    pointed: int | None = None,
    *,
    as_bars: bool = False,
) -> None:
    """In grey the two hues are alike, so for print each number is a bar that rises or falls."""
    left, top, strips = rect.left() + _PADDING, rect.top(), _strips(rect, scene)
    cosine = with_minus_signs(f"{scene.cosine:.{3 if scene.spread is None else 2}f}")
    note = "cosine" if scene.spread is None else f"cosine, ±{scene.spread:.2f} between runs"
    draw_text(painter, left, top + 21, cosine, _COSINE, theme.text)
    draw_text(painter, left + text_size(cosine, _COSINE)[0] + 7, top + 24, note, _NOTE, theme.hint)
    # One large number would leave all the others pale.
    limit = float(np.quantile(np.abs(scene.vectors), 0.97)) or 1.0
    step = strips.width() / scene.dimensions
    for place, (word, vector) in enumerate(zip(scene.words, scene.vectors, strict=True)):
        y = strips.top() + place * (_STRIP_HEIGHT + _STRIP_GAP)
        text = _WORD.elided(legible(word), strips.left() - left - 7)
        draw_text(painter, left, y + _STRIP_HEIGHT / 2, text, _WORD, theme.secondary)
        for dimension, value in enumerate((vector / limit).clip(-1, 1).tolist()):
            # Each cell runs on under the next, so that no seam shows between them.
            x = strips.left() + dimension * step
            cell = QRectF(x, y, min(step + 1, strips.right() - x), _STRIP_HEIGHT)
            heat = theme.heat_positive if value > 0 else theme.heat_negative
            if as_bars:
                cell = QRectF(x, cell.center().y(), 0.85 * step, -value * _STRIP_HEIGHT / 2).normalized()
            painter.fillRect(cell, QColor(heat if as_bars else mix(theme.heat_zero, heat, abs(value))))
    if pointed is None:
        _draw_key(painter, QPointF(left, strips.bottom() + 14), scene.dimensions, theme, as_bars)
        return
    painter.setPen(QColor(theme.text))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(
        QRectF(strips.left() + pointed * step - 1, strips.top() - 1, step + 1, strips.height() + 1)
    )
    draw_text(painter, left, strips.bottom() + 14, describe_dimension(scene, pointed), _NOTE, theme.secondary)


def _strips(rect: QRectF, scene: PairScene) -> QRectF:
    names = min(rect.width() / 3.5, max(text_size(legible(word), _WORD)[0] for word in scene.words)) + 8
    width = max(1, rect.width() - 2 * _PADDING - names)
    return QRectF(
        rect.left() + _PADDING + names, rect.top() + _STRIP_TOP, width, 2 * _STRIP_HEIGHT + _STRIP_GAP
    )


def _draw_key(painter: QPainter, start: QPointF, dimensions: int, theme: Theme, as_bars: bool) -> None:
    left, middle = start.x(), start.y()
    count = counted(dimensions, "dimension")
    down, up = ("negative, down", "positive, up") if as_bars else ("negative", "positive")
    for text, swatch in ((count, None), (down, theme.heat_negative), (up, theme.heat_positive)):
        if swatch:
            painter.fillRect(QRectF(left, middle - 4, 8, 8), QColor(swatch))
            left += 12
        draw_text(painter, left, middle, text, _NOTE, theme.hint)
        left += text_size(text, _NOTE)[0] + 12
