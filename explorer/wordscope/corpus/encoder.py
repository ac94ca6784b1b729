"""What a recipe does to each token of a TokenisedText."""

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
