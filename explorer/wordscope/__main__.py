"""Picks the command line or the app."""

import gc
import signal
import sys

from wordscope.cli.main import is_command, run_command


def main() -> int:
    arguments = sys.argv[1:]
    if is_command(arguments):
        # Numba's many objects are no garbage, and looking through them took a quarter of a short command.
        gc.set_threshold(100_000)
        status = run_command(arguments)
        gc.freeze()
        if status == 128 + signal.SIGINT:
            # A shell ends its loop only if the command died of the signal, which Python then arranges.
            sys.excepthook = lambda *_: None
            raise KeyboardInterrupt
        return status
    from wordscope.ui.launch import launch

    return launch(arguments)


if __name__ == "__main__":
    sys.exit(main())
