"""The passages nearest in meaning to a typed sentence or to a list, or with the most hits of a list."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordscope.analyses.documents import ScoredDocuments, ranking
from wordscope.analyses.questions import as_notices, list_length
from wordscope.analyses.request import Request, a_model, given, other_text
from wordscope.analyses.result import Result
from wordscope.analyses.study_options import a_list, list_direction, space_for
from wordscope.analyses.table import Row
from wordscope.core.arrays import Floats, Longs, Mask
from wordscope.core.errors import WordscopeError
from wordscope.core.lazy_rows import LazyRows
from wordscope.core.tasks import Task
from wordscope.corpus.concordance import Occurrence
from wordscope.corpus.corpus import Corpus
from wordscope.study.quotes import Quote
from wordscope.study.scoring import COUNT, MEANING, Scores, score_passages, without_repeats
from wordscope.study.space import UseSpace
from wordscope.study.targets import Spans, find_target
from wordscope.text.lookup import try_word
from wordscope.text.word_lists import WordList, about_unknown
from wordscope.training.model import Model

_TELLING = 0.6


@dataclass(frozen=True)
class Passages(Request["FoundPassages"]):
    name = "passages"

    model: Model = a_model()
    like: str | None = given(
        "Sentence", "Find the passages nearest to this sentence.", str, "TEXT", required=False
    )
    words: WordList | None = a_list("Words", "Or rank them by this list.", required=False)
    corpus: Corpus | None = other_text()
    k: int = list_length(20)
    rank: str = ranking()

    def run(self) -> Task["FoundPassages"]:
        if (self.like is None) == (self.words is None):
            raise WordscopeError("Give either a sentence with --like, or a list with --words.")
        space = yield from space_for(self.model, self.corpus)
        if self.words:
            direction, unknown = yield from list_direction(self.model, space, self.words)
            spans = (yield from find_target(space.text, self.words, as_list=True)).spans
        else:
            direction, unknown, spans = yield from self._sentence(space)
        scores = yield from score_passages(space, direction, spans)
        order = without_repeats(scores, scores.ranked(self.rank))
        order = order[scores.hits[order] > 0] if self.rank == COUNT else order
        return FoundPassages(self, space, scores, order, notices=as_notices(about_unknown(unknown)))

    def _sentence(self, space: UseSpace) -> Task[tuple[Floats, list[str], Spans]]:
        """Its words are weighted as a passage's are, and those that weigh much count as hits."""
        from wordscope.analyses.text_vectors import read_texts

        [(rows, _, unknown, _)] = yield from read_texts(self.model, [self.like or ""], tokenised=False)
        matches = (try_word(space.text.vocabulary, self.model.vocabulary.words[row]) for row in rows)
        own = np.array([match.row if match else -1 for match in matches], np.int64)
        # A word that this text lacks is as rare as can be.
        weights = np.where(own >= 0, space.weights[own], 1).astype(np.float32)
        vector = weights @ space.centred(self.model.embedding, rows)
        if not vector.any():
            raise WordscopeError("The model knows no word of this sentence. Try other words.")
        positions = yield from space.text.positions(own[(own >= 0) & (weights > _TELLING)])
        return vector, list(dict.fromkeys(unknown)), Spans(positions, positions)


@dataclass(frozen=True, eq=False, repr=False)
class FoundPassages(Result):
    holds_text = True

    request: Passages
    space: UseSpace
    scores: Scores
    # All the passages, best first.
    ranked: Longs

    @property
    def order(self) -> Longs:
        """Those that are listed."""
        return self.ranked[: self.request.k]

    def within(self, documents: Mask) -> "FoundPassages":
        """The best of some documents, by their places in the corpus's `chosen`."""
        own = documents[self.space.text.documents_at(self.scores.starts[self.ranked])]
        return replace(self, ranked=self.ranked[own])

    def quote(self, place: int) -> Quote:
        return self.scores.quote(int(self.order[place]))

    @property
    def title(self) -> str:
        words = self.request.words
        return (
            f"Passages on {words.title}"
            if words
            else f"Passages like “{WordList((self.request.like or '',)).title}”"
        )

    @property
    def summary(self) -> str:
        return "" if len(self.order) or not self.request.k else "No passage holds any of these words."

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return (self.space.source,)

    @property
    def columns(self) -> tuple[str, ...]:
        return "document", "cosine", "hits", "passage", *self.space.source.documents.described_by

    @cached_property
    def rows(self) -> LazyRows:
        documents = self.space.source.documents

        def row(place: int) -> Row:
            quote, hits = self.quote(place), int(self.scores.hits[self.order[place]])
            return (
                documents.name(quote.document),
                quote.score,
                hits,
                quote.text,
                *documents.cells(quote.document),
            )

        return LazyRows(len(self.order), row)

    @property
    def printed(self) -> Iterable[Row]:
        return (row[:4] for row in self.rows)


def best_passage(scored: ScoredDocuments, place: int) -> Task[Occurrence]:
    """The passage that a document's score owes most to, or else its beginning."""
    asked, corpus = scored.request, scored.space.source
    rank = asked.rank if scored.scores.hits[place] else MEANING
    found = yield from Passages(asked.model, None, asked.words, corpus, 1, rank).run()
    own = found.within(np.arange(len(corpus.chosen)) == place)
    document = int(corpus.chosen[place])
    start = int(corpus.known_origin.tokenised.document_sentences[document])
    return own.quote(0) if len(own.order) else Occurrence("", (), document, start)


REQUEST = Passages
