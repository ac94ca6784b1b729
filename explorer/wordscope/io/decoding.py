"""Turns bytes in any encoding into UTF-8 whose lines end in a line feed."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from wordscope.core.errors import WordscopeError
from wordscope.io.compressed import (
    check_whole_size,
    describe_failure,
    raw_blocks,
    read_whole,
)

# Text has hardly any of these. In pictures, programs and compressed data they are a tenth or more.
_CONTROLS = bytes([*range(8), *range(14, 26), *range(28, 32)])
_LOOKED_AT = 4096

# Hears the name of an encoding that had to be guessed, and the bytes that were read in it.
Guessed: TypeAlias = Callable[[str, bytes], object]


def read_text(path: Path, encoding: str | None = None) -> str:
    """A whole text file, plain or compressed."""
    with naming_failures(path), path.open("rb") as file:
        return read_whole(utf8_blocks(raw_blocks(file), encoding)).decode()


@contextmanager
def naming_failures(path: Path | str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # libraries raise anything on a damaged file, a Rust panic included
        raise WordscopeError(f"Cannot read {path}: {describe_failure(error)}.") from error


def utf8_blocks(
    blocks: Iterator[bytes], encoding: str | None, guessed: Guessed = lambda *_: None
) -> Iterator[bytes]:
    """Blocks that each hold whole characters."""
    return with_line_feeds(_recoded(blocks, encoding, guessed))


def with_line_feeds(blocks: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for block in blocks:
        start = after_return and block.startswith(b"\n")
        after_return = block.endswith(b"\r")
        text = block[1:] if start else block
        yield text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if ord("\r") in text else text


def lines_of(blocks: Iterable[bytes]) -> Iterator[str]:
    """Split at line feeds alone, and keep them."""
    unfinished: list[bytes] = []
    for block in blocks:
        whole, line_feed, rest = block.rpartition(b"\n")
        if line_feed:
            yield from io.StringIO(b"".join([*unfinished, whole, line_feed]).decode(), newline="\n")
            unfinished = []
        unfinished.append(rest)
        check_whole_size(sum(map(len, unfinished)))
    if any(unfinished):
        yield b"".join(unfinished).decode()


def check_text(text: bytes) -> None:
    """Any bytes can be decoded, so only the result shows that a file held something else."""
    start = text[:_LOOKED_AT].rstrip(b"\0")
    controls = len(start) - len(start.translate(None, _CONTROLS))
    if controls > 1 + len(start) // 50:
        raise WordscopeError("it is not text (if it is UTF-32 or unmarked UTF-16, set the encoding)")


def cut_between_words(text: bytes, start: int, limit: int) -> int:
    """The last place up to `limit` that splits no line, or failing that no word, or no character of UTF-8."""
    for separator in (b"\n", b" ", "。".encode(), b"\t"):
        if (place := text.rfind(separator, start, limit)) >= 0:
            return place + len(separator)
    return next((place for place in range(limit - 1, limit - 5, -1) if text[place] & 0xC0 != 0x80), limit)


def _recoded(blocks: Iterator[bytes], encoding: str | None, guessed: Guessed) -> Iterator[bytes]:
    """A given encoding replaces only the guesses, so it mends one file and spares the UTF-8 beside it."""
    from turbohtml.detect import detect

    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding else None
    for number, block in enumerate(_whole_lines(blocks)):
        # A <meta> tag here is only quoted, as in a table of web pages, so the library must not obey it.
        found = detect(block.replace(b"<", b"="))
        name = found.encoding or ""
        if found.bom and not (encoding and codecs.lookup(encoding).name.startswith("utf-32")):
            # The mark speaks for the blocks that follow too.
            decoder = codecs.getincrementaldecoder(name)("replace")
        text = block if name == "UTF-8" else block.decode(found.codec or "utf-8").encode()
        if decoder and name != "UTF-8":
            text = decoder.decode(block).removeprefix("\ufeff").encode(errors="replace")
        if number == 0:
            check_text(text)
        if not decoder and text != block:
            guessed(name, block)
        yield text


def _whole_lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks that can be decoded alone. A short last one, too little to go by, joins the one before."""
    rest, held = b"", next(blocks, b"")
    for block in blocks:
        if len(held) > 4 and 4 * len(block) > len(held):
            cut = cut_between_words(held, 0, len(held))
            yield rest + memoryview(held)[:cut]
            rest, held = held[cut:], block
        else:
            held += block
    if held:
        yield rest + held
