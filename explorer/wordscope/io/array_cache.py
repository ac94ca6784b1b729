"""Keeps arrays on disk and maps them back, so that memory need not hold a corpus or a large matrix.

An entry is a folder, written under a temporary name and then renamed, so two copies of the app never meet.
Every file has a checksum. A damaged entry is made again, and a disk that refuses leaves the arrays in memory.
"""

import json
import mmap
import os
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from isal.isal_zlib import crc32
from numpy.typing import NDArray

from wordscope.core.arrays import Bytes
from wordscope.core.errors import WordscopeError
from wordscope.core.machine import require_memory
from wordscope.io.folders import OWNER_ONLY, cache_folder, make_private_folder, remove

_MANIFEST = "manifest"
_DRAFT = ".part"
_ABANDONED_AFTER = 6 * 3600
# Each new entry looks at all the others, and every filter that is tried makes one, however small.
_MOST_ENTRIES = 500
_SMALLEST_MAPPED = 1 << 20
_MEMORY_STEP = 1 << 27
_SPARE_DISK = 1_000_000_000
# A sampled checksum covers the start of an array, and from there single bytes far apart.
_SAMPLED_FROM = 1 << 22
_SAMPLE_STEP = (1 << 22) + 1


@dataclass(frozen=True, eq=False)
class Entry:
    # None if it is held only in memory.
    key: str | None
    arrays: Mapping[str, NDArray[Any]]
    details: Any


@dataclass(frozen=True)
class ArrayCache:
    name: str
    # In bytes. The entries used longest ago go first.
    limit: int
    # What an entry holds, for messages.
    content: str
    # For arrays that pass for writable, though nobody writes: Numba compiles again for read-only ones.
    copy_on_write: bool = False

    @property
    def folder(self) -> Path:
        return cache_folder(self.name)

    def open(self, key: str) -> Entry | None:
        folder = self.folder / key
        # Another copy of the app may be about to put it there, and that must not be cleared away as damage.
        if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir can raise)
            return None
        try:
            manifest, arrays = _manifest_in(folder), {}
            for name, (kind, size, sampled, checksum) in manifest["arrays"].items():
                array = arrays[name] = _mapped(folder / name, kind, self.copy_on_write)
                if (array.nbytes, _checksum(array.view(np.uint8), 0, 0, sampled)) != (size, checksum):
                    raise ValueError
        except (OSError, ValueError):
            shutil.rmtree(folder, ignore_errors=True)
            return None
        with suppress(OSError):
            os.utime(folder)
        return Entry(key, arrays, manifest["details"])

    def entries(self) -> Iterator[tuple[Path, Any]]:
        """Each folder with its details, which are None for a draft or a damaged entry."""
        with suppress(OSError):
            for folder in list(self.folder.iterdir()):
                try:
                    yield folder, _manifest_in(folder)["details"]
                except (OSError, ValueError):
                    yield folder, None

    def make_room(self, size: int) -> bool:
        """Whether an entry of this size can be kept."""
        if size > self.limit:
            return False
        try:
            make_private_folder(self.folder)
            _trim(self.folder, self.limit - size, keep=0)
            return shutil.disk_usage(self.folder).free > size + _SPARE_DISK
        except OSError:
            return False


def _trim(folder: Path, limit: int, keep: int) -> None:
    """Remove the files or folders used longest ago until the rest fit, sparing the newest few."""
    entries = []
    with suppress(OSError):
        for entry in os.scandir(folder):
            with suppress(OSError):
                files = list(os.scandir(entry)) if entry.is_dir() else [entry]
                entries.append(
                    (entry.stat().st_mtime, sum(each.stat().st_size for each in files), Path(entry))
                )
    total = count = 0
    for used, size, path in sorted(entries, reverse=True):
        if path.name.endswith(_DRAFT):
            unwanted = time.time() - used > _ABANDONED_AFTER
        else:
            total, count = total + size, count + 1
            unwanted = (total > limit and count > keep) or count > _MOST_ENTRIES
        if unwanted:
            remove(path)


@dataclass
class _Stream:
    kind: str
    sampled: bool
    file: BinaryIO | None = None
    size: int = 0
    checksum: int = 0
    held: bytearray = field(default_factory=bytearray)


