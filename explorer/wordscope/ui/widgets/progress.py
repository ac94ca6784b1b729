"""Progress in place: the stage, its rate and time left, and a way out."""

import time

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from wordscope.core.tasks import Progress
from wordscope.core.wording import describe_size, duration, short_count
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.text import Text

_STEPS = 1000


class ProgressRow(QWidget):
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stage = Text(role="label")
        self.pace = Text(role="hint")
        self.cancel_button = button("Cancel", self.cancelled.emit, "link")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.setLayout(column(row(self.stage, STRETCH, self.cancel_button), self.bar, self.pace, spacing=4))
        self._first: tuple[Progress, float] | None = None

    def show_progress(self, progress: Progress) -> None:
        now = time.monotonic()
        first = self._first
        if (
            first is None
            or self.isHidden()
            or first[0].stage != progress.stage
            or first[0].done > progress.done
        ):
            self._first = first = progress, now
        self.stage.setText(progress.stage)
        # A range of zero makes the bar move to and fro.
        self.bar.setRange(0, 0 if progress.fraction is None else _STEPS)
        self.bar.setValue(round((progress.fraction or 0) * _STEPS))
        self.pace.setText(_pace(progress, progress.done - first[0].done, now - first[1]))
        self.show()


def _pace(progress: Progress, gained: float, seconds: float) -> str:
    parts = [] if progress.fraction is None else [f"{progress.fraction:.0%}"]
    if gained > 0 and seconds > 0.5:
        rate = gained / seconds
        if progress.unit == "bytes":
            parts.append(f"{describe_size(rate)}/s")
        elif progress.unit:
            parts.append(f"{short_count(rate)} {progress.unit}/s")
        if progress.total:
            parts.append(f"{duration(max(0, progress.total - progress.done) / rate)} left")
    return " · ".join(parts)
