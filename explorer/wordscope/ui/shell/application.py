"""The life of the app: the window shows first, and the process ends as soon as it has closed."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from wordscope.ui.runtime.faults import FaultReporter
from wordscope.ui.runtime.gui_thread_gc import GuiThreadCollector
from wordscope.ui.runtime.session import Session
from wordscope.ui.shell.restart import start_again
from wordscope.ui.shell.start_up import StartUp
from wordscope.ui.shell.system_events import FinderFiles, interrupt_when_console_closes
from wordscope.ui.shell.window import MainWindow
from wordscope.ui.workarounds import end_process, switch_threads_often

# For a cancelled job to tidy up. One that needs longer is inside a compilation or an import.
_PATIENCE_SECONDS = 0.2


def run_application(application: QApplication, paths: Sequence[Path]) -> NoReturn:
    application.setApplicationName("Wordscope")
    application.setDesktopFileName("wordscope")
    window = open_window(paths)
    # Ctrl+C in the terminal quits as the menu does, so it asks about unsaved models.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))
    interrupt_when_console_closes()
    if sys.platform == "darwin":
        FinderFiles(application, window.session)
    status = application.exec()
    window.session.jobs.shut_down(_PATIENCE_SECONDS)
    if window.restart_wanted:
        start_again(window.session)
    end_process(application, status)


def open_window(paths: Sequence[Path] = ()) -> MainWindow:
    """Show the window, and set up the process to serve it."""
    switch_threads_often()
    session = Session()
    collector = GuiThreadCollector(session)
    window = MainWindow(session)
    sys.excepthook = FaultReporter(session).report
    StartUp(window, paths, collector)
    window.show()
    return window
