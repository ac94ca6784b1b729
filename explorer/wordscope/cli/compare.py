"""`wordscope compare`: word, change, two counts and, for a split corpus, its noise."""

import argparse

from wordscope.analyses.binding import LIMIT, options_taken_by
from wordscope.analyses.compare import CompareModels, CompareSides, are_two_corpora
from wordscope.cli.analysis import add_table_arguments, run_for_table
from wordscope.cli.arguments import add_options, add_request
from wordscope.cli.terminal import notice
from wordscope.core.errors import WordscopeError

_FORMS = "MODEL MODEL", "CORPUS CORPUS", "CORPUS... --split FILTER"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "\n       ".join(f"%(prog)s {form} [options]" for form in _FORMS)
    add_request(parser, CompareSides)
    add_options(parser, [LIMIT])
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.split is not None or are_two_corpora(arguments.corpus):
        if arguments.limit:
            notice(
                "--limit is ignored: it applies only to two models. For corpora, --floor chooses the words."
            )
        run_for_table(CompareSides, arguments)
        return
    if len(arguments.corpus) != 2:
        raise WordscopeError(
            'Give two models, two corpora, or one corpus and a way to split it, such as --split "year<1900".'
        )
    for name, option in options_taken_by(CompareSides).items():
        if getattr(arguments, name) is not None and name not in options_taken_by(CompareModels):
            notice(f"{option.flag} is ignored: it applies only to corpora, not to models.")
    arguments.first, arguments.second = arguments.corpus
    run_for_table(CompareModels, arguments)
