"""`wordscope neighbours MODEL WORD`: word, cosine."""

import argparse

from wordscope.cli.query_arguments import add_ranking_arguments, add_vector_arguments, load_vectors
from wordscope.cli.terminal import notice, print_rows
from wordscope.vectors.neighbours import find_vector, neighbours


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_vector_arguments(parser)
    parser.add_argument("word", metavar="WORD")
    add_ranking_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    embedding = load_vectors(arguments)
    match = find_vector(embedding, arguments.word)
    if match.note:
        notice(match.note)
    nearest = neighbours(embedding, match.row, arguments.k, min_count=arguments.min_count)
    if not nearest:
        notice("No other word is left to list.")
    print_rows((each.word, each.score) for each in nearest)
