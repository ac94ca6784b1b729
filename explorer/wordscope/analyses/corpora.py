"""Reads the text that a caller named or handed over, with the text options that came with it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

from wordscope.core.errors import WordscopeError, wrong_kind
from wordscope.core.options import Option, as_arguments, options_of
from wordscope.core.tasks import Advice, Task
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.unused_options import unused_options
from wordscope.text.recipe import Recipe
from wordscope.training.model import Model

STOP_LIST: Final = Option("Stop list", "A file of your own stop words.", Path, private=True, name="stop_list")
TEXT_OPTIONS: Final = {**options_of(Recipe), STOP_LIST.name: STOP_LIST}

# These choose a model's documents or say how its files are saved, so they say nothing about other text.
_OF_ITS_OWN_TEXT = (
    "where",
    "text_column",
    "encoding",
    "metadata",
    "tables_as_text",
    "pretokenised",
    "drop_duplicates",
    "recurring_lines",
)


@dataclass(frozen=True)
class Texts:
    """Documents in memory. A plain list of strings could as well be a list of paths."""

    documents: Any


@dataclass(frozen=True)
class GivenText:
    """`source` is a Corpus, a path, a list of Paths, `Texts`, a table, or sentences as lists of tokens."""

    source: Any
    options: Mapping[str, Any]

    def read(self, usual: Recipe | None = None, *, aligned: bool = False) -> Task[Corpus]:
        """The options change `usual`. If `aligned`, every line is one sentence."""
        if isinstance(self.source, Corpus):
            if self.options:
                raise WordscopeError(
                    f"This corpus is already read: give {', '.join(self.options)} to load_corpus."
                )
            return self.source
        from wordscope.corpus.loading import load_corpus

        recipe = replace(usual or Recipe(), **self._recipe_options())
        for name, needed in unused_options(recipe, self.options).items():
            yield ignored(TEXT_OPTIONS[name], f"it applies only with {TEXT_OPTIONS[needed].flag}")
        if (paths := self._paths) is None:
            corpus = yield from self._read_from_memory(recipe, aligned)
        else:
            corpus = yield from load_corpus(paths, recipe, aligned=aligned)
        yield from map(Advice, corpus.notices)
        return corpus

    def read_again(self, model: Model) -> Task[Corpus]:
        """The very text that a model was trained on. Options count only where its file withholds them."""
        if model.run is None:
            raise WordscopeError(f"{model.name} holds no run to go on with. Only a .wordscope file does.")
        if (paths := self._paths) is None:
            return (yield from self.read(model.vocabulary.recipe))
        from wordscope.corpus.model_text import reload_corpus

        withheld = model.vocabulary.provenance.withheld
        for name in self.options:
            if ("drop_words" if name == STOP_LIST.name else name) not in withheld:
                yield ignored(TEXT_OPTIONS[name], "a resumed run reads its text as it did before")
        given = self._recipe_options() if withheld else {}
        needed = {name: value for name, value in given.items() if name in withheld}
        run = model.run
        return (
            yield from reload_corpus(paths, model.vocabulary, run.corpus_fingerprint, run.sources, **needed)
        )

    @property
    def _paths(self) -> list[Path] | None:
        given = self.source if isinstance(self.source, list | tuple) else [self.source]
        if isinstance(self.source, str) or (given and all(isinstance(each, os.PathLike) for each in given)):
            return [Path(each).expanduser() for each in given]
        return None

    def _recipe_options(self) -> dict[str, Any]:
        chosen = {
            name: os.fspath(value) if isinstance(value, os.PathLike) else value
            for name, value in self.options.items()
        }
        if (stop_list := chosen.pop(STOP_LIST.name, None)) is not None:
            from wordscope.corpus.sources.stop_lists import read_stop_list

            if not isinstance(stop_list, str):
                raise wrong_kind(STOP_LIST.label, "a path", stop_list)
            listed = read_stop_list(Path(stop_list).expanduser())
            chosen["drop_words"] = f"{chosen.get('drop_words', '')} {listed}".strip()
        if isinstance(pairs := chosen.get("spellings"), Mapping):
            chosen["spellings"] = " ".join(f"{variant}={word}" for variant, word in pairs.items())
        elif isinstance(pairs, str) and pairs.strip() and "=" not in Path(pairs).name:
            from wordscope.corpus.sources.spelling_tables import read_spellings

            chosen["spellings"] = read_spellings(Path(pairs).expanduser())
        return chosen

    def _read_from_memory(self, recipe: Recipe, aligned: bool) -> Task[Corpus]:
        from wordscope.corpus.loading import corpus_from_texts
        from wordscope.corpus.texts import documents_of, is_table, split_table

        texts, metadata = self.source.documents if isinstance(self.source, Texts) else self.source, None
        if is_table(texts):
            texts, metadata = split_table(texts, recipe.text_column)
            recipe = replace(recipe, text_column=None)
        elif not isinstance(texts, Iterable) or isinstance(texts, bytes):
            raise wrong_kind("A corpus", "a path, a DataFrame or what load_corpus returns", texts)
        documents, tokenised = documents_of(texts)
        if isinstance(self.source, list | tuple) and not (tokenised or aligned):
            raise WordscopeError(
                "Expected a path, not a list. For several files use load_corpus(*paths), "
                "and for text in memory load_corpus(texts=...)."
            )
        if "encoding" in self.options:
            yield ignored(TEXT_OPTIONS["encoding"], "it applies only to files")
        recipe = replace(recipe, encoding=None, pretokenised=self.options.get("pretokenised", tokenised))
        return (yield from corpus_from_texts(documents, recipe, metadata=metadata, aligned=aligned))


def ignored(option: Option, reason: str) -> Advice:
    return Advice(f"{option.flag} is ignored: {reason}.")


def recipe_like(model: Model) -> Recipe:
    """Reads any text into the words of a model, and keeps even the rarest."""
    own = {name: each.default for name, each in options_of(Recipe).items() if name in _OF_ITS_OWN_TEXT}
    return replace(model.vocabulary.recipe or Recipe(), **own, min_count=1)


def text_of(model: Model, other: Corpus | None) -> Task[Corpus]:
    """For a job whose corpus is optional: the one given, or else the model's own if that can be found."""
    if other is not None:
        return other
    from wordscope.corpus.model_text import find_text

    if model.run is None:
        raise TextNeeded(f"{model.name} came without its text. Name some with --corpus.")
    if (own := (yield from find_text(model.vocabulary, model.run.corpus_fingerprint))) is None:
        raise TextNeeded(
            f"The text of {model.name} is not here, and a model holds none. Name it with --corpus."
        )
    return own


class TextNeeded(WordscopeError):
    """The window answers this by asking for the documents."""


def corpus_arguments(corpus: Corpus, usual: Recipe, shared: bool) -> tuple[list[str], list[str]]:
    """The paths, and the options that give this corpus where `usual` is taken for granted.

    They include what was worked out from the text. If `shared`, capitals stand for paths and private options.
    """
    from wordscope.corpus.examples import example_at

    recipe = corpus.vocabulary.recipe or corpus.recipe
    if not shared or (corpus.paths and all(map(example_at, corpus.paths))):
        paths = [f"./{path}" if path.startswith("-") else path for path in corpus.paths]
        return paths, list(as_arguments(recipe, usual))
    private = [
        each
        for name, each in options_of(Recipe).items()
        if each.private and getattr(recipe, name) != getattr(usual, name)
    ]
    public = replace(recipe, **{each.name: getattr(usual, each.name) for each in private})
    return ["CORPUS"], [
        *as_arguments(public, usual),
        *(word for each in private for word in (each.flag, each.name.upper())),
    ]
