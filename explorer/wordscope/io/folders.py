"""Where Wordscope keeps its own files. WORDSCOPE_HOME moves them all under one folder.

They hold copies of people's texts, so they are closed to the computer's other users.
"""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path
from typing import Final

import platformdirs

OWNER_ONLY: Final = 0o600
_GROUP_AND_OTHERS = 0o077


def cache_folder(name: str) -> Path:
    """A folder for what can be made again. It may not exist yet."""
    return _root("cache") / name


def data_folder(name: str) -> Path:
    """A folder for what must not be lost, such as checkpoints. It may not exist yet."""
    return _root("data") / name


def make_private_folder(folder: Path) -> None:
    """Makes any missing folders above it private too, which Path.mkdir would leave open to all."""
    if not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(stat.S_IRWXU, exist_ok=True)


def remove(path: Path) -> None:
    """A file, or a folder with all that it holds. What is in use or protected stays."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _root(kind: str) -> Path:
    """Both roots are checked at every use, because either can be deleted or restored from a backup."""
    home = os.environ.get("WORDSCOPE_HOME")
    usual = {"cache": platformdirs.user_cache_path, "data": platformdirs.user_data_path}
    roots = {
        name: Path(home, name) if home else find("wordscope", appauthor=False) for name, find in usual.items()
    }
    with suppress(OSError):
        roots[kind].mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
    for root in roots.values():
        with suppress(OSError):
            if _close(root):
                _close_contents(root)
    return roots[kind]


def _close_contents(root: Path) -> None:
    for folder, subfolders, files in os.walk(root):
        for name in (*subfolders, *files):
            with suppress(OSError):
                if not (path := Path(folder, name)).is_symlink():
                    _close(path)


def _close(path: Path) -> bool:
    """Whether it was open to others and no longer is. Windows and some drives have no such modes."""
    mode = stat.S_IMODE(path.stat().st_mode)
    if not mode & _GROUP_AND_OTHERS:
        return False
    path.chmod(mode & ~_GROUP_AND_OTHERS)
    return not path.stat().st_mode & _GROUP_AND_OTHERS
