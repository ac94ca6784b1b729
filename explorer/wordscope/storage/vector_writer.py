"""Writes the formats that other programs read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import IO

import numpy as np

from wordscope.core.arrays import Floats, Longs
from wordscope.storage.npy import pieces
from wordscope.storage.word_encoding import encode_lines
from wordscope.text.word_index import slices

# Small enough that a piece is written and compressed between two reports of progress.
_PIECE_BYTES = 1 << 19

ANY_SPACE = re.compile(r"\s")
CELL_BREAK = re.compile(r"[\t\n\r]|^\s|\s$")


def respelled(words: Sequence[str], forbidden: re.Pattern[str]) -> tuple[Sequence[str], list[str]]:
    """The words with underscores for what a format forbids, still all different, and the new spellings."""
    if all(words) and not any(ANY_SPACE.search("".join(part)) for part in slices(words)):
        return words, []
    spellings, taken, changed = list(words), set(words), []
    last_number: dict[str, int] = {}
    for row, word in enumerate(words):
        spelling = plain = forbidden.sub("_", word) or "_"
        if plain != word:
            while spelling in taken:
                last_number[plain] = last_number.get(plain, 1) + 1
                spelling = f"{plain}_{last_number[plain]}"
            taken.add(spelling)
            changed.append(spelling)
            spellings[row] = spelling
    return spellings, changed


def write_binary(file: IO[bytes], words: Sequence[str], matrix: Floats) -> Iterator[int]:
    """Like the other writers, yields the count of rows written so far."""
    file.write(b"%d %d\n" % matrix.shape)
    for rows in pieces(matrix, _PIECE_BYTES):
        vectors = np.ascontiguousarray(matrix[rows], "<f4")
        pairs = zip(encode_lines(words[rows]).splitlines(), vectors, strict=True)
        file.write(b"".join([part for word, vector in pairs for part in (word, b" ", vector, b"\n")]))
        yield rows.stop


def write_text(file: IO[bytes], words: Sequence[str], matrix: Floats) -> Iterator[int]:
    file.write(b"%d %d\n" % matrix.shape)
    yield from write_numbers(file, matrix, " ", words)


def write_numbers(file: IO[bytes], matrix: Floats, gap: str, words: Sequence[str] = ()) -> Iterator[int]:
    from wordscope_kernels.vector_files.decimals import WIDEST_NUMBER
    from wordscope_kernels.vector_files.rows import write_text_rows

    text = np.empty(0, np.uint8)
    for rows in pieces(matrix, _PIECE_BYTES):
        spellings = np.frombuffer(bytearray(encode_lines(words[rows])), np.uint8)
        vectors = np.array(matrix[rows], np.float32, order="C")
        if len(text) < (most := len(spellings) + vectors.size * (WIDEST_NUMBER + 1)):
            text = np.empty(2 * most, np.uint8)
        file.write(text[: write_text_rows(spellings, vectors, ord(gap), text)].data)
        yield rows.stop


def write_words(file: IO[bytes], words: Sequence[str], counts: Longs | None = None) -> None:
    """One word a line. As the Embedding Projector expects, there is a header only above two columns."""
    if counts is not None:
        words = ["word\tcount", *map("{}\t{}".format, words, counts.tolist())]
    file.write(encode_lines(words))


def write_metadata(file: IO[bytes], columns: Mapping[str, Sequence[str]]) -> None:
    """Writes the columns as they were imported, so labels that repeated do so again."""
    rows = [*[tuple(columns)] * (len(columns) > 1), *zip(*columns.values(), strict=True)]
    file.write(encode_lines(["\t".join(CELL_BREAK.sub("_", cell) for cell in row) for row in rows]))
