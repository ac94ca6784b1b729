"""The files inside zip and tar archives."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, Self, TypeAlias, cast

from wordscope.io.compressed import TooLarge, Unreadable, check_ratio, unpacked
from wordscope.io.file_names import MOST_FILES, display_name, is_litter

# A file's name, and a function that opens it.
Member: TypeAlias = tuple[str, Callable[[], IO[bytes]]]

_SUFFIX = re.compile(r"\.(zip|tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$", re.IGNORECASE)
_ENCRYPTED, _NAMED_IN_UTF8 = 1, 0x800


def archive_suffix(name: str) -> str:
    """Empty if the name is not that of an archive."""
    found = _SUFFIX.search(name[-8:])
    return found[0] if found else ""


def members(file: IO[bytes]) -> Iterator[Member]:
    """A tar archive has no index, so its files come in its own order, and are best opened as they come."""
    file.seek(0)
    content = unpacked(file)
    is_tar = content is not file or file.read(262).endswith(b"ustar")
    file.seek(0)
    return _tar_members(unpacked(file), file) if is_tar else _zip_members(file)


def zip_entries(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files that a person would see, by the names that they would see. Of two alike, the later counts."""
    _check_count(len(archive.infolist()))
    return {name: each for each in archive.infolist() if _is_wanted(name := _zip_name(each))}


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("it needs a password")
    return archive.open(member)


def _zip_members(file: IO[bytes]) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        entries = zip_entries(archive)
        check_ratio(sum(entry.file_size for entry in entries.values()), file.seek(0, 2))
        for name in sorted(entries, key=lambda each: each.split("/")):
            yield name, partial(open_member, archive, entries[name])


def _tar_members(content: IO[bytes], file: IO[bytes]) -> Iterator[Member]:
    import tarfile

    class Header(tarfile.TarInfo):
        @classmethod
        def frombuf(cls, buf: Any, encoding: str, errors: str) -> Self:
            """tarfile would take a damaged header for the end, and silently drop all that follows."""
            try:
                return super().frombuf(buf, encoding, errors)
            except tarfile.HeaderError as error:
                if any(buf):
                    raise Unreadable("it is damaged or cut short") from error
                raise

    with tarfile.open(fileobj=content, mode="r:", tarinfo=Header) as archive:
        for count, member in enumerate(archive, 1):
            _check_count(count)
            check_ratio(member.offset, file.tell())
            name = display_name(member.name.removeprefix("./"))
            if member.isfile() and _is_wanted(name):
                yield name, cast("Callable[[], IO[bytes]]", partial(archive.extractfile, member))
            elif not member.isdir() and _is_wanted(name):
                yield name, _refuse_link


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Finder writes names in UTF-8 without saying so, and with their accents apart."""
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return display_name(name.replace("\\", "/").removeprefix("./"))


def _is_wanted(name: str) -> bool:
    return (
        bool(name)
        and not name.endswith("/")
        and not any(is_litter(part) for part in name.split("/") if part != ".")
    )


def _check_count(count: int) -> None:
    if count > MOST_FILES:
        raise TooLarge(f"it holds more than {MOST_FILES:,} files")


def _refuse_link() -> IO[bytes]:
    raise Unreadable("it is only a link")
