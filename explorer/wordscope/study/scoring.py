"""Scores documents and passages by a list: by its hits, and by meaning (Garten et al. 2018).

Meaning is the cosine of a stretch's weighted mean vector with the list's, so it needs none of the words.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Longs, Mask, read_only
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.passages import passage_at
from wordscope.study.quotes import Quote
from wordscope.study.space import UseSpace
from wordscope.study.targets import Spans
from wordscope.study.text import StudyText
from wordscope.vectors.embedding import unit_vector

MEANING: Final = "meaning"
COUNT: Final = "count"
# A passage is whole sentences of one document, with about so many words.
PASSAGE_WORDS: Final = 60
_TOKENS_AT_ONCE = 1 << 20
_LONGEST_QUOTE = 3000


@dataclass(frozen=True, eq=False)
class Scores:
    """A list's scores in stretches of a text. Stretch n runs from the token `starts[n]` to the next start."""

    text: StudyText
    starts: Longs
    uses: Spans
    hits: Doubles
    # NaN for a stretch with no word that the model knows.
    cosines: Doubles

    def ranked(self, by: str, counts: Doubles | None = None) -> Longs:
        """Best first, with ties by the other score. `counts` stand in for the hits, as rates do."""
        keys = [-np.nan_to_num(self.cosines, nan=-2), -(self.hits if counts is None else counts)]
        return np.lexsort(keys if by == COUNT else keys[::-1])

    def quote(self, stretch: int) -> Quote:
        """Its sentences as they were written, with the hits marked."""
        text, (start, stop) = self.text, self.starts[stretch : stretch + 2].tolist()
        inside = self.uses.part(slice(*self.uses.firsts.searchsorted([start, stop]).tolist()))
        (document, first, _), shown = text.corpus.locate(start), ""
        edges: list[tuple[int, int]] = []
        for sentence in range(first, text.corpus.locate(stop - 1).sentence + 1):
            passage = passage_at(text.corpus.known_origin, sentence)
            shown += " " * bool(shown and passage.text)
            edges += [
                (len(shown) + each.start, len(shown) + each.end) for each in passage.tokens if each.row >= 0
            ]
            shown += passage.text
        marks = [(edges[low - start][0], edges[high - start][1]) for low, high in zip(*inside, strict=True)]
        return Quote(
            shown[:_LONGEST_QUOTE] + "…" * (len(shown) > _LONGEST_QUOTE),
            tuple(mark for mark in marks if mark[1] <= _LONGEST_QUOTE),
            document,
            first,
            float(self.cosines[stretch]),
        )


def score_documents(space: UseSpace, direction: Floats, uses: Spans) -> Task[Scores]:
    return _score(space, "documents", space.text.document_starts, direction, uses)


def score_passages(space: UseSpace, direction: Floats, uses: Spans) -> Task[Scores]:
    if "passage starts" not in space.memo:
        space.memo["passage starts"] = _passage_starts(space.text)
    return _score(space, "passages", space.memo["passage starts"], direction, uses)


def without_repeats(scores: Scores, order: Longs) -> Longs:
    """Passages in the very same words score the same, and only the first of them is kept."""
    fresh: Mask = np.diff(scores.cosines[order], prepend=np.inf) != 0
    return order[fresh & ~np.isnan(scores.cosines[order])]


def _passage_starts(text: StudyText) -> Longs:
    """Each document is cut into equal parts, at the starts of sentences."""
    sentences = text.sentence_starts[:-1][np.diff(text.sentence_starts) > 0]
    documents, lengths = text.documents_at(sentences), np.diff(text.document_starts)
    parts = np.rint(lengths / PASSAGE_WORDS).clip(min=1).astype(np.int64)
    middles = (sentences + np.append(sentences[1:], len(text.ids))) // 2 - text.document_starts[documents]
    numbers = (parts.cumsum() - parts)[documents] + middles * parts[documents] // lengths[documents]
    return np.append(sentences[np.diff(numbers, prepend=-1) > 0], len(text.ids))


def _score(space: UseSpace, kind: str, starts: Longs, direction: Floats, uses: Spans) -> Task[Scores]:
    """A product with a sum is a sum of products, so only the sums' lengths take every dimension, and once."""
    from wordscope_kernels.study.contexts import measure_spans, sum_spans

    ids, starts = space.text.ids, read_only(starts, np.int64)
    if (lengths := space.memo.get(kind)) is None:
        lengths = np.empty(len(starts) - 1, np.float32)
        for first, last in _batches(starts):
            yield Progress(f"Reading the {kind}", first, len(lengths), kind)
            measure_spans(
                ids, starts[first : last + 1], space.rows, space.weights, space.vectors, lengths[first:last]
            )
        space.memo[kind] = lengths
    scores = space.weights * np.vecdot(space.vectors, unit_vector(direction))[space.rows]
    sums = np.empty(len(lengths))
    for first, last in _batches(starts):
        yield Progress(f"Scoring the {kind}", first, len(lengths), kind)
        sum_spans(ids, starts[first : last + 1], scores, sums[first:last])
    cosines = np.divide(sums, lengths, out=np.full(len(sums), np.nan), where=lengths > 0).clip(-1, 1)
    return Scores(space.text, starts, uses, uses.hits(starts), cosines)


def _batches(starts: Longs) -> Iterator[tuple[int, int]]:
    firsts = np.flatnonzero(np.diff(starts[:-1] // _TOKENS_AT_ONCE, prepend=-1))
    return pairwise([*firsts.tolist(), len(starts) - 1])
