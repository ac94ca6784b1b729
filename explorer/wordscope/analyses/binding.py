"""Makes a request of what a command or a Python caller gave: paths are opened, and the rest is checked."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np

from wordscope.analyses.command import ModelFile
from wordscope.analyses.corpora import TEXT_OPTIONS, GivenText, ignored
from wordscope.analyses.request import Input, Request, inputs_of, overrides_of
from wordscope.analyses.result import Result
from wordscope.core.errors import WordscopeError, wrong_kind
from wordscope.core.options import Option, chosen_options, options_of, per_class
from wordscope.core.tasks import Advice, Task
from wordscope.corpus.corpus import Corpus
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model

Asked = TypeVar("Asked", bound=Request[Any])

LIMIT = Option(
    "Limit",
    "Open only this many of the first words, usually the commonest.",
    int,
    bounds=(1, sys.maxsize),
    name="limit",
)
_FROM_GENSIM = {
    "vector_size": "dimensions",
    "sg": "architecture='skip-gram' or 'cbow'",
    "hs": "objective='hierarchical-softmax'",
    "negative": "negatives",
    "sample": "subsample",
    "alpha": "learning_rate",
    "workers": "threads",
    "topn": "k",
}


class Binder:
    """`values` are by name, and None stands for one that was not given."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = {name: plain(value) for name, value in values.items() if value is not None}
        self.files: dict[Model, ModelFile] = {}

    def request(self, kind: type[Asked]) -> Task[Asked]:
        # Whatever can be refused is refused before a file is read.
        own = options_of(kind)
        fields = chosen_options(kind, self._values)
        for name, value in fields.items():
            own[name].check(value)
        others = {name: value for name, value in self._values.items() if name not in (*own, *inputs_of(kind))}
        for name, declared in overrides_of(kind).items():
            fields[name] = chosen_options(declared.settings_class, others)
            declared.settings_class(**fields[name])
            others = {key: value for key, value in others.items() if key not in fields[name]}
        text = {name: others[name] for name in TEXT_OPTIONS if name in others}

        # Corpora come last, because how they are read can depend on a model.
        for name, each in sorted(inputs_of(kind).items(), key=lambda item: item[1].kind is Corpus):
            value = self._values.get(name)
            if value is None and issubclass(each.kind, Result):
                fields[name] = yield from (yield from self.request(request_behind(each.kind))).run()
            elif value is None and each.required:
                raise WordscopeError(f"{kind.name} needs its {name}: {each.help}")
            elif value is not None and each.kind is Corpus:
                fields[name] = yield from kind.read_corpus(
                    name, GivenText(value, text), self._values | fields
                )
            elif value is not None and each.many:
                fields[name] = ()
                for item in value if isinstance(value, list | tuple) else [value]:
                    fields[name] += ((yield from self._input(each, item)),)
            elif value is not None:
                fields[name] = yield from self._input(each, value)
        if not any(isinstance(value, Corpus) for value in fields.values()):
            for name in text if _takes(kind, Corpus) else ():
                yield ignored(TEXT_OPTIONS[name], "it applies only with --corpus")
        return kind(**fields)

    def model(self, value: object, label: str = "The model", *, whole: bool = False) -> Task[Model]:
        limit = None if whole else self._values.get(LIMIT.name)
        LIMIT.check(limit)
        if isinstance(value, Model):
            if limit is not None:
                raise WordscopeError("This model is already open: give limit to open_model.")
            return value
        if type(value).__module__.startswith("gensim."):
            raise WordscopeError("This is gensim's model. Hand it over with from_gensim first.")
        from wordscope.storage.examples import GENERAL_ENGLISH
        from wordscope.storage.model_reader import open_model

        path = as_path(value, label, "a model or its path")
        is_example = str(path) == GENERAL_ENGLISH.address
        opened = yield from open_model(GENERAL_ENGLISH.path if is_example else path, limit)
        if is_example:
            opened = replace(opened, model=replace(opened.model, name=GENERAL_ENGLISH.title))
        yield from (Advice(f"{path.name}: {notice}") for notice in opened.notices)
        self.files[opened.model] = ModelFile(str(path), limit)
        return opened.model

    def _input(self, declared: Input, value: object) -> Task[object]:
        if declared.kind is Model:
            return (yield from self.model(value, declared.label, whole=not declared.required))
        if isinstance(value, declared.kind):
            return value
        if declared.kind is WordList:
            return word_list_from(value, declared.label)
        if declared.read and isinstance(value, str | os.PathLike):
            return declared.read(as_path(value, declared.label))
        if declared.convert:
            return declared.convert(value)
        wanted = "text" if declared.kind is str else "a path" if declared.read else declared.help
        raise wrong_kind(declared.label, wanted, value)


def request_behind(result: type[Result]) -> type[Request[Any]]:
    kind: type[Request[Any]] = get_type_hints(result)["request"]
    return kind


@per_class
def options_taken_by(kind: type) -> Mapping[str, Option]:
    """Its own options, and those of whatever it may have to open. Of two with one name, the first counts."""

    def options() -> Iterator[Option]:
        yield from options_of(kind).values()
        for declared in overrides_of(kind).values():
            yield from options_of(declared.settings_class).values()
        yield from TEXT_OPTIONS.values() if _takes(kind, Corpus) else ()
        if any(each.kind is Model and each.required for each in inputs_of(kind).values()):
            yield LIMIT

    taken: dict[str, Option] = {}
    for each in options():
        if each.name not in inputs_of(kind):
            taken.setdefault(each.name, each)
    return taken


def word_list_from(value: object, label: str) -> WordList:
    """Text that names a file is read from that file."""
    if isinstance(value, os.PathLike) or (isinstance(value, str) and os.path.isfile(value)):  # noqa: PTH113
        from wordscope.corpus.sources.stop_lists import read_word_list

        return read_word_list(as_path(value, label))
    if isinstance(value, str):
        return WordList.typed(value)
    words = list(value) if isinstance(value, Iterable) else [value]
    for word in words:
        if not isinstance(word, str):
            raise wrong_kind(label, "words", word)
    return WordList.of(map(str, words))


def as_path(value: object, label: str, wanted: str = "a path") -> Path:
    if not isinstance(value, str | os.PathLike):
        raise wrong_kind(label, wanted, value)
    if "\0" in str(value):
        raise WordscopeError(f"{label} is not a path: it holds a null character.")
    return Path(value).expanduser()


def plain(value: Any) -> Any:
    """A search over settings gives NumPy's numbers and strings, which become plain ones."""
    return value.item() if isinstance(value, np.generic) else value


def _takes(kind: type, wanted: type) -> bool:
    return any(declared.kind is wanted for declared in inputs_of(kind).values())


def refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    if unknown := [name for name in given if name not in known]:
        ours = _FROM_GENSIM.get(unknown[0], "")
        advice = f"Use {ours}" if ours.partition("=")[0] in known else f"The options are {', '.join(known)}"
        raise WordscopeError(f"There is no option {unknown[0]!r}. {advice}.")
