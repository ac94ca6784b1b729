"""The numbered axes of a map whose coordinates mean something, with the names of their ends."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from wordscope.core.wording import with_minus_signs
from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.figures.lettering import Face, draw_centred, draw_text, text_size, wrapped
from wordscope.figures.map.scene import AxisNames
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import Theme, mix

_NAME = Face(12, SEMIBOLD)
_NUMBER = Face(11, MEDIUM, tabular=True)
_LINE = 15
_EDGE = 12
# Room for the numbers at the left and below, and about how far apart they stand.
_NUMBERS_ACROSS, _NUMBERS_DOWN = 44, 22
_TICK_ROOM = 56
_TICK = 4


def plot_within(rect: QRectF, names: AxisNames) -> QRectF:
    """What is left for the dots. Long names take more lines, and are never cut."""
    across, up = _lines(names, rect.width(), rect.height())
    left = _EDGE + _LINE * max(map(len, up)) + _NUMBERS_ACROSS
    below = _NUMBERS_DOWN + _LINE * max(map(len, across)) + 6
    return rect.adjusted(min(left, rect.width() / 2), _EDGE, -_EDGE - 4, -min(below, rect.height() / 2))


def draw_grid(painter: QPainter, plot: QRectF, viewport: Viewport, names: AxisNames, theme: Theme) -> None:
    """A faint line at each number, and a stronger one at zero."""
    across, up = _ticks(plot, viewport, names)
    lines = [(text, QLineF(x, plot.top(), x, plot.bottom())) for x, text in across]
    lines += [(text, QLineF(plot.left(), y, plot.right(), y)) for y, text in up]
    for text, line in lines:
        painter.setPen(QPen(QColor(mix(theme.border, theme.hint, 0.35) if text == "0" else theme.track), 1))
        painter.drawLine(line)


def draw_axes(
    painter: QPainter, rect: QRectF, plot: QRectF, viewport: Viewport, names: AxisNames, theme: Theme
) -> None:
    across, up = _ticks(plot, viewport, names)
    painter.setPen(QPen(QColor(theme.hint), 1))
    painter.drawLines(
        [
            QLineF(plot.bottomLeft(), plot.bottomRight()),
            QLineF(plot.bottomLeft(), plot.topLeft()),
            *(QLineF(x, plot.bottom(), x, plot.bottom() + _TICK) for x, _ in across),
            *(QLineF(plot.left() - _TICK, y, plot.left(), y) for y, _ in up),
        ]
    )
    for x, text in across:
        draw_centred(painter, x, plot.bottom() + 13, text, _NUMBER, theme.hint)
    for y, text in up:
        draw_text(painter, plot.left() - 8 - text_size(text, _NUMBER)[0], y, text, _NUMBER, theme.hint)

    horizontal, vertical = _lines(names, rect.width(), rect.height())
    _draw_ends(painter, plot.left(), plot.right(), plot.bottom() + _NUMBERS_DOWN, horizontal, theme)
    painter.save()
    painter.rotate(-90)
    _draw_ends(painter, -plot.bottom(), -plot.top(), rect.left() + _EDGE - 4, vertical, theme)
    painter.restore()


_Ends = tuple[list[str], list[str]]


@lru_cache(maxsize=16)
def _lines(names: AxisNames, width: float, height: float) -> tuple[_Ends, _Ends]:
    def ends(low: str, high: str, room: float) -> _Ends:
        if not low:
            return [], wrapped(high, _NAME, room)
        return wrapped(f"← {low}", _NAME, room / 2 - 8), wrapped(f"{high}\u00a0→", _NAME, room / 2 - 8)

    return ends(names.left, names.right, max(width - 130, 80)), ends(
        names.bottom, names.top, max(height - 80, 80)
    )


def _draw_ends(painter: QPainter, start: float, end: float, top: float, ends: _Ends, theme: Theme) -> None:
    """An axis with a single name has it in the middle."""
    for lines, share in zip(ends, (0, 1 if ends[0] else 0.5), strict=True):
        for number, line in enumerate(lines):
            left = start + (end - start - text_size(line, _NAME)[0]) * share
            draw_text(painter, left, top + (number + 0.6) * _LINE, line, _NAME, theme.secondary)


def _ticks(
    plot: QRectF, viewport: Viewport, names: AxisNames
) -> tuple[list[tuple[float, str]], list[tuple[float, str]]]:
    origin, scale = viewport.origin(plot), viewport.scale(plot)
    return (
        _round_values(plot.left(), plot.right(), origin.x(), scale * names.stretch),
        _round_values(plot.top(), plot.bottom(), origin.y(), -scale),
    )


def _round_values(start: float, end: float, origin: float, scale: float) -> list[tuple[float, str]]:
    """The pixels between `start` and `end` at which round values fall, and those values."""
    least = _TICK_ROOM / abs(scale)
    power = math.floor(math.log10(least))
    step = next(each * 10.0**power for each in (1, 2, 5, 10) if each * 10.0**power >= least)
    low, high = sorted(((start - origin) / scale, (end - origin) / scale))
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    return [
        (origin + count * step * scale, with_minus_signs(f"{count * step:.{decimals}f}") if count else "0")
        for count in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]
