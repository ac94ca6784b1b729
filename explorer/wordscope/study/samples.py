"""A word's uses, summed by document: what the means, their intervals and the test are made from."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Longs, Mask
from wordscope.study.estimates import Estimates
from wordscope.study.grouping import Grouping, freedom_of
from wordscope.study.space import Sums, UseSpace
from wordscope.study.targets import Spans

# More uses than this would change no figure, so an even sample stands for them.
MOST_USES: Final = 100_000
# The correction for noise may lengthen a cosine by this factor at most.
_MOST_CORRECTION = 1.5


@dataclass(frozen=True, eq=False)
class Sample:
    """A row for each document with a use. Copies in one group share a row, which is their mean."""

    sums: Sums
    groups: Longs
    units: Longs

    def part(self, chosen: Mask | Longs) -> "Sample":
        vectors, sizes, squares = self.sums
        sums = Sums(vectors[chosen], sizes[chosen], squares[chosen])
        return Sample(sums, self.groups[chosen], self.units[chosen])

    def merged(self, keys: Longs) -> "Sample":
        """Rows with one key become one, in the order of the keys."""
        order = keys.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        if len(firsts) == len(keys):
            return self.part(order)
        sums = Sums(*(np.add.reduceat(each[order], firsts) for each in self.sums))
        return Sample(sums, self.groups[order[firsts]], self.units[order[firsts]])

    def with_enough(self, fewest_uses: int) -> tuple["Sample", Longs]:
        """Only the groups with so many uses, numbered anew, and their old numbers."""
        enough = np.bincount(self.groups, self.sums.sizes) >= fewest_uses - 1e-6
        kept = self if enough.all() else self.part(enough[self.groups])
        return Sample(kept.sums, (enough.cumsum() - 1)[kept.groups], kept.units), np.flatnonzero(enough)

    def by_group(self) -> list["GroupMean"]:
        cells = self.merged(self.groups * (self.units.max() + 1) + self.units)
        cuts = np.flatnonzero(np.diff(cells.groups)) + 1
        return [
            GroupMean(*parts) for parts in zip(*(np.split(each, cuts) for each in cells.sums), strict=True)
        ]


@dataclass(frozen=True, eq=False)
class GroupMean:
    """The sums of one group, with a row for each unit."""

    vectors: Floats
    sizes: Doubles
    squares: Doubles

    @property
    def mean(self) -> Floats:
        mean: Floats = (self.vectors.sum(axis=0, dtype=np.float64) / self.sizes.sum()).astype(np.float32)
        return mean

    def closeness(self, directions: Floats, corrected: bool = True) -> Estimates:
        """The cosine of the mean with each unit vector. Units are left out in turn for the interval.

        Noise lengthens a mean of few uses, and so lowers its cosines (Green et al. 2025). The corrected
        length comes from products between different units alone, which hold no noise on average.
        """
        vectors, sizes, units = self.vectors.astype(np.float64), self.sizes, len(self.sizes)
        total, own = vectors.sum(axis=0), np.vecdot(vectors, vectors)

        def sums_of(values: Doubles) -> Doubles:
            """The sum over all the units, and then the sum without each."""
            left: Doubles = values.sum(axis=0) - np.concatenate([0 * values[:1], values])
            return left

        size = sums_of(sizes)
        square = total @ total + np.append(0, own - 2 * (vectors @ total))
        with np.errstate(all="ignore"):
            plain = square / size**2
            if units > 2:
                clean = (square - sums_of(own)) / (size**2 - sums_of(sizes**2))
            else:
                # With no other unit to hold one against, only the noise of single uses can be taken out.
                clean = (square - sums_of(self.squares)) / (size**2 - size)
            clean = np.fmin(np.fmax(clean, plain / _MOST_CORRECTION**2), plain) if corrected else plain
            cosines = sums_of(vectors @ directions.T) / (size * np.sqrt(clean))[:, None]
        variance = cosines[1:].var(axis=0) * (units - 1) if units > 1 else np.nan
        freedom = freedom_of(sizes.sum(), sizes @ sizes)
        return Estimates.around(np.nan_to_num(cosines[0]), variance, freedom).within(-1, 1)


def usable_spans(space: UseSpace, grouping: Grouping, spans: Spans) -> Spans:
    """The uses that belong to a group, or an even sample of very many."""
    if (grouping.codes < 0).any():
        spans = spans.part(grouping.codes[space.text.documents_at(spans.firsts)] >= 0)
    return spans.thinned(MOST_USES)


def sample_of(space: UseSpace, grouping: Grouping, spans: Spans) -> Sample:
    of_use = space.text.documents_at(spans.firsts)
    opens = np.diff(of_use, prepend=-1) > 0
    documents = of_use[opens]
    sums = space.add_up(*spans, opens.cumsum() - 1, len(documents))
    sample = Sample(sums, grouping.codes[documents], grouping.units[documents])
    if not (used := (sums.sizes > 0) & (sample.groups >= 0)).all():
        sample, documents = sample.part(used), documents[used]
    if not grouping.copies:
        return sample
    keys = grouping.originals[documents] * len(grouping.names) + sample.groups
    sample, copies = sample.merged(keys), np.unique(keys, return_counts=True)[1]
    for each in sample.sums:
        each.T[:] /= copies
    return sample
