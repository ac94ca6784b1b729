"""Everything that a recipe made of a text, kept or not.

A form is a spelling as it stands in the text, such as "Running". A term is what it becomes, such as "run", or
a phrase of several. The terms that are kept are the words of the vocabulary.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from wordscope.core.arrays import Bytes, Ids, Longs
from wordscope.text.word_index import ExactIndex

_BYTES_AT_ONCE = 1 << 19


class Fate(IntEnum):
    """Why a term has no row of its own. The values stand where a row would."""

    RARE = -1
    STOP_WORD = -2
    NUMBER = -3
    TOO_LONG = -4
    JOINED = -5
    # Cleaning cuts tokens by where they stand, whatever their spelling.
    LINK = -6
    BOILERPLATE = -7
    IGNORED = -8
    DUPLICATE = -9
    RECURRING = -10


@dataclass(frozen=True, eq=False)
class Terms:
    spellings: Bytes
    counts: Longs
    # The row in the vocabulary, or a Fate.
    rows: Ids

    @cached_property
    def words(self) -> list[str]:
        return unpack_words(self.spellings)

    def find(self, word: str) -> int | None:
        return self._index.row_of(word)

    @cached_property
    def _index(self) -> ExactIndex:
        return ExactIndex(self.words)


def unpack_words(spellings: Bytes) -> list[str]:
    """Decode words that each end in a line feed, a little at a time so as not to hold the GIL."""
    text = spellings.tobytes()
    words: list[str] = []
    start = 0
    while start < len(text):
        end = text.index(b"\n", min(start + _BYTES_AT_ONCE, len(text) - 1))
        words += text[start:end].decode().split("\n")
        start = end + 1
    return words
