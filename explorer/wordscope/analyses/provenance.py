"""Says what a result is a result of, in words that may be handed on with it: no path, and no dropped word."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from wordscope.analyses.request import Request, inputs_of
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model

_MOST_WORDS = 12


def provenance_of(models: Iterable[Model], corpora: Iterable[Corpus]) -> dict[str, str]:
    about = {
        "model": "; ".join(map(describe_model, models)),
        "corpus": "; ".join(map(describe_corpus, corpora)),
    }
    return {name: text for name, text in about.items() if text}


def describe_model(model: Model) -> str:
    parts = [f"{len(model.embedding):,} words × {model.embedding.dimensions:,}"]
    if run := model.run:
        settings = run.settings
        parts += [
            f"{settings.architecture} with {settings.objective.replace('-', ' ')}",
            f"window {settings.window}",
            counted(settings.epochs, "epoch") if run.finished else f"stopped at epoch {run.epochs_done:.1f}",
            counted(model.runs, "run"),
            f"seed {settings.seed}",
            f"trained on {counted(run.tokens_read, 'token')}",
        ]
    if start := model.head_start:
        parts.append(f"started from {start.name} with movement {start.movement:g}")
    if model.vocabulary.recipe and model.vocabulary.recipe.where:
        parts.append(describe_filter(model.vocabulary.recipe.where))
    return f"{model.public_name} ({', '.join(parts)})"


def describe_corpus(corpus: Corpus) -> str:
    documents = [counted(len(corpus.chosen), "document")] if corpus.origin else []
    about = " · ".join([*documents, *corpus.summary])
    if where := corpus.recipe.where:
        about = about.replace(where, describe_filter(where))
    return f"{corpus.public_name} ({about})"


def describe_query(request: Request[Any], most_words: int | None = _MOST_WORDS) -> str:
    """The words and lists that were asked about, each after the name of its field."""
    parts = []
    for name, declared in inputs_of(type(request)).items():
        for value in declared.each(getattr(request, name)):
            if isinstance(value, str) and not declared.many:
                parts.append(f"{declared.label.lower()} “{value}”")
            elif isinstance(value, WordList) and (words := value.entries):
                shown = words[:most_words]
                more = f" and {len(words) - len(shown):,} more" * (len(shown) < len(words))
                parts.append(f"{declared.label.lower()} “{', '.join(shown)}”{more}")
    return "; ".join(parts)


def describe_filter(where: str) -> str:
    by_source = re.search(r"\b(file|folder)\s*[=!~<>]", where, re.IGNORECASE)
    return "filtered by file or folder" if by_source else f"where {where}"


def origin_lines(provenance: Mapping[str, str]) -> list[str]:
    """For people to read, and so without any command."""
    return [f"{name.capitalize()}: {text}" for name, text in provenance.items() if text and name != "command"]
