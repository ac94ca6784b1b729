"""Runs Python in a new process, whose kernels are compiled in another way."""

import os
import subprocess
import sys
from pathlib import Path

import wordscope_kernels

BOUNDS_CHECKED = {"NUMBA_BOUNDSCHECK": "1"}
NO_WIDE_VECTORS = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
PYTEST = ("-m", "pytest", "-q", "-p", "no:cacheprovider")


def run_python(*arguments, build=BOUNDS_CHECKED):
    """What it printed. It must succeed, and warn of nothing."""
    # The shared cache of kernels spares later runs the compilation.
    home = {"WORDSCOPE_HOME": str(wordscope_kernels.cache_root.parents[1])}
    root, environment = Path(__file__).parents[2], os.environ | home | build
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=root, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-3000:]
    return done.stdout
