"""Divides one prepared corpus in two: by its metadata, or at random for a control.

The sides are cut from the encoded text, so they cannot differ in stems, phrases or any other preparation.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordscope.core.arrays import Ids, Longs, Mask
from wordscope.core.errors import WordscopeError
from wordscope.core.machine import require_memory
from wordscope.core.tasks import Progress, Task
from wordscope.core.wording import counted
from wordscope.corpus.conditions import Condition, opposite, parse_filter
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.filters import matching
from wordscope.corpus.sources.files import CORPUS_COLUMN
from wordscope.text.vocabulary import Vocabulary

# With fewer documents in all, or one that is most of the text, every deal would be much like the real split.
_FEWEST_DOCUMENTS = 4
_MOST_DEALS = 20
_PASSAGES = 200
_TOKENS_AT_ONCE = 2**21


@dataclass(frozen=True, eq=False)
class Side:
    """`where` is the filter that picks it, and is empty for "the rest"."""

    where: str
    documents: Longs
    sentences: Mask

    @property
    def name(self) -> str:
        return self.where or "the rest"

    @property
    def title(self) -> str:
        return ", ".join(condition.title for condition in parse_filter(self.where)) or "All others"


@dataclass(frozen=True, eq=False)
class Split:
    corpus: Corpus
    sides: tuple[Side, Side]
    notices: tuple[str, ...]

    @cached_property
    def by_documents(self) -> bool:
        """Whether a control can deal out whole documents, as it must to allow for the habits of each."""
        lengths = np.diff(self.corpus.sentence_starts[self.corpus.known_origin.document_starts])
        sizes = lengths[
            self.corpus.chosen.searchsorted(np.concatenate([side.documents for side in self.sides]))
        ]
        return bool(np.count_nonzero(sizes) >= _FEWEST_DOCUMENTS and 2 * sizes.max() <= sizes.sum())

    def tokens(self, sentences: Mask) -> int:
        return int(self._lengths[sentences].sum())

    def at_random(self, seed: int) -> tuple[Mask, Mask]:
        """The same documents, or passages of them, dealt into sides of about the same two sizes."""
        first, second = (side.sentences for side in self.sides)
        either = np.flatnonzero((first | second) & (self._lengths > 0))
        if self.by_documents:
            units = self.corpus.known_origin.document_starts.searchsorted(either, "right")
        else:
            units = np.arange(len(either)) * min(_PASSAGES, len(either)) // len(either)
        sizes = np.bincount(units, self._lengths[either])
        random, dealt = np.random.default_rng(seed), np.zeros_like(first)
        for _ in range(_MOST_DEALS):
            order = random.permutation(np.flatnonzero(sizes))
            cut = 1 + np.abs(sizes[order].cumsum()[:-1] - self.tokens(first)).argmin()
            dealt[either] = np.isin(units, order[:cut])
            # A few documents can fall just as the real sides do, which would be no control.
            if 0 < (dealt[either] == first[either]).mean() < 1:
                break
        return dealt, (first | second) & ~dealt

    def part(self, sentences: Mask, name: str, where: str = "") -> Task[Corpus]:
        """These sentences as a corpus of their own, with their own counts."""
        whole = self.corpus.vocabulary
        recipe = whole.recipe or self.corpus.recipe
        require_memory(4 * self.tokens(sentences), "Splitting the corpus", "Filter it to a part first.")
        counts = np.zeros(len(whole), np.int64)
        for ids, _ in self._stretches(sentences):
            counts += np.bincount(ids, minlength=len(whole))
            yield Progress("Splitting the corpus")
        kept = self._by_spelling[counts[self._by_spelling] >= (recipe.min_count or 1)]
        kept = kept[np.argsort(-counts[kept], kind="stable")]
        if len(kept) < 2:
            raise WordscopeError(f"There is too little text in “{name}” to train on. Choose another split.")
        rows = np.full(len(whole), -1, np.int32)
        rows[kept] = np.arange(len(kept))
        own_ids, starts, written = np.empty(counts[kept].sum(), np.int32), [np.zeros(1, np.int64)], 0
        for ids, lengths in self._stretches(sentences):
            own = rows[ids]
            places = np.flatnonzero(own >= 0)
            own_ids[written : written + len(places)] = own[places]
            starts.append(written + places.searchsorted(lengths.cumsum()))
            written += len(places)
            yield Progress("Splitting the corpus")
        vocabulary = Vocabulary(
            [whole.words[row] for row in kept.tolist()], counts[kept], recipe.narrowed(where)
        )
        return Corpus(
            name, vocabulary, own_ids, np.concatenate(starts), int(counts.sum()), self.corpus.sources
        )

    def _stretches(self, sentences: Mask) -> Iterator[tuple[Ids, Longs]]:
        """The ids and lengths of the chosen sentences, some at a time."""
        starts = self.corpus.sentence_starts
        bounds = starts.searchsorted(np.arange(0, starts[-1], _TOKENS_AT_ONCE)).tolist()
        for first, last in zip(bounds, [*bounds[1:], len(sentences)], strict=True):
            chosen, lengths = sentences[first:last], self._lengths[first:last]
            yield self.corpus.ids[starts[first] : starts[last]][np.repeat(chosen, lengths)], lengths[chosen]

    @cached_property
    def _lengths(self) -> Longs:
        return np.diff(self.corpus.sentence_starts)

    @cached_property
    def _by_spelling(self) -> Longs:
        words = self.corpus.vocabulary.words
        return np.array(sorted(range(len(words)), key=words.__getitem__), np.int64)


def split_corpus(corpus: Corpus, where: str, against: str = "") -> Split:
    """With no `against`, the second side is the opposite of the first."""
    if not where.strip():
        raise WordscopeError("Say which documents make the first side, such as year<1900.")
    notices: list[str] = []
    all_others = not against.strip()
    against = against.strip() or opposite(where)
    first = matching(corpus.documents, where, notices.append)[corpus.chosen]
    second = matching(corpus.documents, against)[corpus.chosen] if against else ~first
    if (first & second).any():
        raise WordscopeError(
            f"“{where}” and “{against}” have {(first & second).sum():,} of the documents in common. "
            "Each document can be on one side only."
        )
    if all_others and not notices and (neither := corpus.chosen[~(first | second)]).size:
        notices.append(
            f"Left out for having no {parse_filter(where)[0].column}: {counted(len(neither), 'document')}."
        )
    sentences = np.diff(corpus.known_origin.document_starts)
    ours, theirs = (
        Side(text.strip(), corpus.chosen[picked], np.repeat(picked, sentences))
        for text, picked in ((where, first), (against, second))
    )
    for side in (ours, theirs):
        if not len(side.documents):
            raise WordscopeError(f"No document falls under “{side.name}”. Choose a split that divides them.")
    return Split(corpus, (ours, theirs), tuple(notices))


def conditions_of_paths(corpus: Corpus) -> tuple[Condition, ...]:
    """For a corpus that was read from two paths, what picks the documents of each. Otherwise it is empty."""
    for name in (CORPUS_COLUMN, "folder", "file") if len(corpus.paths) == 2 else ():
        column = corpus.documents.columns.get(name)
        if column and np.count_nonzero(np.diff(column.codes)) == 1:
            return tuple(Condition(name, "=", column[document]) for document in (0, len(column.codes) - 1))
    return ()
