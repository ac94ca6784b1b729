"""What a reader is given, a Source, and what it gives back: Documents, and notices on the side."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import IO, NamedTuple, TypeAlias

from wordscope.core.wording import first_few
from wordscope.corpus.sources.encoding_guesses import EncodingGuess, telling_words
from wordscope.io.compressed import PACKED_SUFFIXES, raw_blocks, read_whole
from wordscope.io.decoding import lines_of, utf8_blocks
from wordscope.text.recipe import Recipe

_SAMPLE_BYTES = 1 << 14
_PASSAGES_AT_ONCE = 1000


class Document(NamedTuple):
    # UTF-8 in which a line feed ends a sentence, unless the lines turn out to be wrapped prose.
    blocks: Iterable[bytes]
    # Its place among the records of its file, from 1, or 0 for a whole file.
    row: int = 0
    metadata: Mapping[str, str] = {}


def document(text: str, row: int = 0, metadata: Mapping[str, str] | None = None) -> Document:
    return Document((text.encode(errors="replace"),), row, metadata or {})


def grouped(passages: Iterable[tuple[int, Mapping[str, str], str]]) -> Iterator[Document]:
    """Passages that follow each other with the same row are one document, which is never held whole."""

    def blocks(texts: Iterator[str]) -> Iterator[bytes]:
        while some := list(islice(texts, _PASSAGES_AT_ONCE)):
            yield "\n\n".join([*some, ""]).encode()

    for (row, metadata), group in groupby(passages, itemgetter(0, 1)):
        yield Document(blocks(map(itemgetter(2), group)), row, metadata)


@dataclass
class Findings:
    """What opening files turned up besides text."""

    warnings: list[str] = field(default_factory=list)
    # Every column seen, and whether it was read as the text.
    columns: dict[str, bool] = field(default_factory=dict)
    # By the name of the encoding.
    guesses: dict[str, EncodingGuess] = field(default_factory=dict)
    # For each kind of thing that was left out, how many in each file.
    left_out: dict[str, Counter[str]] = field(default_factory=dict)

    def note_encoding(self, name: str, encoding: str, content: bytes) -> None:
        if encoding not in self.guesses:
            self.guesses[encoding] = EncodingGuess(encoding, [name], telling_words(content))
        elif self.guesses[encoding].files[-1] != name:
            self.guesses[encoding].files.append(name)

    def notices(self) -> list[str]:
        counts = (
            f"Left out of {first_few(list(files))}: {things} ({files.total():,})."
            for things, files in self.left_out.items()
        )
        return [*self.warnings, *counts, *(guess.notice for guess in self.guesses.values())]


class Source:
    """One file, unpacked if it is compressed. Its content can be taken once, in any one of the forms."""

    def __init__(
        self, file: IO[bytes], name: str, recipe: Recipe, findings: Findings, *, aligned: bool = False
    ) -> None:
        self.name = name
        self.suffix = suffix_of(name)
        self.recipe = recipe
        self.findings = findings
        # Whether this is one side of a parallel text, in which each record must be one line.
        self.aligned = aligned
        self._later = raw_blocks(file)
        # All that `sample` needs, kept so that the content is still whole after it.
        self._start = list(islice(self._later, 2))
        # The first megabyte or so. Looking at it takes nothing from the content.
        self.head = self._start[0] if self._start else b""

    @cached_property
    def sample(self) -> str:
        """The first few pages as text. Looking at them takes nothing from the content."""
        return self._decoded[0][:_SAMPLE_BYTES].decode(errors="ignore")

    def raw(self) -> Iterator[bytes]:
        return chain(self._start, self._later)

    def whole(self) -> bytes:
        return read_whole(self.raw())

    def blocks(self) -> Iterator[bytes]:
        """UTF-8 whose lines end in a line feed."""
        first, later = self._decoded
        return chain((first,), later)

    def lines(self) -> Iterator[str]:
        """Each with its line feed."""
        return lines_of(self.blocks())

    def text(self) -> str:
        return read_whole(self.blocks()).decode()

    def warn(self, problem: str) -> None:
        self.findings.warnings.append(f"In {self.name}, {problem}.")

    def leave_out(self, things: str, count: int = 1) -> None:
        """Counts `things`, a plural such as "rows with no text". All files share one notice of them."""
        if count:
            self.findings.left_out.setdefault(things, Counter())[self.name] += count

    @cached_property
    def _decoded(self) -> tuple[bytes, Iterator[bytes]]:
        guessed = partial(self.findings.note_encoding, self.name)
        blocks = utf8_blocks(self.raw(), self.recipe.encoding, guessed)
        return next(blocks, b""), blocks


Reader: TypeAlias = Callable[[Source], Iterable[Document]]


def read_plain(source: Source) -> Iterable[Document]:
    return (Document(source.blocks()),)


def suffix_of(name: str) -> str:
    """The suffix that says what a file holds, in small letters: .csv for Letters.CSV.gz."""
    stem, _, suffix = name.rpartition("/")[2].lower().rpartition(".")
    return suffix_of(stem) if f".{suffix}" in PACKED_SUFFIXES else f".{suffix}" if stem else ""
