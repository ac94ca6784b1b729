"""Two vectors in a plane, with their lengths, dot product and cosine."""

import math
from dataclasses import dataclass
from typing import Final

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.learn.lesson.lesson import FIRST_VECTORS, REACH
from wordscope.learn.pictures.formula import EQUALS, Letter, Over, Result
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.numbers import number, products, term
from wordscope.learn.pictures.one_hot import PARTS, PLANE
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sheet import CENTRE, RIGHT, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT, draw_stages

GRID: Final = "grid"
_MEASURES_WIDTH = 470

Vector = tuple[float, float]


@dataclass(frozen=True)
class TwoVectors:
    a: Vector = FIRST_VECTORS[0]
    b: Vector = FIRST_VECTORS[1]

    @property
    def lengths(self) -> Vector:
        return math.hypot(*self.a), math.hypot(*self.b)

    @property
    def dot(self) -> float:
        return self.a[0] * self.b[0] + self.a[1] * self.b[1]

    @property
    def cosine(self) -> float | None:
        """None if either has no length, and so no direction."""
        lengths = math.prod(self.lengths)
        return max(-1.0, min(1.0, self.dot / lengths)) if lengths else None


def vector_at(across: float, down: float) -> Vector:
    """The vector, in tenths, whose tip is this share of the way across and down the grid."""
    x, y = (max(-1.0, min(1.0, 2 * share - 1)) for share in (across, 1 - down))
    return round(x * REACH[0], 1), round(y * REACH[1], 1)


def plane_picture(vectors: TwoVectors, *, enlarged: bool = False) -> Picture:
    def draw(sheet: Sheet) -> None:
        draw_stages(sheet, PARTS, PLANE)
        room = sheet.height - STAGE_BAR_HEIGHT
        unit = min((room - 48) / 2 / REACH[1], (sheet.width - _MEASURES_WIDTH - 120) / 2 / REACH[0])
        grid = QRectF(0, 0, 2 * REACH[0] * unit, 2 * REACH[1] * unit)
        grid.moveCenter(QPointF((sheet.width - _MEASURES_WIDTH - 56) / 2, STAGE_BAR_HEIGHT + room / 2))
        _draw_grid(sheet, grid, unit)
        _draw_vectors(sheet, grid.center(), unit, vectors)
        _draw_measures(
            sheet, QRectF(grid.right() + 56, grid.center().y() - 140, _MEASURES_WIDTH, 280), vectors
        )

    description = ". ".join(f"{name}: {value}" for name, _, value in _measures(vectors))
    return Picture(
        description,
        920 if enlarged else 1100,
        340,
        draw,
        footer="Drag the tip of either arrow, or type its numbers below.",
    )


def plane_note(vectors: TwoVectors) -> Note:
    a, b, cosine = Letter("a"), Letter("b"), vectors.cosine
    values = Over([number(vectors.dot)], [" × ".join(map(number, vectors.lengths))])
    result = Result("undefined" if cosine is None else number(cosine))
    return Note(
        PARTS[PLANE],
        "Part 2 of 4",
        "The dot product grows when two vectors agree, and also when they get longer. Divide the lengths "
        "out, and the cosine is left: 1 for the same direction, 0 for a right angle, −1 for opposites.",
        (
            "cos ",
            Letter("θ"),
            EQUALS,
            Over((a, " · ", b), ("|", a, "|  |", b, "|")),
            EQUALS,
            values,
            EQUALS,
            result,
        ),
        "Training scores words by the dot product. Neighbours and analogies are ranked by the cosine.",
    )


def _measures(vectors: TwoVectors) -> list[tuple[str, str, str]]:
    """Each one's name, arithmetic and value."""
    lengths, cosine = vectors.lengths, vectors.cosine
    measures = [
        (f"Length of {name}", f"√({term(x, 1)}² + {term(y, 1)}²)", number(length))
        for name, (x, y), length in zip("ab", (vectors.a, vectors.b), lengths, strict=True)
    ]
    measures.append(("Dot product", products(vectors.a, vectors.b, 1), number(vectors.dot)))
    if cosine is None:
        return [*measures, ("Cosine", "A vector of length 0 has no direction", "–"), ("Angle", "", "–")]
    return [
        *measures,
        ("Cosine", f"{number(vectors.dot)} / ({number(lengths[0])} × {number(lengths[1])})", number(cosine)),
        ("Angle", f"arccos({number(cosine)})", f"{math.degrees(math.acos(cosine)):.0f}°"),
    ]


def _draw_measures(sheet: Sheet, rect: QRectF, vectors: TwoVectors) -> None:
    theme, measures = sheet.theme, _measures(vectors)
    height = rect.height() / len(measures)
    for place, (name, arithmetic, value) in enumerate(measures):
        line = QRectF(rect.x(), rect.y() + place * height, rect.width(), height)
        if place:
            sheet.rule(line.x(), line.right(), line.y(), theme.track)
        sheet.text(line, name, 15, weight=MEDIUM)
        sheet.text(line.adjusted(120, 0, -84, 0), arithmetic, 13, theme.secondary)
        sheet.text(line, value, 20, theme.accent if name == "Cosine" else None, SEMIBOLD, RIGHT)


def _draw_grid(sheet: Sheet, grid: QRectF, unit: float) -> None:
    theme, origin = sheet.theme, grid.center()
    sheet.spot((GRID, 0, 0), grid, "")
    for step in range(-REACH[0], REACH[0] + 1):
        x = origin.x() + step * unit
        sheet.line(
            QPointF(x, grid.top()), QPointF(x, grid.bottom()), colour=theme.track if step else theme.border
        )
        sheet.text(QRectF(x - 12, grid.bottom() + 3, 24, 14), number(step, 0), 11, theme.hint, align=CENTRE)
    for step in range(-REACH[1], REACH[1] + 1):
        y = origin.y() - step * unit
        sheet.rule(grid.left(), grid.right(), y, theme.track if step else theme.border)
        sheet.text(QRectF(grid.left() - 28, y - 7, 22, 14), number(step, 0), 11, theme.hint, align=RIGHT)


def _draw_vectors(sheet: Sheet, origin: QPointF, unit: float, vectors: TwoVectors) -> None:
    theme = sheet.theme
    angles = [math.degrees(math.atan2(y, x)) for x, y in (vectors.a, vectors.b)]
    sweep = (angles[1] - angles[0] + 180) % 360 - 180
    if vectors.cosine is not None:
        radius = unit * min(0.9, *vectors.lengths)
        wedge = QPainterPath(origin)
        wedge.arcTo(
            QRectF(origin.x() - radius, origin.y() - radius, 2 * radius, 2 * radius), angles[0], sweep
        )
        sheet.painter.fillPath(wedge, QColor(theme.selection))
    # Each name stands on the side of its arrow that faces away from the other arrow.
    sides = (1, -1) if sweep >= 0 else (-1, 1)
    for name, (x, y), colour, side in zip(
        "ab", (vectors.a, vectors.b), (theme.accent, theme.text), sides, strict=True
    ):
        tip, length = origin + QPointF(x, -y) * unit, math.hypot(x, y)
        along = QPointF(x, -y) / length if length else QPointF(1, 0)
        sheet.dot(tip, 11, None, colour)
        if length:
            base = tip - along * min(13.0, length * unit)
            sheet.line(origin, base, colour=colour, width=2.5)
            sheet.arrow_head(base, tip, colour)
        label = (origin + tip) / 2 + QPointF(-along.y(), along.x()) * (16 * side)
        sheet.text(QRectF(label.x() - 10, label.y() - 10, 20, 20), name, 15, colour, SEMIBOLD, CENTRE)
