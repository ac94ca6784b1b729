"""Where Wordscope keeps its own files. WORDSCOPE_HOME moves them all under one folder."""

import os
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """A folder for what can be made again. It may not exist yet."""
    return _root("cache", platformdirs.user_cache_path("wordscope", appauthor=False)) / name


def data_folder(name: str) -> Path:
    """A folder for what must not be lost, such as checkpoints. It may not exist yet."""
    return _root("data", platformdirs.user_data_path("wordscope", appauthor=False)) / name


def _root(kind: str, usual: Path) -> Path:
    home = os.environ.get("WORDSCOPE_HOME")
    return Path(home) / kind if home else usual
