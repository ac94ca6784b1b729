"""`wordscope vocabulary`: each word of a corpus with its count."""

import argparse
import sys

from wordscope.cli.corpus_arguments import add_corpus_arguments, load_from_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    vocabulary = load_from_arguments(arguments).vocabulary
    assert vocabulary.counts is not None
    # No word holds a tab or a line break, and there can be millions, so the cells need no cleaning.
    sys.stdout.writelines(map("{}\t{}\n".format, vocabulary.words, vocabulary.counts.tolist()))
