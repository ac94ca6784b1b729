"""Turns forms into terms: case, typography, numbers, stop words, stems and lemmas.

A corpus sends each distinct form through here once, and a query goes the same way.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Final

from wordscope.corpus.languages import language_name, reducer, stop_words_of
from wordscope.corpus.recipe import KEEP, MERGE, NONE, Recipe
from wordscope.corpus.terms import Fate
from wordscope.errors import WordscopeError

ANY_NUMBER: Final = "#"

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)*")
_DOTLESS_I = ("tr", "az")


class Normaliser:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._language = language = recipe.language or "en"
        self._reduce = None if recipe.normalise == NONE else reducer(recipe.normalise, language)
        stopped = recipe.drop_words.replace(",", " ").split()
        if recipe.stop_words:
            if not stop_words_of(language):
                raise WordscopeError(
                    f"There is no built-in list of stop words for {language_name(language)}. "
                    "Check the language (--language), or give your own list (--stop-list)."
                )
            stopped += stop_words_of(language)
        self._stopped = frozenset(self._lower(_tidy("\n".join(stopped))).split())

    def words(self, forms: Sequence[str]) -> list[str]:
        """The term of each form, whether or not the recipe drops it."""
        return self.reduced(self.folded(forms))[0]

    def folded(self, forms: Sequence[str]) -> list[str]:
        """The cheap first step, which settles spelling and case."""
        if self._recipe.pretokenised or not forms:
            return list(forms)
        text = _tidy("\n".join(forms))
        return (text if self._recipe.keep_case else self._lower(text)).split("\n")

    def reduced(self, folded: Sequence[str]) -> tuple[list[str], dict[int, Fate]]:
        """The second step: the terms, and why some are dropped. Those keep their spelling."""
        terms = list(folded)
        dropped: dict[int, Fate] = {}
        if self._stopped:
            small = self._lower("\n".join(terms)).split("\n")
            dropped = {place: Fate.STOP_WORD for place, word in enumerate(small) if word in self._stopped}
        if self._reduce:
            text = "\n".join(self._reduce(terms))
            # Dictionaries give names and German nouns their capitals back.
            cased = self._recipe.keep_case or self._recipe.pretokenised
            for place, word in enumerate((text if cased else self._lower(text)).split("\n")):
                if word and place not in dropped:
                    terms[place] = word.replace(" ", "_")
        if self._recipe.numbers != KEEP:
            for place, word in enumerate(folded):
                if word[-1:].isdecimal() and _NUMBER.fullmatch(word) and place not in dropped:
                    if self._recipe.numbers == MERGE:
                        terms[place] = ANY_NUMBER
                    else:
                        dropped[place] = Fate.NUMBER
        return terms, dropped

    def _lower(self, text: str) -> str:
        if self._language in _DOTLESS_I:
            text = text.replace("I", "ı")
        # lower() would leave the dot of İ behind as a mark.
        return text.replace("İ", "i").lower()


def _tidy(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _typography().sub(_plain, text))


@cache
def _typography() -> re.Pattern[str]:
    """Apostrophes; invisible marks; the long s, ligatures, Arabic shapes and full-width letters."""
    return re.compile(
        "([’‘´ʼ])"
        "|([\u00ad\u200e\u200f\u2060\ufeff\ufe00-\ufe0f]|\u0640(?<=\\S.))"
        "|[ſĲĳ\ufb00-\ufdef\ufe80-\ufefc\uff10-\uffdc]+"
    )


def _plain(found: re.Match[str]) -> str:
    if found.lastindex:
        return "'" if found.lastindex == 1 else ""
    return unicodedata.normalize("NFKC", found[0]).replace(" ", "")
