"""The line under the map: what it shows, how faithfully, and what it is doing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from wordscope.core.tasks import Progress
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import row
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.text import Text, set_tip

_ABOUT_KEPT = (
    "Of each word's nearest neighbours among the mapped words, by cosine in the full vectors, "
    "this many are also its nearest in the picture."
)


class _LiveDot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(6, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(current_theme().accent))
            painter.drawEllipse(self.rect())


class MapStatus(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary, self.activity = Text(role="label", wrap=True), Text(role="hint")
        self.summary.setFont(self.activity.font())
        set_tip(self.summary, _ABOUT_KEPT)
        self._live = _LiveDot()
        self._line = row(self.summary, self._live, self.activity, margins=(16, 0, 16, 2), grows=self.summary)
        self.setLayout(self._line)
        # Room for the summary to take a second line in a narrow window.
        self.setFixedHeight(30)
        self.show_activity("")

    def add_link(self, text: str, follow: Callable[[], object]) -> QAbstractButton:
        """It is hidden at first."""
        self._line.addWidget(link := button(text, follow, "link"))
        link.hide()
        return link

    def show_activity(self, activity: Progress | str | None, live: bool = False) -> None:
        if isinstance(activity, Progress):
            activity = activity.stage + ("" if activity.fraction is None else f" · {activity.fraction:.0%}")
        self.activity.setText(activity or "")
        # The summary gives way, or the share done would be the first thing cut.
        self.activity.setMinimumWidth(self.activity.fontMetrics().horizontalAdvance(activity or "") + 1)
        self._live.setVisible(live)
