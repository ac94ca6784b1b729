"""What commands print: results as TSV on standard output, progress and notices on standard error."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from wordscope.core.tasks import Advice, Progress, Result, Task, finish

_CELL_BREAKS = str.maketrans("\t\r\n", "   ")
_LOG_SECONDS = 30


def print_rows(rows: Iterable[Iterable[object]]) -> None:
    sys.stdout.writelines("\t".join(map(_cell, row)) + "\n" for row in rows)


def notice(message: str) -> None:
    try:
        print(message, file=sys.stderr)
    except OSError:  # a log that is closed or full is no reason to give up the work
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """For a stream that nobody reads any more, of which Python would complain when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def reader_has_left(error: Exception) -> bool:
    """Whether the error says only that a reader of the results, such as `head`, has had enough."""
    if isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename:
        # Windows calls that an invalid argument, as it does much else. Only a closed pipe refuses more.
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def run_task(task: Task[Result]) -> Result:
    with progress_bar() as show:
        return finish(task, lambda step: notice(step.stage) if isinstance(step, Advice) else show(step))


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None]]:
    """Yield a function that draws progress. A log or a pipe gets a line now and then."""
    if not sys.stderr.isatty():
        yield _logger()
        return
    from rich import console
    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=console.Console(stderr=True), transient=True) as display:
        bar = display.add_task("", total=None)

        def show(progress: Progress) -> None:
            display.update(bar, description=progress.caption, completed=progress.done, total=progress.total)

        yield show


def _logger() -> Callable[[Progress], None]:
    due = time.monotonic() + _LOG_SECONDS

    def log(progress: Progress) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LOG_SECONDS
            share = "" if progress.fraction is None else f"{progress.fraction:.0%} done"
            notice(", ".join(filter(None, [progress.caption, share])))

    return log


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6f}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).translate(_CELL_BREAKS)
