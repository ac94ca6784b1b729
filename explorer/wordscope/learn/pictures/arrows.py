"""An analogy's two differences, at the angle and the lengths that they really have."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.learn.lesson.analogies import AnsweredAnalogy
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.plots import SMALL
from wordscope.learn.pictures.sheet import CENTRE, RIGHT, Sheet

_NAMES, _CAPTION, _APART = 62, 22, 30


def true_arrows(answered: AnsweredAnalogy) -> tuple[QPointF, QPointF]:
    """b - a and answer - c, in the plane that they span. The first is level, and the second turns down."""
    a, b, c, answer = answered.embedding.unit_rows(answered.rows)
    angle = math.acos(min(1.0, max(-1.0, answered.offset_cosine)))
    second = QPointF(math.cos(angle), math.sin(angle)) * float(np.linalg.norm(answer - c))
    return QPointF(float(np.linalg.norm(b - a)), 0), second


def arrows_picture(answered: AnsweredAnalogy) -> Picture:
    first, second = true_arrows(answered)
    caption = f"{math.degrees(math.atan2(second.y(), second.x())):.0f}° from parallel (dashed)"

    def draw(sheet: Sheet) -> None:
        theme = sheet.theme
        room = QRectF(_NAMES + 8, 16, sheet.width - 2 * _NAMES - 16, sheet.height - 28 - _CAPTION - _APART)
        back, span = min(0.0, second.x()), max(first.x(), second.x()) - min(0.0, second.x())
        scale = min(room.width() / max(span, 1e-6), room.height() / max(second.y(), 1e-6), 1e5)
        a = room.center() - QPointF(span / 2 + back, second.y() / 2) * scale
        c = a + QPointF(0, _APART)
        sheet.line(c, c + first * scale, colour=theme.hint, dashed=True)
        words = answered.words
        for start, arrow, names in ((a, first * scale, words[:2]), (c, second * scale, words[2:])):
            tip, length = start + arrow, math.hypot(arrow.x(), arrow.y())
            if length > 8:
                base = tip - arrow * (8 / length)
                sheet.line(start, base, colour=theme.accent, width=1.8)
                sheet.arrow_head(base, tip, theme.accent)
            sheet.dot(start, 3, theme.secondary)
            # An arrow that points back would run through a name at the left of its start.
            lift = 10 * (arrow.x() < 0)
            sheet.text(
                QRectF(start.x() - _NAMES - 7, start.y() - 8 - lift, _NAMES, 16),
                names[0],
                12,
                None,
                MEDIUM,
                RIGHT,
            )
            sheet.text(QRectF(tip.x() + 6, tip.y() - 8 + lift, _NAMES, 16), names[1], 12, None, SEMIBOLD)
        sheet.text(QRectF(0, sheet.height - _CAPTION, sheet.width, 18), caption, 11, theme.hint, align=CENTRE)

    return Picture("{} is to {} as {} is to {}".format(*answered.words), *SMALL, draw)
