"""Whether a word's use differs between groups, how much beside words as frequent, and that in plain words."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles
from wordscope.core.tasks import Progress, Task
from wordscope.study.estimates import about_p
from wordscope.study.grouping import Grouping
from wordscope.study.samples import Sample, sample_of
from wordscope.study.shuffles import FEWEST_SHUFFLES, PermutationTest, Shuffled
from wordscope.study.space import UseSpace
from wordscope.study.targets import Spans, Target

SHUFFLES: Final = 1000
LEVEL: Final = 0.05
_PEERS, _FEWEST_PEERS, _MOST_PEER_USES = 40, 10, 2000


@dataclass(frozen=True, eq=False)
class Verdict:
    grouping: Grouping
    # None where no test can be made: with one group, or with nothing to shuffle.
    test: Shuffled | None
    smallest_p: float = 1.0
    # The size of the difference for each of some words that are about as frequent.
    peers: Doubles | None = None

    @property
    def p(self) -> float | None:
        return max(self.test.p, self.smallest_p) if self.test else None

    @property
    def differs(self) -> bool:
        return self.p is not None and self.p < LEVEL

    @property
    def larger_than(self) -> float | None:
        """The share of words as frequent whose use differs less."""
        return None if self.peers is None or not self.test else float((self.peers < self.test.size).mean())

    @property
    def headline(self) -> str:
        noun = self.grouping.noun
        if not noun:
            return "Choose a column to compare its uses"
        if self.test is None or self.smallest_p >= LEVEL:
            return f"Too little text to tell whether its use differs by {noun}"
        return f"Its use differs by {noun}" if self.differs else f"No clear difference by {noun}"

    @property
    def evidence(self) -> str:
        """Such as "p < 0.001", or nothing."""
        return "" if self.p is None else about_p(self.p)

    @property
    def explanation(self) -> str:
        unit, among = self.grouping.unit_noun, "periods" if self.grouping.noun == "period" else "groups"
        if not self.grouping.column:
            return ""
        if self.test is None:
            return f"A test needs two {among} with enough uses, and more than one {unit} in some of them."
        reached = f"{self.test.reached:,}" if self.test.reached else "None"
        shuffles = f"{self.test.shuffles:,} shuffles of the {unit}s among the {among}"
        said = f"{reached} of {shuffles} gave so large a difference."
        if self.smallest_p >= 1 / SHUFFLES:
            said += f" With so few {unit}s, p cannot fall below {self.smallest_p:.2g}."
        return said

    @property
    def comparison(self) -> str:
        """How large the difference is. Over a long time every word drifts, so p alone says little."""
        if self.test is None:
            return ""
        said = f"The {self.grouping.noun} accounts for {self.test.size:.1%} of the variation among its uses"
        if self.peers is None:
            return f"{said}."
        less = int((self.peers < self.test.size).sum())
        peers = f"{len(self.peers)} words as frequent, whose median is {np.median(self.peers):.1%}"
        return f"{said}: more than for {less or 'none'} of {peers}."


def judge(
    space: UseSpace, grouping: Grouping, target: Target, sample: Sample, fewest_uses: int
) -> Task[Verdict]:
    """`sample` holds only the groups with enough uses."""
    if not sample.groups.any() or (permutations := PermutationTest.of(sample)).smallest_p > 0.99:
        return Verdict(grouping, None)
    yield Progress("Shuffling the documents")
    test = permutations.shuffle(SHUFFLES)
    return Verdict(
        grouping, test, permutations.smallest_p, (yield from _peers(space, grouping, target, fewest_uses))
    )


def _peers(space: UseSpace, grouping: Grouping, target: Target, fewest_uses: int) -> Task[Doubles | None]:
    counts = space.text.counts
    # Counts fall from row to row.
    middle = len(counts) - int(counts[::-1].searchsorted(len(target)))
    near = np.setdiff1d(
        np.arange(max(0, middle - _PEERS - 1), min(len(counts), middle + _PEERS + 1)), target.words
    )
    words = near[np.abs(np.log(counts[near] / len(target))).argsort(kind="stable")[:_PEERS]]
    sizes: list[float] = []
    for _, positions in space.text.by_word((yield from space.text.positions(words, _MOST_PEER_USES))):
        yield Progress("Comparing with words as frequent", len(sizes), len(words), "words")
        sample, kept = sample_of(space, grouping, Spans(positions, positions)).with_enough(fewest_uses)
        if len(kept) > 1:
            sizes.append(PermutationTest.of(sample).shuffle(FEWEST_SHUFFLES).size)
    return np.array(sizes) if len(sizes) >= _FEWEST_PEERS else None
