"""The walk's tests again, with the kernel compiled in other ways."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import wordscope_kernels

BUILDS = {
    "bounds checked": {"NUMBA_BOUNDSCHECK": "1"},
    "no wide vectors": {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
}


@pytest.mark.parametrize("build", BUILDS)
def test_the_walk_holds_in_another_build(build):
    shared_home = {"WORDSCOPE_HOME": str(wordscope_kernels.cache_root.parent.parent)}
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        Path(__file__).with_name("test_walk.py"),
    ]
    done = subprocess.run(
        command, env=os.environ | shared_home | BUILDS[build], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:]
