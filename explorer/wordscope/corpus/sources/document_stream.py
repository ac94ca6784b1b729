"""Streams the documents of many files as one text. A file that cannot be read costs only itself."""

import time
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Final

from isal.isal_zlib import crc32

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import describe_size
from wordscope.corpus.documents import DocumentList
from wordscope.corpus.sources.files import SourceFile
from wordscope.corpus.sources.metadata_tables import MetadataTables
from wordscope.corpus.sources.name_metadata import described_by_names
from wordscope.corpus.sources.reader import Document, Findings, Source
from wordscope.corpus.sources.readers import documents_in
from wordscope.corpus.sources.unwrap_lines import pieces, without_leftovers
from wordscope.corpus.texts import Columns, metadata_rows
from wordscope.io import archives
from wordscope.io.compressed import BLOCK, TooLarge, describe_failure
from wordscope.io.decoding import naming_failures, with_line_feeds
from wordscope.io.file_names import display_name
from wordscope.text.provenance import SourceStamp
from wordscope.text.recipe import Recipe
from wordscope.text.segmentation import mark_word_breaks, with_acronym_marks

MOST_TEXT: Final = 50_000_000_000
_PATIENCE = 0.04


class _Refusal(WordscopeError):
    """A file passed a limit after part of it was read, so it is too late to skip it."""


class DocumentStream:
    def __init__(self, recipe: Recipe, *, aligned: bool) -> None:
        self._recipe = recipe
        self.aligned = aligned
        self.pretokenised = recipe.pretokenised
        self._size = 0
        self.bytes_read = 0
        self.documents = DocumentList()
        # Where each document begins in the text.
        self.offsets = array("q")
        self.stamps: list[SourceStamp] = []
        self.skipped: list[tuple[str, str]] = []
        # A file that is locked or on a lost network drive may be readable next time, though unchanged.
        self.worth_retrying = False
        self.findings = Findings()
        self.tables = MetadataTables(recipe, self.findings)
        # The real path of the table that the recipe names, if it names one.
        self.attached: list[str] = []

    def of_files(self, files: Sequence[SourceFile]) -> Iterator[bytes]:
        self._attach()
        is_metadata = self.tables.among(lambda: [file.name for file in files])
        yield from _batched(
            piece
            for file in files
            if file.path not in self.attached and not is_metadata(file.name, partial(_open, file.path))
            for piece in self._file(file, alone=len(files) == 1)
        )
        self.documents.describe_sources(described_by_names(self.documents.source_names))
        self.tables.join(self.documents)

    def of_texts(self, texts: Sequence[str], name: str, metadata: Columns | None) -> Iterator[bytes]:
        self._attach()
        rows = metadata_rows(metadata, len(texts))
        documents = (
            Document(with_line_feeds([text.removeprefix("\ufeff").encode(errors="replace")]), row, fields)
            for row, (text, fields) in enumerate(zip(texts, rows, strict=True), 1)
        )
        yield from _batched(self._source(name, documents, {}))
        self.tables.join(self.documents)

    def _attach(self) -> None:
        if not self._recipe.metadata:
            return
        path = Path(self._recipe.metadata)
        with naming_failures(path):
            self.tables.attach(display_name(path.name), partial(_open, str(path)))
        self.attached.append(str(path.resolve()))

    def _file(self, source: SourceFile, *, alone: bool) -> Iterator[bytes]:
        before = self.bytes_read
        with self._skipping(source.name), open(source.path, "rb", buffering=0) as file:  # noqa: PTH123
            if archive := archives.archive_suffix(source.name):
                found = self._archive(file, source, "" if alone else source.name[: -len(archive)] + "/")
            else:
                found = self._content(file, source.name, source.metadata)
            for count, piece in enumerate(found):
                if len(piece) > BLOCK // 8 or count % 256 == 255:
                    self.bytes_read = before + file.tell()
                yield piece
        self.bytes_read = before + source.size
        yield b""

    def _archive(self, file: IO[bytes], source: SourceFile, prefix: str) -> Iterator[bytes]:
        def names() -> list[str]:
            with _open(source.path) as again:
                return [prefix + name for name, _ in archives.members(again)]

        is_metadata = self.tables.among(names)
        for name, open_member in archives.members(file):
            if is_metadata(prefix + name, open_member):
                continue
            with self._skipping(prefix + name), open_member() as member:
                yield from self._content(member, prefix + name, source.metadata)

    def _content(self, file: IO[bytes], name: str, metadata: Mapping[str, str]) -> Iterator[bytes]:
        documents = documents_in(Source(file, name, self._recipe, self.findings, aligned=self.aligned))
        start = self._size
        yield from self._source(name, documents, metadata)
        if self._size == start:
            raise WordscopeError("it has no text")

    def _source(
        self, name: str, documents: Iterable[Document], metadata: Mapping[str, str]
    ) -> Iterator[bytes]:
        start, checksum = self._size, 0
        try:
            for document in documents:
                # In parallel text an empty row holds its place, or every later one would shift.
                listed, keep_blank = False, self.aligned and document.row > 0
                for piece in pieces(document.blocks, unwrap=not (self.aligned or self.pretokenised)):
                    if not listed and piece and (keep_blank or not piece.isspace()):
                        self.offsets.append(self._size)
                        self.documents.add(name, document.row, metadata, document.metadata)
                        listed = True
                    if not listed:
                        yield b""
                        continue
                    text = piece if self.pretokenised else self._marked(piece)
                    self._size += len(text)
                    if self._size > MOST_TEXT:
                        raise TooLarge(f"it takes the text past the limit of {describe_size(MOST_TEXT)}")
                    checksum = crc32(text, checksum)
                    yield text
        finally:
            if self._size > start:
                self.stamps.append(SourceStamp(name, f"{self._size - start:x}-{checksum:08x}"))

    def _marked(self, piece: bytes) -> bytes:
        text = without_leftovers(piece)
        if text.isascii():
            return text
        return mark_word_breaks(text if self._recipe.split_acronyms else with_acronym_marks(text))

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        start = self._size
        try:
            yield
        except (MemoryError, _Refusal, GeneratorExit, KeyboardInterrupt):
            raise
        except BaseException as error:  # libraries raise anything on a damaged file, a Rust panic included
            reason = describe_failure(error)
            self.worth_retrying |= isinstance(error, OSError) and error.errno is not None
            if self._size == start:
                self.skipped.append((name, reason))
            elif isinstance(error, TooLarge):
                raise _Refusal(f"Cannot read {name}: {reason}.") from error
            else:
                self.findings.warnings.append(f"Only the first part of {name} was read: {reason}.")


def _open(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def _batched(found: Iterator[bytes]) -> Iterator[bytes]:
    """Blocks of about a megabyte, or less when reading is slow. Timing never moves a cut off a line's end."""
    held: list[bytes] = []
    size, due = 0, time.monotonic() + _PATIENCE
    for piece in found:
        if piece:
            held.append(piece)
            size += len(piece)
        if size >= BLOCK // 2 or (piece and piece[-1] != ord("\n")) or time.monotonic() > due:
            yield b"".join(held)
            held, size, due = [], 0, time.monotonic() + _PATIENCE
    yield b"".join(held)
