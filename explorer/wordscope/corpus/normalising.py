"""Turns forms into terms: case, typography, numbers, stop words, stems and lemmas.

A corpus sends each distinct form through here once, and a query goes the same way.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Final

from wordscope.corpus.languages import droppable_words_of, language_name, reducer
from wordscope.corpus.recipe import KEEP, LEMMA, MERGE, NONE, Recipe
from wordscope.corpus.terms import Fate
from wordscope.errors import WordscopeError

ANY_NUMBER: Final = "#"

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)*")
# Soft hyphen, direction marks, word joiner, byte-order mark, variation selectors, and the Arabic stretch.
_INVISIBLE = "\u00ad\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u0640"
_CAPITALISED_NOUNS = ("de", "lb")
_DOTLESS_I = ("tr", "az")
# Articles, prepositions and pronouns that are written as one with the next word: l'État is a use of état.
_ELIDED = {
    "fr": "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu",
    "it": "[cdlmnstv]|un|gl|(?:a|da|de|ne|su|co)ll|(?:a|da|de|ne|su)gl|quest|quell",
    "ca": "[dlmnst]",
}


class Normaliser:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._language = language = recipe.language or "en"
        self._reduce = None if recipe.normalise == NONE else reducer(recipe.normalise, language)
        self._stopped = self._listed(recipe.drop_words)
        if recipe.stop_words:
            if not (built_in := droppable_words_of(language)):
                raise WordscopeError(
                    f"There is no built-in list of stop words for {language_name(language)}. "
                    "Check the language (--language), or give your own list (--stop-list)."
                )
            self._stopped |= self._listed(" ".join(built_in)) - self._listed(recipe.keep_words)

    def words(self, forms: Sequence[str]) -> list[str]:
        """The term of each form, whether or not the recipe drops it."""
        return self.terms(forms)[0]

    def terms(self, forms: Sequence[str]) -> tuple[list[str], dict[int, Fate]]:
        """The term of each form, and by place why some are dropped. Those keep their endings."""
        if not forms:
            return [], {}
        written = "\n".join(forms)
        if not self._recipe.pretokenised:
            written = _tidy(written)
            if elided := _ELIDED.get(self._language):
                written = re.sub(f"(?im)^(?:(?:{elided})'(?=[aeiouyhàâæéèêëíìîïóòôœúùû]))+", "", written)
        terms = self._cased(written)
        dropped: dict[int, Fate] = {}
        if self._stopped:
            small = self._lower(written).split("\n")
            dropped = {place: Fate.STOP_WORD for place, word in enumerate(small) if word in self._stopped}
        if self._recipe.numbers != KEEP:
            for place, word in enumerate(terms):
                if word[-1:].isdecimal() and _NUMBER.fullmatch(word) and place not in dropped:
                    if self._recipe.numbers == MERGE:
                        terms[place] = ANY_NUMBER
                    else:
                        dropped[place] = Fate.NUMBER
        if self._reduce:
            # Only its capital tells the noun Haus from a form of the verb hausen.
            by_capitals = self._recipe.normalise == LEMMA and self._language in _CAPITALISED_NOUNS
            reduced = self._reduce(written.split("\n") if by_capitals else terms)
            for place, word in enumerate(self._cased("\n".join(reduced))):
                if word and place not in dropped and terms[place] != ANY_NUMBER:
                    terms[place] = word.replace(" ", "_")
        return terms, dropped

    def _cased(self, lines: str) -> list[str]:
        as_written = self._recipe.keep_case or self._recipe.pretokenised
        return (lines if as_written else self._lower(lines)).split("\n")

    def _listed(self, words: str) -> set[str]:
        return set(self._lower(_tidy(words)).replace(",", " ").split())

    def _lower(self, text: str) -> str:
        if self._language in _DOTLESS_I:
            text = text.replace("I", "ı")
        # lower() would leave the dot of İ behind as a mark.
        return text.replace("İ", "i").lower()


def _tidy(text: str) -> str:
    if text.isascii():
        return text
    for apostrophe in "’‘´ʼ":
        text = text.replace(apostrophe, "'")
    return unicodedata.normalize("NFC", _typography().sub(_plain, text))


@cache
def _typography() -> re.Pattern[str]:
    """What cannot be seen, and the long s, ligatures, Arabic shapes and full-width letters."""
    return re.compile(f"[{_INVISIBLE}ſĲĳ\ufb00-\ufdef\ufe80-\ufefc\uff10-\uffdc]")


def _plain(found: re.Match[str]) -> str:
    return "" if found[0] in _INVISIBLE else unicodedata.normalize("NFKC", found[0]).replace(" ", "")
