"""`wordscope align SOURCE TARGET`: P@1, P@5, P@10 and coverage, each with its share."""

import argparse
from pathlib import Path

from wordscope.analyses.align import Align
from wordscope.analyses.binding import Binder
from wordscope.cli.analysis import add_printing_arguments, bind, print_as_asked, store_model, tell
from wordscope.cli.arguments import add_request
from wordscope.cli.terminal import notice, print_rows, run_task
from wordscope.comparison.alignment import INDUCED_WORDS, InducedPair
from wordscope.io.atomic import check_writable
from wordscope.io.csv_export import with_notes, write_csv
from wordscope.storage.model_writer import check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_request(parser, Align)
    add_printing_arguments(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="Write the rotated source, or the table of accuracy if OUT ends in .csv.",
    )
    parser.add_argument(
        "--induced",
        type=Path,
        metavar="CSV",
        help=f"Write the best translation of each of the {INDUCED_WORDS:,} commonest source words.",
    )


def run(arguments: argparse.Namespace) -> None:
    as_table = arguments.output and arguments.output.suffix.lower() == ".csv"
    outputs = [
        (arguments.output, check_writable if as_table else check_output),
        (arguments.induced, check_writable),
    ]
    binder = Binder(vars(arguments))
    result = run_task(bind(Align, arguments, outputs, binder).run())
    tell(result)
    if as_table:
        write_csv(arguments.output, *result.exported(binder.files))
    elif arguments.output:
        if result.rotation is None:
            notice(
                f"No rotation was fitted, so {arguments.output.name} holds the source's vectors as they were."
            )
        store_model(run_task(result.alignment.aligned_source()), arguments.output)
    if arguments.induced:
        pairs = run_task(result.alignment.induced_dictionary())
        write_csv(arguments.induced, *with_notes(InducedPair._fields, pairs, result.caveats))
    if not print_as_asked(result, arguments):
        print_rows(result.printed)
