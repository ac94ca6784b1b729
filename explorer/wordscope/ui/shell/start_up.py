"""What follows the window's first picture: its panels are built, its arguments open, and kernels compile."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject

from wordscope.core.compiling import WARM_UPS, warm_up_all
from wordscope.core.tasks import Progress
from wordscope.ui.runtime.gui_thread_gc import GuiThreadCollector
from wordscope.ui.runtime.lazy_widget import build_lazy_widgets
from wordscope.ui.runtime.slices import Slices
from wordscope.ui.shell.restart import continue_after_restart
from wordscope.ui.shell.window import MainWindow


class StartUp(QObject):
    def __init__(self, window: MainWindow, paths: Sequence[Path], collector: GuiThreadCollector) -> None:
        super().__init__(window)
        self._session, self._collector = window.session, collector
        self._steps = self._start(window, tuple(paths))
        self._session.preparing.set("Loading the panels…")
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            Slices(self).start(self._steps)
        return False

    def _start(self, window: MainWindow, paths: tuple[Path, ...]) -> Iterator[None]:
        try:
            yield from window.completion()
            # Built on a first visit instead, a panel would hold up the window while a model trains.
            for workspace in window.workspaces.values():
                yield from build_lazy_widgets(workspace)
        except Exception:
            # The other panels are then built when they are first shown.
            sys.excepthook(*sys.exc_info())
        if paths:
            self._session.paths_requested.emit(paths)
        continue_after_restart(self._session)
        warm_up = partial(warm_up_all, [*WARM_UPS])
        self._session.jobs.start(warm_up, progress=self._name, finished=self._ready, failed=self._ready)

    def _name(self, progress: Progress) -> None:
        self._session.preparing.set(f"{progress.stage}…")

    def _ready(self, _outcome: object) -> None:
        self._session.preparing.set("")
        self._collector.settle()
