import os
import subprocess
import sys

import wordscope_kernels


def test_mutated_files_open_or_are_refused_and_no_kernel_reads_out_of_bounds(tmp_path):
    shared_home = wordscope_kernels.cache_root.parents[1]
    environment = {**os.environ, "NUMBA_BOUNDSCHECK": "1", "WORDSCOPE_HOME": str(shared_home)}
    command = [sys.executable, "-m", "tests.storage.mutation", tmp_path, "150"]
    opened, refused = map(int, subprocess.check_output(command, env=environment).split())
    assert opened > 100
    assert refused > 100
