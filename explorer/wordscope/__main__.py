"""Picks the command line or the app."""

import signal
import sys

from wordscope.cli.main import is_command, run_command


def main() -> int:
    arguments = sys.argv[1:]
    if is_command(arguments):
        status = run_command(arguments)
        if status == 128 + signal.SIGINT:
            # A shell ends its loop only if the command died of the signal, which Python then arranges.
            sys.excepthook = lambda *_: None
            raise KeyboardInterrupt
        return status
    from wordscope.ui.launch import launch

    return launch(arguments)


if __name__ == "__main__":
    sys.exit(main())
