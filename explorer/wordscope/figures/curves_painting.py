"""Paints a chart: all of it for an export, and its labels and legend for the screen too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from wordscope.figures.curves import Chart, Curve, Scale
from wordscope.figures.fonts import MEDIUM, SEMIBOLD, font
from wordscope.figures.theme import Theme

DOT_RADIUS = 2.5
_SWATCH = 16
_Align = Qt.AlignmentFlag


@dataclass(frozen=True)
class PlotArea:
    """Where a chart's positions fall on the page."""

    rect: QRectF
    x: Scale
    y: Scale

    def across(self, position: float) -> float:
        return self.rect.left() + (position - self.x.low) / (self.x.high - self.x.low) * self.rect.width()

    def up(self, position: float) -> float:
        return self.rect.bottom() - (position - self.y.low) / (self.y.high - self.y.low) * self.rect.height()


def plot_area(chart: Chart, bounds: QRectF) -> PlotArea:
    """The part of `bounds` that is left inside the tick labels."""
    rect = bounds.adjusted(56, 10, -20, -26)
    return PlotArea(rect, *chart.scales(rect.width(), rect.height()))


def paint_chart(painter: QPainter, rect: QRectF, chart: Chart, theme: Theme) -> None:
    painter.fillRect(rect, QColor(theme.canvas))
    legend_bottom = paint_legend(painter, rect.adjusted(56, 10, -20, 0), chart.curves, theme)
    area = plot_area(chart, rect.adjusted(0, legend_bottom - rect.top(), 0, -6))
    paint_axes(painter, area, chart, theme)
    painter.save()
    painter.setClipRect(area.rect.adjusted(-4, -4, 4, 4))
    for curve in reversed(chart.curves):
        points = [QPointF(area.across(x), area.up(y)) for x, y in zip(*chart.points(curve), strict=True)]
        pen = curve_pen(curve)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolyline(points)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        for point in points if curve.dots else ():
            painter.drawEllipse(point, DOT_RADIUS, DOT_RADIUS)
    painter.restore()
    paint_notes(painter, area, chart, theme)


def curve_pen(curve: Curve) -> QPen:
    colour = QColor(curve.colour)
    colour.setAlphaF(curve.opacity)
    pen = QPen(colour, curve.width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.RoundJoin)
    if curve.dashed:
        pen.setDashPattern([4 / curve.width, 3 / curve.width])
    return pen


def paint_axes(painter: QPainter, area: PlotArea, chart: Chart, theme: Theme) -> None:
    """The grid and its labels, which go under the curves."""
    rect = area.rect
    painter.setPen(QPen(QColor(theme.track), 1))
    for position, _ in area.x.ticks:
        at = round(area.across(position)) + 0.5
        painter.drawLine(QLineF(at, rect.top(), at, rect.bottom()))
    for position, _ in area.y.ticks:
        at = round(area.up(position)) + 0.5
        painter.drawLine(QLineF(rect.left(), at, rect.right(), at))
    painter.setPen(QPen(QColor(theme.border), 1))
    painter.drawLine(QLineF(rect.left(), rect.bottom() + 0.5, rect.right(), rect.bottom() + 0.5))

    painter.setFont(font(11, MEDIUM))
    painter.setPen(QColor(theme.hint))
    name = QRectF(
        rect.left() - 40,
        rect.bottom() + 4,
        QFontMetricsF(painter.font()).horizontalAdvance(chart.x_label),
        16,
    )
    painter.drawText(name, _Align.AlignVCenter | Qt.TextFlag.TextDontClip, chart.x_label)
    for position, label in area.x.ticks:
        if area.across(position) > name.right() + 16:
            painter.drawText(
                QRectF(area.across(position) - 40, name.top(), 80, 16), _Align.AlignCenter, label
            )
    for position, label in area.y.ticks:
        box = QRectF(rect.left() - 56, area.up(position) - 8, 48, 16)
        painter.drawText(box, _Align.AlignRight | _Align.AlignVCenter, label)


def paint_notes(painter: QPainter, area: PlotArea, chart: Chart, theme: Theme) -> None:
    """The marks, the name of the y axis and the label at the main curve's end, which go over the curves."""
    rect = area.rect
    painter.setFont(font(11, MEDIUM))
    painter.setPen(QColor(theme.hint))
    painter.drawText(rect.adjusted(0, 2, -8, 0), _Align.AlignRight | _Align.AlignTop, chart.y_label)
    painter.setPen(QPen(QColor(theme.secondary), 1, Qt.PenStyle.DashLine))
    for mark in chart.marks:
        if mark.x is not None and area.x.low <= (position := float(area.x.position(mark.x))) <= area.x.high:
            at = area.across(position)
            painter.drawLine(QLineF(at, rect.top(), at, rect.bottom()))
            width = QFontMetricsF(painter.font()).horizontalAdvance(mark.label)
            left = at + 6 if at + 6 + width < rect.right() else at - 6 - width
            painter.drawText(QPointF(left, rect.top() + 32), mark.label)
        if mark.y is not None and area.y.low <= (position := float(area.y.position(mark.y))) <= area.y.high:
            at = area.up(position)
            painter.drawLine(QLineF(rect.left(), at, rect.right(), at))
            painter.drawText(
                QPointF(rect.left() + 8, at - 5 if at > rect.top() + 18 else at + 14), mark.label
            )
    if chart.end_label and chart.curves:
        x, y = chart.points(chart.curves[0])
        if len(x):
            paint_flag(painter, rect, QPointF(area.across(x[-1]), area.up(y[-1])), chart.end_label, theme)


def paint_flag(painter: QPainter, bounds: QRectF, point: QPointF, label: str, theme: Theme) -> None:
    """A dot, and its label on a stalk."""
    painter.setFont(font(12, SEMIBOLD))
    box = QRectF(0, 0, QFontMetricsF(painter.font()).horizontalAdvance(label) + 12, 20)
    above = point.y() - 40 > bounds.top() + 16
    box.moveCenter(point + QPointF(0, -30 if above else 30))
    box.moveLeft(min(max(box.left(), bounds.left()), bounds.right() + 16 - box.width()))
    painter.setPen(QPen(QColor(theme.accent), 1))
    painter.drawLine(point, QPointF(point.x(), box.center().y()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.accent))
    painter.drawEllipse(point, 3, 3)
    painter.setBrush(QColor(theme.selection))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor(theme.text))
    painter.drawText(box, _Align.AlignCenter, label)


def legend_entries(curves: Iterable[Curve]) -> Iterator[tuple[Curve, float]]:
    """Each named curve, and the width of its entry."""
    metrics = QFontMetricsF(font(11, MEDIUM))
    return ((each, _SWATCH + 22 + metrics.horizontalAdvance(each.name)) for each in curves if each.name)


def paint_legend(painter: QPainter, rect: QRectF, curves: Iterable[Curve], theme: Theme) -> float:
    """Fill rows from the top left of `rect`, and return where they end."""
    painter.setFont(font(11, MEDIUM))
    left, top = rect.left(), rect.top()
    for curve, width in legend_entries(curves):
        if left > rect.left() and left + width > rect.right() + 1:
            left, top = rect.left(), top + 18
        painter.setPen(curve_pen(curve))
        painter.drawLine(QLineF(left, top + 9, left + _SWATCH, top + 9))
        painter.setPen(QColor(theme.secondary))
        painter.drawText(QRectF(left + _SWATCH + 6, top, width, 18), _Align.AlignVCenter, curve.name)
        left += width
    return top + 18
