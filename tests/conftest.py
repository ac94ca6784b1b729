"""Every test runs without a display, and away from the user's own caches and settings."""

import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Compiled kernels alone are shared between tests, and between runs.
os.environ.setdefault("WORDSCOPE_HOME", str(Path(tempfile.gettempdir()) / "wordscope-tests"))

from wordscope.cli.main import run_command
from wordscope.ui.system_check import import_advice

try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    raise SystemExit(import_advice(error)) from None

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WORDSCOPE_HOME", str(folder))
    return folder


@pytest.fixture
def wordscope(capsys):
    """Run a command in this process, and give its status, its rows of cells and its standard error."""

    def run(*arguments):
        status = run_command([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, [line.split("\t") for line in printed.out.split("\n")[:-1]], printed.err

    return run
