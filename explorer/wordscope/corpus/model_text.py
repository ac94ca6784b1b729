"""The text that a model was trained on. Its file holds none, so it is found again and checked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.loading import find_corpus, load_as, prepare_again
from wordscope.text.provenance import SourceStamp
from wordscope.text.recipe import Recipe
from wordscope.text.vocabulary import Vocabulary


def find_text(vocabulary: Vocabulary, fingerprint: str) -> Task[Corpus | None]:
    """The documents as they are now, if their words are still the same: their metadata may be corrected.

    If they have been edited, moved or deleted, it is the cached copy or nothing.
    """
    cached = find_corpus(fingerprint)
    for known in (vocabulary, cached and cached.vocabulary):
        if known and known.recipe and known.provenance.paths:
            with suppress(WordscopeError):
                corpus = yield from load_as(known.provenance, known.recipe)
                if corpus.fingerprint == fingerprint:
                    return corpus
    return cached


def reload_corpus(
    paths: Sequence[str | Path],
    vocabulary: Vocabulary,
    fingerprint: str,
    sources: Sequence[SourceStamp],
    **options: Any,
) -> Task[Corpus]:
    """Read a model's documents again, from wherever they now are, and refuse any others.

    `options` supply the text options that its file withholds.
    """
    recipe, withheld = replace(vocabulary.recipe or Recipe(), **options), vocabulary.provenance.withheld
    provenance = replace(vocabulary.provenance, paths=tuple(map(str, paths)))
    corpus = yield from load_as(provenance, recipe)
    if corpus.fingerprint != fingerprint and "drop_words" in withheld and not recipe.drop_words:
        corpus = yield from prepare_again(
            corpus, replace(recipe, drop_words=_missing_from(vocabulary, corpus))
        )
    # Only a model from version 0.1 knows its own stop words but not where its text is.
    elif corpus.fingerprint != fingerprint and recipe.drop_words and not vocabulary.provenance.paths:
        corpus = yield from load_as(replace(provenance, literal_drops=True), recipe)
    if corpus.fingerprint == fingerprint:
        return corpus
    if not sources:
        flags = ", ".join(each.flag for name, each in options_of(Recipe).items() if name in withheld)
        advice = f", or they need options that its file does not tell. Give these as before: {flags}"
        raise WordscopeError(
            f"These are not the documents that the model was trained on{advice if flags else ''}."
        )
    found = {stamp.fingerprint for stamp in corpus.sources}
    lost = [stamp.name for stamp in sources if stamp.fingerprint not in found]
    known = {stamp.fingerprint for stamp in sources}
    extra = [stamp.name for stamp in corpus.sources if stamp.fingerprint not in known]
    if lost:
        cause = f"{lost[0]} is missing or has changed" + (
            f", and so have {len(lost) - 1:,} more" if lost[1:] else ""
        )
    else:
        cause = f"{extra[0]} was not among them" if extra else "it read them in another order or another way"
    if lost and any(stamp.name == lost[0] for stamp in corpus.sources):
        cause += ". If you changed nothing, an earlier Wordscope read it another way: train the model again"
    raise WordscopeError(f"These are not the documents that the model was trained on: {cause}.")


def _missing_from(vocabulary: Vocabulary, corpus: Corpus) -> str:
    """A stop list that leaves a model's own words. It stands in for one that the model's file withholds."""
    known = {*vocabulary.words, *(part for word in vocabulary.words for part in word.split("_"))}
    found = {part for word in corpus.vocabulary.words if word not in known for part in word.split("_")}
    return " ".join(sorted(found - known))
