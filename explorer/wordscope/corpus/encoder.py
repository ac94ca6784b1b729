"""What a recipe does to each token of a TokenisedText."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from wordscope.core.arrays import Ids, Longs, read_only
from wordscope.corpus.phrases import PhraseTable


@dataclass(frozen=True, eq=False)
class Encoder:
    term_of_form: Ids
    passes: tuple[PhraseTable, ...] = ()

    def encode(self, codes: Ids) -> tuple[Ids, Longs]:
        """From the codes of forms to those of terms, with the token at which each term begins."""
        codes = 2 * self.term_of_form.take(codes >> 1) + (codes & 1)
        places = np.arange(len(codes))
        for table in self.passes:
            codes, remains = table.join(codes)
            places = places[remains]
        return read_only(codes, np.int32), places

    def kept_ids(self, stretches: Iterable[tuple[Ids, Longs]], rows: Ids) -> Iterator[tuple[Ids, Longs, int]]:
        """For each stretch: its terms' rows, where its sentences end among those, and its number of tokens.

        A term whose row is below zero is left out.
        """
        from wordscope_kernels.text.codes import keep_rows

        # With no phrases to join, one table leads straight from forms to rows.
        table = rows if self.passes else rows[self.term_of_form]
        for codes, starts in stretches:
            tokens = len(codes)
            if self.passes:
                codes, places = self.encode(codes)
                starts = places.searchsorted(starts)
            ids, ends = np.empty(len(codes), np.int32), np.empty(len(starts) - 1, np.int64)
            keep_rows(codes, table, starts, ids, ends)
            yield ids[: ends[-1]], ends, tokens
