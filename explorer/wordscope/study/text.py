"""A corpus as a study reads it: with the words under the minimum count put back, and its copies known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

import numpy as np

from wordscope.core.arrays import Ids, Longs, read_only
from wordscope.core.machine import require_memory
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.duplicates import find_duplicates
from wordscope.text.terms import Fate
from wordscope.text.vocabulary import Vocabulary

TOKENS_AT_ONCE: Final = 1 << 22


@dataclass(frozen=True, eq=False)
class StudyText:
    """A study numbers the documents by their place in `corpus.chosen`, and the words by `vocabulary`."""

    # As it was given, and with its rare words.
    source: Corpus
    corpus: Corpus
    ids: Ids
    sentence_starts: Longs
    # The position of each document's first token, then the number of tokens.
    document_starts: Longs
    # For each document, the first that it is a copy of, or itself.
    originals: Longs

    @property
    def vocabulary(self) -> Vocabulary:
        return self.corpus.vocabulary

    @property
    def counts(self) -> Longs:
        assert self.vocabulary.counts is not None
        return self.vocabulary.counts

    @cached_property
    def document_lengths(self) -> Longs:
        """The words of each document as it was written: with stop words, and without what cleaning cut."""
        origin = self.corpus.known_origin
        bounds = origin.tokenised.sentence_tokens[origin.tokenised.document_sentences]
        return np.diff(bounds - origin.cleaning.cuts.before(bounds))[origin.chosen]

    def documents_at(self, positions: Longs) -> Longs:
        return self.document_starts.searchsorted(positions, "right") - 1

    def positions(self, words: Longs, most: int | None = None) -> Task[Longs]:
        """Where any of these words stands, in order. Of a word with over `most` uses, an even sample."""
        from wordscope_kernels.study.contexts import find_uses

        steps = np.zeros(len(self.counts), np.int32)
        steps[words] = -(-self.counts[words] // most) if most else 1
        wanted = np.flatnonzero(steps)
        found = np.empty((-(-self.counts[wanted] // steps[wanted])).sum(), np.int64)
        waits, count = np.zeros_like(steps), 0
        for start in range(0, len(self.ids), TOKENS_AT_ONCE):
            yield Progress("Finding the uses", start, len(self.ids), "tokens")
            stop = min(start + TOKENS_AT_ONCE, len(self.ids))
            count = find_uses(self.ids, start, stop, steps, waits, found, count)
        return found[:count]

    def by_word(self, positions: Longs) -> Iterator[tuple[int, Longs]]:
        """Each word that stands at these positions, with its own."""
        words = self.ids[positions]
        order = words.argsort(kind="stable")
        present, firsts = np.unique(words[order], return_index=True)
        return zip(present.tolist(), np.split(positions[order], firsts[1:]), strict=False)


def study_text(source: Corpus) -> Task[StudyText]:
    corpus = source
    if (corpus.known_origin.terms.rows == Fate.RARE).any():
        corpus = yield from _with_rare_words(corpus)
    ids, sentence_starts = read_only(corpus.ids, np.int32), read_only(corpus.sentence_starts, np.int64)
    starts = sentence_starts[corpus.known_origin.document_starts]
    return StudyText(
        source, corpus, ids, sentence_starts, starts, (yield from find_duplicates(ids, starts)).groups
    )


def _with_rare_words(corpus: Corpus) -> Task[Corpus]:
    """Gives the rare words rows after the others, so that the minimum count changes no result."""
    origin = corpus.known_origin
    terms = origin.terms
    rare = np.flatnonzero((terms.rows == Fate.RARE) & (terms.counts > 0))
    rare = rare[np.argsort(-terms.counts[rare], kind="stable")]
    rows = terms.rows.copy()
    rows[rare] = len(corpus.vocabulary) + np.arange(len(rare))
    counts = np.zeros(len(corpus.vocabulary) + len(rare), np.int64)
    counts[rows[rows >= 0]] = terms.counts[rows >= 0]
    total = int(counts.sum())
    require_memory(4 * total, "Studying this text", "Filter the corpus to a part first.")
    ids, starts = np.empty(total, np.int32), np.zeros(len(corpus.sentence_starts), np.int64)
    written = sentences = 0
    for kept, ends, _ in origin.encoder.kept_ids(origin.text.stretches(origin.chosen), rows):
        ids[written : written + len(kept)] = kept
        starts[sentences + 1 : sentences + 1 + len(ends)] = ends + written
        written, sentences = written + len(kept), sentences + len(ends)
        yield Progress("Reading the rare words", written, total, "tokens")
    words = [*corpus.vocabulary.words, *map(terms.words.__getitem__, rare.tolist())]
    terms = replace(terms, rows=rows)
    return replace(
        corpus,
        vocabulary=replace(corpus.vocabulary, words=words, counts=counts, terms=terms),
        ids=ids,
        sentence_starts=starts,
        origin=replace(origin, terms=terms),
    )
