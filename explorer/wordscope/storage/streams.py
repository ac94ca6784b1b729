"""The bytes of a file, whether it is plain, compressed or inside a zip.

A file inside a zip is named as if the zip were a folder: `glove.6B.zip/glove.6B.50d.txt`.
"""

import codecs
import io
import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from wordscope.core.errors import WordscopeError
from wordscope.core.machine import require_memory
from wordscope.io.archives import open_member, zip_entries
from wordscope.io.compressed import DAMAGE, Unreadable, check_ratio, unpacked
from wordscope.io.file_names import display_name
from wordscope.io.prefetch import prefetched
from wordscope.storage.limits import HIGHEST_RATIO

ZIP_MARK = b"PK\x03\x04"
_STEP = 1 << 22
# Beside damage, an unsupported zip raises RuntimeError, and absurd offsets the other two.
_FAILURES: tuple[Any, ...] = (*DAMAGE, RuntimeError, ValueError, OverflowError)


class Stream:
    def __init__(self, path: Path, stack: ExitStack) -> None:
        self.path = path
        self.cut_short = False
        self._given = 0
        outer, member = locate(path)
        self._file = stack.enter_context(outer.open("rb"))
        self._start, self._packed_size = 0, outer.stat().st_size
        source: Any = self._file
        if member is not None:
            archive = stack.enter_context(zipfile.ZipFile(source))
            if (entry := zip_entries(archive).get(display_name(member))) is None:
                raise WordscopeError(f"{outer.name} holds no file named {member}.")
            source = stack.enter_context(open_member(archive, entry))
            self._start, self._packed_size = self._file.tell(), entry.compress_size
        source = stack.enter_context(unpacked(source))
        if source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            source = _AsUtf8(stack.enter_context(io.TextIOWrapper(source, "utf-16", "replace", newline="")))
        self._source = source
        self.is_plain = source is self._file

    def likely_size(self) -> int:
        """The size once unpacked. Unpackers read ahead, so this reads on until that lead is used up."""
        if self.is_plain:
            return self._packed_size
        place = self._file.tell()
        while self._file.tell() == place:
            if not self.read(1 << 13):
                return self._given
        return self._given * self._packed_size // max(1, place - self._start)

    def read(self, size: int) -> bytes:
        """Fewer bytes only at the end. A file that is cut short gives what it has."""
        parts, filled = [], 0
        with refusing_damage(self.path):
            try:
                while filled < size and (part := self._source.read1(size - filled)):
                    parts.append(part)
                    filled += len(part)
            except EOFError:
                self.cut_short = True
            self._given += filled
            check_ratio(self._given, self._packed_size, HIGHEST_RATIO)
        return b"".join(parts)

    def skip(self, size: int) -> None:
        while size > 0 and (part := self.read(min(size, _STEP))):
            size -= len(part)

    def read_whole(self, memory_a_byte: int) -> bytes:
        """The rest of a file that cannot be streamed, if there is memory for what it will become."""
        parts: list[bytes] = []
        while part := self.read(_STEP):
            parts.append(part)
            advice = "It is too large for a file of its kind."
            require_memory(memory_a_byte * _STEP * len(parts), f"Reading {self.path.name}", advice)
        return b"".join(parts)

    def pieces(self, size: int) -> Generator[bytes, None, None]:
        """The rest of the file. A packed piece is unpacked on another thread while the last is in use."""
        pieces = iter(lambda: self.read(size), b"")
        if self.is_plain:
            yield from pieces
            return
        with closing(prefetched(pieces, 1)) as ready:
            yield from filter(None, ready)


class _AsUtf8(io.BufferedIOBase):
    def __init__(self, text: io.TextIOBase) -> None:
        self._text = text
        self._waiting = b""

    def read1(self, size: int = -1) -> bytes:
        waiting = self._waiting or self._text.read(1 << 16).encode()
        self._waiting = waiting[size:]
        return waiting[:size]


@contextmanager
def open_stream(path: Path) -> Iterator[Stream]:
    with ExitStack() as stack:
        with refusing_damage(path):
            stream = Stream(path, stack)
        yield stream


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise WordscopeError(f"Cannot read {path.name}: {error}.") from None
    except _FAILURES as error:
        if isinstance(error, OSError) and error.strerror:
            raise WordscopeError(f"Cannot read {path}: {error.strerror}.") from None
        raise WordscopeError(f"{path.name} is damaged or cut short ({error}). Get a fresh copy.") from None


def locate(path: Path) -> tuple[Path, str | None]:
    """The file on disk, and the name within it if the path leads into a zip."""
    if path.is_file():
        return path, None
    if path.exists():
        raise WordscopeError(f"{path} is {'a folder' if path.is_dir() else 'a pipe or device'}, not a file.")
    for parent in path.parents:
        if parent.is_file() and zipfile.is_zipfile(parent):
            return parent, path.relative_to(parent).as_posix()
    raise WordscopeError(f"There is no file at {path}.")


def exists(path: Path) -> bool:
    try:
        with open_stream(path):
            return True
    except WordscopeError:
        return False


def zip_members(path: Path) -> list[Path]:
    """The files in a zip, largest first."""
    with refusing_damage(path), zipfile.ZipFile(path) as archive:
        entries = zip_entries(archive)
    names = map(Path, sorted(entries, key=lambda name: -entries[name].file_size))
    return [path / name for name in names if not name.anchor and ".." not in name.parts]


def without_packing(name: str) -> str:
    return re.sub(r"(?i)\.(gz|bz2|xz|zip)$", "", name)
