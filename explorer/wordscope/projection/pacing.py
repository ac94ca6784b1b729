"""Holding a map that follows training to a small share of the machine."""

import time
from contextlib import closing
from dataclasses import replace

from wordscope.machine import usable_cores
from wordscope.projection.layout import Layout
from wordscope.tasks import Task

# On two cores the map rests for three times as long as it worked. On eight it hardly needs to.
_SHARE_OF_THE_MACHINE = 1 / 8
# A longer silence is a kernel compiling. That happens once, and is no reason to miss the start of training.
_LONGEST_STEP_SECONDS = 0.3


def rest_after(seconds_of_work: float) -> float:
    """How long a map that worked on one thread then leaves the machine to training."""
    return seconds_of_work * max(0.25, 1 / (_SHARE_OF_THE_MACHINE * usable_cores()) - 1)


def paced(task: Task[Layout]) -> Task[Layout]:
    """Run a task, and note in its layout how long to rest before the next."""
    worked = 0.0
    with closing(task):
        while True:
            began = time.perf_counter()
            try:
                progress = next(task)
            except StopIteration as end:
                layout: Layout = end.value
                return replace(layout, rest_seconds=rest_after(worked))
            if (step := time.perf_counter() - began) < _LONGEST_STEP_SECONDS:
                worked += step
            yield progress
