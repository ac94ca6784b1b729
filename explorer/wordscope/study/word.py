"""The study of one word, phrase or list: what it is near in each group, its senses and its path."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Longs
from wordscope.core.blas import one_blas_thread
from wordscope.core.tasks import Progress, Task
from wordscope.core.wording import counted
from wordscope.study.estimates import Estimates
from wordscope.study.quotes import Quotes, best_quotes, cosines_with
from wordscope.study.samples import Sample
from wordscope.study.senses import FEWEST_USES, SIDES, find_senses, nearest_sense, noise_filter
from wordscope.study.usage import Usage, closeness_in
from wordscope.study.verdict import Verdict, judge
from wordscope.vectors.embedding import unit_length
from wordscope.vectors.ranking import best_places

# A word must be among so many nearest in some group to be suggested, and to set two groups apart.
_NEAR_TO_SUGGEST, _NEAR_TO_SET_APART = 6, 40
_SUGGESTED, _LANDMARKS, _SENSE_WORDS = 6, 24, 6
_MOST_SENSE_USES, _FIT_FOR_SENSES = 2000, 0.6
# A wider interval, as from two or three documents, says too little to stand in a finding.
_WIDEST_QUOTED = 0.8


class Group(NamedTuple):
    name: str
    uses: int
    documents: int
    nearest: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Sense:
    # The nearest words to its uses, of which the first three name it.
    words: tuple[str, ...]
    share: float
    # Its share of the uses in each group.
    shares: Estimates
    sentences: Quotes

    @property
    def name(self) -> str:
        return ", ".join(self.words[:3])


@dataclass(frozen=True, eq=False)
class Path:
    """The groups' means and some words near them, on the plane that shows them best."""

    points: Doubles
    words: tuple[str, ...]
    word_points: Doubles
    # The share of the spread between the groups that the plane keeps.
    kept: float


@dataclass(frozen=True, eq=False)
class Contrast:
    """What sets two groups apart. Each field has the first group's part, and then the second's."""

    groups: tuple[int, int]
    words: tuple[tuple[str, ...], ...]
    # How much closer the word is to each of those in that group than in the other.
    gaps: tuple[Estimates, ...]
    sentences: tuple[Quotes, ...]


@dataclass(frozen=True, eq=False)
class WordStudy:
    usage: Usage
    groups: tuple[Group, ...]
    means: Floats
    near: tuple[str, ...]
    # As [near, group].
    closeness: Estimates
    verdict: Verdict
    # The words whose closeness differs most between the groups.
    suggestions: tuple[str, ...]
    senses: tuple[Sense, ...]
    # None with one group.
    path: Path | None
    corrected: bool

    @property
    def word(self) -> str:
        return self.usage.target.name

    @property
    def rates(self) -> Estimates:
        """Uses per 10,000 words in each group."""
        return self.usage.rates.part(self.usage.codes)

    @property
    def extent(self) -> str:
        """Such as "1,012 uses in 189 documents."."""
        uses, documents = sum(each.uses for each in self.groups), sum(each.documents for each in self.groups)
        return f"{counted(uses, 'use')} in {counted(documents, 'document')}."

    @property
    def about_senses(self) -> str:
        if len(self.senses) > 1:
            return f"The same {len(self.senses)} senses appear in either half of the documents."
        if len(self.senses[0].sentences) < FEWEST_USES:
            return f"Telling senses apart takes at least {FEWEST_USES} uses."
        said = "No second sense stands apart in both halves of the documents."
        if self.usage.space.fit < _FIT_FOR_SENSES:
            said += " These vectors suit the text loosely, and a model trained on it may show more."
        return said

    @cached_property
    def contrast(self) -> Contrast | None:
        """Of the first and last periods, or of the two largest groups."""
        return self.set_apart(*self._ends(range(len(self.groups)))) if len(self.groups) > 1 else None

    def about_closeness(self, line: int) -> str:
        """The numbers to quote of one line. Its groups are chosen as the contrast's, not for their gap."""
        widths = self.closeness.high[line] - self.closeness.low[line]
        known, telling = (np.flatnonzero(widths < most).tolist() for most in (np.inf, _WIDEST_QUOTED))
        where = " in " if self.usage.grouping.ordered else " for "
        values = (
            self.closeness.quoted(line, group) + (where + self.groups[group].name) * (len(self.groups) > 1)
            for group in self._ends(telling if len(telling) > 1 else known)
        )
        return f"Closeness to “{self.near[line]}” is {' and '.join(values)}." if known else ""

    def _ends(self, groups: Sequence[int]) -> list[int]:
        if self.usage.grouping.ordered:
            return sorted({*groups[:1], *groups[-1:]})
        return sorted(sorted(groups, key=lambda at: -self.groups[at].uses)[:2])

    def typical(self, group: int) -> Quotes:
        """A group's sentences, the most typical first."""
        return self.usage.typical(group)

    def set_apart(self, first: int, second: int, k: int = 10) -> Contrast:
        space, means = self.usage.space, self.usage.sample().by_group()
        cosines = space.cosines(self.means[[first, second]], self.usage.target.words)
        unit = unit_length(self.means)
        words, gaps, sentences = [], [], []
        for scores, own, other in zip(cosines, (first, second), (second, first), strict=True):
            rows = best_places(scores, max(_NEAR_TO_SET_APART, 2 * k))
            here, there = (means[each].closeness(space.listed[rows], self.corrected) for each in (own, other))
            gap = here.value - there.value
            # The reaches of two independent intervals add as squares.
            reach = np.hypot(here.high - here.low, there.high - there.low) / 2
            best = np.argsort(-gap, kind="stable")[: min(k, int((gap > 0).sum()))]
            words.append(space.spelled(rows[best]))
            gaps.append(Estimates(gap, gap - reach, gap + reach).part(best))
            sentences.append(self.usage.typical(own, unit[own] - unit[other]))
        return Contrast((first, second), tuple(words), tuple(gaps), tuple(sentences))


