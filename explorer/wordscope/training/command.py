"""The command line that repeats a run."""

import os
import shlex
import subprocess
from typing import Any

from wordscope.corpus.corpus import Corpus
from wordscope.options import as_arguments
from wordscope.training.defaults import settings_for
from wordscope.training.settings import Settings


def repeat_command(corpus: Corpus, settings: Settings, output_name: str) -> str:
    """Names each setting that differs from what this corpus would get in this mode."""
    mode: dict[str, Any] = {"architecture": settings.architecture, "objective": settings.objective}
    fitted = settings_for(corpus, **mode)
    changed = {name: value for name, value in vars(settings).items() if name not in settings.unused}
    arguments = [
        *("wordscope", "train", *corpus.arguments),
        *as_arguments(Settings(**mode), Settings()),
        *as_arguments(Settings(**vars(fitted) | changed), fitted),
        *("-o", output_name),
    ]
    return command_line(arguments)


def command_line(arguments: list[str]) -> str:
    """Quoted for this computer's shell."""
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)
