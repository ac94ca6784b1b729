"""Puts the text, the model, the job and the version into one paragraph, over the works that it cites."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from wordscope.analyses.methods.jobs import JOBS
from wordscope.analyses.methods.references import cited_in
from wordscope.analyses.methods.training import about_corpus, about_model, about_recipe
from wordscope.analyses.provenance import describe_query
from wordscope.corpus.corpus import Corpus
from wordscope.training.model import INPUT, OUTPUT, Model

if TYPE_CHECKING:
    from wordscope.analyses.result import Result

Source = TypeVar("Source", Model, Corpus)


def methods_of(result: "Result", names: Mapping[Model | Corpus, str] | None = None) -> str:
    """`names` are those that its models and corpora have been given since it was made."""
    return _with_references(_sentences(result, names or {}))


def methods_of_model(model: Model) -> str:
    return _with_references([about_model(model), _recipe_of(model)])


def _sentences(result: "Result", names: Mapping[Model | Corpus, str]) -> Iterator[str]:
    def named(source: Source) -> Source:
        return replace(source, name=names[source], named=True) if names.get(source) else source

    request, corpora = result.request, [about_corpus(named(each)) for each in result.corpora]
    yield from corpora
    for model in result.models:
        yield about_model(named(model))
        recipe = _recipe_of(model)
        if not any(recipe in each for each in corpora):
            yield recipe
    if (space := getattr(request, "space", INPUT)) != INPUT:
        yield f"We used the {'output' if space == OUTPUT else 'mean of the input and output'} vectors."
    job = JOBS.get(request.name, "")
    yield from [job] if isinstance(job, str) else job(result)
    if floor := getattr(request, "min_count", 0):
        yield f"Only words seen at least {floor:,} times were listed."
    if query := describe_query(request, None):
        yield f"The query was: {query}."
    yield from result.caveats


def _recipe_of(model: Model) -> str:
    return about_recipe(model.vocabulary.recipe) if model.vocabulary.recipe else ""


def _with_references(sentences: Iterable[str]) -> str:
    text = " ".join([*filter(None, sentences), f"We used Wordscope {_version()}."])
    return "\n\n".join(filter(None, (text, "\n".join(cited_in(text)))))


@cache
def _version() -> str:

    from importlib.metadata import version

    return version("wordscope")
