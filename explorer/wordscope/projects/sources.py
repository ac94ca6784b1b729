"""Records that say where a corpus or a model is, and the ways back from a record to the thing.

A record is plain JSON, except that a Path, a Model or an array may stand in it. `manifest` stores those.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of, private_options
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.examples import example_at
from wordscope.projects.open_items import OpenModel
from wordscope.storage.dataclass_json import checked, from_json, to_json
from wordscope.text.provenance import Provenance
from wordscope.text.recipe import Recipe
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope_resources import resource

Record: TypeAlias = dict[str, Any]

# A smaller model is copied into the project even if it has a file, so that it cannot go missing.
LARGE_BYTES = 16_000_000
# The text options that name a file.
_FILE_OPTIONS = ("metadata",)


def text_record(corpus: Corpus) -> Record:
    record = _text_record(corpus.name, corpus.vocabulary, corpus.recipe, corpus.fingerprint)
    return record | {"named": corpus.named}


def _text_record(name: str, vocabulary: Vocabulary, recipe: Recipe, fingerprint: str) -> Record:
    options = to_json(recipe)
    return {
        **to_json(vocabulary.provenance),
        "name": name,
        "paths": [path if example_at(path) else Path(path) for path in vocabulary.provenance.paths],
        "recipe": options | {name: Path(options[name]) for name in _FILE_OPTIONS if options.get(name)},
        "fingerprint": fingerprint,
    }


def paths_of(text: Record) -> tuple[str, ...]:
    return tuple(map(str, text["paths"]))


def preparation_of(text: Record) -> tuple[Provenance, Recipe]:
    options = {name: str(each) if isinstance(each, Path) else each for name, each in text["recipe"].items()}
    return from_json(Provenance, text, paths=paths_of(text)), from_json(Recipe, options)


def load_text(text: Record, *, unchanged: bool) -> Task[Corpus]:
    """The documents as they are now or, failing that, Wordscope's cached copy of them as they were."""
    from wordscope.corpus.loading import find_corpus, load_as

    corpus, name = None, text["name"]
    problem = f"The documents of “{name}” have changed."
    try:
        corpus = yield from load_as(*preparation_of(text))
    except WordscopeError as error:
        problem = f"“{name}” cannot be read. {error}"
    if corpus is None or (unchanged and corpus.fingerprint != text["fingerprint"]):
        corpus = find_corpus(text["fingerprint"])
    if corpus is None:
        raise WordscopeError(problem)
    return replace(corpus, name=name, named=True) if text.get("named") else corpus


def model_record(model: Model, opened: OpenModel | None) -> Record:
    """`opened` is the open model that it is, if any."""
    stored = opened.without_text if opened and opened.text_forgotten else None
    record: Record = {
        "name": model.name,
        "named": model.named,
        "text": None if stored is not None else _own_text(model, opened),
        "vectors": model if stored is None else stored,
    }
    if opened is None or (file := opened.file) is None:
        return record
    path = Path(file.path)
    if path.parent == _example("").parent:
        return record | {"example": path.stem, "vectors": None}
    record |= {"file": path, "limit": file.limit, "stamp": digest(opened.stamp)}
    if model.embedding.matrix.nbytes >= LARGE_BYTES and not (model.run and is_replaced(record)):
        record["vectors"] = None
    return record


def _own_text(model: Model, opened: OpenModel | None) -> Record | None:
    if model.run is None:
        return None
    vocabulary = (opened.corpus.corpus if opened and opened.corpus else model).vocabulary
    if not (vocabulary.recipe and vocabulary.provenance.paths):
        return None
    return _text_record(model.name, vocabulary, vocabulary.recipe, model.run.corpus_fingerprint)


def load_model(record: Record) -> Task[Model]:
    from wordscope.storage.model_reader import open_model

    model = record.get("vectors")
    if not isinstance(model, Model):
        if not (path := file_of(record)):
            raise WordscopeError(f"Nothing of “{record['name']}” had been saved yet.")
        limit = checked(int | None, record.get("limit"), "limit")
        model = with_text((yield from open_model(path, limit)).model, record.get("text"))
    return replace(model, name=checked(str, record["name"], "name"), named=bool(record.get("named")))


def with_text(model: Model, text: Record | None) -> Model:
    """Tell a model where its documents now are, and the private options that a model's file leaves out."""
    with suppress(WordscopeError):
        if text and (known := preparation_of(text)) != (model.vocabulary.provenance, model.vocabulary.recipe):
            vocabulary = replace(model.vocabulary, provenance=known[0], recipe=known[1])
            return replace(model, embedding=replace(model.embedding, vocabulary=vocabulary))
    return model


def without_text(model: Model) -> Model:
    """The model as another computer sees it. Writing the original would record its paths here again."""
    recipe, run = model.vocabulary.recipe, model.run
    private = private_options(recipe) if recipe else {}
    defaults = {name: options_of(Recipe)[name].default for name in private}
    provenance = Provenance(withheld=tuple(sorted({*model.vocabulary.provenance.withheld, *private})))
    vocabulary = replace(
        model.vocabulary, provenance=provenance, recipe=recipe and replace(recipe, **defaults)
    )
    embedding = replace(model.embedding, vocabulary=vocabulary)
    return replace(model, embedding=embedding, run=run and replace(run, sources=()))


def file_of(record: Record) -> Path | None:
    return _example(record["example"]) if record.get("example") else record.get("file")


def is_replaced(record: Record) -> bool:
    """Whether a model's file now holds something else."""
    from wordscope.storage.model_writer import content_stamp

    path, stamp = record.get("file"), record.get("stamp")
    return bool(path and stamp) and digest(content_stamp(record["file"])) not in (None, stamp)


def digest(stamp: bytes | None) -> str | None:
    return None if stamp is None else sha256(stamp).hexdigest()[:32]


def records_in(tree: Any, key: str) -> Iterator[Record]:
    """Every record that has this key: "fingerprint" finds the texts, and "vectors" the models."""
    if isinstance(tree, dict) and key in tree:
        yield tree
    for branch in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        if isinstance(branch, dict | list):
            yield from records_in(branch, key)


def _example(key: str) -> Path:
    return resource(f"examples/{Path(key).name}.wordscope")
