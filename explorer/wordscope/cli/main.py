"""Parses a command line, runs the command and turns its failure into one line.

A command is the module of its name, with `add_arguments(parser)` and `run(arguments)`.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from wordscope.errors import WordscopeError

COMMANDS = {
    "vocabulary": "List the words of a corpus with their counts, most frequent first.",
    "train": "Train word2vec on a corpus.",
    "neighbours": "List the words nearest to a word.",
    "analogy": 'Answer word arithmetic, such as "king - man + woman".',
    "evaluate": "Score a model on analogies and word similarity.",
    "map": "Draw a model as a map, or write the map's coordinates.",
    "convert": "Write a model in another format.",
    "compare": "Rank words by how much their use differs between two models.",
    "align": "Rotate one model onto another, and score its translations.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def is_command(arguments: Sequence[str]) -> bool:
    """Anything else is a path for the app to open."""
    return bool(arguments) and (arguments[0] in COMMANDS or arguments[0].startswith("-"))


def run_command(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results are data: a pipe on Windows would otherwise refuse most scripts.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        parsed = _parser(arguments[0]).parse_args(arguments)
        parsed.run(parsed)
        sys.stdout.flush()
    except SystemExit as refusal:
        return int(refusal.code or 0)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (WordscopeError, OSError) as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("The computer ran out of memory.", 1)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    return 0


def _parser(wanted: str) -> _Parser:
    parser = _Parser(
        prog="wordscope",
        usage="wordscope [PATH...]\n       wordscope COMMAND ...",
        description="See what word2vec learns from your text. With no command, the app opens.",
    )
    if wanted == "--version":
        from importlib.metadata import version

        parser.version = f"wordscope {version('wordscope')}"  # type: ignore[attr-defined]
    parser.add_argument("--version", action="version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND", prog="wordscope")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == wanted:
            module = importlib.import_module(f"wordscope.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _fail(message: str, status: int) -> int:
    print("wordscope:", " ".join(message.splitlines()), file=sys.stderr)
    return status
