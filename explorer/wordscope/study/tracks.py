"""A word's place on a scale in each group, from its uses there."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordscope.core.arrays import Floats, Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.study.estimates import Estimates
from wordscope.study.grouping import Grouping
from wordscope.study.quotes import Quotes, typical_quotes
from wordscope.study.samples import MOST_USES
from wordscope.study.scales import WordScale
from wordscope.study.space import UseSpace
from wordscope.study.targets import require_target
from wordscope.study.usage import Usage, closeness_in, find_usage
from wordscope.text.word_lists import WordList


@dataclass(frozen=True, eq=False)
class Track:
    """A word's leaning in each group of its `usage`."""

    usage: Usage
    leanings: Estimates
    direction: Floats

    @property
    def word(self) -> str:
        return self.usage.target.name

    @property
    def uses(self) -> Longs:
        return self.usage.counts[0][self.usage.codes]

    def leaning_most(self, group: int, high: bool) -> Quotes:
        """A group's sentences, from those that lie furthest towards one end."""
        return self.usage.typical(group, self.direction if high else -self.direction)


def leaning_quotes(space: UseSpace, scale: WordScale, word: str, high: bool) -> Task[Quotes]:
    """A word's sentences in the whole text, from those that lie furthest towards one end."""
    spans = (yield from require_target(space.text, WordList((word,)))).spans
    away, towards = (
        space.direction(scale.embedding, end) for end in (scale.low, scale.high)[:: 1 if high else -1]
    )
    return typical_quotes(space, spans.thinned(MOST_USES), towards - away)


def follow_words(
    space: UseSpace, grouping: Grouping, scale: WordScale, words: Sequence[str], fewest_uses: int
) -> Task[tuple[list[Track], list[str]]]:
    """The tracks, and notices that name the words with too little text."""
    low, high = (space.direction(scale.embedding, end) for end in (scale.low, scale.high))
    length = np.linalg.norm(high - low)
    tracks, failures = [], []
    notices: list[str] = []
    for word in dict.fromkeys(words):
        try:
            target = yield from require_target(space.text, WordList((word,)))
            usage, sample = find_usage(space, grouping, target, fewest_uses)
        except WordscopeError as error:
            failures.append(error)
        else:
            cosines = closeness_in(sample.by_group(), ((high - low) / length)[None]).part(0)
            tracks.append(Track(usage, Estimates(*(each * length for each in cosines)), high - low))
            notices += usage.notices
    if not tracks:
        raise failures[0] if failures else WordscopeError("Type a word to follow.")
    return tracks, [*map(str, failures), *notices]
