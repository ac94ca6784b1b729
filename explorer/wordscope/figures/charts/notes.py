"""What is written over a chart: reference lines, the names at the ends of lines, the strip and flags."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from wordscope.figures.charts.chart import Chart, Point, Strip, spacing
from wordscope.figures.lettering import BOLD_LABEL, LABEL
from wordscope.figures.theme import Theme, mix

STRIP_HEIGHT = 52
_WIDEST_END_LABEL = 140
_END_LABEL_HEIGHT = 14
_MOST_LABELS = 100
_Align = Qt.AlignmentFlag


def end_label_room(chart: Chart) -> float:
    widest = max((BOLD_LABEL.metrics.horizontalAdvance(each.name) for each in chart.series), default=0)
    return min(widest, _WIDEST_END_LABEL) + 14


def spread(wanted: list[float], top: float, bottom: float, gap: float) -> list[float]:
    """Move ascending heights apart, until they are `gap` apart or fill the room."""
    gap = min(gap, (bottom - top) / max(len(wanted) - 1, 1))
    steps = gap * np.arange(len(wanted))
    bare = np.array(wanted) - steps
    # The mean of pushing down and pushing up keeps a crowd centred on its lines.
    even = (np.maximum.accumulate(bare) + np.minimum.accumulate(bare[::-1])[::-1]) / 2
    return list((np.clip(even, top, bottom - gap * (len(wanted) - 1)) + steps).tolist())


def _is_crossed(box: QRectF, lines: list[QLineF]) -> bool:
    diagonals = QLineF(box.topLeft(), box.bottomRight()), QLineF(box.bottomLeft(), box.topRight())
    meeting = QLineF.IntersectionType.BoundedIntersection
    return any(line.intersects(diagonal)[0] == meeting for line in lines for diagonal in diagonals)


@dataclass(frozen=True)
class Notes:
    chart: Chart
    theme: Theme
    page: QRectF
    plot: QRectF
    # From the chart's positions to the page.
    to_page: QTransform

    def spot(self, point: Point) -> QPointF:
        at = self.chart.positions[point.series]
        return self.to_page.map(QPointF(at.x[point.place], at.y[point.place]))

    def shows(self, point: Point) -> bool:
        return self.plot.adjusted(-1, -1, 1, 1).contains(self.spot(point))

    def paint_chosen(self, painter: QPainter) -> None:
        if (chosen := self.chart.chosen) is None:
            return
        cell, plot = self.to_page.mapRect(QRectF(chosen - 0.5, chosen - 0.5, 1, 1)), self.plot
        if self.chart.sideways:
            shade = QRectF(0, cell.top(), self.page.width(), cell.height())
            room = QRectF(0, plot.top(), self.page.width(), plot.height())
        else:
            shade = QRectF(cell.left(), 0, cell.width(), self.page.height())
            room = QRectF(plot.left(), plot.top(), plot.width(), self.page.height())
        colour = QColor(self.theme.selection)
        colour.setAlphaF(0.6)
        painter.fillRect(shade & room, colour)

    def paint(self, painter: QPainter, pointed: Point | None) -> None:
        chart = self.chart
        self._paint_marks(painter)
        if chart.strip:
            self._paint_strip(painter, chart.strip)
        self._paint_point_labels(painter)
        if chart.naming == "ends":
            self._paint_end_labels(painter)
        if pointed:
            self._paint_flag(painter, pointed, chart.readout(pointed))
        elif chart.flag and chart.series and (drawn := chart.drawn(0)):
            self._paint_flag(painter, Point(0, drawn[-1]), chart.flag)

    def _paint_marks(self, painter: QPainter) -> None:
        chart, plot = self.chart, self.plot
        painter.setFont(LABEL.font)
        painter.setPen(QPen(QColor(self.theme.secondary), 1, Qt.PenStyle.DashLine))
        for mark in chart.marks:
            if mark.x is not None and plot.left() <= (at := self._across(mark.x)) <= plot.right():
                painter.drawLine(QLineF(at, plot.top(), at, plot.bottom()))
                width = LABEL.metrics.horizontalAdvance(mark.label)
                left = at + 6 if at + 6 + width < plot.right() else at - 6 - width
                painter.drawText(QPointF(left, plot.bottom() - 6), mark.label)
            if mark.y is not None and plot.top() <= (at := self._up(mark.y)) <= plot.bottom():
                painter.drawLine(QLineF(plot.left(), at, plot.right(), at))
                painter.drawText(
                    QPointF(plot.left() + 8, at - 5 if at > plot.top() + 18 else at + 14), mark.label
                )

    def _paint_strip(self, painter: QPainter, strip: Strip) -> None:
        plot, theme, floor = self.plot, self.theme, self.plot.bottom() + STRIP_HEIGHT
        painter.setFont(LABEL.font)
        painter.setPen(QColor(theme.hint))
        beside = QRectF(8, plot.bottom(), plot.left() - 8, STRIP_HEIGHT)
        painter.drawText(beside, _Align.AlignBottom | Qt.TextFlag.TextWordWrap, strip.label)
        known = np.isfinite(strip.heights)
        room = spacing(self.chart.x.position(strip.x)) * self.to_page.m11()
        tallest, width = strip.heights[known].max(initial=0) or 1, min(room * 0.6, 40)
        texts = [format(each, strip.format) for each in strip.heights[known]]
        numbered = all(LABEL.metrics.horizontalAdvance(text) + 4 <= room for text in texts)
        for x, height, text in zip(strip.x[known], strip.heights[known], texts, strict=True):
            if plot.left() <= (at := self._across(x)) <= plot.right():
                tall = height / tallest * (STRIP_HEIGHT - 18)
                bar = QRectF(at - width / 2, floor - tall, width, tall)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(mix(theme.hint, theme.canvas, 0.45)))
                painter.drawRoundedRect(bar, 2, 2)
                if numbered:
                    width_of_text = LABEL.metrics.horizontalAdvance(text)
                    painter.setPen(QColor(theme.hint))
                    painter.drawText(QPointF(at - width_of_text / 2, bar.top() - 4), text)

    def _paint_point_labels(self, painter: QPainter) -> None:
        """Earlier series choose first. A label with no free side is left out."""
        points = [
            (Point(number, place), label)
            for number, series in enumerate(self.chart.series)
            for place, label in enumerate(series.labels)
            if len(series.labels) <= _MOST_LABELS and self.shows(Point(number, place))
        ]
        dots = [(point.series, QRectF(-3, -3, 6, 6).translated(self.spot(point))) for point, _ in points]
        taken: list[QRectF] = []
        lines = [
            QLineF(self.spot(first), self.spot(second))
            for (first, _), (second, _) in pairwise(points)
            if first.series == second.series and self.chart.series[first.series].kind == "line"
        ]
        for point, label in points:
            face = LABEL if point.series else BOLD_LABEL
            painter.setFont(face.font)
            painter.setPen(QColor(self.chart.series[point.series].colour))
            width = face.metrics.horizontalAdvance(label) + 2
            corners = (6, -7), (-6 - width, -7), (-width / 2, -19), (-width / 2, 5), (5, -17), (5, 3)
            in_the_way = [*taken, *(dot for series, dot in dots if series <= point.series)]
            boxes = (
                QRectF(left, top, width, _END_LABEL_HEIGHT).translated(self.spot(point))
                for left, top in (*corners, (-5 - width, -17), (-5 - width, 3))
            )
            if free := [
                box for box in boxes if self.page.contains(box) and not any(map(box.intersects, in_the_way))
            ]:
                taken.append(next((box for box in free if not _is_crossed(box, lines)), free[0]))
                painter.drawText(taken[-1], _Align.AlignCenter, label)

    def _paint_end_labels(self, painter: QPainter) -> None:
        chart, plot, ends = self.chart, self.plot, []
        for number, (series, at) in enumerate(zip(chart.series, chart.positions, strict=True)):
            across = at.x * self.to_page.m11() + self.to_page.dx()
            places = np.flatnonzero(np.isfinite(at.y) & (across <= plot.right() + 1))
            if series.name and len(places):
                ends.append((self.spot(Point(number, int(places[-1]))), series))
        ends.sort(key=lambda end: end[0].y())
        heights = spread([spot.y() for spot, _ in ends], plot.top() + 6, plot.bottom() - 6, _END_LABEL_HEIGHT)
        painter.setFont(BOLD_LABEL.font)
        past_ends = all(series.kind != "bars" and spot.x() > plot.center().x() for spot, series in ends)
        left = 9 + (max((spot.x() for spot, _ in ends), default=0) if past_ends else plot.right() - 4)
        for (_, series), height in zip(ends, heights, strict=True):
            painter.setPen(QColor(series.colour))
            name = BOLD_LABEL.elided(series.name, self.page.right() - left)
            painter.drawText(QPointF(left, height + 4), name)

    def _paint_flag(self, painter: QPainter, point: Point, label: str) -> None:
        """A dot, and its label on a stalk."""
        if not self.shows(point):
            return
        spot, page, theme = self.spot(point), self.page, self.theme
        colour = QColor(self.chart.series[point.series].colour)
        painter.setFont(BOLD_LABEL.font)
        label = BOLD_LABEL.elided(" ".join(label.split()), page.width() - 20, in_middle=True)
        box = QRectF(0, 0, BOLD_LABEL.metrics.horizontalAdvance(label) + 12, 20)
        box.moveCenter(spot + QPointF(0, -30 if spot.y() - 56 > self.plot.top() else 30))
        box.moveLeft(min(max(box.left(), self.plot.left()), page.right() - 4 - box.width()))
        painter.setPen(QPen(colour, 1))
        painter.drawLine(spot, QPointF(spot.x(), box.center().y()))
        painter.setPen(QPen(QColor(theme.canvas), 1))
        painter.setBrush(colour)
        painter.drawEllipse(spot, 4, 4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.selection))
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(theme.text))
        painter.drawText(box, _Align.AlignCenter, label)

    def _across(self, value: float) -> float:
        return float(self.chart.x.position(value)) * self.to_page.m11() + self.to_page.dx()

    def _up(self, value: float) -> float:
        return float(self.chart.y.position(value)) * self.to_page.m22() + self.to_page.dy()
