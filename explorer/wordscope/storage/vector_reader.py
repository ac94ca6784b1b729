"""Streams the rows of an exchange file, a block at a time, without ever trusting its header."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import compress, islice

import numpy as np

from wordscope.core.arrays import Bytes, Floats, Mask
from wordscope.core.errors import WordscopeError
from wordscope.storage import fasttext_file
from wordscope.storage.detect_format import (
    BINARY,
    FASTTEXT,
    JSON,
    PROJECTOR,
    SAFETENSORS,
    TEXT,
    WORDLESS,
    FileLayout,
)
from wordscope.storage.limits import LONGEST_ROW
from wordscope.storage.sidecar_words import Sidecar, find_sidecar, read_sidecar
from wordscope.storage.streams import Stream, open_stream
from wordscope.storage.tensors import BFLOAT16
from wordscope.storage.vector_json import pairs_in
from wordscope.storage.vector_tables import as_plain_text
from wordscope.storage.word_encoding import encode_lines
from wordscope.vectors.subwords import Subwords

_BLOCK_NUMBERS = 1 << 19
# Each number becomes an object of its own.
_MEMORY_A_JSON_BYTE = 6
_BREAKS = b"\r\n"


@dataclass(frozen=True)
class Block:
    """Rows that last only until the next block is read. Each word ends in a line break."""

    words: bytes
    matrix: Floats
    whole: Mask


def sidecar_for(layout: FileLayout) -> Sidecar | None:
    """None if the file holds its own words."""
    if layout.format not in WORDLESS:
        return None
    path = find_sidecar(layout.path)
    sidecar = read_sidecar(path, partial(_count_rows, layout), is_metadata=layout.format == PROJECTOR)
    return sidecar.of_tokeniser() if layout.format == SAFETENSORS else sidecar


def read_blocks(
    layout: FileLayout, sidecar: Sidecar | None, subwords: Subwords | None = None
) -> Generator[Block, None, None]:
    """Raises EOFError, after the last whole row, if the file stops in the middle of one."""
    if layout.format == FASTTEXT:
        for spellings, matrix in fasttext_file.read_words(layout.path, subwords):
            lines = b"".join([each.replace(b"\n", b" ") + b"\n" for each in spellings])
            yield Block(lines, matrix, np.ones(len(matrix), np.bool_))
        return
    if sidecar is None:
        yield from _json_blocks(layout) if layout.format == JSON else _blocks(layout)
    elif sidecar.leading is None:
        yield from _named_blocks(layout, sidecar.words)
    else:
        for wanted in (sidecar.leading, ~sidecar.leading):
            yield from _chosen_rows(_named_blocks(layout, sidecar.words), wanted)


def _chosen_rows(blocks: Iterator[Block], wanted: Mask) -> Iterator[Block]:
    for block in blocks:
        chosen, wanted = np.split(wanted, [len(block.matrix)])
        words = compress(block.words.split(b"\n"), chosen)
        yield Block(b"\n".join([*words, b""]), block.matrix[chosen], block.whole[chosen])


def _named_blocks(layout: FileLayout, words: list[bytes]) -> Iterator[Block]:
    rows = 0
    for block in _blocks(layout) if layout.format == PROJECTOR else _matrix_blocks(layout):
        first, rows = rows, rows + len(block.matrix)
        if rows <= len(words):
            yield Block(b"\n".join([*words[first:rows], b""]), block.matrix, block.whole)
    if rows != len(words):
        raise WordscopeError(
            f"{layout.path.name} has {rows:,} vectors, but {find_sidecar(layout.path).name} has "
            f"{len(words):,} words. They must match line for line."
        )


def _count_rows(layout: FileLayout) -> int:
    return (
        sum(len(block.matrix) for block in _whole_rows(layout))
        if layout.promised is None
        else layout.promised
    )


def _whole_rows(layout: FileLayout) -> Iterator[Block]:
    with suppress(EOFError):
        yield from _blocks(layout)


def _matrix_blocks(layout: FileLayout) -> Iterator[Block]:
    rows, dimensions = layout.promised or 0, layout.dimensions
    kind = np.dtype("<u2" if layout.number_type == BFLOAT16 else layout.number_type)
    step, width = _BLOCK_NUMBERS // dimensions, kind.itemsize * dimensions
    with open_stream(layout.path) as stream:
        stream.skip(layout.start)
        if layout.by_column:
            # No row is whole before the last column has been read.
            data = stream.read_whole(2)
            if len(data) < rows * width:
                raise EOFError
            turned = np.frombuffer(data, kind, rows * dimensions).reshape(dimensions, rows).T
        for start in range(0, rows, step):
            count = min(step, rows - start)
            if layout.by_column:
                numbers = turned[start : start + count]
            else:
                data = stream.read(count * width)
                numbers = np.frombuffer(data, kind, len(data) // width * dimensions).reshape(-1, dimensions)
            if layout.number_type == BFLOAT16:
                numbers = (numbers.astype(np.uint32) << 16).view(np.float32)
            with np.errstate(all="ignore"):
                matrix = np.ascontiguousarray(numbers, np.float32)
            yield Block(b"", matrix, np.ones(len(matrix), np.bool_))
            if len(matrix) < count:
                raise EOFError


def _json_blocks(layout: FileLayout) -> Iterator[Block]:
    with open_stream(layout.path) as stream:
        pairs = pairs_in(stream.read_whole(_MEMORY_A_JSON_BYTE), layout.path)
    while some := list(islice(pairs, _BLOCK_NUMBERS // layout.dimensions)):
        matrix, whole = np.zeros((len(some), layout.dimensions), np.float32), np.zeros(len(some), np.bool_)
        with np.errstate(all="ignore"):
            for row, (_, vector) in enumerate(some):
                with suppress(TypeError, ValueError, OverflowError):
                    if len(vector) == layout.dimensions:
                        matrix[row], whole[row] = vector, True
        words = encode_lines([word.replace("\n", " ") for word, _ in some])
        yield Block(words, matrix, whole)


def _text_pieces(layout: FileLayout, stream: Stream) -> Generator[bytes, None, None]:
    with closing(stream.pieces(LONGEST_ROW)) as pieces:
        if layout.columns is None or layout.columns.is_plain:
            yield from pieces
        else:
            yield from as_plain_text(_lines(pieces, layout), layout.columns, LONGEST_ROW)


def _lines(pieces: Iterator[bytes], layout: FileLayout) -> Iterator[str]:
    """One character for each byte, so that words come out as they went in."""
    rest = b""
    for piece in pieces:
        *lines, rest = (rest + piece).splitlines(keepends=True)
        if len(rest) > LONGEST_ROW:
            raise WordscopeError(f"{layout.path.name} is damaged: a row has no end.")
        yield from (line.decode("latin-1") for line in lines)
    yield rest.decode("latin-1")


def _blocks(layout: FileLayout) -> Iterator[Block]:
    is_text = layout.format in (TEXT, PROJECTOR)
    buffer = bytearray(2 * LONGEST_ROW + 1)
    data = np.frombuffer(buffer, np.uint8)
    parse = _parser(layout, len(buffer))
    rows = held = 0
    with open_stream(layout.path) as stream, closing(_text_pieces(layout, stream)) as pieces:
        stream.skip(layout.start)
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
    layout: FileLayout, stream: Stream, rest: bytes, rows: int, parse: Callable[[Bytes], tuple[Block, int]]
) -> Block:
    """A last line needs no line break, but its last number is in doubt if more lines were promised."""
    if layout.format in (TEXT, PROJECTOR) and not stream.cut_short and rows + 1 >= (layout.promised or 0):
        block, _ = parse(np.frombuffer(bytearray(rest + b"\n"), np.uint8))
        if block.whole.all():
            return block
    raise EOFError


def _parser(layout: FileLayout, most_bytes: int) -> Callable[[Bytes], tuple[Block, int]]:
    """A function that gives the rows at the front of some data, and the bytes that they took."""
    from wordscope_kernels.vector_files.rows import read_binary_rows, read_text_rows

    matrix = np.empty((_BLOCK_NUMBERS // layout.dimensions, layout.dimensions), np.float32)
    whole = np.ones(len(matrix), np.bool_)
    words = np.empty(most_bytes, np.uint8)

    def parse(data: Bytes) -> tuple[Block, int]:
        if layout.format == BINARY:
            rows, used, filled = read_binary_rows(data, matrix.view(np.uint8), words)
        else:
            rows, used, filled = read_text_rows(data, layout.format == TEXT, matrix, whole, words)
        return Block(words[:filled].tobytes(), matrix[:rows], whole[:rows]), used

    return parse
