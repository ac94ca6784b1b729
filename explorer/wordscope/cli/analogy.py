"""`wordscope analogy MODEL "king - man + woman"`: word, score."""

import argparse

from wordscope.cli.query_arguments import add_ranking_arguments, add_vector_arguments, load_vectors
from wordscope.cli.terminal import notice, print_rows
from wordscope.vectors.analogy import ADD, METHODS, analogy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_vector_arguments(parser)
    parser.add_argument(
        "expression",
        nargs="+",
        metavar="EXPRESSION",
        help='Such as "king - man + woman" or "0.5*tea + milk". Add "= queen" for that word’s rank.',
    )
    add_ranking_arguments(parser)
    parser.add_argument("--method", choices=METHODS, default=ADD, help="3CosAdd (the default) or 3CosMul.")
    parser.add_argument(
        "--allow-inputs", action="store_true", help="Let the expression's own words answer it."
    )


def run(arguments: argparse.Namespace) -> None:
    answer = analogy(
        load_vectors(arguments),
        " ".join(arguments.expression),
        arguments.k,
        method=arguments.method,
        allow_inputs=arguments.allow_inputs,
        min_count=arguments.min_count,
    )
    for note in answer.notes:
        notice(note)
    if answer.expected:
        notice(
            f"“{answer.expected.word}” ranks {answer.expected_rank:,}, scoring {answer.expected.score:.3f}."
        )
    if not answer.ranked:
        notice("No other word is left to list.")
    print_rows((each.word, each.score) for each in answer.ranked)
