"""Streams the rows of an exchange file, a block at a time, without ever trusting its header."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass

import numpy as np

from wordscope.arrays import Bytes, Floats, Mask
from wordscope.errors import WordscopeError
from wordscope.storage.companions import find_companion, read_companion
from wordscope.storage.limits import LONGEST_ROW
from wordscope.storage.recognition import BINARY, NUMPY, PROJECTOR, TEXT, Layout
from wordscope.storage.streams import Stream, open_stream

_BLOCK_NUMBERS = 1 << 19
_BREAKS = b"\r\n"


@dataclass(frozen=True)
class Block:
    """Rows that last only until the next block is read. Each word ends in a line break."""

    words: bytes
    matrix: Floats
    whole: Mask


def read_blocks(layout: Layout) -> Generator[Block, None, None]:
    """Raises EOFError, after the last whole row, if the file stops in the middle of one."""
    if layout.format in (TEXT, BINARY):
        yield from _blocks(layout)
        return
    companion = find_companion(layout.path)
    words, rows = read_companion(companion), 0
    for block in _blocks(layout):
        first, rows = rows, rows + len(block.matrix)
        if rows <= len(words):
            yield Block(b"\n".join([*words[first:rows], b""]), block.matrix, block.whole)
    if rows != len(words):
        raise WordscopeError(
            f"{layout.path.name} has {rows:,} vectors, but {companion.name} has {len(words):,} words. "
            "They must match line for line, with a header only above two or more columns."
        )


def _blocks(layout: Layout) -> Iterator[Block]:
    is_text = layout.format in (TEXT, PROJECTOR)
    buffer = bytearray(2 * LONGEST_ROW + 1)
    data = np.frombuffer(buffer, np.uint8)
    parse = _parser(layout, len(buffer))
    rows = held = 0
    with open_stream(layout.path) as stream, closing(stream.pieces(LONGEST_ROW)) as pieces:
        stream.read(layout.start)
        for piece in pieces:
            buffer[held : held + len(piece)] = piece
            held += len(piece)
            end = max(buffer.rfind(byte, 0, held) for byte in _BREAKS) + 1 if is_text else held
            used = 0
            while used < end:
                block, taken = parse(data[used:end])
                if not taken:
                    break
                used += taken
                rows += len(block.matrix)
                yield block
            buffer[: held - used] = buffer[used:held]
            held -= used
            if held > LONGEST_ROW:
                raise WordscopeError(f"{layout.path.name} is damaged: row {rows + 1:,} has no end.")
        rest = bytes(buffer[:held])
        if rest.strip() or stream.cut_short:
            yield _last_line(layout, stream, rest, rows, parse)


def _last_line(
    layout: Layout, stream: Stream, rest: bytes, rows: int, parse: Callable[[Bytes], tuple[Block, int]]
) -> Block:
    """A last line needs no line break, but its last number is in doubt if more lines were promised."""
    if layout.format in (TEXT, PROJECTOR) and not stream.cut_short and rows + 1 >= (layout.promised or 0):
        block, _ = parse(np.frombuffer(bytearray(rest + b"\n"), np.uint8))
        if block.whole.all():
            return block
    raise EOFError


def _parser(layout: Layout, most_bytes: int) -> Callable[[Bytes], tuple[Block, int]]:
    """A function that gives the rows at the front of some data, and the bytes that they took."""
    from wordscope_kernels.vector_files.rows import read_binary_rows, read_text_rows

    matrix = np.empty((_BLOCK_NUMBERS // layout.dimensions, layout.dimensions), np.float32)
    whole = np.ones(len(matrix), np.bool_)
    words = np.empty(most_bytes, np.uint8)

    def parse(data: Bytes) -> tuple[Block, int]:
        if layout.format == BINARY:
            rows, used, filled = read_binary_rows(data, matrix.view(np.uint8), words)
        elif layout.format == NUMPY:
            width = np.dtype(layout.number_type).itemsize * layout.dimensions
            rows, filled = min(len(matrix), len(data) // width), 0
            used = rows * width
            with np.errstate(all="ignore"):
                matrix[:rows] = data[:used].view(layout.number_type).reshape(rows, layout.dimensions)
        else:
            rows, used, filled = read_text_rows(data, layout.format == TEXT, matrix, whole, words)
        return Block(words[:filled].tobytes(), matrix[:rows], whole[:rows]), used

    return parse
