"""Whether groups differ: the spread of their means, against shuffles of whole units among the groups.

Uses in one document are not independent, so it is never single uses that move.
"""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Longs
from wordscope.study.samples import Sample
from wordscope.vectors.kernel_arrays import aligned_floats

# Enough to tell what spread chance alone gives.
FEWEST_SHUFFLES = 20
_MOST_ROWS, _MOST_BLOCKS_COUNTED = 20_000, 40


@dataclass(frozen=True)
class Shuffled:
    """`reached` of the `shuffles` spread the groups' means as far as the real groups do."""

    shuffles: int
    reached: int
    # The share of the variation among the uses that lies between the groups, less what chance puts there.
    size: float

    @property
    def p(self) -> float:
        return (self.reached + 1) / (self.shuffles + 1)


@dataclass(frozen=True, eq=False)
class PermutationTest:
    """Rows trade groups within a block.

    The units that lie in one group make up the first block, with a row each. A unit that spans groups,
    such as an author who wrote in two periods, is a block of its own documents.
    """

    sums: Floats
    sizes: Doubles
    groups: Longs
    blocks: Longs
    variation: float

    @classmethod
    def of(cls, sample: Sample) -> "PermutationTest":
        blocks = np.array([0, len(sample.units)])
        if (np.diff(sample.units) <= 0).any() or len(sample.units) > _MOST_ROWS:
            sample, blocks = _in_blocks(sample)
        vectors, sizes, squares = sample.sums
        mean = vectors.sum(axis=0, dtype=np.float64) / sizes.sum()
        centred = aligned_floats(*vectors.shape)
        np.subtract(vectors, np.outer(sizes.astype(np.float32), mean.astype(np.float32)), out=centred)
        variation = float(squares.sum() - sizes.sum() * (mean @ mean))
        # Where every use is the same, what is left is rounding.
        if variation < 1e-5 * squares.sum():
            centred[:], variation = 0, np.inf
        return cls(centred, sizes, sample.groups, blocks, variation or np.inf)

    def shuffle(self, most: int, enough: int | None = None, seed: int = 1) -> Shuffled:
        """Runs the test, until `enough` shuffles have reached the real spread (Besag and Clifford 1991)."""
        from wordscope_kernels.study.shuffles import shuffle_groups

        totals = aligned_floats((self.groups.max() + 1) * self.sums.shape[1])
        rows = self.sums, self.sizes, self.groups, self.blocks, totals
        spread, shuffles, reached, total = shuffle_groups(*rows, FEWEST_SHUFFLES, most, enough or most, seed)
        return Shuffled(shuffles, reached, max(0.0, spread - total / shuffles) / self.variation)

    @property
    def smallest_p(self) -> float:
        """The p of the most extreme deal: one over the number of deals that differ by more than names."""
        blocks = np.split(self.groups, self.blocks[1:-1])[:_MOST_BLOCKS_COUNTED]
        members = np.array([np.bincount(each, minlength=self.groups.max() + 1) for each in blocks])
        deals = _log_orders(members.sum(axis=1).tolist()) - _log_orders(members.ravel().tolist())
        alike = Counter(tuple(group) for group in members.T.tolist() if any(group))
        return math.exp(min(0.0, _log_orders(list(alike.values())) - deals))


def _log_orders(counts: list[int]) -> float:
    return sum(math.lgamma(count + 1) for count in counts)


def _in_blocks(sample: Sample) -> tuple[Sample, Longs]:
    units = np.unique(sample.units, return_inverse=True)[1]
    some_group = np.empty(units.max() + 1, np.int64)
    some_group[units] = sample.groups
    spans = (np.bincount(units, sample.groups != some_group[units]) > 0)[units]
    count = len(units)
    sample = Sample(sample.sums, sample.groups, np.where(spans, units + 1, 0))
    sample = sample.merged(np.where(spans, (units + 1) * count + np.arange(count), units))
    if len(sample.units) > _MOST_ROWS:
        # Each group keeps as many rows, by lot, so that the small ones lose none.
        members = np.bincount(sample.groups)
        lots = np.random.default_rng(0).random(len(sample.units))
        sample = sample.part(lots * members[sample.groups] < _MOST_ROWS / len(members))
    return sample, np.append(np.flatnonzero(np.diff(sample.units, prepend=-1)), len(sample.units))
