"""fastText's .bin: its settings, its dictionary, and a matrix of the words' own rows and then the n-grams'.

A word's vector is the mean of its own row and those of its n-grams, so the n-grams are read first. What
follows the matrix serves only further training, and is not read.
"""

import re
import struct
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.core.machine import require_memory
from wordscope.core.tasks import Progress, Task
from wordscope.storage import cache
from wordscope.storage.limits import LONGEST_ROW, MOST_WORDS, check_shape
from wordscope.storage.streams import Stream, open_stream, refusing_damage
from wordscope.vectors.subwords import LONGEST_NGRAM, Subwords

_MARK = b"\xba\x16O/"
# Files from before 2017 have no mark, and start with a run of small settings, the eighth being 1, 2 or 3.
_START = re.compile(rb"%b|(?s:..\x00\x00){8}(?<=[\x01-\x03]\x00\x00\x00)" % _MARK)
# Dimensions, six training settings, the kind of model, buckets, the shortest and longest n-gram, and two more
# settings. Then the dictionary's entries, how many of those are words, its labels and its tokens.
_SETTINGS = struct.Struct("<i24x4i12x2i12x")
_CLASSIFIER, _FIRST_VERSION_WITH_CLASSIFIER_NGRAMS = 3, 12
# An entry's spelling ends in a zero byte, and its count and type follow.
_ENTRY = re.compile(rb"(?s:([^\0]*+)\0.{9})")
_BLOCK_FLOATS = 2**20


@dataclass(frozen=True)
class Header:
    dimensions: int
    words: int
    entries: int
    buckets: int
    lengths: tuple[int, int]
    is_marked: bool
    size: int

    @property
    def has_ngrams(self) -> bool:
        return self.buckets > 0 and self.lengths[1] >= max(1, self.lengths[0])


def is_fasttext(head: bytes) -> bool:
    return _START.match(head) is not None


def read_header(path: Path, head: bytes) -> Header:
    is_marked = head.startswith(_MARK)
    size = _SETTINGS.size + 16 * is_marked
    if len(head) < size:
        raise _cut_short(path)
    dimensions, kind, buckets, shortest, longest, entries, words = _SETTINGS.unpack_from(head, 8 * is_marked)
    version, pruned = struct.unpack_from(f"<4xi{_SETTINGS.size}xq", head) if is_marked else (0, -1)
    check_shape(path, words, dimensions)
    if pruned >= 0:
        raise _quantised(path)
    if not (0 < words <= entries <= MOST_WORDS and 0 <= buckets <= MOST_WORDS and shortest >= 0):
        raise WordscopeError(f"{path.name} is a fastText model whose header is damaged. Get a fresh copy.")
    if kind == _CLASSIFIER and version < _FIRST_VERSION_WITH_CLASSIFIER_NGRAMS:
        longest = 0
    return Header(
        dimensions, words, entries, buckets, (shortest, min(longest, LONGEST_NGRAM)), is_marked, size
    )


def read_subwords(path: Path) -> Task[Subwords | None]:
    """The rows of the n-grams, which are mapped from the cache if they are many."""
    header = _header_of(path)
    if not header.has_ngrams:
        return None
    size, stage = 4 * header.buckets * header.dimensions, f"Opening the subwords of {path.name}"

    def read(keep: Callable[[Floats], None]) -> Task[cache.Labels]:
        with _opened(path) as (_, _, rows):
            done = 0
            for block in rows.blocks(header.words + header.buckets):
                if len(wanted := block[max(0, header.words - done) :]):
                    keep(wanted)
                done += len(block)
                yield Progress(stage, done, header.words + header.buckets, "rows")
        return cache.Labels()

    key = f"{cache.key_for([path], None)}-subwords" if size >= cache.MAPPED_FROM else None
    vectors = cache.recall(key) if key else None
    if vectors is None:
        require_memory(size, stage, "Open its text version (.vec), which has none.")
        vectors = yield from cache.store(key, header.buckets, header.dimensions, read)
    return Subwords(vectors.matrix, lengths=header.lengths)


def read_words(path: Path, subwords: Subwords | None) -> Generator[tuple[list[bytes], Floats], None, None]:
    """Blocks of spellings, with their finished vectors."""
    with _opened(path) as (header, spellings, rows):
        done = 0
        for block in rows.blocks(header.words):
            part, done = spellings[done : done + len(block)], done + len(block)
            if subwords is None:
                yield part, block
            else:
                # Broken UTF-8 is spelt as gensim spells it, so that the n-grams are the same as there.
                sums, counts = subwords.sums([each.decode(errors="backslashreplace") for each in part])
                with np.errstate(all="ignore"):
                    means = (block + sums) / (1 + counts[:, None]).astype(np.float32)
                yield part, means


class _Reader:
    """The stream, with the bytes that were read beyond the dictionary put back."""

    def __init__(self, stream: Stream, header: Header) -> None:
        self._stream, self._header, self._spare = stream, header, b""

    def spellings(self) -> list[bytes]:
        found: list[bytes] = []
        place = 0
        while len(found) < self._header.entries:
            if entry := _ENTRY.match(self._spare, place):
                found.append(entry[1])
                place = entry.end()
            elif len(self._spare) - place > LONGEST_ROW:
                raise ValueError("its dictionary has no end")
            elif more := self._stream.read(LONGEST_ROW):
                self._spare, place = self._spare[place:] + more, 0
            else:
                raise _cut_short(self._stream.path)
        self._spare = self._spare[place:]
        return found

    def take(self, size: int) -> bytes:
        data, self._spare = self._spare[:size], self._spare[size:]
        data += self._stream.read(size - len(data))
        if len(data) < size:
            raise _cut_short(self._stream.path)
        return data

    def blocks(self, rows: int) -> Iterator[Floats]:
        dimensions = self._header.dimensions
        step = max(1, _BLOCK_FLOATS // max(dimensions, 128))
        for start in range(0, rows, step):
            data = self.take(4 * dimensions * min(step, rows - start))
            yield np.frombuffer(data, "<f4").reshape(-1, dimensions)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Header, list[bytes], _Reader]]:
    """The header, the dictionary, and a reader that stands at the first row of the matrix."""
    header = _header_of(path)
    with open_stream(path) as stream:
        stream.skip(header.size)
        reader = _Reader(stream, header)
        with refusing_damage(path):
            spellings = reader.spellings()
            if header.is_marked and reader.take(1) != b"\0":
                raise _quantised(path)
            rows, dimensions = struct.unpack("<2q", reader.take(16))
            if dimensions != header.dimensions or rows < header.words + header.buckets * header.has_ngrams:
                raise ValueError("its matrix does not match its header")
        yield header, spellings, reader


def _header_of(path: Path) -> Header:
    with open_stream(path) as stream:
        return read_header(path, stream.read(LONGEST_ROW))


def _cut_short(path: Path) -> WordscopeError:
    return WordscopeError(f"{path.name} is a fastText model that is cut short. Get a fresh copy.")


def _quantised(path: Path) -> WordscopeError:
    return WordscopeError(
        f"{path.name} is a quantised fastText model (.ftz), which Wordscope cannot read. "
        "Open the .bin or .vec file that it was made from."
    )
