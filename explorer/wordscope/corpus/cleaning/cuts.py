"""The stretches of tokens that cleaning leaves out, and the text as it is without them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final

import numpy as np

from wordscope.core.arrays import Ids, Longs, read_only
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.text.terms import Fate

# A token that is cut reads as one of these forms, so that it is counted and shown like any dropped word.
CUT_FORMS: Final = {
    Fate.LINK: "(in links)",
    Fate.BOILERPLATE: "(in boilerplate)",
    Fate.IGNORED: "(in ignored text)",
    Fate.DUPLICATE: "(in duplicates)",
    Fate.RECURRING: "(in recurring lines)",
}

_TOKENS_AT_ONCE = 1 << 20


def _none() -> Longs:
    return np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Cuts:
    """Cut n takes the tokens from `starts[n]` up to `ends[n]`. They are in order, and do not overlap."""

    starts: Longs = field(default_factory=_none)
    ends: Longs = field(default_factory=_none)
    fates: Longs = field(default_factory=_none)

    def __len__(self) -> int:
        return len(self.starts)

    def plus(self, starts: Longs, ends: Longs, fate: Fate) -> "Cuts":
        """The new stretches may overlap. A token that is already cut keeps its fate."""
        if not len(starts):
            return self
        edges = np.unique(np.concatenate([self.starts, self.ends, starts, ends]))
        lefts = edges[:-1]
        is_new = np.sort(starts).searchsorted(lefts, "right") > np.sort(ends).searchsorted(lefts, "right")
        begun = self.starts.searchsorted(lefts, "right")
        is_old = begun > self.ends.searchsorted(lefts, "right")
        fates = np.where(is_old, np.append(0, self.fates)[begun], fate)
        cut = is_old | is_new
        return Cuts(lefts[cut], edges[1:][cut], fates[cut])

    def before(self, tokens: Longs) -> Longs:
        """How many tokens are cut ahead of each of these."""
        begun = self.starts.searchsorted(tokens)
        beyond = (self._sums[0][begun] - tokens).clip(min=0)
        counts: Longs = self._sums[1][begun] - beyond
        return counts

    @cached_property
    def _sums(self) -> tuple[Longs, Longs]:
        """After the first n cuts: the token that has been reached, and how many have been cut."""
        return np.append(0, self.ends), np.append(0, np.cumsum(self.ends - self.starts))


@dataclass(frozen=True, eq=False)
class CleanText:
    """The tokens of a text, in which those that are cut have given way to the forms in CUT_FORMS."""

    tokenised: TokenisedText
    cuts: Cuts = field(default_factory=Cuts)

    @cached_property
    def forms(self) -> list[str]:
        return [*self.tokenised.forms, *CUT_FORMS.values()]

    @property
    def first_cut_form(self) -> int:
        return len(self.tokenised.form_counts)

    def codes(self, first: int, last: int) -> Ids:
        """The codes of the tokens from `first` up to `last`, as in `TokenisedText.codes`."""
        codes, cuts = self.tokenised.codes[first:last], self.cuts
        inside = slice(cuts.ends.searchsorted(first, "right"), cuts.starts.searchsorted(last))
        if inside.start >= inside.stop:
            return codes
        starts = cuts.starts[inside].clip(min=first) - first
        lengths = cuts.ends[inside].clip(max=last) - first - starts
        places = np.repeat(starts + lengths - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
        # Fates count downwards.
        forms = self.first_cut_form + Fate.LINK - cuts.fates[inside]
        codes = codes.copy()
        codes[places] = np.repeat(2 * forms + 1, lengths)
        return read_only(codes, np.int32)

    def form_counts(self) -> Longs:
        """The count of each form in the whole text. Only the stretches with a cut are counted again."""
        counts = np.append(self.tokenised.form_counts, np.zeros(len(CUT_FORMS), np.int64))
        total = len(self.tokenised.codes)
        for first in range(0, total if len(self.cuts) else 0, _TOKENS_AT_ONCE):
            last = min(first + _TOKENS_AT_ONCE, total)
            if np.diff(self.cuts.before(np.array([first, last]))):
                forms = self.codes(first, last) >> 1
                cut = np.flatnonzero(forms >= self.first_cut_form)
                np.add.at(counts, forms[cut], 1)
                np.subtract.at(counts, self.tokenised.codes[first + cut] >> 1, 1)
        return counts

    def stretches(self, documents: Longs) -> Iterator[tuple[Ids, Longs]]:
        """The codes of some documents, whole sentences at a time, with where those start and end."""
        return self.tokenised.stretches(documents, self.codes)
