"""What the small pictures of the side panels share: their ground, and their menu of exports."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from wordscope.figures.export import Figure
from wordscope.figures.fonts import font
from wordscope.ui.style import current_theme
from wordscope.ui.widgets.export import FIGURE_FORMATS, ask_to_export_figure


def draw_card(painter: QPainter, rect: QRectF, message: str = "", focused: bool = False) -> None:
    theme = current_theme()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.accent if focused else theme.canvas))
    painter.setBrush(QColor(theme.canvas))
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setPen(QColor(theme.hint))
    painter.setFont(font(11))
    painter.drawText(
        rect.adjusted(16, 0, -16, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, message
    )
    painter.restore()


def offer_exports(widget: QWidget, place: QPoint, name: str, figure: Figure | None) -> None:
    if figure is None:
        return
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    add_exports(menu, widget, name, figure)
    menu.popup(place)


def add_exports(menu: QMenu, widget: QWidget, name: str, figure: Figure | None) -> None:
    if figure is not None:
        for label in FIGURE_FORMATS:
            menu.addAction(f"Export as {label}…", partial(ask_to_export_figure, widget, name, figure, label))
