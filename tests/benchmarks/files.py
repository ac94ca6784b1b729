"""Opening and writing vector files, beside gensim.

    python -m tests.benchmarks.files SCRATCH_FOLDER [--vectors FILE] [--rounds 3] [--only text binary large]

The vectors are random unless a file is given. `large` needs 11 GB of disk.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from tests.benchmarks.harness import existing_path, race, report, report_machine
from wordscope.core.tasks import finish
from wordscope.core.wording import describe_size
from wordscope.storage.model_reader import open_model
from wordscope.storage.model_writer import save_model
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding

# In a process of its own, so that the peak is its own. The sum touches every row, as a search would.
MEASURE_OPENING = """
import json, sys, threading, time
import psutil
from wordscope.storage.model_reader import open_model
from wordscope.core.tasks import finish
peak, process = 0, psutil.Process()
def watch():
    global peak
    while True:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
threading.Thread(target=watch, daemon=True).start()
start = time.perf_counter()
model = finish(open_model(sys.argv[1])).model
seconds = time.perf_counter() - start
model.vocabulary.row_of("word"), model.embedding.norms
print(json.dumps([seconds, max(peak, process.memory_info().rss) / model.embedding.matrix.nbytes]))
"""


def random_model(words, dimensions=300):
    """Its rows repeat, which no reader notices, and which makes a large one quick to build."""
    block = np.random.default_rng(1).standard_normal((min(words, 50_000), dimensions), np.float32) / 5
    vocabulary = Vocabulary([f"word_{row * 7919:x}" for row in range(words)])
    return Model("random", Embedding(vocabulary, np.resize(block, (words, dimensions))))


def describe(model):
    return f"{len(model.embedding):,} x {model.embedding.dimensions}"


def race_opening(model, path, rounds):
    def first_opening():
        path.touch()  # a changed file is parsed again, and written to the cache again
        finish(open_model(path))

    def peer():
        KeyedVectors.load_word2vec_format(path, binary=".bin" in path.name)

    finish(save_model(model, path))
    finish(open_model(path, limit=10))
    race(f"Open {describe(model)}, {path.name}", first_opening, peer, "gensim", rounds)


def race_text(model, folder, rounds):
    race_opening(model, folder / "vectors.txt", rounds)
    peer = KeyedVectors(model.embedding.dimensions)
    peer.add_vectors(list(model.vocabulary.words), model.embedding.matrix)
    race(
        f"Write {describe(model)} as text",
        lambda: finish(save_model(model, folder / "ours.txt")),
        lambda: peer.save_word2vec_format(str(folder / "peer.txt")),
        "gensim",
        rounds,
    )
    assert np.array_equal(finish(open_model(folder / "ours.txt")).model.embedding.matrix, peer.vectors)


def measure_large(folder):
    model = random_model(3_000_000)
    for name in ("large.bin", "large.wordscope"):
        start = time.perf_counter()
        finish(save_model(model, folder / name))
        size = describe_size((folder / name).stat().st_size)
        report(f"Write {describe(model)}, {name}", f"{time.perf_counter() - start:.3g} s", size)
    del model
    for title, name in (("Open", "large.bin"), ("Reopen", "large.bin"), ("Open", "large.wordscope")):
        printed = subprocess.check_output([sys.executable, "-c", MEASURE_OPENING, folder / name])
        seconds, peak = json.loads(printed)
        report(f"{title} {name}", f"{seconds:.3g} s", f"peak {peak:.2f}x the matrix")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=existing_path)
    parser.add_argument("--vectors", type=existing_path)
    parser.add_argument("--rounds", type=int, default=3)
    parts = ["text", "binary", "large"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    report_machine()
    with tempfile.TemporaryDirectory(dir=arguments.scratch) as scratch:
        folder = Path(scratch)
        os.environ["WORDSCOPE_HOME"] = scratch
        given = arguments.vectors and finish(open_model(arguments.vectors)).model
        if "text" in arguments.only:
            race_text(given or random_model(44_000), folder, arguments.rounds)
        if "binary" in arguments.only:
            for model in [given] if given else map(random_model, (44_000, 1_000_000)):
                race_opening(model, folder / "vectors.bin", arguments.rounds)
            race_opening(given or random_model(200_000), folder / "vectors.bin.gz", arguments.rounds)
        if "large" in arguments.only:
            measure_large(folder)


if __name__ == "__main__":
    main()
