"""Writes that either finish or leave the old file whole."""

import os
import platform
import secrets
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from wordscope.core.errors import WordscopeError
from wordscope.io.folders import OWNER_ONLY


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only if the block ends normally.

    No one can read the draft who could not read the result. A `private` file is its owner's alone.
    """
    target = path.resolve()
    draft = _draft_beside(target)
    try:
        _require_file(path)
        _remove_dead_drafts(target.parent)
        mode = OWNER_ONLY if private or target.exists() else 0o666
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not private:
            with suppress(OSError):
                shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    with atomic_write(path, private=private) as file:
        file.write(content)


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace an input."""
    try:
        _require_file(path)
        if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
            raise WordscopeError(f"Cannot write {path}: it is also an input. Choose another name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise WordscopeError(f"Cannot write {path}: the file is read-only.")
        draft = _draft_beside(path.resolve())
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from error


def _require_file(path: Path) -> None:
    """A pipe or a device would not be written to, but replaced."""
    if path.exists() and not path.is_file():
        kind = "a folder" if path.is_dir() else "a pipe or device"
        raise WordscopeError(f"Cannot write {path}: it is {kind}, not a file.")


def _draft_beside(path: Path) -> Path:
    return path.parent / f".{path.name[:40]}.{secrets.token_hex(4)}.{_computer()}-{os.getpid()}.part"


def _remove_dead_drafts(folder: Path) -> None:
    """A process that is killed in mid-save leaves its draft, which may be gigabytes."""
    for draft in folder.glob(f".*.{_computer()}-*.part"):
        import psutil

        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(draft.stem.rpartition("-")[2])):
                draft.unlink()


def _computer() -> str:
    """A tag for this computer: in a shared folder, only its own processes can be told to have ended."""
    return f"{zlib.crc32(os.fsencode(platform.node())):08x}"


def _cannot_write(path: Path, error: OSError) -> WordscopeError:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror or error
    return WordscopeError(f"Cannot write {path}: {cause}.")
