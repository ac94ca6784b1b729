"""Reads through gzip, bzip2 and xz, whatever a file's name says, and within limits."""

import bz2
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Final, cast

from isal import igzip, isal_zlib

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import describe_size

# What reading a damaged or truncated archive can raise.
DAMAGE: Final = cast(
    "tuple[type[Exception], ...]",
    (OSError, EOFError, zlib.error, isal_zlib.error, lzma.LZMAError, zipfile.BadZipFile),
)
PACKED_SUFFIXES: Final = (".gz", ".bz2", ".xz")
BLOCK: Final = 1 << 20
# Formats that cannot be streamed, such as PDF, are held in memory one file at a time.
LARGEST_WHOLE_FILE: Final = 1_000_000_000
# Real text packs to about a fifth. Far beyond that, a large file is filler that would use up the disk.
_TRUSTED_SIZE = 256 << 20
_HIGHEST_RATIO = 500


class Unreadable(WordscopeError):
    """The message is a clause to follow a file's name."""


class TooLarge(Unreadable):
    """Past a stated limit."""


def unpacked(file: IO[bytes]) -> IO[bytes]:
    """The content of a seekable file. Closing the result may leave `file` open."""
    magic = file.read(10)
    file.seek(0)
    if magic.startswith(b"\x1f\x8b"):
        return cast("IO[bytes]", igzip.IGzipFile(fileobj=file))  # type: ignore[no-untyped-call]
    if re.match(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)", magic):
        return cast("IO[bytes]", bz2.BZ2File(_in_large_reads(file)))
    if magic.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(_in_large_reads(file))
    return file


def _in_large_reads(file: IO[bytes]) -> IO[bytes]:
    """The standard unpackers ask for 8 kB but take whatever comes. After each read they queue for the GIL."""
    reader = SimpleNamespace(read=lambda _size: file.read(BLOCK // 4), seek=file.seek, seekable=file.seekable)
    return cast("IO[bytes]", reader)


def raw_blocks(file: IO[bytes]) -> Iterator[bytes]:
    content = unpacked(file)
    size = 0
    while block := content.read(BLOCK):
        size += len(block)
        check_ratio(size, file.tell())
        yield block


def read_whole(blocks: Iterator[bytes]) -> bytes:
    parts, size = [], 0
    for block in blocks:
        size += len(block)
        check_whole_size(size)
        parts.append(block)
    return b"".join(parts)


def check_whole_size(size: int) -> None:
    if size > LARGEST_WHOLE_FILE:
        limit = describe_size(LARGEST_WHOLE_FILE)
        raise TooLarge(f"it holds more than {limit}, the limit for a file of this kind; split it")


def check_ratio(size: int, packed_size: int, highest: int = _HIGHEST_RATIO) -> None:
    if size > _TRUSTED_SIZE and size > highest * packed_size:
        raise TooLarge(f"it unpacks to over {highest} times its size; if you trust it, unpack it first")


def check_package(content: bytes) -> None:
    """Office files are zip archives, which their libraries unpack whole."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            size = sum(member.file_size for member in package.infolist() if member.filename.endswith(".xml"))
        check_whole_size(size)
        check_ratio(size, len(content))


def describe_failure(error: BaseException) -> str:
    """Why a file could not be read, as a clause to follow its name."""
    if isinstance(error, WordscopeError):
        return str(error).rstrip(".")
    if isinstance(error, FileNotFoundError) and error.filename and Path(error.filename).is_symlink():
        return "it is a link to something that is no longer there"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    if isinstance(error, EOFError):
        return "it is cut short"
    return f"it is damaged ({' '.join(str(error).split()).rstrip('.')[:120] or type(error).__name__})"
