"""Keeps a panel up to date without working for one that nobody can see."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, SignalInstance
from PySide6.QtWidgets import QWidget


class Follower(QObject):
    def __init__(self, widget: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._refresh = widget, refresh
        self._stale = True
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._catch_up)

    def request(self) -> None:
        self._stale = True
        if self._widget.isVisible():
            self._soon.start()
        else:
            # The filter is there only while it is needed: every event of the widget passes through it.
            self._widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            watched.removeEventFilter(self)
            self._soon.start()
        return False

    def _catch_up(self) -> None:
        if not self._widget.isVisible():
            self.request()
        elif self._stale:
            self._stale = False
            self._refresh()


def follow(widget: QWidget, refresh: Callable[[], object], *signals: SignalInstance) -> Follower:
    """Call `refresh` when `widget` first shows, and once after any burst of these signals."""
    follower = Follower(widget, refresh)
    for signal in signals:
        signal.connect(follower.request)
    follower.request()
    return follower
