"""Runs tasks on worker threads, and reports on the thread of the window."""

import os
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress
from wordscope.ui.runtime.flags import without_flags
from wordscope.ui.runtime.wakeup_socket import WakeupSocket

# Called on the worker, and returns a Task or a result. It may import kernels, but nothing built on Qt.
Work: TypeAlias = Callable[[], object]
OnResult: TypeAlias = Callable[[Any], object]
OnFailure: TypeAlias = Callable[[str], object]


def is_expected(error: BaseException) -> bool:
    """Whether the cause lies in the input or the computer, rather than in Wordscope."""
    return isinstance(error, WordscopeError | OSError | MemoryError)


def describe_failure(error: BaseException) -> str:
    if isinstance(error, WordscopeError | OSError):
        return without_flags(str(error))
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close a model or another program, and try again."
    return f"Wordscope met a problem that it did not expect ({type(error).__name__}: {error})."


class Job:
    """One piece of work. It ends as exactly one of finished, stopped and failed."""

    def __init__(self, work: Work, wake: Callable[[], None]) -> None:
        self.cancelled = False
        # What it failed with, if the fault lies in the input or the computer.
        self.error: BaseException | None = None
        self._work: Work | None = work
        self._wake = wake
        self._may_go_on = threading.Event()
        self._may_go_on.set()
        self._lock = threading.Lock()
        self._news: dict[type, Progress] = {}
        self._ending: tuple[object, BaseException | None] | None = None
        self._thread = threading.Thread(target=self._run, name="wordscope-job", daemon=True)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def paused(self) -> bool:
        return not self._may_go_on.is_set()

    def cancel(self) -> None:
        """The task is closed at its next yield. From now on it reports no progress and no result."""
        self.cancelled = True
        self._may_go_on.set()

    def pause(self) -> None:
        if not self.cancelled:
            self._may_go_on.clear()

    def resume(self) -> None:
        self._may_go_on.set()

    def _run(self) -> None:
        _give_way_to_the_window()
        try:
            outcome = self._work() if self._work else None
            self._ending = (self._drive(outcome) if isinstance(outcome, Generator) else outcome), None
        except BaseException as error:
            self._ending = None, error
        self._wake()

    def _drive(self, task: Generator[Progress, None, object]) -> object:
        with closing(task):
            while not self.cancelled:
                try:
                    progress = next(task)
                except StopIteration as end:
                    return end.value
                # A busy window gets only the newest record of each kind.
                with self._lock:
                    unseen = bool(self._news)
                    self._news.pop(type(progress), None)
                    self._news[type(progress)] = progress
                if not unseen:
                    self._wake()
                self._may_go_on.wait()
        return None

    def _take_news(self) -> list[Progress]:
        with self._lock:
            news, self._news = self._news, {}
        return list(news.values())


@dataclass
class _Listener:
    """A job's callbacks. They hold widgets, so the worker never holds them."""

    finished: OnResult | None
    failed: OnFailure
    progress: OnResult | None
    stopped: Callable[[], object] | None
    owner: QObject | None
    must_finish: bool

    @property
    def gone(self) -> bool:
        return self.owner is not None and not isValid(self.owner)


class Jobs(QObject):
    failed_unheard = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._listeners: dict[Job, _Listener] = {}
        self._shut = False
        self._bell = WakeupSocket(self._report_all, self)

    @property
    def busy(self) -> bool:
        return not self._shut and any(not job.paused for job in self._listeners)

    def start(
        self,
        work: Work,
        *,
        finished: OnResult | None = None,
        failed: OnFailure | None = None,
        progress: OnResult | None = None,
        stopped: Callable[[], object] | None = None,
        owner: QObject | None = None,
        must_finish: bool = False,
    ) -> Job:
        """Once `owner` is destroyed, the job is cancelled and no callback is called.

        Quitting drops a job where it stands, unless it `must_finish`.
        """
        job = Job(work, self._bell.ring)
        if self._shut:
            return job
        self._listeners[job] = _Listener(
            finished, failed or self.failed_unheard.emit, progress, stopped, owner, must_finish
        )
        job._thread.start()
        return job

    def wait_for(self, job: Job) -> None:
        """Block until a job has ended and said so. This is for quitting: it holds up the window."""
        if job in self._listeners:
            job.resume()
            job._thread.join()
            self._report(job)

    def cancel_all(self) -> None:
        """From now on no job starts, and none is heard from."""
        self._shut = True
        for job, listener in self._listeners.items():
            if not listener.must_finish:
                job.cancel()

    def shut_down(self, patience: float = threading.TIMEOUT_MAX) -> None:
        """Cancel all, and wait for the threads: this many seconds in all, or as long as one must finish."""
        self.cancel_all()
        began = time.monotonic()
        for job, listener in list(self._listeners.items()):
            job._thread.join(None if listener.must_finish else patience - (time.monotonic() - began))
            if not job._thread.is_alive():
                del self._listeners[job]
                _retire(job)

    def _report_all(self) -> None:
        self._bell.silence()
        for job in list(self._listeners):
            try:
                self._report(job)
            except Exception:
                # One panel's fault must not keep the other jobs' endings from being heard.
                sys.excepthook(*sys.exc_info())

    def _report(self, job: Job) -> None:
        listener = self._listeners.get(job)
        if listener is None or self._shut:
            return
        if listener.gone:
            job.cancel()
        ending = job._ending
        try:
            for progress in job._take_news():
                if listener.progress and not job.cancelled:
                    listener.progress(progress)
        finally:
            # A callback that opens a dialog lets this method run again inside it.
            if ending is not None and job in self._listeners:
                del self._listeners[job]
                _retire(job)
                _announce(job, listener, *ending)


def _give_way_to_the_window() -> None:
    """Windows and macOS favour the window's thread. Linux would leave it a third of a busy core."""
    if sys.platform == "linux":
        # There this lowers the calling thread alone, and those that it goes on to start.
        with suppress(OSError):
            os.nice(5)


def _retire(job: Job) -> None:
    job._thread.join()
    job._work = job._ending = None
    job._take_news()


def _announce(job: Job, listener: _Listener, result: object, error: BaseException | None) -> None:
    if listener.gone:
        pass
    elif job.cancelled:
        if listener.stopped:
            listener.stopped()
    elif error is not None:
        if is_expected(error):
            # Its traceback, and that of its cause, would keep the job's models alive.
            job.error, error.__cause__, error.__context__ = error.with_traceback(None), None, None
        listener.failed(describe_failure(error))
    elif listener.finished:
        listener.finished(result)
    if error is not None and not is_expected(error):
        sys.excepthook(type(error), error, error.__traceback__)
