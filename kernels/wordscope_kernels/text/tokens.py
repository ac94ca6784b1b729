"""Finds the tokens and sentences in valid UTF-8. `kinds` gives the kind of each code point."""

import numpy as np

from wordscope_kernels.arrays import Bytes, Ids
from wordscope_kernels.compiler import inline, no_alloc_kernel
from wordscope_kernels.text import (
    APART,
    CLOSE,
    COMMA,
    DIGIT,
    LINE_END,
    LINK,
    MARK,
    NEW_SENTENCE,
    POINT,
    SPACE,
    STOP,
    UNKNOWN,
)

_TITLE_LENGTH = 3  # Mr. Mrs. Dr. St.
_BLANK = ord(" ")
_DIGITS, _CAPITALS, _SMALL_LETTERS = tuple(b"09"), tuple(b"AZ"), tuple(b"az")


@no_alloc_kernel
def find_runs(text: Bytes, kinds: Bytes, edges: Ids) -> int:
    """Write the start and end of each run of word characters, and return how many runs there are.

    On meeting a code point of unknown kind, return its negative instead. `edges` holds len(text) + 2 items.
    """
    size = np.uint64(len(text))
    count = position = np.uint64(0)
    inside = False
    while position < size:
        # An edge is always written and only sometimes kept, since word lengths defeat branch prediction.
        edges[count] = position
        byte = text[position]
        if byte < 0x80:
            wordy = kinds[byte] <= DIGIT
            position += np.uint64(1)
        else:
            code, width = _character(text, np.int64(position))  # type: ignore[arg-type]
            kind = kinds[code]
            if kind == UNKNOWN:
                return -code
            wordy = (kind <= DIGIT) | ((kind == MARK) & inside)
            position += np.uint64(width)
        count += np.uint64(wordy != inside)
        inside = wordy
    edges[count] = size
    return (np.int64(count) + 1) // 2  # type: ignore[return-value]


@no_alloc_kernel
def join_runs(text: Bytes, kinds: Bytes, edges: Ids, gaps: Bytes, longest_sentence: int) -> int:
    """Merge runs into tokens in place, write the gap before each token, and return how many there are."""
    count = length = 0
    start = end = 0
    for run in range(len(gaps)):
        following = edges[np.uint64(2 * run)]
        gap = CLOSE
        if run == 0:
            gap = NEW_SENTENCE
        elif (following != end + 1) | (text[np.uint64(end)] != _BLANK):
            if _links(text, kinds, end, following):
                end = edges[2 * count - 1] = edges[2 * run + 1]
                continue
            gap = _gap(text, kinds, start, end, following)
        if (gap == NEW_SENTENCE) | (length == longest_sentence):
            gap, length = NEW_SENTENCE, 0
        start, end = following, edges[np.uint64(2 * run + 1)]
        edges[np.uint64(2 * count)], edges[np.uint64(2 * count + 1)] = start, end
        gaps[np.uint64(count)] = gap
        count += 1
        length += 1
    return count


@inline
def _links(text: Bytes, kinds: Bytes, end: int, following: int) -> bool:
    """Whether one character joins two runs, as in don't, new_york, 3.14 and 1,000."""
    code, width = _character(text, end)
    if end + width != following:
        return False
    kind = kinds[code]
    if (kind == COMMA) | (kind == POINT):
        return _among(text[end - 1], _DIGITS) & _among(text[following], _DIGITS)
    return kind == LINK  # type: ignore[no-any-return]


@inline
def _gap(text: Bytes, kinds: Bytes, start: int, end: int, following: int) -> int:
    gap = CLOSE
    point = spaced = False
    position = end
    while position < following:
        code, width = _character(text, position)
        kind = kinds[code]
        position += width
        if (kind == LINE_END) | (kind == STOP):
            return NEW_SENTENCE
        if kind == SPACE:
            spaced = point
        elif kind != MARK:
            gap = APART
            point |= kind == POINT
    # After an initial or a title, and before a small letter, a point most likely marks an abbreviation.
    short = (end - start <= _TITLE_LENGTH) & _among(text[start], _CAPITALS)
    if spaced & (not short) & (not _among(text[following], _SMALL_LETTERS)):
        return NEW_SENTENCE
    return gap


@inline
def _among(byte: int, ends: tuple[int, ...]) -> bool:
    return (byte >= ends[0]) & (byte <= ends[1])


@inline
def _character(text: Bytes, position: int) -> tuple[int, int]:
    """A code point and its width. Whatever the bytes, both stay within the table and the text."""
    lead = int(text[position])
    if lead < 0x80:
        return lead, 1
    width = min(2 + (lead >= 0xE0) + (lead >= 0xF0), len(text) - position)
    code = lead & (0x7F >> width)
    for offset in range(1, width):
        code = code << 6 | text[position + offset] & 0x3F
    return min(code, 0x10FFFF), width
