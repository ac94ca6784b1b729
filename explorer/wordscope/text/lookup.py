"""Finds the word that a person typed: as it is, through the recipe, in another letter case, or with a tag."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from wordscope.core.errors import WordscopeError
from wordscope.text.normalising import normaliser_for
from wordscope.text.recipe import Recipe
from wordscope.text.segmentation import WORD_BREAK, mark_word_breaks
from wordscope.text.tagged_words import tagged_rows
from wordscope.text.terms import Fate
from wordscope.text.vocabulary import Vocabulary

_SUGGESTED, _SUGGESTED_FROM = 5, 200_000
_LONGEST_WORD = 1000
_SEPARATORS = re.compile(rf"[\s_\-‐{WORD_BREAK}]+")
_ENCLOSING = "\"“”„«»'‘’.,;:!?()[] "


@dataclass(frozen=True)
class Match:
    row: int
    word: str
    typed: str
    # How the word was reached, as a sentence; empty if it was found as typed.
    note: str = ""


class UnknownWord(WordscopeError, KeyError):
    """A KeyError too, as gensim raises for `model[word]`."""

    # KeyError's own would put the message in quotes.
    __str__ = WordscopeError.__str__

    def __init__(self, typed: str, reason: str, suggestions: tuple[str, ...]) -> None:
        super().__init__(f"{reason} Did you mean {', '.join(suggestions)}?" if suggestions else reason)
        self.typed = typed
        self.reason = reason
        self.suggestions = suggestions


def find_word(vocabulary: Vocabulary, typed: str) -> Match:
    """Raises UnknownWord, which says why the word is missing and offers close spellings."""
    match = try_word(vocabulary, typed)
    if match is None:
        typed = " ".join(typed.split())
        raise UnknownWord(typed, _why_missing(vocabulary, typed), close_spellings(vocabulary, typed))
    return match


def try_word(vocabulary: Vocabulary, typed: str) -> Match | None:
    for spelling in (typed, *_look_alikes(typed.strip())):
        if (row := vocabulary.row_of(spelling)) is not None:
            return Match(row, spelling, typed)
    typed = " ".join(typed.split())
    if not typed:
        return None
    candidates = []
    for candidate in _candidates(vocabulary.recipe, typed):
        if (row := vocabulary.row_of(candidate)) is not None:
            return Match(row, candidate, typed, f"“{typed}” is read as “{candidate}”.")
        candidates.append(candidate)
    for spelling in dict.fromkeys([*_look_alikes(typed), *candidates]):
        for row in vocabulary.folded.equal_to(spelling):
            word = vocabulary.words[row]
            return Match(row, word, typed, f"“{typed}” was found in another letter case, as “{word}”.")
    if vocabulary.recipe is None or vocabulary.recipe.pretokenised:
        for row in (rows := tagged_rows(vocabulary, typed))[:1]:
            word, *others = (vocabulary.words[each] for each in rows[:4])
            also = f" There is also {', '.join(others)}." if others else ""
            return Match(row, word, typed, f"“{typed}” was found as “{word}”.{also}")
    if vocabulary.recipe is None and (row := vocabulary.row_of(piece := f"##{typed}")) is not None:
        return Match(row, piece, typed, f"“{typed}” was found only as a piece of a word, “{piece}”.")
    return None


def unseen_spelling(vocabulary: Vocabulary, typed: str) -> str | None:
    """How the vocabulary would spell a word that it lacks. None for several, or one dropped on purpose."""
    typed, recipe = typed.strip(), vocabulary.recipe
    if len(typed.split()) != 1 or len(typed) > _LONGEST_WORD:
        return None
    if recipe is not None and normaliser_for(recipe).terms([typed])[1]:
        return None
    return next(_candidates(recipe, typed))


def complete(vocabulary: Vocabulary, prefix: str, limit: int = 10) -> list[int]:
    """The rows of the commonest words that begin with a prefix, in any letter case."""
    prefix = prefix.lstrip().replace("’", "'")
    if not prefix:
        return []
    spellings = {prefix, prefix.replace(" ", "_")}
    rows = {row for each in spellings for row in islice(vocabulary.folded.starting_with(each), limit)}
    return sorted(rows)[:limit]


def close_spellings(vocabulary: Vocabulary, typed: str) -> tuple[str, ...]:
    """Among the commoner words, those a slip or two away: nearest first, then commonest."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if not typed:
        return ()
    wanted = typed.replace(" ", "_")
    found = process.extract(
        wanted if vocabulary.recipe is None or vocabulary.recipe.keep_case else wanted.lower(),
        vocabulary.words[:_SUGGESTED_FROM],
        scorer=OSA.distance,
        score_cutoff=1 if len(typed) < 5 else 2,
        limit=_SUGGESTED,
    )
    return tuple(word for word, distance, _ in found if distance < len(typed))


def _look_alikes(text: str) -> tuple[str, ...]:
    """Vectors that were made elsewhere may keep their accents apart from their letters."""
    if text.isascii():
        return (text,)
    return text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)


def _candidates(recipe: Recipe | None, typed: str) -> Iterator[str]:
    """What a corpus with this recipe might have made of the text, likeliest first."""
    if recipe is None:
        yield typed.replace(" ", "_")
        yield normaliser_for(Recipe(keep_case=True)).words([typed.replace(" ", "_")])[0]
        return
    normaliser = normaliser_for(recipe)
    text = typed if recipe.pretokenised else typed.strip(_ENCLOSING).lstrip("#@") or typed
    yield normaliser.words([text.replace(" ", "_")])[0]
    if recipe.phrases:
        text = mark_word_breaks(text.encode(errors="replace")).decode()
    if parts := [part for part in _SEPARATORS.split(text) if part]:
        yield "_".join(normaliser.words(parts))


def _why_missing(vocabulary: Vocabulary, typed: str) -> str:
    recipe, terms = vocabulary.recipe, vocabulary.terms
    if not typed:
        return "Type a word."
    if recipe is None:
        return f"“{typed}” is not in the vocabulary."
    if not recipe.pretokenised and not any(map(str.isalnum, typed)):
        return f"“{typed}” is not in the vocabulary: marks and emoji are kept only with --pretokenised."
    normaliser = normaliser_for(recipe)
    fate = normaliser.terms([typed])[1].get(0)
    if fate is not None:
        what = "a stop word" if fate == Fate.STOP_WORD else "a number"
        return f"“{typed}” is not in the vocabulary: it was dropped as {what}."
    for candidate in _candidates(recipe, typed) if terms else ():
        if terms and (term := terms.find(candidate)) is not None:
            count = int(terms.counts[term])
            seen = {0: "only inside phrases", 1: "once"}.get(count, f"{count:,} times")
            if count or recipe.phrases:
                return (
                    f"“{typed}” is not in the vocabulary: it was seen {seen}, "
                    f"but the minimum count is {recipe.min_count}."
                )
    if " " in typed:
        cure = (
            "it was not joined as a phrase"
            if recipe.phrases
            else "join phrases to look up several words as one"
        )
        return f"“{typed}” is not in the vocabulary: {cure}."
    causes = ["dropped"] if "drop_words" in vocabulary.provenance.withheld else []
    if terms is None and (recipe.min_count or 1) > 1:
        causes.append(f"seen fewer than {recipe.min_count} times")
    if causes:
        return f"“{typed}” is not in the vocabulary: it was absent, or {' or '.join(causes)}."
    return f"“{typed}” is not in the vocabulary: it does not occur in the text."
