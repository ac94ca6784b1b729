"""Makes the Python function of a job from its request."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any

from wordscope.analyses import ANALYSES, request_classes
from wordscope.analyses.binding import Binder, options_taken_by, refuse_unknown
from wordscope.analyses.request import Request, inputs_of
from wordscope.core.errors import WordscopeError, wrong_kind
from wordscope.core.options import options_of, per_class
from wordscope.core.tasks import Advice, Progress, Result, Task, finish
from wordscope.corpus.corpus import Corpus

Watcher = Callable[[Progress], object]

_FLAG = re.compile(r"(?<![\w“\"-])--([a-z][a-z-]*)")


def function_for(name: str) -> Callable[..., Any]:
    kinds = request_classes(name)

    def call(*arguments: Any, progress: Watcher | None = None, **keywords: Any) -> Any:
        kind = _form_meant(kinds, arguments, keywords)
        if name == "compare":
            kind, arguments = _two_corpora_as_one(kind, arguments)
        binder = Binder(_by_name(kind, arguments, keywords))
        result = run(run(binder.request(kind), progress).run(), progress)
        tell(result.caveats)
        return result.returned

    call.__name__ = call.__qualname__ = name
    call.__module__ = "wordscope"
    call.__doc__ = "\n\n".join([ANALYSES[name], *map(_described, kinds)])
    call.__signature__ = _signature(kinds[0])  # type: ignore[attr-defined]
    return call


def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """A missing or unknown argument is a bad argument like any other."""

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            signature(function).bind(*arguments, **keywords)
        except TypeError as error:
            raise WordscopeError(f"{function.__name__}: {error}.") from None
        return function(*arguments, **keywords)

    return call


def run(task: Task[Result], progress: Watcher | None = None) -> Result:
    if progress is not None and not callable(progress):
        raise wrong_kind("progress", "a function", progress)

    def watch(step: Progress) -> None:
        if isinstance(step, Advice):
            tell([step.stage])
        elif progress:
            progress(step)

    try:
        return finish(task, watch)
    except WordscopeError as error:
        error.args = tuple(_in_keywords(each) if isinstance(each, str) else each for each in error.args)
        raise


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        logging.getLogger("wordscope").warning(_in_keywords(notice))


def _in_keywords(message: str) -> str:
    """Messages name an option as a command spells it, and here it is a keyword."""
    return _FLAG.sub(lambda flag: flag[1].replace("-", "_"), message)


def _form_meant(
    kinds: list[type[Request[Any]]], arguments: tuple[Any, ...], keywords: Mapping[str, Any]
) -> type[Request[Any]]:
    """Of a job's several forms, the one whose first input was given, or else that takes the most keywords."""
    if len(kinds) == 1:
        return kinds[0]

    def fit(kind: type) -> tuple[bool, int]:
        first = next(iter(inputs_of(kind).values()))
        given = arguments[0] if arguments else keywords.get(first.name)
        return isinstance(given, first.kind), len(keywords.keys() & _names(kind))

    return max(kinds, key=fit)


def _two_corpora_as_one(
    kind: type[Request[Any]], arguments: tuple[Any, ...]
) -> tuple[type[Request[Any]], tuple[Any, ...]]:
    """They are read together, so that both are prepared alike and a control can mix their documents."""
    from wordscope.analyses.compare import CompareSides, are_two_corpora

    if any(isinstance(each, Corpus) for each in arguments[1:2]):
        raise WordscopeError("To compare two corpora, give their two paths, so that they are read alike.")
    if are_two_corpora(arguments[:2]):
        return CompareSides, ([Path(each) for each in arguments[:2]], *arguments[2:])
    return kind, arguments


def _by_name(
    kind: type[Request[Any]], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    places = _places(kind)
    if len(arguments) > len(places):
        raise WordscopeError(f"{kind.name} takes {', '.join(places)} in that order, and the rest by name.")
    values = dict(zip(places, arguments, strict=False))
    if keywords:
        refuse_unknown(keywords, _names(kind))
        if twice := values.keys() & keywords.keys():
            raise WordscopeError(f"{kind.name} was given {twice.pop()} twice.")
    return values | keywords


def _names(kind: type) -> list[str]:
    return [*inputs_of(kind), *options_taken_by(kind)]


@per_class
def _places(kind: type) -> tuple[str, ...]:
    """Its inputs and its own options can be given by place, in the order of their declaration."""
    declared = sorted(fields(kind), key=lambda each: each.kw_only is True)
    return tuple(each.name for each in declared if each.name in (*inputs_of(kind), *options_of(kind)))


def _signature(kind: type) -> Signature:
    defaults = {name: option.default for name, option in options_of(kind).items()}
    defaults |= {name: None for name, declared in inputs_of(kind).items() if not declared.required}
    listed = [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=defaults.get(name, Parameter.empty))
        for name in _places(kind)
    ]
    progress = Parameter("progress", Parameter.KEYWORD_ONLY, default=None)
    return Signature([*listed, progress, Parameter("options", Parameter.VAR_KEYWORD)])


def _described(kind: type) -> str:
    declared: dict[str, Any] = {**inputs_of(kind), **options_taken_by(kind)}
    return "\n".join(f"{name}: {_in_keywords(each.help)}" for name, each in declared.items())
