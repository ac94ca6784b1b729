"""An exception that nothing expected becomes a message. The window and its models stay."""

import platform
import sys
import time
import traceback
from functools import partial
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.jobs import describe_failure, is_expected
from wordscope.ui.runtime.session import Session

_QUIET_SECONDS = 10


class FaultReporter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_details = ""
        self._quiet_until = 0.0

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Stands in for `sys.excepthook`."""
        if is_expected(error):
            self._later(describe_failure(error), None)
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes back with every repaint, and the message itself causes one.
        if details == self._last_details and time.monotonic() < self._quiet_until:
            return
        self._last_details, self._quiet_until = details, time.monotonic() + _QUIET_SECONDS
        sys.__excepthook__(kind, error, trace)
        details += f"Python {platform.python_version()} on {platform.platform()}"
        self._later(
            f"{describe_failure(error)} Your open models are safe: save them before you go on.",
            ("Copy details", partial(QApplication.clipboard().setText, details)),
        )

    def _later(self, text: str, button: Step | None) -> None:
        """No widget may be made in the middle of the paint or layout that failed."""
        QTimer.singleShot(0, self._session, partial(self._session.notify, text, True, button))
