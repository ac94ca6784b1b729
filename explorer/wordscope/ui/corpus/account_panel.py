"""Accounts for every token: read, dropped and why, kept."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from wordscope.corpus.statistics import Account
from wordscope.text.terms import Fate
from wordscope.ui.corpus.fates import fate_colour, paint_fate_dot
from wordscope.ui.widgets.containers import column, row
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.style import current_theme, set_role
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_KEPT = 0
_LABELS = {
    _KEPT: "Kept",
    Fate.JOINED: "In phrases",
    Fate.LINK: "Links",
    Fate.BOILERPLATE: "Boilerplate",
    Fate.IGNORED: "Ignored text",
    Fate.DUPLICATE: "Duplicates",
    Fate.RECURRING: "Recurring lines",
    Fate.STOP_WORD: "Stop words",
    Fate.NUMBER: "Numbers",
    Fate.RARE: "Too rare",
    Fate.TOO_LONG: "Too long",
}


class _ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(8)
        self.shares: dict[int, float] = {}

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(self.rect()), 4, 4)
            left = 0.0
            for fate, share in self.shares.items():
                part = QPainterPath()
                part.addRect(left, 0, share * self.width(), self.height())
                painter.fillPath(part.intersected(outline), QColor(fate_colour(fate, current_theme())))
                left += share * self.width()


class AccountPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        set_role(self, "panel")
        self._bar = _ShareBar()
        self.table = Table(
            "Tokens",
            [
                Column("Fate", decorate=self._paint_dot, indent=14),
                Column("Tokens", "{:,}".format, numeric=True, width=88),
                Column("Share", _percentage, numeric=True, width=60, role="secondary"),
            ],
        )
        self.table.horizontalHeader().hide()
        self.read = Text(role="label")
        self._filtered = Text(role="hint")
        head = PanelHeader("Tokens", self.read, TableExportButton(self.table))
        body = column(
            row(self._bar, margins=(6, 0, 6, 0)),
            self.table,
            row(self._filtered, margins=(6, 0, 6, 0)),
            spacing=6,
            margins=(10, 12, 10, 6),
        )
        self.setLayout(column(head, body, spacing=0))
        self.setMinimumWidth(240)

    def show_account(self, account: Account) -> None:
        counts: dict[int, int] = {_KEPT: account.kept}
        counts.update(account.dropped)  # type: ignore[arg-type]
        shown = {fate: counts[fate] for fate in _LABELS if counts[fate]}
        self._bar.shares = {fate: count / account.read for fate, count in shown.items()}
        self._bar.update()
        self.table.set_rows([[_LABELS[fate], count, count / account.read] for fate, count in shown.items()])
        self.read.setText(f"{account.read:,} read")
        self._filtered.setText(f"The filter leaves out {account.filtered_out:,} more.")
        self._filtered.setVisible(account.filtered_out > 0)

    def _paint_dot(self, painter: QPainter, room: QRectF, place: int) -> QRectF:
        return paint_fate_dot(painter, room, list(self._bar.shares)[place])


def _percentage(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"
