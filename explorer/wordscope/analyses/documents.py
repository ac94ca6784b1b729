"""Documents ranked by a list of words, by hits and by meaning, and both scores in each group."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wordscope.analyses.questions import as_notices
from wordscope.analyses.request import a_model, other_text
from wordscope.analyses.result import Result
from wordscope.analyses.study_options import GroupedRequest, a_list, about_space, list_direction, space_for
from wordscope.analyses.table import Row
from wordscope.core.arrays import Doubles, Longs
from wordscope.core.lazy_rows import LazyRows
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.core.wording import counted, with_minus_signs
from wordscope.corpus.corpus import Corpus
from wordscope.study.estimates import Estimates
from wordscope.study.grouping import PER, Grouping
from wordscope.study.scoring import COUNT, MEANING, Scores, score_documents
from wordscope.study.space import UseSpace
from wordscope.study.targets import find_target
from wordscope.text.word_lists import WordList, about_unknown
from wordscope.training.model import Model


def ranking() -> Any:
    help = "By the cosine of the text's mean vector with the list's (meaning), or by the list's hits (count)."
    return option(MEANING, "Rank by", help, choices=(MEANING, COUNT))


@dataclass(frozen=True)
class Documents(GroupedRequest["ScoredDocuments"]):
    name = "documents"

    model: Model = a_model()
    words: WordList = a_list("Words", "The list to score the documents by.")
    corpus: Corpus | None = other_text()
    rank: str = ranking()

    def run(self) -> Task["ScoredDocuments"]:
        space = yield from space_for(self.model, self.corpus)
        grouping = self.grouping(space)
        direction, unknown = yield from list_direction(self.model, space, self.words)
        target = yield from find_target(space.text, self.words, as_list=True)
        scores = yield from score_documents(space, direction, target.spans)
        lengths, scored = space.text.document_lengths, ~np.isnan(scores.cosines)
        notices = as_notices(
            about_unknown(unknown),
            *target.notices,
            *about_space(space)[:1],
            *(grouping.notices if self.by else ()),
        )
        return ScoredDocuments(
            self.settled(grouping),
            space,
            grouping,
            scores,
            grouping.rates(scores.hits, lengths),
            grouping.ratios(np.nan_to_num(scores.cosines), scored.astype(np.float64)).within(-1, 1),
            notices=notices,
        )


@dataclass(frozen=True, eq=False, repr=False)
class ScoredDocuments(Result):
    """With a column its table has the groups, and without one the documents."""

    request: Documents
    space: UseSpace
    grouping: Grouping
    scores: Scores
    # In each group: hits per 10,000 words, and the mean of its documents' cosines.
    group_rates: Estimates
    group_cosines: Estimates

    @property
    def holds_text(self) -> bool:  # type: ignore[override]
        return not self.grouping.column

    @property
    def title(self) -> str:
        words, column = self.request.words.title, self.grouping.column
        return f"{words}, by {column}" if column else f"Documents on {words}"

    @property
    def summary(self) -> str:
        hits = self.scores.hits
        documents = f"{np.count_nonzero(hits):,} of {counted(len(hits), 'document')}"
        return f"{counted(int(hits.sum()), 'hit')} in {documents}."

    @property
    def group_scores(self) -> Estimates:
        """Those that the request ranks by."""
        return self.group_rates if self.request.rank == COUNT else self.group_cosines

    @property
    def extremes(self) -> str:
        """The groups that score highest and lowest, or nothing."""
        by_count, scores = self.request.rank == COUNT, self.group_scores
        # A group of one document has no interval, and so no claim to be either.
        known = np.flatnonzero(np.isfinite(scores.low))
        if len(known) < 2:
            return ""

        def about(at: int) -> str:
            value, low, high = (
                with_minus_signs(format(each[at], ".1f" if by_count else ".2f")) for each in scores
            )
            return f"{self.grouping.names[at]} ({value}; 95% interval {low} to {high})"

        lowest, highest = known[scores.value[known].argsort()][[0, -1]].tolist()
        score = "Hits per 10,000 words are" if by_count else "The mean cosine is"
        overlap = " These intervals overlap." * bool(scores.low[highest] <= scores.high[lowest])
        among = ", among those with an interval" * (len(known) < len(scores.low))
        return f"{score} highest for {about(highest)}, and lowest for {about(lowest)}{among}.{overlap}"

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return (self.space.source,)

    @cached_property
    def rates(self) -> Doubles:
        """Each document's hits per 10,000 words."""
        rates: Doubles = PER * self.scores.hits / self.space.text.document_lengths.clip(min=1)
        return rates

    def ranked(self, by: str | None = None, group: int | None = None) -> Longs:
        """The documents, or those of one group, best first: as places in the corpus's `chosen`."""
        order = self.scores.ranked(by or self.request.rank, self.rates)
        return order if group is None else order[self.grouping.codes[order] == group]

    @property
    def document_columns(self) -> tuple[str, ...]:
        return "document", "cosine", "per 10,000", "hits", "words", *self.space.source.documents.described_by

    def document_rows(self, order: Longs) -> LazyRows:
        text, documents = self.space.text, self.space.source.documents

        def row(place: int) -> Row:
            at = int(order[place])
            document, cosine = int(text.corpus.chosen[at]), float(self.scores.cosines[at])
            counts = float(self.rates[at]), int(self.scores.hits[at]), int(text.document_lengths[at])
            return (
                documents.name(document),
                None if np.isnan(cosine) else cosine,
                *counts,
                *documents.cells(document),
            )

        return LazyRows(len(order), row)

    @property
    def columns(self) -> tuple[str, ...]:
        if not self.grouping.column:
            return self.document_columns
        return "group", "cosine", "low", "high", "per 10,000", "rate low", "rate high", "hits", "documents"

    @cached_property
    def rows(self) -> LazyRows:
        if not self.grouping.column:
            return self.document_rows(self.ranked())
        names, hits, documents = (
            self.grouping.names,
            self.grouping.totals(self.scores.hits),
            self.grouping.totals(),
        )

        def row(at: int) -> Row:
            return (
                names[at],
                *self.group_cosines.at(at),
                *self.group_rates.at(at),
                int(hits[at]),
                int(documents[at]),
            )

        return LazyRows(len(names), row)

    @property
    def printed(self) -> Iterable[Row]:
        return self.rows if self.grouping.column else (row[:4] for row in self.rows)


REQUEST = Documents