def study_word(
    usage: Usage, sample: Sample, near: Mapping[str, Floats], k: int, corrected: bool = True, suggest: int = 0
) -> Task[WordStudy]:
    """`near` has a unit vector for each word or list that closeness is measured to.

    If it has none, the first `suggest` suggestions are taken.
    """
    space, target = usage.space, usage.target
    verdict = yield from judge(space, usage.grouping, target, sample, usage.fewest_uses)
    yield Progress("Finding its senses")
    with one_blas_thread():
        by_group = sample.by_group()
        means = np.array([each.mean for each in by_group])
        cosines = space.cosines(means, target.words)
        uses, documents = (each[usage.codes] for each in usage.counts)
        groups = zip(usage.names, uses.tolist(), documents.tolist(), cosines, strict=True)
        suggested = _suggested(cosines, uses, space.listed)
        near = near or dict(zip(space.spelled(suggested), space.listed[suggested[:suggest]], strict=False))
        directions = np.array(list(near.values()), np.float32).reshape(len(near), means.shape[1])
        return WordStudy(
            usage,
            tuple(Group(name, used, held, space.best(scores, k)) for name, used, held, scores in groups),
            means,
            tuple(near),
            closeness_in(by_group, directions, corrected),
            verdict,
            space.spelled(suggested),
            _senses(usage),
            _path(usage, means, cosines) if len(means) > 1 else None,
            corrected,
        )


def _suggested(cosines: Floats, uses: Longs, listed: Floats) -> list[int]:
    """Each is the word that varies most, once those like the words before it are marked down."""
    rows = np.unique(np.concatenate([best_places(scores, _NEAR_TO_SUGGEST) for scores in cosines]))
    # The mean of a small group is noisy, so it has less say.
    weights = np.sqrt(uses) / np.sqrt(uses).sum()
    deviations = cosines[:, rows] - weights @ cosines[:, rows]
    scores = np.sqrt(weights @ deviations**2) if len(uses) > 1 else cosines[0, rows].astype(np.float64)
    # A word that comes near only by a little tells less than one that comes very near.
    scores *= cosines[:, rows].max(axis=0).clip(min=0) ** 2
    chosen: list[int] = []
    likeness = np.zeros(len(rows))
    for _ in range(min(_SUGGESTED, len(rows))):
        chosen.append(int(rows[np.where(np.isin(rows, chosen), -np.inf, scores * (1 - likeness)).argmax()]))
        likeness = np.maximum(likeness, listed[rows] @ listed[chosen[-1]])
    return chosen


def _path(usage: Usage, means: Floats, cosines: Floats) -> Path:
    by_rank = np.array([best_places(scores, _LANDMARKS) for scores in cosines]).T
    rows = list(dict.fromkeys(by_rank.ravel().tolist()))[:_LANDMARKS]
    groups = unit_length(means).astype(np.float64)
    centre = groups.mean(axis=0)
    groups, words = groups - centre, usage.space.listed[rows] - centre
    # The groups choose the plane. The words only decide what they leave open, as two groups do.
    both = np.concatenate([groups, (words - words.mean(axis=0)) * np.linalg.norm(groups) / 100])
    axes = np.linalg.svd(both, full_matrices=False)[2][:2].T
    axes *= np.where((groups[-1] - groups[0]) @ axes < 0, -1, 1)
    points, spread = groups @ axes, np.vdot(groups, groups)
    kept = float(np.vdot(points, points) / spread) if spread else 1.0
    return Path(points, usage.space.spelled(rows), words @ axes, kept)


def _senses(usage: Usage) -> tuple[Sense, ...]:
    space, grouping = usage.space, usage.grouping
    vectors, documents = space.each_use(*usage.spans), space.text.documents_at(usage.spans.firsts)
    placed = np.flatnonzero(np.vecdot(vectors, vectors))
    spans, vectors, documents = usage.spans.part(placed), vectors[placed], documents[placed]
    # A formula or a copy repeats the very same context, which would make a cluster of its own.
    fitted = np.sort(np.unique(vectors.sum(axis=1), return_index=True)[1])
    fitted = fitted[:: -(-len(fitted) // _MOST_SENSE_USES)]
    filtered = noise_filter(space)
    before, after = (space.each_use(*spans.part(fitted), side) @ filtered for side in SIDES)
    centres = find_senses(vectors[fitted] @ filtered, before, after, grouping.units[documents[fitted]])
    labels = np.zeros(len(vectors), np.int64)
    if len(centres) > 1:
        labels = np.unique(nearest_sense(unit_length(vectors @ filtered), centres), return_inverse=True)[1]
    members = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32)
    everywhere = np.bincount(documents, minlength=len(grouping.codes)).astype(np.float64)
    sums = members @ vectors
    cosines = space.cosines(sums, usage.target.words)
    senses = []
    for label, scores in enumerate(cosines):
        own = labels == label
        here = np.bincount(documents[own], minlength=len(everywhere)).astype(np.float64)
        shares = grouping.ratios(here, everywhere).within(0, 1).part(usage.codes)
        quotes = best_quotes(space.text, spans.part(own), cosines_with(vectors, sums[label])[own])
        senses.append(Sense(space.best(scores, _SENSE_WORDS), float(own.mean()), shares, quotes))
    return tuple(sorted(senses, key=lambda sense: -sense.share))
