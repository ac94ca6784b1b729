"""Labels and tips that show text exactly as given. Left to itself, Qt would read `<b>` as markup."""

import html

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from wordscope.figures.fonts import MEDIUM, REGULAR, SEMIBOLD, font, mono_font

_TYPE = {
    "headline": (28, SEMIBOLD),
    "key": (20, SEMIBOLD),
    "name": (15, SEMIBOLD),
    "title": (13, SEMIBOLD),
    "accent": (13, SEMIBOLD),
    "body": (13, REGULAR),
    "number": (12, MEDIUM),
    "label": (12, REGULAR),
    "danger": (12, REGULAR),
    "hint": (11, REGULAR),
    "keycap": (11, MEDIUM),
    "lead": (15, REGULAR),
    "status": (11, MEDIUM),
}


class Text(QLabel):
    """One line that ends in an ellipsis where it does not fit, or several that wrap."""

    def __init__(self, text: str = "", role: str = "body", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setFont(mono_font(11) if role == "code" else font(*_TYPE[role], tabular=role == "number"))
        self.setWordWrap(wrap)
        self.setText(text)
        self._tip_is_overflow = False

    def show_text(self, text: str) -> None:
        """With no text it takes no room."""
        self.setText(text)
        self.setVisible(bool(text))

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 24), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._overflows():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            area = self.contentsRect()
            shortened = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, self.alignment(), shortened)

    def enterEvent(self, event: QEnterEvent) -> None:
        if self._tip_is_overflow or not self.toolTip():
            self._tip_is_overflow = self._overflows()
            set_tip(self, self.text() if self._tip_is_overflow else "")

    def _overflows(self) -> bool:
        return not self.wordWrap() and self.sizeHint().width() > self.width()


def plain_tip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(plain_tip(text))


def plain_caption(text: str) -> str:
    """For a button or menu item, where a lone ampersand would vanish and a tab would start a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")