class Draft:
    """An entry being written. With no key, it stays in memory. Close it, finished or not."""

    def __init__(self, cache: ArrayCache, key: str | None) -> None:
        self._cache = cache
        self._key = key
        self._folder = None if key is None else self._cache.folder / f"{secrets.token_hex(8)}{_DRAFT}"
        self._streams: dict[str, _Stream] = {}

    def append(self, name: str, array: NDArray[Any], *, sampled: bool = False) -> None:
        """An array is `sampled` if checking all of it would take longer than reopening should."""
        stream = self._streams.setdefault(name, _Stream(array.dtype.str, sampled))
        content = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        data = content.data
        if self._folder is not None:
            try:
                _write(stream, self._folder / name, data)
            except OSError:
                self._move_to_memory()
        if self._folder is None:
            if (stream.size + len(data)) // _MEMORY_STEP > stream.size // _MEMORY_STEP:
                advice = f"Make room in {self._cache.folder}, so that it can be kept there instead."
                require_memory(4 * _MEMORY_STEP, f"Reading more of {self._cache.content}", advice)
            stream.held += data
        else:
            stream.checksum = _checksum(content, stream.size, stream.checksum, sampled)
        stream.size += len(data)

    def keep_apart(self) -> None:
        """Store the entry under a key of its own, so that asking for the first key makes it anew."""
        self._key = self._key and secrets.token_hex(16)

    def finish(self, details: object) -> Entry:
        about = {name: (s.kind, s.size, s.sampled, s.checksum) for name, s in self._streams.items()}
        text = json.dumps({"arrays": about, "details": details}).encode()
        if self._folder is not None and self._key is not None:
            try:
                (self._folder / _MANIFEST).touch(OWNER_ONLY)
                (self._folder / _MANIFEST).write_bytes(b"%d\n%s" % (crc32(text), text))
                return Entry(self._key, self._publish(self._folder, self._cache.folder / self._key), details)
            except OSError:
                self._move_to_memory()
        arrays = {name: np.frombuffer(each.held, each.kind) for name, each in self._streams.items()}
        for array in arrays.values():
            array.flags.writeable = self._cache.copy_on_write
        return Entry(None, arrays, details)

    def close(self) -> None:
        self._close_files()
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder = None

    def _publish(self, folder: Path, target: Path) -> dict[str, NDArray[Any]]:
        if not self._streams.keys() <= {path.name for path in folder.iterdir()}:
            raise FileNotFoundError(folder)
        for stream in self._streams.values():
            # A sample could miss what a power cut left unwritten.
            if stream.sampled and stream.file is not None:
                os.fsync(stream.file.fileno())
        self._close_files()
        # If another copy of the app got there first, its entry serves next time and ours serves now.
        with suppress(OSError):
            folder = self._folder = folder.rename(target)
        arrays = {
            name: _mapped(folder / name, each.kind, self._cache.copy_on_write)
            for name, each in self._streams.items()
        }
        if folder == target:
            self._folder = None
        _trim(self._cache.folder, self._cache.limit, keep=2)
        return arrays

    def _move_to_memory(self) -> None:
        for name, stream in self._streams.items():
            if stream.file is not None and self._folder is not None:
                require_memory(
                    stream.size, f"Reading {self._cache.content}", f"Make room in {self._cache.folder}."
                )
                try:
                    stream.held = _read_back(stream.file, self._folder / name, stream.size)
                except OSError as error:
                    raise WordscopeError(
                        f"The cache was cleared while Wordscope read {self._cache.content}. Try again."
                    ) from error
        self.close()

    def _close_files(self) -> None:
        for stream in self._streams.values():
            if stream.file is not None:
                with suppress(OSError):
                    stream.file.close()


def _write(stream: _Stream, path: Path, data: memoryview) -> None:
    if stream.file is None:
        make_private_folder(path.parent)
        # Unbuffered, so that whatever was counted as written can be read back after a failure.
        stream.file = open(path, "x+b", buffering=0, opener=partial(os.open, mode=OWNER_ONLY))  # noqa: SIM115
    while data:
        data = data[stream.file.write(data) :]


def _read_back(file: BinaryIO, path: Path, size: int) -> bytearray:
    """A file that is still open can be read even if its folder has been deleted."""
    held = bytearray()
    with path.open("rb") if file.closed else file as source:
        source.seek(0)
        while part := source.read(min(size - len(held), _MEMORY_STEP)):
            held += part
    return held


def _mapped(path: Path, kind: str, copy_on_write: bool) -> NDArray[Any]:
    with path.open("rb") as file:
        # Each mapping holds a file open, and some systems allow a process only a few hundred.
        if os.fstat(file.fileno()).st_size < _SMALLEST_MAPPED:
            return np.frombuffer(bytearray(file.read()) if copy_on_write else file.read(), kind)
        access = mmap.ACCESS_COPY if copy_on_write else mmap.ACCESS_READ
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=access), kind)


def _checksum(data: Bytes, offset: int, so_far: int, sampled: bool) -> int:
    """The checksum carried on over `data`, which starts at `offset`. It is the same however cut up."""
    whole = max(_SAMPLED_FROM - offset, 0) if sampled else len(data)
    sample = data[whole + -(offset + whole) % _SAMPLE_STEP :: _SAMPLE_STEP]
    return int(crc32(sample.tobytes(), crc32(data[:whole].data, so_far)))


def _manifest_in(folder: Path) -> Any:
    checksum, _, text = (folder / _MANIFEST).read_bytes().partition(b"\n")
    if int(checksum) != crc32(text):
        raise ValueError
    return json.loads(text)
