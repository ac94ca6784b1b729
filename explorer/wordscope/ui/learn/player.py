"""Takes steps at a steady speed, a slice of time at a time, so that the window stays alive."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

# More steps a second than any computer will manage.
FASTEST = 1e6
_TICK_MILLISECONDS = 16
_SLICE_SECONDS = 0.025


class Player(QObject):
    toggled = Signal()

    def __init__(self, take_step: Callable[[], bool], speed: Callable[[], float], parent: QObject) -> None:
        """`take_step` says whether there may be another, and `speed` is in steps a second."""
        super().__init__(parent)
        self._take_step, self._speed = take_step, speed
        self._owed = self._last_tick = 0.0
        self._timer = QTimer(self, interval=_TICK_MILLISECONDS)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.playing:
            self._timer.stop()
        else:
            self._owed, self._last_tick = 1, time.perf_counter()
            self._timer.start()
        self.toggled.emit()

    def pause(self) -> None:
        if self.playing:
            self.toggle()

    def _tick(self) -> None:
        now = time.perf_counter()
        self._owed += (now - self._last_tick) * self._speed()
        self._last_tick = now
        while self._owed >= 1 and time.perf_counter() < now + _SLICE_SECONDS:
            self._owed -= 1
            if not self._take_step():
                self.pause()
                return
        # Steps that this computer had no time for are not made up later.
        self._owed %= 1
        # The wait starts again, so that the pictures get their turn after even the fullest slice.
        self._timer.start()
