"""pyqtgraph's axis, with the app's type and number formats, and with categories."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

# isort: split
# pyqtgraph uses whichever Qt binding is already imported.
import pyqtgraph

from wordscope.core.wording import with_minus_signs
from wordscope.figures.charts.chart import Axis, Span
from wordscope.figures.lettering import LABEL
from wordscope.figures.theme import Theme

NAME_HEIGHT = 16
_WIDEST_NAME = 160
# Categories along the bottom get at least this much room each, before some go unnamed.
_LEAST_NAME_WIDTH = 56


class ChartAxis(pyqtgraph.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str, box: pyqtgraph.ViewBox) -> None:
        super().__init__(side, linkView=box)
        self._axis, self._level = Axis(), side == "bottom"
        # Labels that start left of this would run into the axis's own name.
        self.clear_until = -math.inf
        # PySide misses that the label was made with a parent, and would let Python destroy it too.
        self.label.setParentItem(self)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=LABEL.font, tickLength=0, tickAlpha=255, maxTickLevel=0)
        self.setStyle(autoExpandTextSpace=False)
        self.setZValue(-1000)

    def show_axis(self, axis: Axis, theme: Theme) -> None:
        self._axis = axis
        self.setVisible(axis.shown)
        self.setGrid(False if axis.names else 255)
        self.setPen(QPen(QColor(theme.border) if self._level and not axis.names else Qt.PenStyle.NoPen))
        self.setTickPen(QPen(QColor(theme.track)))
        self.setTextPen(QPen(QColor(theme.secondary if axis.names else theme.hint)))

    def ticks(self, span: Span, length: float) -> list[tuple[float, str]]:
        """The positions and labels that read well along this many pixels."""
        axis, (low, high), length = self._axis, span, max(length, 1)
        if axis.names:
            return self._names(low, high, length)
        if axis.log and high - low >= 1:
            _, powers = self._round_values(low, high, length, whole=True)
            times = (1, 2, 5) if high - low < 2.5 else (1,)
            powers = list(range(math.floor(low), math.ceil(high) + 1)) if len(times) > 1 else powers
            values = [each * 10.0**power for power in powers if abs(power) < 300 for each in times]
            return [(math.log10(each), _short(each)) for each in values if low <= math.log10(each) <= high]
        ends = (10**low, 10**high) if axis.log else span
        step, values = self._round_values(*ends, length, axis.whole)
        decimals = max(0, -math.floor(math.log10(step) + 1e-9) - 2 * axis.percent)
        form = f"z{',' if max(map(abs, ends)) >= 10_000 else ''}.{decimals}{'%' if axis.percent else 'f'}"
        return [(float(axis.position(each)), with_minus_signs(format(each, form))) for each in values]

    def widest_label(self, span: Span, length: float) -> float:
        # All the names count, so that the plot keeps its place as they scroll by.
        labels = self._axis.names or [label for _, label in self.ticks(span, length)]
        return min(max(map(LABEL.metrics.horizontalAdvance, labels), default=0), _WIDEST_NAME)

    def boundingRect(self) -> QRectF:
        """pyqtgraph drops a label that sticks out of this, as those at the very ends do."""
        return QRectF(super().boundingRect()).adjusted(-40, -10, 40, 10)

    def mapToDevice(self, point: QPointF) -> QPointF:
        """pyqtgraph measures an axis on its view, and this scene has none."""
        return QPointF(self.mapToScene(point))

    def paint(self, painter: QPainter, *_: object) -> None:
        """pyqtgraph would replay a recording, which rescales text by the resolution of the screen."""
        if specs := self.generateDrawSpecs(painter):
            line, grid, labels = specs
            clear = [each for each in labels if self.mapRectToScene(each[0]).left() > self.clear_until]
            self.drawPicture(painter, line, [] if self._axis.names else grid, clear)

    def place(self, rect: QRectF, span: Span, gap: float) -> None:
        """`gap` lies between the plot and the labels."""
        if self._level:
            self.setHeight(rect.height())
        else:
            self.setWidth(rect.width())
        self.setGeometry(rect)
        self.setStyle(tickTextOffset=round(gap))
        ticks = self.ticks(span, rect.width() if self._level else rect.height())
        # pyqtgraph drops a tick that rounding puts just past an end.
        hair = (span[1] - span[0]) * 1e-7
        self.setTicks([[(min(max(at, span[0] + hair), span[1] - hair), label) for at, label in ticks]])

    def _round_values(self, low: float, high: float, length: float, whole: bool) -> tuple[float, list[float]]:
        # pyqtgraph's count of ticks grows with the root of the length. This keeps it in proportion.
        intervals = min(length / 120 if self._level else max(length / 80, min(length / 45, 2.5)), 8)
        step = self.tickSpacing(low, high, 300 * (intervals / 2.25) ** 2)[0][0]
        step = max(step, 1) if whole else step
        multiples = np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        return step, (multiples * step).tolist()

    def _names(self, low: float, high: float, length: float) -> list[tuple[float, str]]:
        names, each = self._axis.names, length / (high - low)
        widest = self.widest_label((low, high), length)
        stride = math.ceil((min(widest + 8, _LEAST_NAME_WIDTH) if self._level else NAME_HEIGHT) / each)
        room = min(stride * each - 6, _WIDEST_NAME) if self._level else _WIDEST_NAME
        return [
            (place, LABEL.elided(" ".join(names[place].split()), room))
            for place in range(0, len(names), stride)
            if low <= place <= high
        ]


def _short(value: float) -> str:
    thousands = math.floor(math.log10(value) / 3 + 1e-9)
    return f"{value / 1000**thousands:g}{'kMB'[thousands - 1]}" if 1 <= thousands <= 3 else f"{value:g}"
