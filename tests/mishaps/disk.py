"""A kill or a full disk, at each moment of some work at which it could make a difference."""

import builtins
import errno
import io
import os
import sys
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count

import psutil
import pytest

from wordscope.core.errors import WordscopeError

_NEED_ROOM = ("open", "mkdir", "fsync")
_STEPS = [(builtins, "open"), (io, "open")]
_STEPS += [(os, name) for name in (*_NEED_ROOM, "rename", "replace", "unlink", "rmdir")]


@contextmanager
def _before_each_change(hear):
    def step(module, name, take, *arguments, **named):
        mode = arguments[1] if arguments[1:] else named.get("mode", "r")
        if name != "open" or (mode & os.O_CREAT if module is os else set(mode) & set("wxa")):
            hear(name, arguments[0])
        return take(*arguments, **named)

    with pytest.MonkeyPatch.context() as patch:
        for module, name in _STEPS:
            patch.setattr(module, name, partial(step, module, name, getattr(module, name)))
        yield


@contextmanager
def full_disk(room=0):
    """After `room` more steps, no file or folder can be made or flushed. Gives what was refused."""
    steps, refused = count(), []

    def take_room(name, subject):
        is_there = name != "fsync" and os.path.exists(subject)  # noqa: PTH110 (it may be a descriptor)
        if name in _NEED_ROOM and not is_there and next(steps) >= room:
            refused.append(subject)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with _before_each_change(take_room):
        yield refused


@contextmanager
def small_disk(size):
    """The system itself cuts every write short at this size. Windows has no such limit."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as patch:
        # Python would leave half a compiled module.
        patch.setattr(sys, "dont_write_bytecode", True)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def contents(*folders):
    """The bytes of each file, and None for each folder."""
    found = {}
    for path in (path for folder in folders for path in folder.rglob("*")):
        found[path] = None if path.is_dir() else b""
        # Windows will not read a lock that is held.
        with suppress(OSError):
            found[path] = path.read_bytes()
    return found


def restore(wanted, folders):
    """What is already right is left alone, so that it does not look changed."""
    for path, content in sorted(contents(*folders).items(), reverse=True):
        if wanted.get(path, ...) != content:
            path.rmdir() if content is None else path.unlink()
    for path, content in sorted(wanted.items()):
        if not path.exists():
            path.mkdir() if content is None else path.write_bytes(content)


def kills(work, *folders):
    """Does the work once, and then puts the folders in each state in which a kill would have left them."""
    states = []

    def note(*_):
        if (now := contents(*folders)) not in states[-1:]:
            states.append(now)

    with _before_each_change(note):
        work()
    note()
    assert len(states) > 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(psutil, "pid_exists", lambda _: False)
        for state in states:
            restore(state, folders)
            yield


def full_disks(work, *folders):
    """Does the work again and again, on a disk that fills ever later. Yields each refusal, or None."""
    before = contents(*folders)

    def refusal(disk):
        restore(before, folders)
        with disk as refused:
            try:
                work()
            except WordscopeError as error:
                return str(error), refused
        return None, refused

    # Whatever it imports or compiles must not meet the full disk.
    work()
    for size in () if sys.platform == "win32" else (0, 300, 3000, 30_000):
        yield refusal(small_disk(size))[0]
    for room in count():
        message, refused = refusal(full_disk(room))
        yield message
        if not refused:
            assert (room > 0, message) == (True, None)
            return
