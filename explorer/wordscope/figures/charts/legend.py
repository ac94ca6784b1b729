"""The key to a chart's series. It takes as many rows as it needs to name them all."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from wordscope.figures.charts.chart import Series
from wordscope.figures.charts.series import paint_marker, series_pen
from wordscope.figures.lettering import LABEL
from wordscope.figures.theme import Theme

ROW_HEIGHT = 18
_SWATCH, _NAME_AT, _GAP = 20, 26, 16


class LegendEntry(NamedTuple):
    series: Series
    name: str
    rect: QRectF


def legend_entries(series: Iterable[Series], width: float) -> list[LegendEntry]:
    entries = []
    left = top = 0.0
    for each in (each for each in series if each.name):
        name = LABEL.elided(" ".join(each.name.split()), width - _NAME_AT, in_middle=True)
        needed = _NAME_AT + LABEL.metrics.horizontalAdvance(name)
        if left and left + needed > width:
            left, top = 0, top + ROW_HEIGHT
        entries.append(LegendEntry(each, name, QRectF(left, top, needed, ROW_HEIGHT)))
        left += needed + _GAP
    return entries


def paint_legend(painter: QPainter, corner: QPointF, entries: Iterable[LegendEntry], theme: Theme) -> None:
    painter.setFont(LABEL.font)
    for series, name, place in entries:
        rect = place.translated(corner)
        swatch = QLineF(rect.left(), rect.center().y(), rect.left() + _SWATCH, rect.center().y())
        if series.kind == "bars":
            painter.fillRect(QRectF(swatch.x1() + 4, swatch.y1() - 6, 12, 12), series_pen(series).color())
        elif series.kind == "line":
            painter.setPen(series_pen(series))
            painter.drawLine(swatch)
        paint_marker(painter, swatch.center(), series, theme.canvas)
        painter.setPen(QColor(theme.secondary))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        painter.drawText(rect.adjusted(_NAME_AT, 0, 0, 0), flags, name)
