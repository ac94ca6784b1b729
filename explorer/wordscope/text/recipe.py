"""How text becomes words. A model keeps its recipe, so that queries are read as its corpus was.

Options of free text are private: they stay on the user's computer, and out of the model's file.
"""

import codecs
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from wordscope.core.errors import WordscopeError
from wordscope.core.options import as_arguments, check_options, option
from wordscope.text.typed_patterns import compile_ignored, parse_spellings

NONE: Final = "none"
STEM: Final = "stem"
LEMMA: Final = "lemma"
KEEP: Final = "keep"
MERGE: Final = "merge"
DROP: Final = "drop"
ONCE: Final = "once"
EXACT: Final = "exact"
NEAR: Final = "near"
# What a stored recipe means if it was written before these options existed.
UNSTATED: Final = {
    "keep_links": True,
    "keep_boilerplate": True,
    "grammar_phrases": True,
    "split_acronyms": True,
    "tables_as_text": True,
}


@dataclass(frozen=True)
class Recipe:
    min_count: int | None = option(
        None, "Minimum count", "Words seen fewer times than this are left out.", kind=int, bounds=(1, 10**9)
    )
    language: str | None = option(
        None,
        "Language",
        "A code such as en or tr; it decides stems, lemmas and stop words.",
        kind=str,
        public=True,
    )
    normalise: str = option(
        NONE,
        "Word forms",
        "A stem cuts endings off (running, run); a lemma is the dictionary form (mice, mouse).",
        choices=(NONE, STEM, LEMMA),
    )
    keep_case: bool = option(False, "Keep capitals", "Treat Apple and apple as different words.")
    numbers: str = option(
        KEEP, "Numbers", "Keep each number, merge them all into #, or drop them.", choices=(KEEP, MERGE, DROP)
    )
    stop_words: bool = option(False, "Drop stop words", "Leave out words such as the, of and is.")
    drop_words: str = option("", "Also drop", "Your own stop words, between spaces.")
    keep_words: str = option("", "Never drop", "Words to spare from the built-in list.")
    phrases: bool = option(False, "Join phrases", "United States becomes united_states.")
    phrase_passes: int = option(
        1, "Passes", "One pass joins two words; each further pass makes longer phrases.", bounds=(1, 3)
    )
    phrase_score: float = option(
        0.5, "Lowest score", "Chance scores 0, and words never apart score 1.", bounds=(0.05, 1)
    )
    skip_phrases: str = option("", "Phrases to skip", "Phrases to leave unjoined, with spaces between them.")
    grammar_phrases: bool = option(
        False, "Join stop words too", "Let pairs such as i am and had been be phrases."
    )
    keep_links: bool = option(False, "Keep links", "Read web and mail addresses as words.")
    keep_boilerplate: bool = option(
        False, "Keep boilerplate", "Read Project Gutenberg's header and licence as text."
    )
    ignore: str = option(
        "", "Ignore", "Text to leave out, such as [Applause]; * is any text, and | means or."
    )
    drop_duplicates: str = option(
        NONE,
        "Drop duplicates",
        "Count a document once if others repeat it exactly, or also if they nearly do.",
        choices=(NONE, EXACT, NEAR),
    )
    recurring_lines: str = option(
        KEEP,
        "Recurring lines",
        "Keep the lines that recur across documents, count each once, or drop them.",
        choices=(KEEP, ONCE, DROP),
    )
    spellings: str = option(
        "", "Merge spellings", "Pairs such as shew=show, between spaces; or a table of them."
    )
    split_acronyms: bool = option(
        False, "Split Hebrew acronyms", "End a word at the quotation mark inside a Hebrew acronym."
    )
    pretokenised: bool = option(
        False, "Already tokenised", "Split only at spaces and line ends, and leave the spelling alone."
    )
    text_column: str | None = option(
        None, "Text column", "The column of a table that holds the text.", kind=str
    )
    metadata: str | None = option(
        None, "Metadata table", "A table that describes the documents, by their file names or ids.", kind=str
    )
    tables_as_text: bool = option(
        False, "Read all tables as text", "Even one that lists the files beside it."
    )
    encoding: str | None = option(
        None, "Encoding", "Such as cp1252; needed only if the text is misread.", kind=str, public=True
    )
    where: str = option("", "Filter", 'Use only the documents that match, such as "year<1900".')

    def __post_init__(self) -> None:
        if isinstance(self.metadata, os.PathLike):
            object.__setattr__(self, "metadata", os.fspath(self.metadata))
        check_options(self)
        if self.language is not None:
            # People also write EN, en-GB and pt_BR.
            code = re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", self.language.strip().lower())
            if not code:
                raise WordscopeError(f"Language must be a code such as en, de or zh, not {self.language!r}.")
            object.__setattr__(self, "language", code[1])
        parse_spellings(self.spellings)
        if self.ignore:
            compile_ignored(self.ignore)
        if self.metadata:
            # A model remembers its recipe, and may be opened from another working folder.
            object.__setattr__(self, "metadata", str(Path(self.metadata).expanduser().absolute()))
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except (LookupError, ValueError):
                raise WordscopeError(
                    f"There is no encoding called {self.encoding!r}. Try utf-8, cp1252 or gb18030."
                ) from None

    @property
    def for_reading(self) -> tuple[object, ...]:
        """The options that cannot be changed without opening the files again."""
        return (
            self.encoding,
            self.text_column,
            self.pretokenised,
            self.metadata,
            self.tables_as_text,
            self.split_acronyms,
        )

    def narrowed(self, where: str) -> "Recipe":
        """This recipe with a further filter."""
        return replace(self, where=" and ".join(filter(None, (self.where, where))))

    def arguments(self) -> list[str]:
        """The command-line arguments that give this recipe."""
        return list(as_arguments(self, Recipe()))
