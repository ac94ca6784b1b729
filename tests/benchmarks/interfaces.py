"""Each job through each way that users reach it, so that the worst gap between them shows.

    python -m tests.benchmarks.interfaces TEXT... [--epochs 3] [--only NAME...] [--ways WAY...]

TEXT is a plain UTF-8 file, one passage a line. Kernels are already compiled, and a text that is to be read
is not cached. Python is handed models that have just been opened. A command is a whole process, and opens
them first. The window's time runs until every panel has caught up, the map included; unlike the others, it
keeps what earlier jobs worked out, such as the map and a study's preparation. It needs a display.
"""

import argparse
import contextlib
import logging
import subprocess
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import wordscope
from tests.benchmarks.harness import existing_path, forget_corpora, report, report_machine, seconds
from tests.benchmarks.jobs import COMMAND, EVERY_WAY, PYTHON, TABLE, TEXT, WINDOW, prepare
from wordscope.analyses.command import command_name

_FAILED = "failed"


def in_python(job):
    def opened(place):
        return wordscope.open_model(place) if place.endswith(".wordscope") else place

    function, places = getattr(wordscope, job.name), job.places
    if job.name != "convert":
        places = [*map(opened, places)]
    if job.name in ("train", "sweep"):
        places = [wordscope.load_corpus(*places)]
    elif job.name == "embed":
        places.append(Path(TEXT).read_text(encoding="utf-8").splitlines())
    elif job.name == "translate":
        places = wordscope.align(*places[:2]), places[2]
    call = partial(function, *places, **job.options)
    return seconds(lambda: call().save(job.output) if job.name == "map" and job.output else call())


def by_command(job):
    command = [sys.executable, "-m", "wordscope", command_name(job.name), *job.places]
    for name, value in (job.options | {"output": job.output or None}).items():
        if value is not None:
            command += [f"--{command_name(name)}", *[str(value)] * (value is not True)]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def time_jobs(jobs, way, timed):
    """By title, as text. The jobs that do not read a text find it in the cache."""
    cells = {}
    for job in (job for job in jobs if way in job.ways):
        forget_corpora() if job.name == "vocabulary" else wordscope.load_corpus(TABLE)
        try:
            cells[job.title] = f"{timed(job):.3f} s"
        except Exception:
            traceback.print_exc()
            cells[job.title] = _FAILED
    return cells


def in_window(jobs):
    from tests.benchmarks.window_jobs import WindowJobs

    logging.disable()
    window = WindowJobs()
    cells = time_jobs(jobs, WINDOW, window.timed)
    window.close()
    return cells, {title: f"{stall * 1000:.0f} ms" for title, stall in window.stalls.items()}


def time_text(jobs, ways):
    columns = {}
    if PYTHON in ways:
        columns[PYTHON] = time_jobs(jobs, PYTHON, in_python)
    if COMMAND in ways:
        columns[COMMAND] = time_jobs(jobs, COMMAND, by_command)
    if WINDOW in ways:
        # A figure has given this process a Qt application with no screen.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            columns[WINDOW], columns["its longest stall"] = process.submit(in_window, jobs).result()
    return columns


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", nargs="+", type=existing_path)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="Jobs, by the name of their function.")
    parser.add_argument("--ways", nargs="+", choices=EVERY_WAY, default=EVERY_WAY)
    given = parser.parse_args()
    logging.disable()
    report_machine()
    failed = False
    for text in given.texts:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            jobs = [job for job in prepare(text, given.epochs) if job.name in (given.only or [job.name])]
            if text is given.texts[0]:
                # This loads the libraries and the kernels.
                time_jobs(jobs, PYTHON, in_python)
            columns = time_text(jobs, given.ways)
        report(text.name, *columns)
        for job in jobs:
            report(f"  {job.title}", *(cells.get(job.title, "") for cells in columns.values()))
        failed |= any(_FAILED in cells.values() for cells in columns.values())
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
