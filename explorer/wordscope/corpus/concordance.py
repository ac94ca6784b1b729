"""Leads from a word back to the sentences that hold it, or from two words to where they meet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from wordscope.arrays import Longs, Mask
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.passages import passage_at
from wordscope.tasks import Progress, Task

# Two words further apart than this do not meet, even in one long sentence.
FARTHEST_MEETING: Final = 40
_CONTEXT = 400
_FIRST_PAGE = 50
_TOKENS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class Occurrence:
    """A sentence, with where the word stands in it, and where the second word does if there is one."""

    text: str
    marks: tuple[tuple[int, int], ...]
    document: int


@dataclass(frozen=True, eq=False)
class Concordance:
    """Occurrences, each made from the text only when it is asked for."""

    corpus: Corpus
    # One row an occurrence: the position in the corpus's ids of each word.
    positions: Longs

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, index: int) -> Occurrence:
        origin, starts = self.corpus.known_origin, self.corpus.sentence_starts
        positions = self.positions[index]
        sentence = int(starts.searchsorted(positions[0], "right")) - 1
        place = int(origin.document_starts.searchsorted(sentence, "right")) - 1
        document = int(origin.chosen[place])
        within = sentence - int(origin.document_starts[place])
        passage = passage_at(origin, int(origin.reading.document_sentences[document]) + within)
        kept = [token for token in passage.tokens if token.row >= 0]
        found = [kept[position] for position in positions - starts[sentence]]
        first = max(0, min(token.start for token in found) - _CONTEXT)
        last = max(token.end for token in found) + _CONTEXT
        text = "…" * (first > 0) + passage.text[first:last] + "…" * (last < len(passage.text))
        shift = (first > 0) - first
        return Occurrence(text, tuple((token.start + shift, token.end + shift) for token in found), document)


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
    found = []
    for row in dict.fromkeys(rows):
        parts, shown = [np.empty(0, np.int64)], len(set(rows)) > 1
        for start in range(0, len(corpus.ids), _TOKENS_AT_ONCE):
            positions = np.flatnonzero(corpus.ids[start : start + _TOKENS_AT_ONCE] == row) + start
            parts.append(positions if wanted is None else _within(corpus, positions, wanted))
            if not shown and sum(map(len, parts)) >= _FIRST_PAGE:
                shown = True
                yield FirstPage("Searching", concordance=_ready(corpus, np.concatenate(parts)[:, None]))
            yield Progress("Searching", start, len(corpus.ids), "tokens")
        found.append(np.concatenate(parts))
    return _ready(corpus, found[0][:, None] if len(found) == 1 else _meetings(corpus, *found))


def _ready(corpus: Corpus, positions: Longs) -> Concordance:
    """Making one occurrence loads the tokeniser here, and not on the thread that shows the rest."""
    concordance = Concordance(corpus, positions)
    if len(concordance):
        concordance[0]
    return concordance


def _within(corpus: Corpus, positions: Longs, wanted: Mask) -> Longs:
    bounds = corpus.sentence_starts[corpus.known_origin.document_starts]
    return positions[wanted[bounds.searchsorted(positions, "right") - 1]]


def _meetings(corpus: Corpus, firsts: Longs, seconds: Longs) -> Longs:
    """Each use of the rarer word, with the nearest use of the other in its sentence."""
    if len(firsts) > len(seconds):
        return _meetings(corpus, seconds, firsts)[:, ::-1]
    if not len(firsts):
        return np.empty((0, 2), np.int64)
    after = seconds.searchsorted(firsts)
    either_side = seconds[np.clip([after - 1, after], 0, len(seconds) - 1)]
    sentences = corpus.sentence_starts.searchsorted(firsts, "right")
    inside = (either_side >= corpus.sentence_starts[sentences - 1]) & (
        either_side < corpus.sentence_starts[sentences]
    )
    distances = np.where(inside, np.abs(either_side - firsts), FARTHEST_MEETING + 1)
    nearest, distance = np.choose(distances.argmin(axis=0), either_side), distances.min(axis=0)
    order = distance.argsort(kind="stable")
    return np.column_stack([firsts, nearest]).take(order[distance[order] <= FARTHEST_MEETING], axis=0)
