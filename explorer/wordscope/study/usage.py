"""A word's uses in the groups that have enough of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np

from wordscope.core.arrays import Floats, Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.wording import counted, first_few
from wordscope.study.estimates import Estimates
from wordscope.study.grouping import Grouping
from wordscope.study.quotes import Quotes, typical_quotes
from wordscope.study.samples import GroupMean, Sample, sample_of, usable_spans
from wordscope.study.space import UseSpace
from wordscope.study.targets import Spans, Target

FEWEST_USES: Final = 10
_MOST_GROUPS = 1000
_NAMED = 6


class TooLittleText(WordscopeError):
    """No group has enough uses to say anything."""


@dataclass(frozen=True, eq=False)
class Usage:
    """Its groups are numbered from 0, and `codes` has their numbers in the grouping."""

    space: UseSpace
    grouping: Grouping
    target: Target
    # The uses that the vectors are taken from.
    spans: Spans
    codes: Longs
    fewest_uses: int
    # For each group, the units that have a use.
    units: Longs

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.grouping.names[code] for code in self.codes.tolist())

    @cached_property
    def counts(self) -> tuple[Longs, Longs]:
        """The uses in each group of the grouping, and the documents that hold them."""
        hits = self.target.spans.hits(self.space.text.document_starts)
        uses, documents = (self.grouping.totals(each).astype(np.int64) for each in (hits, hits.clip(max=1)))
        return uses, documents

    @cached_property
    def rates(self) -> Estimates:
        """Uses per 10,000 words, in each group of the grouping."""
        text = self.space.text
        return self.grouping.rates(self.target.spans.hits(text.document_starts), text.document_lengths)

    @property
    def left_out(self) -> dict[str, int]:
        """The uses in each group that has some, but too few."""
        uses = self.counts[0]
        few = np.setdiff1d(np.flatnonzero(uses), self.codes)
        return {self.grouping.names[code]: int(uses[code]) for code in few.tolist()}

    @property
    def notices(self) -> tuple[str, ...]:
        notices, name = list(self.target.notices), self.target.name
        if few := self.left_out:
            named = first_few([f"{group} ({uses:,})" for group, uses in few.items()], _NAMED)
            which = " apart from copies and those with no context" * (max(few.values()) >= self.fewest_uses)
            notices.append(f"Left out, with under {self.fewest_uses} uses of “{name}”{which}: {named}.")
        if alone := first_few([self.names[group] for group in np.flatnonzero(self.units < 2)], 3):
            notices.append(
                f"No interval where one {self.grouping.unit_noun} has all uses of “{name}”: {alone}."
            )
        if len(self.spans.firsts) < self.counts[0].sum():
            notices.append(
                f"The meaning of “{name}” is taken from an even sample of {len(self.spans.firsts):,} uses."
            )
        return tuple(notices)

    def sample(self) -> Sample:
        """The sums by document. They are made anew each time, so that a kept result holds no vectors."""
        return sample_of(self.space, self.grouping, self.spans).with_enough(self.fewest_uses)[0]

    def spans_in(self, group: int) -> Spans:
        codes = self.grouping.codes[self.space.text.documents_at(self.spans.firsts)]
        return self.spans.part(codes == self.codes[group])

    def typical(self, group: int, direction: Floats | None = None) -> Quotes:
        """A group's sentences: those nearest to its mean first, or those furthest in a direction."""
        return typical_quotes(self.space, self.spans_in(group), direction)


def find_usage(space: UseSpace, grouping: Grouping, target: Target, fewest_uses: int) -> tuple[Usage, Sample]:
    spans = usable_spans(space, grouping, target.spans)
    sample, codes = sample_of(space, grouping, spans).with_enough(fewest_uses)
    if not len(codes):
        uses = f"Too little text: “{target.name}” has {counted(len(target), 'use')}"
        needed = f"{fewest_uses} are needed"
        if grouping.totals(target.spans.hits(space.text.document_starts)).max() >= fewest_uses:
            raise TooLittleText(
                f"{uses}, but most are copies or have no known word near them. Add other text."
            )
        if not grouping.column or len(target) < fewest_uses:
            raise TooLittleText(f"{uses}, and {needed}. Add text, or study it in a list with words like it.")
        cure = "longer periods" if grouping.ordered else "a column with fewer groups"
        raise TooLittleText(f"{uses}, but no group has enough: {needed}. Choose {cure}.")
    if len(codes) > _MOST_GROUPS:
        raise WordscopeError(
            f"“{grouping.column}” makes {len(codes):,} groups, and {_MOST_GROUPS:,} is the most."
        )
    units = np.bincount(np.unique(sample.units * len(codes) + sample.groups) % len(codes))
    return Usage(space, grouping, target, spans, codes, fewest_uses, units), sample


def closeness_in(means: list[GroupMean], directions: Floats, corrected: bool = True) -> Estimates:
    """The cosine of each group's mean with each direction, as [direction, group]."""
    by_group = Estimates.stacked([mean.closeness(directions, corrected) for mean in means])
    return Estimates(*(each.T for each in by_group))
