"""What stemming and lemmatisation make of a few English word forms."""

from dataclasses import dataclass
from typing import Final

from wordscope.corpus.normalising import Normaliser
from wordscope.corpus.recipe import LEMMA, STEM, Recipe
from wordscope.errors import WordscopeError

MOST_FORMS: Final = 14
FIRST_FORMS: Final = "run runs running ran mouse mice study studies studied experience experiment"


@dataclass(frozen=True)
class WordForms:
    """One stem and one lemma for each form."""

    forms: list[str]
    stems: list[str]
    lemmas: list[str]


def reduce_forms(typed: str) -> WordForms:
    """The first call loads a dictionary."""
    forms = list(dict.fromkeys(Normaliser(Recipe()).words(typed.replace(",", " ").split())))
    if not forms:
        raise WordscopeError("Type a few English words, with spaces between them.")
    if len(forms) > MOST_FORMS:
        raise WordscopeError(f"{MOST_FORMS} words can be drawn, and these are {len(forms)}. Take some out.")
    stems, lemmas = (Normaliser(Recipe(language="en", normalise=way)).words(forms) for way in (STEM, LEMMA))
    return WordForms(forms, stems, lemmas)
