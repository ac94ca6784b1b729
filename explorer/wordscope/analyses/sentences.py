"""A word in the sentences of a model's text, or two words where they meet."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from wordscope.analyses.corpora import text_of
from wordscope.analyses.questions import as_notices
from wordscope.analyses.request import Request, a_corpus, a_model, given, other_text
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.arrays import Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.lazy_rows import LazyRows
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.corpus.concordance import Concordance, find_sentences
from wordscope.corpus.corpus import Corpus
from wordscope.text.lookup import find_word
from wordscope.training.model import Model


@dataclass(frozen=True)
class Sentences(Request["WordInContext"]):
    name = "sentences"

    model: Model = a_model()
    word: str = given("Word", "The word to find.", str, "WORD")
    corpus: Corpus | None = other_text()
    second: str | None = given(
        "Second word", "List only where the two words meet, closest first.", str, "WORD", required=False
    )

    typical: bool = option(False, "Most typical first", "Order one word's sentences by how typical they are.")

    def run(self) -> Task["WordInContext"]:
        corpus = yield from text_of(self.model, self.corpus)
        judge = self.model if self.typical else None
        found = yield from SentencesOfText(corpus, self.word, self.second, typical_for=judge).run()
        return replace(found, request=self)


@dataclass(frozen=True, eq=False)
class SentencesOfText(Request["WordInContext"]):
    """For a text that has no model, or for some of its documents. No command asks this."""

    name = ""

    corpus: Corpus = a_corpus()
    word: str = ""
    second: str | None = None
    # Indices into `corpus.documents`.
    documents: Longs | None = None
    # With a model, one word's sentences come the most typical first.
    typical_for: Model | None = None

    def run(self) -> Task["WordInContext"]:
        typed = [self.word] if self.second is None else [self.word, self.second]
        matches = [find_word(self.corpus.vocabulary, word) for word in typed]
        found = yield from find_sentences(self.corpus, [match.row for match in matches], self.documents)
        words = tuple(dict.fromkeys(match.word for match in matches))
        notices, typical = as_notices(*(match.note for match in matches)), False
        if self.typical_for and len(words) == 1 and len(found):
            from wordscope.study.quotes import typical_order
            from wordscope.study.space import use_space

            try:
                space = yield from use_space(self.typical_for.embedding, self.corpus)
            except WordscopeError:
                notices += ("There is too little text to tell which are typical, so they are in its order.",)
            else:
                found, typical = typical_order(space, found), True
        return WordInContext(self, words, found, typical, notices=notices)


@dataclass(frozen=True, eq=False, repr=False)
class WordInContext(Result):
    holds_text = True

    request: Sentences | SentencesOfText
    words: tuple[str, ...]
    concordance: Concordance
    typical: bool = False

    @property
    def title(self) -> str:
        return f"Sentences with {' and '.join(self.words)}"

    @property
    def summary(self) -> str:
        words, count = " and ".join(f"“{word}”" for word in self.words), len(self.concordance)
        if self.words[1:]:
            return f"{words} meet {counted(count, 'time')}, closest first."
        return f"{counted(count, 'use')} of {words}{', the most typical first' * self.typical}."

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return (self.concordance.corpus,)

    @property
    def columns(self) -> tuple[str, ...]:
        return "document", "sentence", *self.concordance.corpus.documents.described_by

    @cached_property
    def rows(self) -> LazyRows:
        concordance, documents = self.concordance, self.concordance.corpus.documents

        def row(place: int) -> Row:
            found = concordance[place]
            return documents.name(found.document), found.text, *documents.cells(found.document)

        return LazyRows(len(concordance), row)

    @property
    def printed(self) -> Iterable[Row]:
        return (row[:2] for row in self.rows)


REQUEST = Sentences
