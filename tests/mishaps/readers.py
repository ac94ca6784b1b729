"""Gives mutated files to a family of readers, and prints what went wrong. Run it with NUMBA_BOUNDSCHECK=1:

python -m tests.mishaps.readers FAMILY FOLDER

It has a process to itself, since a library that runs wild takes the process with it.
"""

import faulthandler
import json
import shutil
import sys
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.corpus.makers import write
from tests.mishaps.mutation import mutated
from tests.mishaps.seeds import chance_for, rounds
from wordscope.core.errors import WordscopeError
from wordscope.io.folders import cache_folder

# No sample, however damaged, has more than some 100 kB.
MOST_SECONDS, MOST_MEMORY = 3, 1 << 30
# Compiling a kernel is no hang.
HANG_SECONDS = 120


class Sample(NamedTuple):
    """A sound file. `use` opens it and checks what it got, or raises an error that must name the file."""

    path: Path
    use: Callable[[Path], object]
    rounds: int = 10


def refusal_of(sample):
    try:
        sample.use(sample.path)
    except WordscopeError as error:
        return str(error)
    return None


def outcome_of(sample):
    began = time.process_time()
    refusal = refusal_of(sample)
    if time.process_time() - began > MOST_SECONDS:
        # The first try may have compiled something.
        began = time.process_time()
        refusal_of(sample)
        assert time.process_time() - began < MOST_SECONDS, "It took too long."
    if refusal is None:
        return "opened"
    assert sample.path.name in refusal, refusal
    assert "\n" not in refusal, refusal
    assert len(refusal.encode()) < 1000, refusal
    return "refused"


def limit_memory():
    """Memory that is asked for counts, even if it is never touched. Only Linux can hold such a limit."""
    if sys.platform == "linux":
        process = psutil.Process()
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + MOST_MEMORY,) * 2)


def main(family, folder):
    warnings.simplefilter("error")
    faulthandler.enable()
    samples, outcomes = list(import_module(f"tests.mishaps.{family}").samples(folder)), Counter()
    for sample in samples:
        sample.use(sample.path)
    limit_memory()
    for sample in samples:
        whole, name = sample.path.read_bytes(), sample.path.relative_to(folder).as_posix()
        for number in rounds(sample.rounds):
            content = mutated(whole, chance_for(name, number))
            write(sample.path, content)
            # If the process dies, this tells which file it died of.
            write(folder / "last.txt", name)
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            try:
                outcomes[outcome_of(sample)] += 1
            except Exception:
                outcomes["faults"] += 1
                print(write(folder / "faults" / str(number) / name, content), file=sys.stderr)
                traceback.print_exc(-4)
        write(sample.path, whole)
        # Every load looks through the cache.
        shutil.rmtree(cache_folder("corpora"), ignore_errors=True)
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
