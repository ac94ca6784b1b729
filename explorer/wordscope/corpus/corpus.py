"""Text encoded once as integers. Training never sees a string."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from isal.isal_zlib import crc32

from wordscope.core.arrays import Ids, Longs
from wordscope.core.errors import WordscopeError
from wordscope.text.languages import language_name
from wordscope.text.provenance import SourceStamp
from wordscope.text.recipe import LEMMA, STEM, Recipe
from wordscope.text.terms import Terms
from wordscope.text.vocabulary import Vocabulary
from wordscope.text.word_index import slices

# Every command imports this module, and most of them read no text.
if TYPE_CHECKING:
    from wordscope.corpus.cleaning.cuts import CleanText
    from wordscope.corpus.cleaning.steps import Cleaning
    from wordscope.corpus.documents import Documents
    from wordscope.corpus.encoder import Encoder
    from wordscope.corpus.tokenised_text import TokenisedText


class Location(NamedTuple):
    """A document and a sentence by their numbers in the tokenised text, and the sentence's start in `ids`."""

    document: int
    sentence: int
    start: int


@dataclass(frozen=True, eq=False)
class Origin:
    """The way back from a corpus's ids to its text."""

    tokenised: "TokenisedText"
    # The documents that the corpus holds, in order, out of all that were read.
    chosen: Longs
    form_counts: Longs
    encoder: "Encoder"
    terms: Terms
    cleaning: "Cleaning"

    @cached_property
    def text(self) -> "CleanText":
        """The tokens that the encoder was made for."""
        from wordscope.corpus.cleaning.cuts import CleanText

        return CleanText(self.tokenised, self.cleaning.cuts)

    @cached_property
    def document_starts(self) -> Longs:
        """The corpus's sentence at which each chosen document starts, then the number of sentences."""
        return np.append(0, np.cumsum(np.diff(self.tokenised.document_sentences)[self.chosen]))


@dataclass(frozen=True, eq=False)
class Corpus:
    """Sentence n is `ids[sentence_starts[n]:sentence_starts[n + 1]]`, and no window crosses a sentence.

    `ids` holds the kept tokens alone, so a sentence can be empty.
    """

    name: str
    vocabulary: Vocabulary
    ids: Ids
    sentence_starts: Longs
    tokens_read: int
    sources: tuple[SourceStamp, ...] = ()
    # As they were given. The recipe of the vocabulary also has what was worked out from the text.
    paths: tuple[str, ...] = ()
    recipe: Recipe = field(default_factory=Recipe)
    notices: tuple[str, ...] = ()
    # None for a corpus that was put together from others.
    origin: Origin | None = None
    # False while its name is that of a file or folder, which no export may tell.
    named: bool = True

    @property
    def public_name(self) -> str:
        return self.name if self.named else "Unnamed corpus"

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {self.summary[0]}>"

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two corpora exactly when training cannot tell them apart."""
        digest = hashlib.sha256()
        # Saved models hold this digest, and it depends on the size of the slices.
        for words in slices(self.vocabulary.words, 50_000):
            digest.update("\n".join(words).encode(errors="surrogatepass"))
        for array in (self.ids, self.sentence_starts):
            digest.update(b"%d %d" % (len(array), crc32(np.ascontiguousarray(array).data)))
        return digest.hexdigest()[:32]

    @property
    def files(self) -> list[Path]:
        return [Path(file) for file in self.origin.tokenised.files] if self.origin else []

    @property
    def summary(self) -> tuple[str, str]:
        """Its size, and how it was prepared."""
        recipe = self.vocabulary.recipe or self.recipe
        extras = [
            "phrases" if recipe.phrases else "",
            "no stop words" if recipe.stop_words else "",
            recipe.where,
        ]
        # The line is short, so what was left alone is named only when there is room.
        case, forms = ("", "") if any(extras) else ("lower case", "no stemming")
        steps = [
            language_name(recipe.language or ""),
            "as tokenised" if recipe.pretokenised else "capitals kept" if recipe.keep_case else case,
            {STEM: "stems", LEMMA: "lemmas"}.get(recipe.normalise, forms),
            *extras,
        ]
        tokens = f"{self.tokens_read / 1e6:,.1f}M" if self.tokens_read >= 1e6 else f"{self.tokens_read:,}"
        return f"{tokens} tokens · {len(self.vocabulary):,} words kept", " · ".join(filter(None, steps))

    @property
    def known_origin(self) -> Origin:
        if self.origin is None:
            raise WordscopeError(f"{self.name} was not read from documents, so it has no text to show.")
        return self.origin

    @property
    def documents(self) -> "Documents":
        """All that were read, whether or not they were chosen."""
        return self.known_origin.tokenised.documents

    def locate(self, position: int) -> Location:
        """Where the token `ids[position]` stands."""
        origin = self.known_origin
        sentence = int(self.sentence_starts.searchsorted(position, "right")) - 1
        place = int(origin.document_starts.searchsorted(sentence, "right")) - 1
        document = int(origin.chosen[place])
        number = origin.tokenised.document_sentences[document] + sentence - origin.document_starts[place]
        return Location(document, int(number), int(self.sentence_starts[sentence]))

    @property
    def chosen(self) -> Longs:
        return self.known_origin.chosen
