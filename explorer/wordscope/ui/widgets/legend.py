"""The key to a chart's curves, on one line."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from wordscope.figures.curves import Curve
from wordscope.figures.curves_painting import legend_entries, paint_legend
from wordscope.ui.style import current_theme


class Legend(QWidget):
    """Entries that do not fit are left out, from the last."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.curves: Sequence[Curve] = ()

    def show_curves(self, curves: Sequence[Curve]) -> None:
        looks = [[(each.name, each.colour) for each in shown] for shown in (self.curves, curves)]
        self.curves = curves
        if looks[0] != looks[1]:
            self.setAccessibleName("Legend: " + ", ".join(each.name for each in curves if each.name))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(sum(width for _, width in legend_entries(self.curves))), 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_legend(painter, QRectF(self.rect()), self.curves, current_theme())
