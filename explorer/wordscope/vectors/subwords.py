"""Character n-grams, as fastText cuts and hashes them, and the vectors that they give to unseen words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordscope.core.arrays import Floats, Ids, Longs

Hashes: TypeAlias = NDArray[np.uint32]

# The shortest and longest n-grams that Wordscope trains, in characters. They count the marks < and >.
LENGTHS: Final = (3, 6)
# Longer n-grams are not looked for, whatever a file asks.
LONGEST_NGRAM: Final = 64
_FNV_START, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


def ngram_hashes(words: Sequence[str], lengths: tuple[int, int] = LENGTHS) -> tuple[Ids, Hashes]:
    """For every n-gram of every "<word>", in order: the word's place in `words`, and the n-gram's hash.

    The hash is 32-bit FNV-1a over the UTF-8 bytes, taken as signed, because fastText takes them so.
    """
    marked = "".join([f"<{word}>" for word in words]).encode(errors="surrogatepass")
    data = np.frombuffer(marked, np.int8)
    first_bytes = np.flatnonzero(data >= -64)
    widths = np.diff(first_bytes, append=len(data))
    sizes = np.fromiter(map(len, words), np.int64, len(words)) + 2
    owners = np.repeat(np.arange(len(words), dtype=np.int32), sizes)
    # How many characters of its word are left from each character on.
    left = np.cumsum(sizes)[owners] - np.arange(len(owners))

    shortest, longest = max(1, lengths[0]), min(lengths[1], int(sizes.max(initial=0)))
    table = np.empty((len(owners), max(0, longest - shortest + 1)), np.uint32)
    running = np.full(len(owners), _FNV_START)
    for added in range(longest):
        # The n-gram that begins at character i takes in character i + added, byte by byte.
        for byte in range(int(widths.max())):
            places = np.flatnonzero(widths[added:] > byte) if byte else slice(len(owners) - added)
            taken = data[first_bytes[added:][places] + byte].astype(np.uint32)
            running[places] = (running[places] ^ taken) * _FNV_PRIME
        if added + 1 >= shortest:
            table[:, added + 1 - shortest] = running
    fits = left[:, None] >= np.arange(shortest, longest + 1)
    if shortest == 1 <= longest:
        # A mark alone is no n-gram.
        fits[:, 0] = (left > 1) & (left < sizes[owners])
    return np.repeat(owners, fits.sum(axis=1)), table[fits]


class Composition(NamedTuple):
    """The mean over a word's `total` n-grams, of which the model has rows for `known`."""

    vector: Floats
    known: int
    total: int


@dataclass(frozen=True, eq=False)
class Subwords:
    """The n-gram with hash `hashes[i]` has row `rows[i]` of `matrix`; the hashes are sorted.

    A model from fastText has no hashes: there every n-gram has the row of its hash modulo the number of rows.
    """

    matrix: Floats
    hashes: Hashes | None = None
    rows: Ids | None = None
    lengths: tuple[int, int] = LENGTHS

    def compose(self, word: str) -> Composition:
        owners, rows, totals = self._rows_of([word])
        with np.errstate(all="ignore"):
            vector = self.matrix[rows].sum(axis=0) / np.float32(max(1, totals[0]))
        return Composition(vector, len(owners), int(totals[0]))

    def sums(self, words: Sequence[str]) -> tuple[Floats, Longs]:
        """For many words at once: the sum of each one's n-gram rows, and its count of n-grams."""
        from scipy.sparse import csr_array

        owners, rows, totals = self._rows_of(words)
        starts = np.searchsorted(owners, np.arange(len(words) + 1))
        uses = csr_array((np.ones(len(rows), np.float32), rows, starts), (len(words), len(self.matrix)))
        return uses @ self.matrix, totals

    def _rows_of(self, words: Sequence[str]) -> tuple[Ids, Ids, Longs]:
        """The word and the row of each n-gram that has a row, and each word's count of n-grams."""
        owners, hashes = ngram_hashes(words, self.lengths)
        totals = np.bincount(owners, minlength=len(words))
        if self.hashes is None or self.rows is None:
            return owners, (hashes % len(self.matrix)).astype(np.int32), totals
        places = np.searchsorted(self.hashes, hashes)
        known = np.searchsorted(self.hashes, hashes, "right") > places
        return owners[known], self.rows[places[known]], totals

    def only_of(self, words: Sequence[str]) -> "Subwords":
        """The n-grams of these words alone. From the others, the words left out could be spelt again."""
        if self.hashes is None or self.rows is None:
            return self
        kept = np.isin(self.hashes, ngram_hashes(words, self.lengths)[1])
        used, rows = np.unique(self.rows[kept], return_inverse=True)
        return replace(self, matrix=self.matrix[used], hashes=self.hashes[kept], rows=rows.astype(np.int32))
