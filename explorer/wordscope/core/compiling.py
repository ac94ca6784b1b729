"""Compiles kernels on several cores. Numba compiles one thing at a time, so the others need processes.

A helper process calls the warm-ups that it is sent, which leaves their machine code in the cache. Helpers
only save time: what they fail to compile is compiled where it is first called.
"""

import gc
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Final

import wordscope_kernels
from wordscope.core.machine import free_memory, usable_cores
from wordscope.core.tasks import Progress, Task, finish

# Each calls its kernels on a tiny input. They are in the order in which a first run needs them.
WARM_UPS: Final[dict[str, str]] = {
    "text": "wordscope.corpus.loading:warm_up",
    "training": "wordscope.training.trainer:warm_up",
    "scoring": "wordscope.vectors.evaluation:warm_up",
    "layout": "wordscope.projection.warm_up:warm_up",
    "map": "wordscope.projection.tsne:warm_up",
    "themes": "wordscope.vectors.themes.themes:warm_up",
    "drawing": "wordscope.figures.map.dots:warm_up",
    "study": "wordscope.study.warm_up:warm_up",
}
# Twice what a helper takes at its peak.
_HELPER_BYTES = 600_000_000
# A helper must import the very same files, and none from the folder that the user stands in.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[3:]; import {__name__} as m; m.serve(*sys.argv[1:3])"


def warm_up_all(jobs: Sequence[str]) -> Task[None]:
    """Share the jobs out, and then load what the helpers have compiled."""
    others = list(jobs)
    with compiling_ahead(jobs) as waiting:
        for job in _taken(waiting):
            others.remove(job)
            yield from _warm_up(job)
        for job in others:
            yield from _warm_up(job)


@contextmanager
def compiling_ahead(jobs: Iterable[str]) -> Iterator[deque[str]]:
    """Helpers start on these jobs as soon as any kernel is missed, so a full cache costs no process.

    A job is a name in WARM_UPS. Dimensions may follow, as in "training 50". No helper outlasts the block.
    """
    waiting, earlier = deque(jobs), wordscope_kernels.before_compiling
    helpers: list[subprocess.Popen[bytes]] = []

    def start_helpers() -> None:
        wordscope_kernels.before_compiling = earlier
        with suppress(OSError):
            for _ in range(min(most_helpers(), len(waiting))):
                helpers.append(helper := _start_helper())
                threading.Thread(target=_feed, args=(helper, waiting), name="compiling", daemon=True).start()

    wordscope_kernels.before_compiling = start_helpers
    try:
        yield waiting
    finally:
        wordscope_kernels.before_compiling = earlier
        waiting.clear()
        for helper in helpers:
            helper.kill()
            helper.wait()


def most_helpers() -> int:
    """One core is left to this process. A program that embeds or freezes Python has none to start."""
    root, program = wordscope_kernels.cache_root, Path(sys.executable or "").name.lower()
    if getattr(sys, "frozen", False) or not program.startswith("python"):
        return 0
    if root is None or not os.access(root, os.W_OK):
        return 0
    return min(usable_cores() - 1, free_memory() // _HELPER_BYTES)


def _warm_up(job: str) -> Task[None]:
    name, *numbers = job.split()
    yield Progress(f"Preparing the {name} kernels")
    resolve_name(WARM_UPS[name])(*map(int, numbers))


def _taken(waiting: deque[str]) -> Iterator[str]:
    """Several threads take from one queue."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _start_helper() -> subprocess.Popen[bytes]:
    places = [str(each) for each in (wordscope_kernels.cache_root, *sys.path) if each]
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM, str(os.getpid()), *places],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        bufsize=0,
    )


def _feed(helper: subprocess.Popen[bytes], waiting: deque[str]) -> None:
    with suppress(OSError), helper:
        assert helper.stdin is not None
        assert helper.stdout is not None
        for job in _taken(waiting):
            helper.stdin.write(f"{job}\n".encode())
            if not helper.stdout.readline():
                return


def serve(parent: str, cache_root: str) -> None:
    """The life of a helper. It answers each job with an empty line."""
    threading.Thread(target=_end_with, args=(int(parent),), daemon=True).start()
    wordscope_kernels.cache_root = Path(cache_root)
    # Numba's many objects are no garbage, and looking through them takes a sixth of a compilation.
    gc.set_threshold(100_000)
    for job in sys.stdin:
        finish(_warm_up(job))
        print(flush=True)
    os._exit(0)


def _end_with(parent: int) -> None:
    """However the parent ends. Watching the pipe instead can stop Windows from loading libraries."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(0)
