"""Leads from a word back to the sentences that hold it, or from two words to where they meet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from wordscope.core.arrays import Longs, Mask
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.passages import passage_at

# Two words further apart than this do not meet, even in one long sentence.
FARTHEST_MEETING: Final = 40
_CONTEXT = 400
_FIRST_PAGE = 50
_TOKENS_AT_ONCE = 1 << 21


@dataclass(frozen=True)
class Occurrence:
    """A sentence, with where the word stands in it, and where the second word does if there is one."""

    text: str
    marks: tuple[tuple[int, int], ...]
    document: int
    # Its number in the tokenised text, as `passage_at` takes it.
    sentence: int


@dataclass(frozen=True, eq=False)
class Concordance:
    """Occurrences, each made from the text only when it is asked for."""

    corpus: Corpus
    # One row an occurrence: the position in the corpus's ids of each word.
    positions: Longs

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, index: int) -> Occurrence:
        positions = self.positions[index]
        document, sentence, start = self.corpus.locate(positions[0])
        passage = passage_at(self.corpus.known_origin, sentence)
        kept = [token for token in passage.tokens if token.row >= 0]
        found = [kept[position] for position in positions - start]
        first = max(0, min(token.start for token in found) - _CONTEXT)
        last = max(token.end for token in found) + _CONTEXT
        text = "…" * (first > 0) + passage.text[first:last] + "…" * (last < len(passage.text))
        shift = (first > 0) - first
        marks = tuple((token.start + shift, token.end + shift) for token in found)
        return Occurrence(text, marks, document, sentence)


@dataclass(frozen=True)
class FirstPage(Progress):
    """The search goes on, and these are its first results."""

    concordance: Concordance = field(kw_only=True)


def find_sentences(
    corpus: Corpus, rows: Sequence[int], documents: ArrayLike | None = None
) -> Task[Concordance]:
    """Each use of one word, in the order of the text, or each meeting of two, the closest first.

    `documents` limits the search to those indices into `corpus.documents`.
    """
    wanted = None if documents is None else np.isin(corpus.chosen, documents)
    rows = list(dict.fromkeys(rows))
    starts = corpus.sentence_starts
    cuts = np.unique(starts[starts.searchsorted(np.arange(0, len(corpus.ids), _TOKENS_AT_ONCE))])
    parts, count = [np.empty((0, len(rows)), np.int64)], 0
    for start, end in pairwise([*cuts.tolist(), len(corpus.ids)]):
        uses = [np.flatnonzero(corpus.ids[start:end] == row) + start for row in rows]
        if len(rows) == 1:
            found = uses[0][:, None]
        else:
            # Rows run from common to rare.
            found = _meetings(corpus, *uses) if rows[0] > rows[1] else _meetings(corpus, *uses[::-1])[:, ::-1]
        parts.append(found if wanted is None else found[_within(corpus, found[:, 0], wanted)])
        before, count = count, count + len(parts[-1])
        if before < _FIRST_PAGE <= count:
            yield FirstPage("Searching", concordance=_ready(corpus, np.concatenate(parts)))
        yield Progress("Searching", end, len(corpus.ids), "tokens")
    return _ready(corpus, np.concatenate(parts))


def _ready(corpus: Corpus, positions: Longs) -> Concordance:
    if positions.shape[1] == 2:
        distances = np.abs(positions[:, 0] - positions[:, 1]).astype(np.uint8)
        positions = positions[distances.argsort(kind="stable")]
    concordance = Concordance(corpus, positions)
    if len(concordance):
        # This loads the tokeniser here, and not on the thread that shows the rest.
        concordance[0]
    return concordance


def _within(corpus: Corpus, positions: Longs, wanted: Mask) -> Mask:
    sentences = corpus.sentence_starts.searchsorted(positions, "right") - 1
    return wanted[corpus.known_origin.document_starts.searchsorted(sentences, "right") - 1]


def _meetings(corpus: Corpus, rarer: Longs, commoner: Longs) -> Longs:
    """Each use of the rarer word, with the nearest use of the other in its sentence."""
    if not len(commoner):
        return np.empty((0, 2), np.int64)
    starts, after = corpus.sentence_starts, commoner.searchsorted(rarer)
    either_side = commoner[np.clip([after - 1, after], 0, len(commoner) - 1)]
    sentences = starts.searchsorted(rarer, "right")
    inside = (either_side >= starts[sentences - 1]) & (either_side < starts[sentences])
    distances = np.where(inside, np.abs(either_side - rarer), FARTHEST_MEETING + 1)
    nearest = np.choose(distances.argmin(axis=0), either_side)
    return np.column_stack([rarer, nearest]).compress(distances.min(axis=0) <= FARTHEST_MEETING, axis=0)
