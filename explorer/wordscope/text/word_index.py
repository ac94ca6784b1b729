"""Indexes that stay small and quick to build for millions of words, where a dict would be neither."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

# Each call into C holds the GIL, and one repaint waits for it many times, so long lists are taken in slices.
_SLICE = 4000
# Hashing every word takes about as long as so many searches through them.
_MOST_SEARCHES = 30


def slices(words: Sequence[str], size: int = _SLICE) -> Iterator[Sequence[str]]:
    return (words[start : start + size] for start in range(0, len(words), size))


class ExactIndex:
    """Sorted hashes. They differ between processes, but only lead to rows, and the earliest row wins."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._row_bits = len(words).bit_length()
        keys = np.arange(len(words), dtype=np.int64)
        for number, part in enumerate(slices(words)):
            hashes = np.fromiter(map(hash, part), np.int64, len(part))
            keys[number * _SLICE :][: len(part)] |= hashes >> self._row_bits << self._row_bits
        keys.sort()
        self._keys = keys

    def __reduce__(self) -> tuple[type, tuple[Sequence[str]]]:
        """A model that is sent to another process must hash its words again."""
        return ExactIndex, (self._words,)

    def row_of(self, word: str) -> int | None:
        first = hash(word) >> self._row_bits << self._row_bits
        for place in range(self._keys.searchsorted(first), len(self._keys)):
            row: int = self._keys.item(place) - first
            if row >> self._row_bits:
                break
            if self._words[row] == word:
                return row
        return None


class FoldedIndex:
    """All the words in small letters as one string, each between two line feeds."""

    def __init__(self, words: Sequence[str]) -> None:
        self._text = b"\n" + b"".join(map(_as_lines, slices(words)))
        self._breaks = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))
        self._searches = 0

    def equal_to(self, word: str) -> Iterator[int]:
        line = _as_lines([word])
        self._searches += 1
        if self._searches <= _MOST_SEARCHES:
            return self._rows(b"\n" + line)
        first = crc32(line) << 31
        start, stop = self._keys.searchsorted((first, first + (1 << 31) - 1))
        rows = (self._keys[start:stop] - first).tolist()
        return (row for row in rows if self._text.startswith(line, self._breaks.item(row) + 1))

    def starting_with(self, prefix: str) -> Iterator[int]:
        return self._rows(b"\n" + _as_lines([prefix])[:-1])

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        """Each line's checksum above its row, sorted."""
        starts = self._breaks + 1
        sums = (crc32(self._text[start:stop]) for start, stop in pairwise(starts))
        return np.sort(np.fromiter(sums, np.int64) << 31 | np.arange(len(starts) - 1))

    def _rows(self, wanted: bytes) -> Iterator[int]:
        place = self._text.find(wanted)
        while 0 <= place < len(self._text) - 1:
            row = int(self._breaks.searchsorted(place, "right")) - 1
            yield row
            place = self._text.find(wanted, self._breaks.item(row + 1))


def _as_lines(words: Sequence[str]) -> bytes:
    text = "\n".join(words)
    if text.count("\n") >= len(words):
        text = "\n".join(word.replace("\n", " ") for word in words)
    # A prefix does not know whether its sigma is final.
    return (text.replace("İ", "i").lower().replace("ς", "σ") + "\n").encode(errors="surrogatepass")
