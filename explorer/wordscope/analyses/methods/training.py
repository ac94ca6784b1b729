"""How a text was prepared and its vectors trained. No private option's value is told, but for the filter."""

from collections.abc import Mapping

from wordscope.analyses.methods import references as works
from wordscope.analyses.methods.references import cite
from wordscope.analyses.provenance import describe_filter
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.text import recipe as choices
from wordscope.text.recipe import Recipe
from wordscope.training.model import Model
from wordscope.training.settings import CBOW, NEGATIVE_SAMPLING, SOFTMAX, Settings


def about_corpus(corpus: Corpus) -> str:
    documents = f" in {counted(len(corpus.chosen), 'document')}" if corpus.origin else ""
    size = f"The corpus{_name_of(corpus)} has {counted(corpus.tokens_read, 'token')}{documents}."
    return f"{size} {about_recipe(corpus.vocabulary.recipe or corpus.recipe)}"


def about_recipe(recipe: Recipe) -> str:
    steps = {
        "split at spaces": recipe.pretokenised,
        "tokenised": not recipe.pretokenised,
        "put in lower case": not (recipe.keep_case or recipe.pretokenised),
        "stemmed": recipe.normalise == choices.STEM,
        "lemmatised": recipe.normalise == choices.LEMMA,
    }
    removed = {
        "any web or mail addresses": not (recipe.keep_links or recipe.pretokenised),
        "stop words": recipe.stop_words,
        "words of our own choice": recipe.drop_words,
        "passages that match a pattern": recipe.ignore,
        "numbers": recipe.numbers == choices.DROP,
        "copies of documents": recipe.drop_duplicates == choices.EXACT,
        "copies and near-copies of documents": recipe.drop_duplicates == choices.NEAR,
        "recurring lines": recipe.recurring_lines == choices.DROP,
        "repeats of recurring lines": recipe.recurring_lines == choices.ONCE,
        f"words seen fewer than {recipe.min_count} times": (recipe.min_count or 1) > 1,
    }
    passes = f"{recipe.phrase_passes} pass{'es' * (recipe.phrase_passes > 1)}"
    sentences = {
        f"The documents were those {describe_filter(recipe.where or '')}.": recipe.where,
        f"The text was {_listed(steps)}.": True,
        "Variant spellings were merged.": recipe.spellings,
        "All numbers were merged into one token.": recipe.numbers == choices.MERGE,
        f"Phrases that score {recipe.phrase_score:g} or more were joined, in {passes}.": recipe.phrases,
        f"We removed {_listed(removed)}.": any(removed.values()),
    }
    return " ".join(text for text, holds in sentences.items() if holds)


def about_model(model: Model) -> str:
    words, name = counted(len(model.embedding), "word"), _name_of(model)
    if (run := model.run) is None:
        return (
            f"The model{name} has ready-made vectors for {words}, in {model.embedding.dimensions:,} "
            "dimensions."
        )
    sentences = [
        f"The model{name} has vectors for {words}, trained on {counted(run.tokens_read, 'token')} "
        f"{about_settings(run.settings)}."
    ]
    if model.runs > 1:
        sentences.append(
            f"The vectors are the average of {model.runs} independent runs, rotated into one space."
        )
    if not run.finished:
        sentences.append(f"Training was stopped early, in {run.place}.")
    if start := model.head_start:
        sentences.append(f"Training started from {start.name}, with a movement of {start.movement:g}.")
    return " ".join(sentences)


def about_settings(settings: Settings) -> str:
    """It follows "trained"."""
    objective = "the full softmax" if settings.objective == SOFTMAX else "hierarchical softmax"
    if settings.objective == NEGATIVE_SAMPLING:
        objective = f"{counted(settings.negatives, 'negative sample')} {cite(works.NEGATIVE_SAMPLING)}"
    window = "fixed window of" if settings.fixed_window else "window of up to"
    parts = {
        counted(settings.dimensions, "dimension"): True,
        f"a {window} {settings.window} on each side": True,
        counted(settings.epochs, "epoch"): True,
        f"subsampling at {settings.subsample:g}" if settings.subsample else "no subsampling": True,
        f"a starting learning rate of {settings.learning_rate:g}": True,
        f"subwords {cite(works.SUBWORDS)}": settings.subwords,
        f"seed {settings.seed}": True,
    }
    architecture = "CBOW" if settings.architecture == CBOW else "skip-gram"
    return f"by word2vec's {architecture} {cite(works.WORD2VEC)} with {objective}, {_listed(parts)}"


def _name_of(source: Model | Corpus) -> str:
    return f" “{source.name}”" if source.named else ""


def _listed(parts: Mapping[str, object]) -> str:
    *first, last = [text for text, holds in parts.items() if holds] or [""]
    return f"{', '.join(first)} and {last}" if first else last
