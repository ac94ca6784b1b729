"""What the commands that question a model share: which vectors to use, and which words to list."""

import argparse

from wordscope.cli.arguments import positive_number
from wordscope.cli.models import add_model_argument, load_model
from wordscope.cli.terminal import notice
from wordscope.training.model import INPUT, MEAN, OUTPUT
from wordscope.vectors.embedding import Embedding


def add_vector_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument(
        "--space",
        choices=(INPUT, OUTPUT, MEAN),
        default=INPUT,
        help="What stands for a word: its row of W (the default), of W', or their mean.",
    )


def add_ranking_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-k", type=positive_number, default=10, help="How many words to list (10).")
    parser.add_argument(
        "--min-count",
        type=positive_number,
        default=0,
        metavar="N",
        help="List only words seen N times or more.",
    )


def load_vectors(arguments: argparse.Namespace) -> Embedding:
    embedding = load_model(arguments.model, arguments.limit).vectors(arguments.space)
    if getattr(arguments, "min_count", 0) and embedding.vocabulary.counts is None:
        notice("--min-count is ignored: this file holds no counts.")
    return embedding
