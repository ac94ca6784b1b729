"""What became of every token: the terms by count, the forms merged into each, and the phrases found."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Longs
from wordscope.corpus.corpus import Corpus
from wordscope.text.lookup import try_word
from wordscope.text.terms import Fate
from wordscope.text.word_index import slices


class Phrase(NamedTuple):
    spelling: str
    uses: int
    score: float
    joined: bool


@dataclass(frozen=True)
class Account:
    """`read` is `kept` plus all of `dropped`. The second word of a phrase counts as joined to the first."""

    read: int
    kept: int
    dropped: dict[Fate, int]
    # In documents that were not chosen, and so not among those read.
    filtered_out: int


def account_for(corpus: Corpus) -> Account:
    origin = corpus.known_origin
    counts, rows = origin.terms.counts, origin.terms.rows
    dropped = {fate: int(counts[rows == fate].sum()) for fate in Fate}
    dropped[Fate.JOINED] = corpus.tokens_read - int(counts.sum())
    return Account(
        corpus.tokens_read, len(corpus.ids), dropped, len(origin.tokenised.codes) - corpus.tokens_read
    )


def ranked_phrases(corpus: Corpus) -> list[Phrase]:
    """The joined and the skipped phrases, in the order of their uses times their score."""
    origin = corpus.known_origin
    found: dict[int, Phrase] = {}
    for table in origin.encoder.passes:
        columns = (table.terms, table.counts, table.scores, table.joined)
        for term, count, score, joined in zip(*(column.tolist() for column in columns), strict=True):
            found.setdefault(term, Phrase(origin.terms.words[term], count, score, joined))
    return sorted(found.values(), key=lambda each: (-each.uses * each.score, each.spelling))


class TermStatistics:
    """Slow to make for a large vocabulary, and then quick to ask."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._origin = origin = corpus.known_origin
        terms = origin.terms
        self.words, self._forms = terms.words, origin.text.forms
        # The commonest first, and the kept in the order of their rows.
        order = np.lexsort((terms.rows.view(np.uint32), -terms.counts))
        self.terms: Longs = order[terms.counts[order] > 0]
        present = np.flatnonzero(origin.form_counts[: origin.text.first_cut_form])
        self._by_term = present[
            np.lexsort((-origin.form_counts[present], origin.encoder.term_of_form[present]))
        ]
        self._term_of = origin.encoder.term_of_form[self._by_term]
        self.account = account_for(corpus)
        self.phrases = ranked_phrases(corpus)

    def forms_of(self, term: int, limit: int) -> list[tuple[str, int]]:
        """The commonest spellings that became a term, with their counts, inside phrases or not."""
        first, last = self._term_of.searchsorted(np.array([term, term + 1], np.int32))
        forms = self._by_term[first:last][:limit].tolist()
        return [(self._forms[form], int(self._origin.form_counts[form])) for form in forms]

    def term_for(self, typed: str) -> int | None:
        """The kept term that a query would find."""
        match = try_word(self.corpus.vocabulary, typed)
        return int(np.argmax(self._origin.terms.rows == match.row)) if match else None

    def search(self, typed: str) -> Longs:
        """The terms that hold some text, led by the one that it would find as a query."""
        part = typed.strip().lower().replace(" ", "_")
        if not part:
            return self.terms
        holds = np.concatenate([[part in word.lower() for word in words] for words in slices(self.words)])
        leads = self.terms == self.term_for(typed)
        return np.concatenate([self.terms[leads], self.terms[holds[self.terms] & ~leads]])
