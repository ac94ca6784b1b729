"""Whole rows, in text and in binary. Words travel as UTF-8, each followed by a line break.

A reader fills `matrix` and `words` from the top, and gives the rows read, the bytes of `data` that they took
and the bytes of `words` that they filled. `words` must be as long as `data`.
"""

import numpy as np

from wordscope_kernels.arrays import Bytes, Floats, Mask
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.vector_files.decimals import read_number, write_number

_SPACE, _TAB, _NEWLINE, _RETURN = b" \t\n\r"


@inline
def _is_gap(byte: int) -> bool:
    return (byte == _SPACE) | (byte == _TAB)


@inline
def _is_break(byte: int) -> bool:
    return (byte == _NEWLINE) | (byte == _RETURN)


@inline
def _past_gap(data: Bytes, at: int) -> int:
    while _is_gap(data[np.uint64(at)]):
        at += 1
    return at


@inline
def _past_field(data: Bytes, at: int) -> int:
    while not (_is_gap(data[at]) | _is_break(data[at])):
        at += 1
    return at


@inline
def _copy_word(data: Bytes, start: int, end: int, words: Bytes, filled: int) -> int:
    for at in range(start, end):
        words[filled + at - start] = _SPACE if _is_break(data[at]) else data[at]
    words[filled + end - start] = _NEWLINE
    return filled + end - start + 1


@no_alloc_kernel
def read_text_rows(
    data: Bytes, worded: bool, matrix: Floats, whole: Mask, words: Bytes
) -> tuple[int, int, int]:
    """Read lines, of which the last must be complete. `whole` tells the rows that had all their numbers."""
    dimensions = matrix.shape[1]
    rows = at = filled = 0
    while at < len(data) and rows < len(matrix):
        start = _past_gap(data, at)
        if _is_break(data[start]):
            at = start + 1
            continue
        word_end = _past_field(data, start) if worded else start
        # Nearly every word is one field. If the line has more to spare, they too belong to the word.
        for attempt in range(2):
            at = _past_gap(data, word_end)
            fields = numbers = 0
            while not _is_break(data[np.uint64(at)]):
                value, end = read_number(data, at)
                if not (_is_gap(data[np.uint64(end)]) | _is_break(data[np.uint64(end)])):
                    end = _past_field(data, end)
                elif fields < dimensions:
                    matrix[np.uint64(rows), np.uint64(fields)] = value
                    numbers += 1
                fields += 1
                at = _past_gap(data, end)
            if fields <= dimensions or attempt or not worded:
                break
            for _ in range(fields - dimensions):
                word_end = _past_field(data, _past_gap(data, word_end))
        whole[rows] = fields == dimensions and numbers == dimensions
        filled = _copy_word(data, start, word_end, words, filled)
        rows += 1
        at += 1
    return rows, at, filled


@inline
def _are_plausible(data: Bytes, start: int, width: int) -> bool:
    """Letters, and floats read out of step, have exponents that no trained vector has."""
    for at in range(start + 3, start + (width if width < 64 else 64), 4):
        exponent = data[at] & 127
        if exponent > 0x48 or 0 < exponent < 0x28:
            return False
    return True


@inline
def _end_of_spaced_word(data: Bytes, first_space: int, width: int) -> int:
    """gensim writes a word's own spaces as they are, so the first space is not always the last."""
    for end in range(first_space, first_space + 200):
        if end == len(data) or data[end] < _SPACE:
            break
        if data[end] == _SPACE and (end + 1 + width > len(data) or _are_plausible(data, end + 1, width)):
            return end
    return first_space


@no_alloc_kernel
def read_binary_rows(data: Bytes, matrix: Bytes, words: Bytes) -> tuple[int, int, int]:
    """Read every complete row: a word, one space and the floats, with or without a line break after them."""
    width = matrix.shape[1]
    rows = used = filled = 0
    while rows < len(matrix):
        start = used
        while start < len(data) and _is_break(data[start]):
            start += 1
        end = start
        while end < len(data) and data[end] != _SPACE:
            end += 1
        if end + 1 + width < len(data) and not _is_break(data[end + 1 + width]):
            end = _end_of_spaced_word(data, end, width)
        if end + 1 + width > len(data):
            return rows, start, filled
        filled = _copy_word(data, start, end, words, filled)
        source, target = data[end + 1 :], matrix[rows]
        for at in range(width):
            target[at] = source[at]
        rows += 1
        used = end + 1 + width
    return rows, used, filled


@no_alloc_kernel
def write_text_rows(words: Bytes, matrix: Floats, gap: int, text: Bytes) -> int:
    """Write a line a row, led by its word unless `words` is empty. Gives the bytes of `text` filled."""
    at = taken = 0
    for row in range(len(matrix)):
        while taken < len(words):
            byte = words[taken]
            text[at] = gap if byte == _NEWLINE else byte
            at += 1
            taken += 1
            if byte == _NEWLINE:
                break
        for column in range(matrix.shape[1]):
            at = write_number(matrix[row, column], text, at)
            text[np.uint64(at)] = gap
            at += 1
        text[at - 1] = _NEWLINE
    return at
