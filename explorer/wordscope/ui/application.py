"""The life of the app: the window first, then everything else behind it."""

import signal
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import cast

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

from wordscope.tasks import Progress, Task
from wordscope.ui import registry
from wordscope.ui.collector import Collector
from wordscope.ui.faults import FaultReporter
from wordscope.ui.slot import Slot
from wordscope.ui.state import Session
from wordscope.ui.window import MainWindow

# Qt gives up the GIL around many of its calls. At Python's usual 5 ms, winning it back from a busy
# worker each time would stretch one repaint over a second.
SWITCH_SECONDS = 0.00003


def run_application(application: QApplication, paths: Sequence[Path]) -> int:
    application.setApplicationName("Wordscope")
    application.setDesktopFileName("wordscope")
    window = open_window(paths)
    # Ctrl+C in the terminal quits as the menu does, so it asks about unsaved models.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    status = application.exec()
    window.session.jobs.shut_down()
    return status


def open_window(paths: Sequence[Path] = ()) -> MainWindow:
    """Show the window, and set up the process to serve it."""
    sys.setswitchinterval(SWITCH_SECONDS)
    session = Session()
    collector = Collector(session)
    window = MainWindow(session)
    sys.excepthook = FaultReporter(session).report
    _Start(window, paths, collector)
    window.show()
    return window


class _Start(QObject):
    """After the first paint: build the panels, a step at a time, open the arguments, then compile.

    The panels are imported here and not on a worker. PySide reads its table of classes without the GIL,
    so a Qt class that is defined on another thread can crash the process.
    """

    def __init__(self, window: MainWindow, paths: Sequence[Path], collector: Collector) -> None:
        super().__init__(window)
        self._session, self._collector = window.session, collector
        self._steps = self._start(window, tuple(paths))
        self._stepper = QTimer(self, interval=0)
        self._stepper.timeout.connect(self._step)
        self._session.preparing.set("Loading the panels…")
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self._stepper.start()
        return False

    def _step(self) -> None:
        if next(self._steps, StopIteration) is StopIteration:
            self._stepper.stop()

    def _start(self, window: MainWindow, paths: tuple[Path, ...]) -> Iterator[None]:
        try:
            yield from _build_panels(window)
        except Exception:
            # The other panels are then built when they are first shown.
            sys.excepthook(*sys.exc_info())
        if paths:
            self._session.paths_requested.emit(paths)
        self._session.jobs.start(_warm_up, progress=self._name, finished=self._ready, failed=self._ready)

    def _name(self, progress: Progress) -> None:
        self._session.preparing.set(f"{progress.stage}…")

    def _ready(self, _outcome: object) -> None:
        self._session.preparing.set("")
        self._collector.settle()


def _build_panels(window: MainWindow) -> Iterator[None]:
    yield from window.completion()
    # Built on a first visit instead, a workspace would hold up the window while a model trains.
    for name, part in registry.WORKSPACES.items():
        yield
        resolve_name(part)
        yield
        workspace = cast(Slot, window.workspaces[name]).build()
        for slot in workspace.findChildren(Slot):
            yield
            slot.build().ensurePolished()


def _warm_up() -> Task[None]:
    for stage, function in registry.WARM_UPS.items():
        yield Progress(stage)
        resolve_name(function)()
