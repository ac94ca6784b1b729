"""Reads corpora, and opens, saves and forgets files."""

from os import PathLike
from pathlib import Path
from typing import Any

from wordscope.analyses.binding import Binder, as_path, plain, refuse_unknown
from wordscope.analyses.corpora import TEXT_OPTIONS, GivenText, Texts
from wordscope.api.calls import run, tell
from wordscope.core.errors import WordscopeError, wrong_kind
from wordscope.corpus import forgetting
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.texts import is_table
from wordscope.storage import model_reader, model_writer
from wordscope.training.model import Model
from wordscope.vectors.quantised_index import prepare_searches

Location = str | Path

_SEVERAL = "a path. For several files use load_corpus(*paths), and for text in memory load_corpus(texts=...)"


def load_corpus(*paths: Any, texts: Any = None, **options: Any) -> Corpus:
    """Read files and folders, a DataFrame, or `texts`: each a document, or a sentence as a list of tokens.

    A DataFrame's other columns describe its documents. Keywords are the text options.
    """
    refuse_unknown(options, TEXT_OPTIONS)
    if paths and texts is not None:
        raise WordscopeError("Give paths or texts, not both.")
    if len(paths) == 1 and is_table(paths[0]):
        texts = paths[0]
    elif texts is None and not paths:
        raise WordscopeError("There is no text to read: give a file, a folder, a DataFrame or texts.")
    if texts is None and (odd := [each for each in paths if not isinstance(each, str | PathLike)]):
        raise WordscopeError(f"Got a {type(odd[0]).__name__}, and expected {_SEVERAL}.")
    source = [as_path(each, "Each file") for each in paths] if texts is None else Texts(texts)
    chosen = {name: plain(value) for name, value in options.items() if value is not None}
    return run(GivenText(source, chosen).read())


def open_model(path: Location, limit: float | None = None) -> Model:
    """Open a .wordscope file or any word vectors, or only their first `limit` words."""
    # People write 1e5.
    words = int(limit) if isinstance(limit, float) and limit.is_integer() else limit
    model = run(Binder({"limit": words}).model(as_path(path, "The file")))
    run(prepare_searches(model.embedding))
    return model


def save_model(model: Model, path: Location, *, half_precision: bool = False) -> None:
    """The suffix picks the format."""
    if not isinstance(model, Model):
        raise wrong_kind("The first argument", "a model", model)
    if not isinstance(half_precision, bool):
        raise wrong_kind("half_precision", "true or false", half_precision)
    model_writer.check_output(path := as_path(path, "The file"))
    tell(run(model_writer.save_model(model, path, half_precision=half_precision)))


def convert(
    source: Location,
    path: Location,
    *,
    limit: int | None = None,
    space: str | None = None,
    half_precision: bool = False,
) -> None:
    """Write a model's file in another format. With `space`, only those vectors are written."""
    if not isinstance(space, str | None):
        raise wrong_kind("space", "text", space)
    source = as_path(source, "The source")
    model_writer.check_output(as_path(path, "The file"), model_reader.files_read(source))
    model = run(Binder({"limit": limit}).model(source))
    save_model(model.only(space) if space else model, path, half_precision=half_precision)


def forget(*paths: Location) -> None:
    """Remove Wordscope's copies and records of these files or folders, and leave them as they are."""
    if not paths:
        raise WordscopeError("Name the files or folders to forget, or call clear_cached_text().")
    from wordscope.projects.forgetting import forget_text

    forget_text([as_path(each, "Each file") for each in paths])


def clear_cached_text() -> None:
    """Remove Wordscope's copies of all texts, and delete pasted text."""
    forgetting.clear_cached_text()
