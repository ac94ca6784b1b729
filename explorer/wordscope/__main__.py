"""Picks the command line or the app."""

import sys

from wordscope.cli.main import is_command, run_command


def main() -> int:
    arguments = sys.argv[1:]
    if is_command(arguments):
        return run_command(arguments)
    from wordscope.ui.launch import launch

    return launch(arguments)


if __name__ == "__main__":
    sys.exit(main())
