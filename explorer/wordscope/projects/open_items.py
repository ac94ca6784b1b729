"""The corpora and models that are open, each with what is known of where it came from."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from wordscope.analyses.command import ModelFile
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.examples import example_at
from wordscope.storage.checkpoints import Checkpointer
from wordscope.text.recipe import Recipe
from wordscope.training.model import Model, SavedMap

_ROWS_COMPARED = 200


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Suggestions:
    """Queries that suit an example. Analogies are arithmetic, such as "king - man + woman"."""

    words: tuple[str, ...] = ()
    analogies: tuple[str, ...] = ()


NO_SUGGESTIONS = Suggestions()


@dataclass(frozen=True, eq=False)
class OpenCorpus:
    """A corpus, and what was asked for to get it."""

    corpus: Corpus
    paths: tuple[Path, ...]
    recipe: Recipe
    suggestions: Suggestions = NO_SUGGESTIONS

    @classmethod
    def of(cls, corpus: Corpus) -> "OpenCorpus":
        example = example_at(corpus.paths[0]) if len(corpus.paths) == 1 else None
        suggestions = Suggestions(example.words, example.analogies) if example else NO_SUGGESTIONS
        return cls(corpus, tuple(map(Path, corpus.paths)), corpus.recipe, suggestions)


@dataclass(eq=False)
class OpenModel:
    """While it trains, `model` is its newest snapshot. Change it through the project."""

    model: Model
    corpus: OpenCorpus | None = None
    # The .wordscope file that Save model writes to, and whether a file holds the model as it now is.
    path: Path | None = None
    saved: bool = True
    training: bool = False
    # How it came about, such as "model 2" or "example".
    note: str = ""
    suggestions: Suggestions = NO_SUGGESTIONS
    map: SavedMap | None = None
    checkpoint: Checkpointer | None = None
    # The user had its text forgotten, so nothing may read that into the cache again unasked.
    text_forgotten: bool = False
    # After Forget this text, the project stores this copy, which knows nothing of the documents.
    without_text: Model | None = None
    # The file that it was opened from, in any format, and how many of its words were asked for.
    opened_from: tuple[Path, int | None] | None = None
    # What its file held when this model was read from it or written to it.
    stamp: bytes | None = None
    # The user chose its name, so nothing else may change that.
    renamed: bool = False
    # What tells it from the other models of its name. The project works it out.
    detail: str = ""
    id: str = field(default_factory=new_id)

    @property
    def title(self) -> str:
        return f"{self.model.name}, {self.detail}" if self.detail else self.model.name

    @property
    def model_to_save(self) -> Model:
        return replace(self.model, map=self.map or self.model.map)

    @property
    def file(self) -> ModelFile | None:
        """Where a command finds it."""
        if self.saved and self.path:
            return ModelFile(str(self.path))
        if self.saved and self.opened_from:
            return ModelFile(str(self.opened_from[0]), self.opened_from[1])
        return None


class ModelFiles(Mapping[Model, ModelFile]):
    """The files of the open models as they stand now. A copy under another name or map is the same model."""

    def __init__(self, models: Iterable[OpenModel]) -> None:
        self._files = {each.model.embedding: (each.model, each.file) for each in models if each.file}

    def __getitem__(self, model: Model) -> ModelFile:
        return self._files[model.embedding][1]

    def __iter__(self) -> Iterator[Model]:
        return (model for model, _ in self._files.values())

    def __len__(self) -> int:
        return len(self._files)


def same_vectors(first: Model, second: Model) -> bool:
    """A kept result may have read its model from the file again. Rows from all over are compared."""
    ours, theirs = first.embedding.matrix, second.embedding.matrix
    step = 1 + len(ours) // _ROWS_COMPARED
    return ours.shape == theirs.shape and np.array_equal(ours[::step], theirs[::step], equal_nan=True)
