"""wordscope map: a picture of a model, or the coordinates behind it."""

import argparse
from functools import partial
from pathlib import Path

from wordscope.analyses.map import Map, MapOfWords
from wordscope.analyses.maps.choices import Look
from wordscope.analyses.page.document import PAGE_SUFFIX
from wordscope.cli.analysis import bind
from wordscope.cli.arguments import add_request
from wordscope.cli.pictures import (
    SUFFIXES,
    add_picture_arguments,
    check_output,
    is_picture,
    layout_asked,
    print_or_draw,
)
from wordscope.cli.terminal import notice, run_task
from wordscope.core.compiling import compiling_ahead
from wordscope.figures.print_layout import PrintLayout
from wordscope.io.csv_export import write_csv

_SUFFIXES = (*SUFFIXES, PAGE_SUFFIX)
_HEADER = ("word", "x", "y")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_request(parser, Map)
    add_picture_arguments(parser, _SUFFIXES)
    parser.add_argument(
        "--clusters", action="store_true", default=None, help="Add each word's broad theme to a .csv."
    )


def run(arguments: argparse.Namespace) -> None:
    with compiling_ahead(["layout", "themes", "drawing"]):
        _map(arguments)


def _map(arguments: argparse.Namespace) -> None:
    output: Path | None = arguments.output
    is_table = output is not None and not is_picture(output)
    if output and output.suffix.lower() == PAGE_SUFFIX:
        for name in sorted({*layout_asked(arguments), *["theme"] * bool(arguments.theme)} - {"title"}):
            notice(f"--{name.replace('_', '-')} is ignored: a page fits its reader's screen.")
    for name in (*Look.__annotations__, "theme", *layout_asked(arguments)) if is_table else ("clusters",):
        if getattr(arguments, name) is not None:
            flag = "--" + name.replace("_", "-")
            notice(f"{flag} is ignored: it applies only to {'pictures' if is_table else '.csv'}.")
            setattr(arguments, name, None)
    # A wrong size is refused before the wait.
    PrintLayout(**layout_asked(arguments))
    request = bind(Map, arguments, [(output, partial(check_output, suffixes=_SUFFIXES))])
    if output is None or not is_table:
        print_or_draw(run_task(request.run()), arguments)
    elif arguments.clusters or arguments.methods or arguments.json:
        result = run_task(request.run())
        header = (*_HEADER, "cluster", "cluster_name") if arguments.clusters else _HEADER
        write_csv(
            output,
            header,
            _with_clusters(result) if arguments.clusters else result.printed,
            byte_order_mark=False,
        )
        print_or_draw(result, arguments)
    else:
        (layout, notices), embedding = run_task(request.places()), request.model.embedding
        write_csv(output, _HEADER, layout.table(embedding), byte_order_mark=False)
        for message in (*notices, layout.status(embedding)):
            notice(message)


def _with_clusters(result: MapOfWords) -> list[tuple[object, ...]]:
    """Broad themes are numbered from 1, and a word in none has 0."""
    themes = result.word_map.themes
    assert themes is not None
    cells = zip(result.printed, (themes.groups(-1) + 1).tolist(), themes.names(-1), strict=True)
    return [(*place, number, name) for place, number, name in cells]
