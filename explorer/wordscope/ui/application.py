"""The life of the app: the window first, then everything else behind it."""

import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

from wordscope.corpus.examples import example_at
from wordscope.tasks import Progress, Task
from wordscope.ui import registry
from wordscope.ui.collector import Collector
from wordscope.ui.faults import FaultReporter
from wordscope.ui.state import Session
from wordscope.ui.window import MainWindow

# Qt gives up the GIL around many of its calls. At Python's usual 5 ms, winning it back from a busy
# worker each time would stretch one repaint over a second.
_SWITCH_SECONDS = 0.0002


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
    sys.setswitchinterval(_SWITCH_SECONDS)
    session = Session()
    collector = Collector(session)
    window = MainWindow(session)
    sys.excepthook = FaultReporter(session).report
    _Start(window, paths, collector)
    window.show()
    return window


class _Start(QObject):
    """After the first paint: import the panels on a worker, build them, open the arguments, then compile."""

    def __init__(self, window: MainWindow, paths: Sequence[Path], collector: Collector) -> None:
        super().__init__(window)
        self._session, self._paths, self._collector = window.session, tuple(paths), collector
        self._steps: Iterator[None] = window.completion()
        self._stepper = QTimer(self, interval=0)
        self._stepper.timeout.connect(self._step)
        self._session.preparing.set("Loading the panels…")
        window.installEventFilter(self)
        # A quick hand can ask for a model before the feature that opens models is there.
        self._early: list[Callable[[], object]] | None = []
        self._session.example_requested.connect(self._hold_example)
        self._session.model_requested.connect(self._hold_model)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._import)
        return False

    def _import(self) -> None:
        self._session.jobs.start(_import_panels, finished=self._build, failed=self._build)

    def _hold_example(self, key: str) -> None:
        if self._early is not None and not example_at(f"example:{key}"):
            self._early.append(partial(self._session.example_requested.emit, key))

    def _hold_model(self, path: Path) -> None:
        if self._early is not None:
            self._early.append(partial(self._session.model_requested.emit, path))

    def _build(self, _outcome: object) -> None:
        self._stepper.start()
        self._step()
        early, self._early = self._early, None
        for request in early or ():
            request()

    def _step(self) -> None:
        if next(self._steps, StopIteration) is not StopIteration:
            return
        self._stepper.stop()
        if self._paths:
            self._session.paths_requested.emit(self._paths)
        self._session.jobs.start(_warm_up, progress=self._name, finished=self._ready, failed=self._ready)

    def _name(self, progress: Progress) -> None:
        self._session.preparing.set(f"{progress.stage}…")

    def _ready(self, _outcome: object) -> None:
        self._session.preparing.set("")
        self._collector.settle()


def _import_panels() -> Task[None]:
    parts = (
        registry.FEATURES,
        registry.WELCOME_SECTIONS,
        [registry.EXPLORE_BODY],
        registry.MAP,
        registry.SIDE_PANELS,
    )
    for part in (*(each for listed in parts for each in listed), *registry.BOTTOM_TABS.values()):
        resolve_name(part)
        yield Progress("Loading the panels")


def _warm_up() -> Task[None]:
    for stage, function in registry.WARM_UPS.items():
        yield Progress(stage)
        if isinstance(task := resolve_name(function)(), Generator):
            yield from (Progress(stage) for _ in task)
    for workspace in registry.WORKSPACES.values():
        yield Progress("Loading the other workspaces")
        resolve_name(workspace)
