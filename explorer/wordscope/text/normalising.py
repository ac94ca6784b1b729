"""Turns forms into terms: case, typography, numbers, stop words, stems and lemmas.

A corpus sends each distinct form through here once, and a query goes the same way.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

from wordscope.core.errors import WordscopeError
from wordscope.text.languages import droppable_words_of, language_name, reducer
from wordscope.text.recipe import KEEP, LEMMA, MERGE, NONE, Recipe
from wordscope.text.segmentation import with_acronym_marks
from wordscope.text.terms import Fate
from wordscope.text.typed_patterns import parse_spellings

ANY_NUMBER: Final = "#"

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)*")
# Soft hyphen, direction marks, word joiner, byte-order mark, variation selectors, and the Arabic stretch.
_INVISIBLE = "\u00ad\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u0640"
_CAPITALISED_NOUNS = ("de", "lb")
# Their possessive has no apostrophe: Annas Buch.
_POSSESSIVE_S = ("de", "lb", "nl", "da", "sv", "no", "nb", "nn")
_DOTLESS_I = ("tr", "az")
# Articles, prepositions and pronouns that are written as one with the next word: l'État is a use of état.
_ELIDED = {
    "fr": "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu",
    "it": "[cdlmnstv]|un|gl|(?:a|da|de|ne|su|co)ll|(?:a|da|de|ne|su)gl|quest|quell",
    "ca": "[dlmnst]",
}
# What stands between the words of john_smith or Smith-Jones, but not the point of 3.14.
_PUNCTUATION = re.compile(r"""(?:[][!"#$%&()*+/:;<=>?@\\^_`{|}~“”„«»…‐-―-]|(?<!\d)[.,]|[.,](?!\d))+""")
_ENDING = re.compile(r"^'+|'(?:s|d|ll|re|ve)?$")
# Turkish sets off every ending of a name with an apostrophe: Ahmet'in, Ahmet'e.
_TURKISH_ENDING = re.compile(r"^'+|'.*")


class Normaliser:
    def __init__(self, recipe: Recipe, *, literal_drops: bool = False) -> None:
        self._recipe = recipe
        self._language = language = recipe.language or "en"
        self._reduce = None if recipe.normalise == NONE else reducer(recipe.normalise, language)
        self._ending = _TURKISH_ENDING if language in _DOTLESS_I else _ENDING
        self._spellings = self._spelling_table()
        self._own = set() if literal_drops else self._own_words()
        self._stopped = self._listed(recipe.drop_words) if literal_drops else set()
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
            written = self._regular(written)
        if self._spellings:
            written = self._respelled(written)
        terms = self._cased(written)
        dropped: dict[int, Fate] = {}
        if self._stopped:
            small = self._lower(written).split("\n")
            dropped = {place: Fate.STOP_WORD for place, word in enumerate(small) if word in self._stopped}
        dropped |= dict.fromkeys(self.spelling_own_words(terms), Fate.STOP_WORD)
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
            reduced = self._cased("\n".join(self._reduce(written.split("\n") if by_capitals else terms)))
            dropped = dict.fromkeys(self.spelling_own_words(reduced), Fate.STOP_WORD) | dropped
            for place, word in enumerate(reduced):
                if word and place not in dropped and terms[place] != ANY_NUMBER:
                    terms[place] = word.replace(" ", "_")
        return terms, dropped

    def spelling_own_words(self, terms: Sequence[str]) -> list[int]:
        """The places of the terms in which a word of the user's own stop list can be read.

        Such a word is often a name, so it must not come back as a possessive, a stem or part of a phrase.
        """
        if not self._own:
            return []
        return [
            place
            for place, term in enumerate(self._lower(_tidy(term)) for term in terms)
            if term in self._own or (not term.isalnum() and not self._own.isdisjoint(self._parts(term)))
        ]

    def _spelling_table(self) -> dict[str, str]:
        table = parse_spellings(self._lower(_tidy(self._recipe.spellings)))
        # shewe=shew beside shew=show leads to show. A circle ends where it began.
        for variant in table:
            seen = {variant}
            while (target := table[variant]) in table and target not in seen:
                seen.add(target)
                table[variant] = table[target]
        return table

    def _respelled(self, lines: str) -> str:
        """A capital stays, since it may tell a name or a German noun."""
        words = lines.split("\n")
        for place, small in enumerate(self._lower(lines).split("\n")):
            if target := self._spellings.get(small):
                words[place] = target.capitalize() if words[place][0].isupper() else target
        return "\n".join(words)

    def _own_words(self) -> set[str]:
        """The user's stop words, as listed and as the tokeniser would cut them, with stems or lemmas."""
        listed = _tidy(self._recipe.drop_words).replace(",", " ").split()
        if not self._recipe.pretokenised:
            regular = self._regular("\n".join(listed)).split()
            listed += [part for word in regular if "_" not in word for part in _PUNCTUATION.split(word)]
        listed += self._lower(" ".join(listed)).split()
        if self._language in _POSSESSIVE_S:
            listed += [f"{word}s" for word in listed if len(word) > 2]
        return self._listed(" ".join(listed + (self._reduce(listed) if self._reduce else [])))

    def _parts(self, term: str) -> list[str]:
        parts = _PUNCTUATION.split(term)
        return [*parts, *(self._ending.sub("", part) for part in parts)]

    def _regular(self, lines: str) -> str:
        lines = _tidy(lines)
        if '"' in lines and not self._recipe.split_acronyms:
            lines = with_acronym_marks(lines.encode(errors="replace")).decode()
        if elided := _ELIDED.get(self._language):
            return re.sub(f"(?im)^(?:(?:{elided})'(?=[aeiouyhàâæéèêëíìîïóòôœúùû]))+", "", lines)
        return lines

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


@lru_cache(maxsize=8)
def normaliser_for(recipe: Recipe) -> Normaliser:
    """For look-ups: making one reduces every word of a stop list, which costs far more than a query."""
    return Normaliser(recipe)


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
