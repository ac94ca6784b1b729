"""Saves a model in the format that the suffix of its path names."""

import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import IO, Any, Final, cast

import numpy as np
from isal import igzip

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.core.wording import counted
from wordscope.io.atomic import atomic_write, check_writable
from wordscope.io.file_names import display_name
from wordscope.storage import vector_writer
from wordscope.storage.model_file import write_model
from wordscope.storage.npy import write_array
from wordscope.storage.own_exports import is_own_export, record_export
from wordscope.storage.privacy import without_dropped_words
from wordscope.storage.sidecar_words import sidecar_of
from wordscope.training.model import Model

MODEL_SUFFIX: Final = ".wordscope"
EXPORT_FORMATS: Final = {
    "word2vec binary": ".bin",
    "word2vec text": ".txt",
    "fastText vectors": ".vec",
    "word2vec binary, compressed": ".bin.gz",
    "word2vec text, compressed": ".txt.gz",
    "fastText vectors, compressed": ".vec.gz",
    "Embedding Projector": ".tsv",
    "NumPy matrix": ".npy",
}
_SUFFIXES = (MODEL_SUFFIX, MODEL_SUFFIX + ".gz", *EXPORT_FORMATS.values())
_ZIP_DIRECTORY_BYTES = 8192


class _Gzipping(io.BufferedIOBase):
    """Unlike a GzipFile, it admits that it cannot seek, so that a zip written into it does not try to."""

    def __init__(self, file: IO[bytes]) -> None:
        self._packer = igzip.IGzipFile("", "wb", fileobj=file, mtime=0)  # type: ignore[no-untyped-call]
        self._place = 0

    def write(self, data: Any) -> int:
        count: int = self._packer.write(data)  # type: ignore[no-untyped-call]
        self._place += count
        return count

    def tell(self) -> int:
        return self._place

    def close(self) -> None:
        self._packer.close()


def suffix_of(path: Path) -> str:
    for suffix in _SUFFIXES:
        if path.name.lower().endswith(suffix):
            return suffix
    raise WordscopeError(
        f"Cannot tell the format of {path.name} from its suffix. "
        "Use .wordscope, .bin, .txt or .vec (each also with .gz), .tsv or .npy."
    )


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a path that `save_model` could not write or that is an input."""
    suffix_of(path)
    sources = tuple(inputs)
    for each in files_written(path):
        check_writable(each, sources)
    _spare_unnamed_file(path)


def content_stamp(path: Path) -> bytes | None:
    """Changes with what a .wordscope file holds, and not with its dates. None where there is no file.

    A zip ends with the checksum of every member.
    """
    try:
        with path.open("rb") as file:
            size = file.seek(0, io.SEEK_END)
            file.seek(max(0, size - _ZIP_DIRECTORY_BYTES))
            return b"%d %s" % (size, file.read())
    except OSError:
        return None


def beside(path: Path, label: str) -> Path:
    """A name in the same folder and format that nothing has yet, such as "model-interrupted.bin.gz"."""
    cut = -len(suffix_of(path))
    endings = (f"-{label}-{number}" if number > 1 else f"-{label}" for number in count(1))
    names = (path.with_name(path.name[:cut] + ending + path.name[cut:]) for ending in endings)
    return next(name for name in names if not any(each.exists() for each in files_written(name)))


def save_model(model: Model, path: Path | str, *, half_precision: bool = False) -> Task[tuple[str, ...]]:
    """Gives notices for the user. Only a .wordscope file keeps more than the words and W."""
    path = Path(path)
    suffix, stage = suffix_of(path), f"Saving {path.name}"
    if half_precision:
        _check_half_precision(model, suffix)
    _spare_unnamed_file(path)
    model, notices = without_dropped_words(model)
    with ExitStack() as stack:
        # The sidecar takes its place last, so that a failure of the large file leaves the old pair whole.
        files: list[IO[bytes]] = [stack.enter_context(atomic_write(each)) for each in files_written(path)]
        if suffix.endswith(".gz"):
            files[-1] = cast("IO[bytes]", stack.enter_context(_Gzipping(files[-1])))
        if suffix.startswith(MODEL_SUFFIX):
            precision = np.float16 if half_precision else np.float32
            yield from write_model(
                model, files[-1], stage, precision, display_name(path.name[: -len(suffix)])
            )
        else:
            notices += yield from _export(model, path, files, stage)
        # A long export leaves time for such a file to appear.
        _spare_unnamed_file(path)
    if sidecar := sidecar_of(path):
        record_export(sidecar)
    return notices


def _spare_unnamed_file(path: Path) -> None:
    """Whoever names an output agrees to replace that file, but not the file of words beside it."""
    sidecar = sidecar_of(path)
    if sidecar and sidecar.exists() and not is_own_export(sidecar):
        raise WordscopeError(
            f"Cannot write {path.name}: its words would replace {sidecar}, which is not an unchanged "
            "export of Wordscope’s. Choose another name, or move that file."
        )


def _check_half_precision(model: Model, suffix: str) -> None:
    if not suffix.startswith(MODEL_SUFFIX):
        raise WordscopeError("Only a .wordscope file can be saved in half precision.")
    matrices = (model.embedding.matrix, model.output_matrix)
    if any(max(each.max(), -each.min()) > np.finfo(np.float16).max for each in matrices if each is not None):
        raise WordscopeError("This model has numbers too large for half precision.")


def files_written(path: Path) -> list[Path]:
    sidecar = sidecar_of(path)
    return [sidecar, path] if sidecar else [path]


def _export(model: Model, path: Path, files: list[IO[bytes]], stage: str) -> Task[tuple[str, ...]]:
    suffix, matrix, sidecar = suffix_of(path), model.embedding.matrix, sidecar_of(path)
    forbidden = vector_writer.CELL_BREAK if sidecar else vector_writer.ANY_SPACE
    words, changed = vector_writer.respelled(model.vocabulary.words, forbidden)
    written: Iterator[int]
    if suffix == ".npy":
        vector_writer.write_words(files[0], words)
        written = write_array(files[1], np.asarray(matrix, np.float32))
    elif suffix == ".tsv":
        if model.vocabulary.metadata:
            vector_writer.write_metadata(files[0], model.vocabulary.metadata)
        else:
            vector_writer.write_words(files[0], words, model.vocabulary.counts)
        written = vector_writer.write_numbers(files[1], matrix, "\t")
    else:
        write = vector_writer.write_binary if suffix.startswith(".bin") else vector_writer.write_text
        written = write(files[0], words, matrix)
    for rows in written:
        yield Progress(stage, rows, len(matrix), "words")
    notices = [f"The words are in {sidecar.name}."] if sidecar else []
    if changed:
        which = counted(len(changed), "word")
        notices.append(f"This format needs underscores for the spaces in {which}, as in {changed[0]!r}.")
    if model.embedding.subwords is not None:
        notices.append(
            "Only a .wordscope file keeps the subwords, so this one has no vector for unseen words."
        )
    notices += [
        f"This format has no room for a caveat, so pass it on yourself: {each}" for each in model.caveats
    ]
    return tuple(notices)
