"""An analogy as two arrows. t-SNE would put man and woman on one spot, so it has a picture of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from wordscope.core.arrays import Floats
from wordscope.figures.fonts import MEDIUM, REGULAR, SEMIBOLD
from wordscope.figures.lettering import Face, draw_centred, draw_haloed, draw_text, legible, text_size
from wordscope.figures.map.lines import draw_arrow
from wordscope.figures.theme import Theme, mix
from wordscope.projection.analogy_plane import analogy_plane
from wordscope.vectors.embedding import Embedding, unit_vector

_INPUT = Face(12, MEDIUM)
_ANSWER = Face(12, SEMIBOLD)
_NOTE = Face(11, REGULAR)
CAPTION = "Drawn in the plane of the three input words"
_SUM = "sum"
_LABEL_GAP = 11
# A lower picture needs all its height for the arrows.
_LEAST_CAPTIONED = 128


@dataclass(frozen=True, eq=False)
class AnalogyScene:
    """The words a, b, c and the answer, of "a is to b as c is to ?". The answer may be missing."""

    words: tuple[str, ...]
    points: Floats
    # Of the answer with the sum, in the full space. The plane makes the two look further apart than they are.
    cosine: float | None

    @classmethod
    def of(cls, embedding: Embedding, a: int, b: int, c: int, answer: int | None) -> "AnalogyScene":
        others = [] if answer is None else [answer]
        words = tuple(embedding.vocabulary.words[row] for row in (a, b, c, *others))
        total = unit_vector(np.array([-1, 1, 1], np.float32) @ embedding.unit_rows([a, b, c]))
        cosine = None if answer is None else float(embedding.unit_rows(others)[0] @ total)
        return cls(words, analogy_plane(embedding, a, b, c, others), cosine)


def paint_analogy(
    painter: QPainter,
    rect: QRectF,
    scene: AnalogyScene,
    theme: Theme,
    colours: Sequence[str | None] = (),
) -> list[QRectF]:
    """Give each word's box, dot included.

    The second arrow repeats the first, so it ends at the sum b - a + c. The answer is the word nearest it.
    """
    texts = [_INPUT.elided(legible(word), rect.width() / 3.4) for word in scene.words]
    faces = (_INPUT, _INPUT, _INPUT, _ANSWER)
    widths = [text_size(text, face)[0] for text, face in zip(texts, faces, strict=False)]
    captioned = rect.height() >= _LEAST_CAPTIONED
    page = rect.adjusted(0, 1, 0, -22 if captioned else -1)
    # Where it can be spared, there is room for a name above the highest dot and below the lowest.
    air = min(24, page.height() / 5.5)
    room = page.adjusted(max(widths[:2]) + 22, air, -max(*widths[2:], 24) - 22, -air)
    a, b, c = scene.points[:3]
    *spots, total = _fitted(np.vstack([scene.points, b - a + c]), room)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw_lines(painter, spots, total, theme)
    lines = [QLineF(spots[0], spots[1]), *(QLineF(total, spot) for spot in spots[2:])]
    taken = [_around(point, 1) for line in lines for point in _points_along(line)]
    taken += [_around(spot, 5) for spot in spots]
    boxes = []
    for place, (spot, text, width) in enumerate(zip(spots, texts, widths, strict=True)):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor((colours[place] if colours else None) or theme.secondary))
        painter.drawEllipse(spot, 3.5, 3.5)
        box = _label_box(spot, width, place >= 2, taken, page)
        ink = theme.text if place == 3 else theme.secondary
        draw_haloed(painter, box.left(), box.center().y(), text, faces[place], ink, theme.canvas)
        taken.append(box)
        boxes.append(box.united(_around(spot, 6)))
    box = _label_box(total, text_size(_SUM, _NOTE)[0], True, taken, page)
    if not any(map(box.intersects, boxes)):
        draw_text(painter, box.left(), box.center().y(), _SUM, _NOTE, theme.hint)
    if captioned:
        caption = _caption(scene, rect.width() - 12)
        draw_centred(painter, rect.center().x(), rect.bottom() - 15, caption, _NOTE, theme.hint)
    painter.restore()
    return boxes


def _caption(scene: AnalogyScene, room: float) -> str:
    if scene.cosine is not None:
        whole = f"{CAPTION}  ·  cosine with the sum {scene.cosine:.2f}"
        if text_size(whole, _NOTE)[0] <= room:
            return whole
    return _NOTE.elided(CAPTION, room)


def _draw_lines(painter: QPainter, spots: list[QPointF], total: QPointF, theme: Theme) -> None:
    guide = QPen(QColor(mix(theme.hint, theme.canvas, 0.45)), 1)
    guide.setDashPattern([2, 3])
    painter.setPen(guide)
    painter.drawLine(spots[0], spots[2])
    painter.drawLine(spots[1], total)
    for answer in spots[3:]:
        guide.setColor(QColor(theme.accent))
        painter.setPen(guide)
        painter.drawLine(total, answer)
    draw_arrow(painter, spots[0], spots[1], theme.accent, 7)
    draw_arrow(painter, spots[2], total, theme.accent, 5)
    painter.setPen(QPen(QColor(theme.accent), 1.25))
    painter.setBrush(QColor(theme.canvas))
    for answer in spots[3:]:
        painter.drawEllipse(answer, 6.5, 6.5)
    painter.drawEllipse(total, 2.5, 2.5)


def _fitted(points: Floats, room: QRectF) -> list[QPointF]:
    """Each axis fills the room, within limits. Stretching keeps parallel lines parallel."""
    low, high = points.min(axis=0), points.max(axis=0)
    scales = np.array([room.width(), room.height()]).clip(min=1) / np.maximum(high - low, 1e-6)
    offsets = (points - (low + high) / 2) * scales.clip(max=3 * scales.min())
    return [room.center() + QPointF(x, -y) for x, y in offsets.tolist()]


def _points_along(line: QLineF) -> list[QPointF]:
    """So close together that no label fits between two."""
    steps = max(20, int(line.length() / 6))
    return [line.pointAt(step / steps) for step in range(steps + 1)]


def _around(spot: QPointF, reach: float) -> QRectF:
    return QRectF(spot, spot).adjusted(-reach, -reach, reach, reach)


def _label_box(spot: QPointF, width: float, rightwards: bool, taken: list[QRectF], rect: QRectF) -> QRectF:
    """The first place around the dot that is free, or else the least crowded."""
    right, left, middle = spot.x() + _LABEL_GAP, spot.x() - _LABEL_GAP - width, spot.x() - width / 2
    near, far = (right, left) if rightwards else (left, right)
    places = ((near, 0), (far, 0), (middle, 16), (middle, -16), (near, 15), (near, -15), (far, 15))
    boxes = [QRectF(x, spot.y() - 7 + down, width, 14) for x, down in places]
    return min(boxes, key=lambda box: sum(map(box.intersects, taken)) + 100 * (not rect.contains(box)))
