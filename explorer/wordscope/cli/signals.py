"""A scheduler's SIGTERM and a closed terminal end a command as Ctrl+C does, so that it keeps its work."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wordscope.cli.terminal import silence

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# `timeout`, a shell and an impatient finger all send two at once. The second must not cut short the save.
_ECHO_SECONDS = 2
_RETRY_SECONDS = 0.02


class Signalled(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


@contextmanager
def signals_interrupt() -> Iterator[None]:
    deaf_until, on_terminal = float("-inf"), sys.stderr.isatty()

    def interrupt(number: int, _frame: object) -> None:
        nonlocal deaf_until
        if on_terminal and not sys.stderr.isatty():
            silence(sys.stderr)  # it has hung up, and even clearing the progress bar would fail
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _ECHO_SECONDS
            raise Signalled(number)

    def send_again(swallowed: "sys.UnraisableHookArgs") -> None:
        """An exception raised inside one of LLVM's callbacks, as a kernel is loaded, goes no further."""
        nonlocal deaf_until
        if isinstance(swallowed.exc_value, Signalled):
            deaf_until = float("-inf")
            threading.Timer(_RETRY_SECONDS, signal.raise_signal, [swallowed.exc_value.number]).start()
        else:
            usual_hook(swallowed)

    usual_hook, sys.unraisablehook = sys.unraisablehook, send_again
    # One that is ignored, as under nohup, stays so.
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    usual = {
        each: signal.signal(each, interrupt) for each in numbers if signal.getsignal(each) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        sys.unraisablehook = usual_hook
        for number, handler in usual.items():
            signal.signal(number, handler)
