"""Lists of words as people type, paste or save them, and their rows in a vocabulary."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordscope.core.wording import first_few, shortened
from wordscope.text.lookup import try_word
from wordscope.text.vocabulary import Vocabulary

# A list that is copied from a web page or a chat may still have its Markdown fence.
_SEPARATORS = re.compile("[\r\n\t,;，、；،]|```[a-z]*(?![^\r\n])|```")
# One word that holds a separator, such as "3,000", between quotation marks.
_QUOTED_OR_SEPARATOR = re.compile(rf'"(?<![^\s,;]")([^\s"]*[,;，、；،][^\s"]*)"|{_SEPARATORS.pattern}')
_WRAPPING = "\"'“”‘’[]\ufeff"
_NAMED = 5
_LONGEST_NAMED = 40


@dataclass(frozen=True)
class WordList:
    """An entry with spaces is a phrase where the model has that phrase, and several words elsewhere."""

    entries: tuple[str, ...]
    name: str = ""

    @classmethod
    def typed(cls, text: str, name: str = "") -> "WordList":
        """Commas, semicolons, tabs and line ends part the entries, but not inside a quoted word."""
        return cls.of(filter(None, _QUOTED_OR_SEPARATOR.split(text)), name)

    @classmethod
    def of(cls, entries: Iterable[str], name: str = "") -> "WordList":
        return cls(tuple(dict.fromkeys(filter(None, (" ".join(each.split()) for each in entries)))), name)

    @property
    def text(self) -> str:
        return ", ".join(f'"{each}"' if _SEPARATORS.search(each) else each for each in self.entries)

    @property
    def title(self) -> str:
        return self.name or _named(self.entries, 3)


class Found(NamedTuple):
    rows: list[int]
    unknown: list[str]


def find_words(vocabulary: Vocabulary, words: WordList) -> Found:
    rows, unknown = [], []
    for entry in words.entries:
        whole = _row(vocabulary, entry)
        for word, row in [(entry, whole)] if whole is not None else _parts(vocabulary, entry):
            if row is None:
                unknown.append(word)
            else:
                rows.append(row)
    return Found(list(dict.fromkeys(rows)), list(dict.fromkeys(unknown)))


def about_unknown(unknown: Sequence[str]) -> str:
    """A sentence that names what was left out, or nothing."""
    if not unknown:
        return ""
    them = "them" if len(unknown) > 1 else "it"
    return f"Left out, as this model does not know {them}: {_named(unknown, _NAMED)}."


def _named(words: Sequence[str], most: int) -> str:
    return first_few([shortened(word, _LONGEST_NAMED) for word in words], most)


def _parts(vocabulary: Vocabulary, entry: str) -> list[tuple[str, int | None]]:
    return [(word, _row(vocabulary, word)) for word in entry.split()]


def _row(vocabulary: Vocabulary, typed: str) -> int | None:
    match = try_word(vocabulary, typed) or try_word(vocabulary, typed.strip(_WRAPPING) or typed)
    return None if match is None else match.row
