"""Runs jobs on threads as one cancellable task."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import TypeAlias

from wordscope.core.tasks import Progress, Task

# A job works in short steps, and yields how much each one did.
Job: TypeAlias = Iterator[float]

_REPORT_SECONDS = 0.05
# About ten milliseconds of one core, in multiplications.
STEP_PRODUCTS = 2**30


def run_jobs(stage: str, total: float, rounds: Iterable[Sequence[Job]], threads: int) -> Task[None]:
    """The jobs of a round run side by side, and all end before the next round begins."""
    if threads == 1:
        yield from _run_here(stage, total, rounds)
        return
    cancelled = threading.Event()
    steps: list[float] = []

    def work(job: Job) -> None:
        while not cancelled.is_set() and (step := next(job, None)) is not None:
            steps.append(step)

    done, counted = 0.0, 0
    report_at = time.monotonic() + _REPORT_SECONDS
    with ThreadPoolExecutor(threads, thread_name_prefix="wordscope-search") as pool:
        try:
            for jobs in rounds:
                running = {pool.submit(work, job) for job in jobs}
                while running:
                    ended, running = wait(running, max(0, report_at - time.monotonic()), FIRST_EXCEPTION)
                    for each in ended:
                        each.result()
                    if time.monotonic() >= report_at:
                        fresh = steps[counted:]
                        done, counted = done + sum(fresh), counted + len(fresh)
                        yield Progress(stage, done, total)
                        report_at = time.monotonic() + _REPORT_SECONDS
        finally:
            cancelled.set()


def _run_here(stage: str, total: float, rounds: Iterable[Sequence[Job]]) -> Task[None]:
    """Handing small jobs to another thread would take longer than doing them."""
    done, report_at = 0.0, time.monotonic() + _REPORT_SECONDS
    for step in (step for jobs in rounds for job in jobs for step in job):
        done += step
        if time.monotonic() >= report_at:
            yield Progress(stage, done, total)
            report_at = time.monotonic() + _REPORT_SECONDS
