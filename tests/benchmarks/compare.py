"""Translation accuracy, the cost of a whole comparison beside gensim, and aligning two large models.

python -m tests.benchmarks.compare accuracy FOLDER | study | large

FOLDER holds chinese.txt.gz and english.txt.gz, line by line, with zh-en.seed.tsv and zh-en.test.tsv.
"""

import argparse
import contextlib
import io
import tempfile
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path

import numpy as np

from tests.benchmarks.harness import existing_path, race, report, report_machine, seconds
from tests.comparison.samples import model_of
from wordscope.cli.main import run_command
from wordscope.comparison.alignment import align
from wordscope.comparison.controlled_change import SplitOptions, compare_sides
from wordscope.core.tasks import finish
from wordscope.corpus.examples import STATE_OF_THE_UNION
from wordscope.corpus.loading import load_corpus


def command(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert run_command([str(argument) for argument in arguments]) == 0
    return [f"{name} {float(share):.1%}" for name, share in map(str.split, printed.getvalue().splitlines())]


def accuracy(arguments):
    """Through the commands, with every default."""
    folder = arguments.folder
    chinese, english = folder / "chinese.txt.gz", folder / "english.txt.gz"
    with tempfile.TemporaryDirectory() as scratch:
        source, target = Path(scratch, "zh.wordscope"), Path(scratch, "en.wordscope")
        scoring = "align", source, target, "--test", folder / "zh-en.test.tsv"
        command("train", chinese, "-o", source, "--parallel-with", english, "--parallel-output", target)
        report("Parallel text", *command(*scoring, "--as-is"))
        command("train", chinese, "-o", source)
        command("train", english, "-o", target)
        seeded = *scoring, "--dictionary", folder / "zh-en.seed.tsv"
        report("Separate training and a dictionary", *command(*seeded))
        report("The same, refined", *command(*seeded, "--refine"))


def study(arguments):
    """Twelve models and their neighbours, beside one run of gensim that is handed the same tokens."""
    from gensim.models import Word2Vec

    corpus, options = finish(load_corpus([STATE_OF_THE_UNION.path])), SplitOptions(split="year<1900")
    settings = finish(compare_sides(corpus, options, epochs=1)).settings
    words = np.array(corpus.vocabulary.words, object)[corpus.ids]
    sentences = [words[start:end].tolist() for start, end in pairwise(corpus.sentence_starts)]
    chosen, epochs = {"epochs": arguments.epochs} if arguments.epochs else {}, []

    def ours():
        epochs.append(finish(compare_sides(corpus, options, **chosen)).settings.epochs)

    def gensim():
        Word2Vec(
            sentences,
            sg=1,
            vector_size=settings.dimensions,
            window=settings.window,
            negative=settings.negatives,
            sample=settings.subsample,
            epochs=epochs[-1],
            workers=settings.threads,
        )

    race("State of the Union around 1900, with its control", ours, gensim, "gensim", arguments.rounds)
    report("Epochs", str(epochs[-1]))


def large(arguments):
    """Words in topics, against a rotated copy with noise."""
    random, words, dimensions = np.random.default_rng(1), 200_000, 300
    matrix = random.standard_normal((2000, dimensions), np.float32)[random.integers(2000, size=words)]
    matrix += random.standard_normal(matrix.shape, np.float32)
    frame = np.linalg.qr(random.standard_normal((dimensions, dimensions), np.float32))[0]
    source = model_of(matrix)
    target = model_of((matrix + random.standard_normal(matrix.shape, np.float32)) @ frame)
    finish(align(model_of(matrix[:1000]), model_of(matrix[:1000])))
    moments = [time.perf_counter()]
    tracemalloc.start()
    alignment = finish(align(source, target), lambda _: moments.append(time.perf_counter()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report(
        "Aligning and scoring 200,000 x 300",
        f"{time.perf_counter() - moments[0]:.1f} s",
        f"peak {peak / 1e6:.0f} MB",
        f"P@1 {alignment.accuracy.precision(1):.1%}",
        f"longest silence {np.diff(moments).max():.2f} s",
    )
    report("Translating a word", f"{seconds(lambda: finish(alignment.forward.translate([7]))):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(required=True)
    for part in (accuracy, study, large):
        parts.add_parser(part.__name__).set_defaults(run=part)
    parts.choices["accuracy"].add_argument("folder", type=existing_path)
    parts.choices["study"].add_argument("--rounds", type=int, default=3)
    parts.choices["study"].add_argument("--epochs", type=int, help="In place of the default.")
    parsed = parser.parse_args()
    report_machine()
    parsed.run(parsed)
