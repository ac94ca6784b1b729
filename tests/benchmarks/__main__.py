"""Runs every benchmark, one after another. It takes about an hour, and needs a display and 12 GB of disk.

    python -m tests.benchmarks LARGE SMALL [UNTUNED] [--parallel FOLDER] [--only PART...] [--rounds 3]

LARGE is a plain text file of about 12M English words, one passage a line, and SMALL one of a few million.
UNTUNED is a third, also of a few million, that played no part in any tuning. SMALL stands in for it.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import existing_path
from wordscope_kernels.simd import NATIVE_LANES

OTHER_SETTINGS = (("dimensions", 50), ("dimensions", 300), ("window", 2), ("window", 15), ("negatives", 15))


def parts(large, small, untuned, parallel, rounds, scratch):
    """Each part is a list of a benchmark with its arguments. What only bears out another part runs once."""
    turns, once = ("--rounds", rounds), ("--rounds", 1)
    vectors, tiny = scratch / "vectors.bin", scratch / "tiny.txt"
    return {
        # The headline gets more rounds, since both tools' times depend on which cores they are given.
        "training": [("training", untuned, "--avx2", "--defaults", "--rounds", 2 * rounds + 1)]
        + [("training", untuned, *turns)] * (NATIVE_LANES > 8),
        "interfaces": [("interfaces", tiny, untuned, large)],
        "window": [("window", large, *turns)],
        "study": [
            ("study", "speed", "--memory"),
            ("study", "speed", "--memory", "--large", scratch / "large"),
        ],
        "first-launch": [("first_launch", "--avx2"), ("first_launch", "--avx2", "--precompile")],
        "steadiness": [
            ("steadiness", "example:state-of-the-union", *turns),
            ("steadiness", untuned, "--shuffle", *turns),
            ("steadiness", tiny, "--head-start", *turns),
        ],
        "subwords": [("subwords", untuned, "--avx2", "--modes", "sg-ns", "--epochs", 1, "--memory", *turns)],
        "corpus": [("corpus", large, *turns)],
        "formats": [("formats", large, *once)],
        "themes": [("themes", *turns), ("themes", untuned, *turns)],
        "map": [
            ("tsne", vectors, "--words", 10_000, *turns),
            ("tsne", vectors, "--words", 50_000, *once),
            ("map",),
            ("map", "--scale", 2),
        ],
        "page": [("page", vectors)],
        "queries": [("queries", vectors, *turns)],
        "files": [("files", scratch, *turns)],
        "compare": [("compare", "study", *once), ("compare", "large")]
        + ([("compare", "accuracy", parallel)] if parallel else []),
        "threads": [("threads", small, "--pretend", 16, 64, *once)],
        "settings": [
            ("training", small, "--modes", "sg-ns", "--epochs", 1, f"--{name}", value, *once)
            for name, value in OTHER_SETTINGS
        ],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("large", type=existing_path)
    parser.add_argument("small", type=existing_path)
    parser.add_argument("untuned", type=existing_path, nargs="?")
    parser.add_argument("--parallel", type=existing_path, help="The folder of the translation benchmark.")
    parser.add_argument("--only", nargs="+", choices=parts("", "", "", "", 0, Path()))
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        chosen = parts(
            given.large, given.small, given.untuned or given.small, given.parallel, given.rounds, scratch
        )
        chosen = {name: chosen[name] for name in given.only or chosen}
        (scratch / "tiny.txt").write_bytes(given.small.read_bytes()[: 10**6].rpartition(b" ")[0])
        # Benchmarks empty caches, so they get a home of their own.
        usual = os.environ | {"WORDSCOPE_HOME": str(scratch / "home")}
        subprocess.run([sys.executable, "-m", "wordscope.precompile"], env=usual, check=True)
        if chosen.keys() & {"queries", "map", "page"}:
            command = ["wordscope", "train", given.large, "-o", scratch / "vectors.bin"]
            subprocess.run([sys.executable, "-m", *command], env=usual, check=True)
        for name, runs in chosen.items():
            began = time.perf_counter()
            for module, *arguments in runs:
                command = [f"tests.benchmarks.{module}", *map(str, arguments)]
                print(f"\n[{name}] python -m", *command, flush=True)
                if subprocess.run([sys.executable, "-m", *command], env=usual).returncode:
                    failed.append(module)
            print(f"[{name}] took {(time.perf_counter() - began) / 60:.1f} minutes", flush=True)
    return f"These failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
