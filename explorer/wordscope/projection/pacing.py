"""Holding a map that follows training to a small share of the machine."""

import time
from contextlib import closing
from dataclasses import replace

from wordscope.projection.layout import Layout
from wordscope.tasks import Task

# Resting for three times as long as it worked, a map takes a quarter of one core.
_REST = 3
# A longer silence is a kernel compiling. That happens once, and is no reason to miss the start of training.
_LONGEST_STEP_SECONDS = 0.3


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
                return replace(layout, rest_seconds=_REST * worked)
            if (step := time.perf_counter() - began) < _LONGEST_STEP_SECONDS:
                worked += step
            yield progress
