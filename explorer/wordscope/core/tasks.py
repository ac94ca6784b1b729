"""Long work as a plain generator: it yields progress about every 50 ms and returns its result.

Scripts iterate a task, and the app runs it on a worker thread. Closing the generator cancels it.
"""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Shown = TypeVar("Shown")


@dataclass(frozen=True)
class Progress:
    """How far a stage has come. A task with a partial result to show yields a subclass that holds it."""

    stage: str
    done: float = 0
    total: float | None = None
    unit: str = ""

    @property
    def caption(self) -> str:
        """What a terminal or a log shows."""
        return self.stage

    @property
    def fraction(self) -> float | None:
        return min(1.0, self.done / self.total) if self.total else None


class Advice(Progress):
    """Its stage is a sentence that the user should hear now and not at the end, such as an ignored option."""


Task: TypeAlias = Generator[Progress, None, Result]


def finish(task: Task[Result], watch: Callable[[Progress], object] | None = None) -> Result:
    """Run a task to its end and return its result, showing each progress record to `watch`."""
    with closing(task):
        while True:
            try:
                progress = next(task)
            except StopIteration as end:
                result: Result = end.value
                return result
            try:
                if watch is not None:
                    watch(progress)
            except KeyboardInterrupt as interrupt:
                # Wherever Ctrl+C lands, the task must hear of it, to keep its work and say where.
                task.throw(interrupt)
                raise


def relayed(task: Task[Result], change: Callable[[Progress], Shown]) -> Generator[Shown, None, Result]:
    """Run a task, and yield what `change` makes of each of its progress records."""
    with closing(task):
        while True:
            try:
                progress = next(task)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield change(progress)


def shown_as(shown: Shown, task: Task[Result]) -> Generator[Shown, None, Result]:
    """Run a task as one step of a larger one, which yields `shown` in place of the task's own progress."""
    with closing(task):
        yield shown
        return (yield from relayed(task, lambda _: shown))


def timed(task: Task[Result]) -> Task[tuple[Result, float]]:
    """A task's result, and the seconds that it worked, without any for which it stood paused."""
    seconds = 0.0
    with closing(task):
        while True:
            start = time.monotonic()
            try:
                progress = next(task)
            except StopIteration as end:
                return end.value, seconds + time.monotonic() - start
            seconds += time.monotonic() - start
            yield progress
