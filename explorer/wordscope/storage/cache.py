"""Large matrices are read once, into a cache from which they reopen memory-mapped.

Only these entries are mapped. Another program can write over the user's file at any time, which would give a
mapped model the wrong vectors, or crash it; and Windows cannot replace a file that is mapped.
Rows go straight to an entry as they are read, so the matrix is never in memory twice.
"""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from wordscope.core.arrays import Floats
from wordscope.core.tasks import Task
from wordscope.corpus.versions import code_stamp
from wordscope.io.array_cache import ArrayCache, Draft, Entry
from wordscope.storage.limits import memory_for
from wordscope.storage.streams import locate
from wordscope.storage.word_encoding import encode_lines
from wordscope.text.terms import unpack_words

MAPPED_FROM = 64_000_000
VECTORS = ArrayCache("vectors", 10_000_000_000, "these vectors", copy_on_write=True)

_BLOCKS_BEHIND = 8


@dataclass(frozen=True, eq=False)
class Labels:
    """All that a file gives besides its numbers."""

    words: list[str] = field(default_factory=list)
    notices: tuple[str, ...] = ()
    metadata: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Vectors:
    labels: Labels
    matrix: Floats


# Passes each block of rows to the function that it is given.
RowReader = Callable[[Callable[[Floats], None]], Task[Labels]]


def key_for(sources: Iterable[Path], limit: int | None) -> str:
    """A key that changes whenever one of the files does."""
    return f"{identity_of(sources)}-{limit or 'all'}"


def recall(key: str) -> Vectors | None:
    entry = VECTORS.open(key)
    if entry is None:
        return None
    words = unpack_words(entry.arrays["words"])
    return Vectors(Labels(words, tuple(entry.details["notices"]), entry.details["metadata"]), _matrix(entry))


def store(key: str | None, rows: int, dimensions: int, read: RowReader) -> Task[Vectors]:
    """Read about this many rows. With no key, or no room on the disk, they are held in memory."""
    if key is None or not VECTORS.make_room(memory_for(rows, dimensions)):
        return (yield from _in_memory(rows, dimensions, read))
    with closing(Draft(VECTORS, key)) as draft:
        with _writing_behind(draft) as write:
            labels = yield from read(write)
        draft.append("words", np.frombuffer(encode_lines(labels.words), np.uint8))
        details = {"dimensions": dimensions, "notices": labels.notices, "metadata": labels.metadata}
        return Vectors(labels, _matrix(draft.finish(details)))


def _in_memory(rows: int, dimensions: int, read: RowReader) -> Task[Vectors]:
    """Filling a matrix of about the right size is twice as quick as growing one."""
    matrix, end = np.empty((rows, dimensions), np.float32), 0

    def write(block: Floats) -> None:
        nonlocal end
        end += len(block)
        if end > len(matrix):
            matrix.resize((end + end // 10, dimensions), refcheck=False)
        matrix[end - len(block) : end] = block

    labels = yield from read(write)
    matrix.resize((end, dimensions), refcheck=False)
    return Vectors(labels, matrix)


def _matrix(entry: Entry) -> Floats:
    return entry.arrays["matrix"].reshape(-1, entry.details["dimensions"])


@contextmanager
def _writing_behind(draft: Draft) -> Iterator[Callable[[Floats], None]]:
    """Yield a function that appends rows on another thread, since writing costs more than parsing."""
    pending: deque[Future[None]] = deque()

    def write(rows: Floats) -> None:
        pending.append(writer.submit(draft.append, "matrix", rows.copy(), sampled=True))
        if len(pending) > _BLOCKS_BEHIND:
            pending.popleft().result()

    with ThreadPoolExecutor(1, "cache") as writer:
        yield write
        for each in pending:
            each.result()


def identity_of(sources: Iterable[Path]) -> str:
    facts: list[object] = [code_stamp()]
    for source in sources:
        status = locate(source)[0].stat()
        facts += [source.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]
