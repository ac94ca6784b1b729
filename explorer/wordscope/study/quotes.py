"""Sentences of the text in a chosen order, each of which leads to its place in its document."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wordscope.core.arrays import Floats, Longs, Mask
from wordscope.corpus.concordance import Concordance, Occurrence
from wordscope.study.samples import MOST_USES
from wordscope.study.space import UseSpace
from wordscope.study.targets import Spans
from wordscope.study.text import StudyText
from wordscope.vectors.embedding import inverse_of, row_norms, unit_vector

_MOST_FROM_ONE_DOCUMENT = 2


@dataclass(frozen=True)
class Quote(Occurrence):
    """A sentence or a passage, with the score that it was ranked by."""

    score: float


@dataclass(frozen=True, eq=False)
class Quotes:
    """Each is made from the text only when it is asked for."""

    text: StudyText
    spans: Spans
    scores: Floats

    def __len__(self) -> int:
        return len(self.scores)

    def __iter__(self) -> Iterator[Quote]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Quote:
        first, last = (int(each[index]) for each in self.spans)
        found = Concordance(self.text.corpus, np.array([[first, last]]))[0]
        mark = found.marks[0][0], found.marks[1][1]
        return Quote(found.text, (mark,), found.document, found.sentence, float(self.scores[index]))

    def within(self, documents: Mask) -> "Quotes":
        """Those of some documents, by their places in the corpus's `chosen`."""
        kept = documents[self.text.documents_at(self.spans.firsts)]
        return Quotes(self.text, self.spans.part(kept), self.scores[kept])

    def first(self, count: int) -> list[str]:
        return [self[index].text for index in range(min(count, len(self)))]

    @property
    def concordance(self) -> Concordance:
        """The same sentences, for a view that shows any concordance."""
        return Concordance(self.text.corpus, self.spans.firsts[:, None])


def typical_quotes(space: UseSpace, spans: Spans, direction: Floats | None = None) -> Quotes:
    """The uses by their cosine with a direction, or with their own mean, and from several documents."""
    vectors = space.each_use(*spans)
    scores = cosines_with(vectors, vectors.sum(axis=0) if direction is None else direction)
    return best_quotes(space.text, spans, scores)


def best_quotes(text: StudyText, spans: Spans, scores: Floats) -> Quotes:
    order = _varied(_best_first(scores), text, spans.firsts)
    return Quotes(text, spans.part(order), scores[order])


def typical_order(space: UseSpace, concordance: Concordance) -> Concordance:
    """The sentences of a word, the most typical first. `space` is that of the concordance's corpus."""
    corpus, text, positions = concordance.corpus, space.text, concordance.positions[:MOST_USES, 0]
    if text.corpus is not text.source and len(positions):
        # The study's text has rare words too, so the nth use of the word is the way from one to the other.
        word = corpus.ids[positions[0]]
        positions = np.flatnonzero(text.ids == word)[
            np.flatnonzero(corpus.ids == word).searchsorted(positions)
        ]
    vectors = space.each_use(positions.copy(), positions.copy())
    order = _best_first(cosines_with(vectors, vectors.sum(axis=0)))
    return Concordance(
        corpus, np.concatenate([concordance.positions[order], concordance.positions[MOST_USES:]])
    )


def cosines_with(vectors: Floats, direction: Floats) -> Floats:
    cosines: Floats = np.vecdot(vectors, unit_vector(direction)) * inverse_of(row_norms(vectors))
    return cosines


def _best_first(scores: Floats) -> Longs:
    """Uses in the very same words score the same. All but the first of them go to the end."""
    order = np.argsort(-scores, kind="stable")
    return order[np.argsort(np.diff(scores[order], prepend=np.inf) == 0, kind="stable")]


def _varied(order: Longs, text: StudyText, positions: Longs) -> Longs:
    """The first few are what people read, so no sentence comes twice there and no document fills them."""
    sentences = text.sentence_starts.searchsorted(positions[order], "right")
    order = order[np.argsort(_earlier_alike(sentences) > 0, kind="stable")]
    best, rest = np.split(order, [len(np.unique(sentences)) // 2])
    surplus = _earlier_alike(text.documents_at(positions[best])) >= _MOST_FROM_ONE_DOCUMENT
    return np.concatenate([best[np.argsort(surplus, kind="stable")], rest])


def _earlier_alike(values: Longs) -> Longs:
    """For each value, how many before it are the same."""
    order, counts = np.argsort(values, kind="stable"), np.empty(len(values), np.int64)
    counts[order] = np.arange(len(values)) - values[order].searchsorted(values[order])
    return counts
