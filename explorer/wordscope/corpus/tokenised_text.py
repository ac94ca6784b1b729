"""A text read once and kept as numbered forms. Every recipe and every choice of documents starts from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordscope.core.arrays import Bytes, Ids, Longs, read_only
from wordscope.corpus.documents import Documents
from wordscope.corpus.sources.encoding_guesses import EncodingGuess
from wordscope.corpus.sources.metadata_tables import Join
from wordscope.io.array_cache import Entry
from wordscope.text.provenance import SourceStamp
from wordscope.text.terms import unpack_words

_TOKENS_AT_ONCE = 1 << 19


@dataclass(frozen=True, eq=False)
class TokenisedText:
    entry: Entry

    @property
    def text(self) -> Bytes:
        """All the documents in UTF-8, unwrapped, with word breaks marked where a script has no spaces."""
        return self.entry.arrays["text"]

    @property
    def codes(self) -> Ids:
        """For each token, twice the number of its form, plus one if no phrase may reach back from it."""
        return self.entry.arrays["codes"]

    @cached_property
    def forms(self) -> list[str]:
        return unpack_words(self.entry.arrays["forms"])

    @property
    def form_counts(self) -> Longs:
        return self.entry.arrays["form_counts"]

    # Each of these four ends with one more item, which marks where the last sentence or document ends.
    @property
    def sentence_tokens(self) -> Longs:
        return self.entry.arrays["sentence_tokens"]

    @property
    def sentence_bytes(self) -> Longs:
        return self.entry.arrays["sentence_bytes"]

    @property
    def document_bytes(self) -> Longs:
        return self.entry.arrays["document_bytes"]

    @cached_property
    def document_sentences(self) -> Longs:
        return self.sentence_bytes.searchsorted(self.document_bytes)

    @cached_property
    def document_lengths(self) -> Longs:
        """The number of tokens in each document."""
        return np.diff(self.sentence_tokens[self.document_sentences])

    @cached_property
    def documents(self) -> Documents:
        return Documents.unpack(self.entry.details["documents"], self.entry.arrays["documents"])

    @cached_property
    def sources(self) -> tuple[SourceStamp, ...]:
        return tuple(SourceStamp(*each) for each in self.entry.details["sources"])

    @property
    def files(self) -> list[str]:
        return list(self.entry.details["files"])

    @property
    def skipped(self) -> list[tuple[str, str]]:
        """The name of each file that could not be read, and why."""
        return [(name, reason) for name, reason in self.entry.details["skipped"]]

    @property
    def warnings(self) -> list[str]:
        return list(self.entry.details["warnings"])

    @property
    def encoding_guesses(self) -> list[EncodingGuess]:
        return [EncodingGuess(*each) for each in self.entry.details["guesses"]]

    @property
    def joins(self) -> list[Join]:
        """How each table of metadata met the documents."""
        return [Join(*each) for each in self.entry.details["joins"]]

    @property
    def table_columns(self) -> dict[str, bool]:
        """The columns of any tables, and whether each was read as the text."""
        return dict(self.entry.details["columns"])

    @property
    def aligned(self) -> bool:
        return bool(self.entry.details["aligned"])

    @property
    def pretokenised(self) -> bool:
        return bool(self.entry.details["pretokenised"])

    def has_form_with(self, part: bytes) -> bool:
        """Far quicker than searching the text."""
        return part in self.entry.arrays["forms"].tobytes()

    def stretches(self, chosen: Longs, codes_of: Callable[[int, int], Ids]) -> Iterator[tuple[Ids, Longs]]:
        """What `codes_of` gives for the tokens of some documents, with their sentences' starts and ends."""
        wanted = np.zeros(len(self.document_bytes) - 1, np.bool_)
        wanted[chosen] = True
        wanted = np.repeat(wanted, np.diff(self.document_sentences))
        bounds = self.sentence_tokens
        first = 0
        while first < len(wanted):
            last = min(int(bounds.searchsorted(bounds[first] + _TOKENS_AT_ONCE)), len(wanted))
            codes, lengths = codes_of(bounds[first], bounds[last]), np.diff(bounds[first : last + 1])
            taken = wanted[first:last]
            first = last
            if not taken.all():
                if not taken.any():
                    continue
                codes, lengths = read_only(codes[np.repeat(taken, lengths)], np.int32), lengths[taken]
            yield codes, np.concatenate(([0], np.cumsum(lengths)))
