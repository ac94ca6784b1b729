"""Makes a TokenisedText. Reading, finding tokens, numbering them and writing them each have a thread."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Final

import numpy as np

from wordscope.core.arrays import Ids, Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.cache import CORPORA
from wordscope.corpus.sources.document_stream import DocumentStream
from wordscope.corpus.sources.files import SourceFile
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.corpus.tokeniser import FormTable, Tokens, find_tokens, hash_tokens
from wordscope.io.array_cache import Draft
from wordscope.io.prefetch import prefetched
from wordscope_kernels.text import NEW_SENTENCE

MOST_FORMS: Final = 20_000_000
# Enough for unpacking to go on while the kernels load.
_BLOCKS_AHEAD = 64


def tokenise(
    blocks: Iterator[bytes], stream: DocumentStream, files: Sequence[SourceFile], key: str | None
) -> Task[TokenisedText]:
    total = sum(file.size for file in files) or None
    table = FormTable()
    size = length = 0
    at_line_start = True
    with (
        closing(Draft(CORPORA, key)) as draft,
        closing(prefetched(blocks, _BLOCKS_AHEAD)) as texts,
        closing(prefetched(_with_tokens(texts, stream.pretokenised), 2)) as found,
        closing(prefetched(_numbered(found, table), 2)) as numbered,
    ):
        for item in numbered:
            yield Progress("Reading the text", stream.bytes_read, total, "bytes")
            if item is None:
                continue
            text, tokens, codes = item
            places, firsts = _lines(text, tokens, at_line_start) if stream.aligned else _sentences(tokens)
            draft.append("text", np.frombuffer(text, np.uint8))
            draft.append("codes", codes)
            draft.append("sentence_bytes", places + size)
            draft.append("sentence_tokens", firsts + length)
            size, length, at_line_start = size + len(text), length + len(codes), text.endswith(b"\n")
        if not length:
            raise WordscopeError(_why_nothing(stream, has_text=size > 0))
        values, document_codes = stream.documents.pack()
        draft.append("sentence_bytes", np.array([size], np.int64))
        draft.append("sentence_tokens", np.array([length], np.int64))
        draft.append("document_bytes", np.append(np.array(stream.offsets, np.int64), size))
        draft.append("documents", document_codes)
        draft.append("forms", table.spellings)
        draft.append("form_counts", table.counts)
        details = {
            "documents": values,
            "sources": [(stamp.name, stamp.fingerprint) for stamp in stream.stamps],
            "files": [file.path for file in files] + stream.attached,
            "skipped": stream.skipped,
            "warnings": stream.findings.notices(),
            "guesses": list(stream.findings.guesses.values()),
            "joins": stream.tables.joins,
            "columns": stream.findings.columns,
            "aligned": stream.aligned,
            "pretokenised": stream.pretokenised,
        }
        if stream.worth_retrying:
            draft.keep_apart()
        return TokenisedText(draft.finish(details))


def _with_tokens(
    texts: Iterator[bytes | None], pretokenised: bool
) -> Iterator[tuple[bytes, Tokens, Longs] | None]:
    for text in texts:
        if text:
            tokens = find_tokens(text, pretokenised=pretokenised)
            yield text, tokens, hash_tokens(tokens)
        else:
            yield None


def _numbered(
    found: Iterator[tuple[bytes, Tokens, Longs] | None], table: FormTable
) -> Iterator[tuple[bytes, Tokens, Ids] | None]:
    for item in found:
        if len(table) > MOST_FORMS:
            raise WordscopeError(f"The text has more than {MOST_FORMS:,} different words. Use a part of it.")
        yield item and (item[0], item[1], table.number(*item[1:]))


def _sentences(tokens: Tokens) -> tuple[Longs, Longs]:
    """The byte and the token at which each sentence starts."""
    firsts = np.flatnonzero(tokens.gaps == NEW_SENTENCE)
    return tokens.edges[2 * firsts].astype(np.int64), firsts


def _lines(text: bytes, tokens: Tokens, at_line_start: bool) -> tuple[Longs, Longs]:
    """The same for lines, empty ones included."""
    places = np.flatnonzero(np.frombuffer(text, np.uint8)[:-1] == ord("\n")) + 1
    if at_line_start:
        places = np.append(0, places)
    return places, tokens.edges[::2].searchsorted(places)


def _why_nothing(stream: DocumentStream, *, has_text: bool) -> str:
    if has_text:
        return "The text has no words, only punctuation or symbols."
    if not stream.skipped:
        return "There is no text to read: what was given is empty."
    name, reason = stream.skipped[0]
    if len(stream.skipped) == 1:
        return f"Cannot read {name}: {reason}."
    return f"No text was found in any of the {len(stream.skipped):,} files. The first is {name}: {reason}."
