"""A damaged file opens, or is refused in one line that names it. No kernel reads out of bounds."""

import json
import os
import subprocess
import sys

import pytest

import wordscope_kernels
from tests.corpus.makers import load, write
from tests.mishaps.documents import DOCUMENTS
from wordscope.corpus.sources import readers

# The shared cache of kernels spares later runs the compilation.
MUTATE = """
import sys
from pathlib import Path
import wordscope, wordscope_kernels
wordscope_kernels.cache_root = Path(sys.argv[1])
from tests.mishaps.readers import main
main(sys.argv[2], Path(sys.argv[3]))
"""


@pytest.mark.parametrize("family", ["vectors", "documents", "own_files"])
def test_mutated_files_open_or_are_refused(family, tmp_path, request):
    command = [sys.executable, "-c", MUTATE, wordscope_kernels.cache_root, family, tmp_path]
    # Documents and vectors go to kernels almost as they come.
    checked = {} if family == "own_files" else {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(
        command, cwd=request.config.rootpath, env=os.environ | checked, stdout=subprocess.PIPE
    )
    assert done.returncode == 0, f"It died of {(tmp_path / 'last.txt').read_text()} in {tmp_path}."
    outcomes = json.loads(done.stdout)
    assert "faults" not in outcomes
    assert min(outcomes.values()) > sum(outcomes.values()) / 10


def test_every_reader_of_documents_has_a_sample(tmp_path, monkeypatch):
    used, loaded = set(), readers._loaded
    monkeypatch.setattr(readers, "_loaded", lambda name: used.add(name) or loaded(name))
    for name, content in DOCUMENTS.items():
        write(tmp_path / name, content)
    assert not load(tmp_path).origin.tokenised.skipped
    assert used == {each.reader for each in readers.FORMATS}
