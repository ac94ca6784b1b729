"""Tests every word for a difference between groups, and controls the share of false discoveries."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles, Longs
from wordscope.core.machine import usable_cores
from wordscope.core.tasks import Task
from wordscope.core.threads import Job, run_jobs
from wordscope.study.grouping import Grouping
from wordscope.study.samples import sample_of
from wordscope.study.shuffles import PermutationTest
from wordscope.study.space import UseSpace
from wordscope.study.targets import Spans
from wordscope.study.usage import TooLittleText

FALSE_SHARE: Final = 0.05
_MOST_WORDS, _MOST_USES = 10_000, 1000
# A word's shuffling ends once so many shuffles have reached its spread.
_ENOUGH = 5
# A word goes on to the next round only while it is neither ended nor a discovery.
_ROUNDS = (200, 1000, 5000, 30_000, 200_000, 1_000_000)
# Those that head the list go on up to so many shuffles in any case, since people will quote their p.
_HEAD, _HEAD_SHUFFLES = 200, 5000


@dataclass(frozen=True, eq=False)
class WordDifferences:
    """The words of the text that were tested: discoveries first, and then by size."""

    words: Longs
    sizes: Doubles
    p: Doubles
    # The least share of false discoveries at which a word would be one (Benjamini and Hochberg 1995).
    q: Doubles
    notice: str

    @property
    def discoveries(self) -> int:
        return int((self.q <= FALSE_SHARE).sum())


def find_differences(
    space: UseSpace, grouping: Grouping, min_count: int, fewest_uses: int
) -> Task[WordDifferences]:
    """Shuffling stops for a word as soon as its verdict is known, so a small p is an upper bound.

    Besag and Clifford's p holds whenever one stops, which keeps the control of false discoveries.
    """
    words = np.flatnonzero(space.text.counts >= max(min_count, 2 * fewest_uses))
    notice = f"Only the {_MOST_WORDS:,} commonest words were tested." if len(words) > _MOST_WORDS else ""
    words = words[:_MOST_WORDS]
    positions = dict(space.text.by_word((yield from space.text.positions(words, _MOST_USES))))
    shuffles, reached, sizes = np.zeros(len(words)), np.zeros(len(words)), np.zeros(len(words))
    smallest = np.zeros(len(words))

    def test(some: Longs, limit: int) -> Job:
        for word in some.tolist():
            uses = Spans(positions[word], positions[word])
            sample, kept = sample_of(space, grouping, uses).with_enough(fewest_uses)
            if len(kept) > 1:
                permutations, done = PermutationTest.of(sample), int(shuffles[word])
                found = permutations.shuffle(
                    limit - done, _ENOUGH - int(reached[word]), seed=word * 7919 + limit
                )
                sizes[word] += (found.size - sizes[word]) * found.shuffles / (done + found.shuffles)
                shuffles[word] += found.shuffles
                reached[word] += found.reached
                if reached[word] < _ENOUGH and limit > _ROUNDS[0]:
                    smallest[word] = permutations.smallest_p
            yield 1

    def jobs(some: Longs, limit: int) -> Iterator[list[Job]]:
        yield [test(some[first::threads], limit) for first in range(threads)]

    open_words, threads = words, min(4, usable_cores())
    for limit in _ROUNDS:
        stage = "Testing each word" if limit == _ROUNDS[0] else f"Shuffling {limit:,} times where it is close"
        yield from run_jobs(stage, len(open_words), jobs(open_words, limit), threads)
        tested = np.flatnonzero(shuffles)
        if not len(tested):
            raise TooLittleText(
                f"Too little text: no word has {fewest_uses} uses in each of two groups by {grouping.noun}. "
                "Add text, or choose fewer groups."
            )
        counted = np.maximum(reached, _ENOUGH)[tested]
        p = np.maximum(counted / (shuffles[tested] + counted - reached[tested]), smallest[tested])
        q = _q_values(p)
        order = np.lexsort((-sizes[tested], q > FALSE_SHARE))
        wanted = q > FALSE_SHARE
        wanted[order[:_HEAD]] |= limit < _HEAD_SHUFFLES
        # More shuffles cannot take a word below the smallest p that its documents allow.
        open_words = tested[wanted & (reached[tested] < _ENOUGH) & (p > smallest[tested])]
        if not len(open_words):
            break
    return WordDifferences(tested[order], sizes[tested][order], p[order], q[order], notice)


def _q_values(p: Doubles) -> Doubles:
    order = np.argsort(-p, kind="stable")
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1)).clip(max=1)
    return q
