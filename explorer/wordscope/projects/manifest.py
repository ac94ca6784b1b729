"""A project's records as JSON. Models, arrays and long tables become parts, each a file beside that JSON.

A project file zips them, and the autosave keeps them loose, so that it writes each part only once.
"""

import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import IO, Any, Final

import numpy as np

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.projects.open_items import new_id
from wordscope.projects.sources import Record, records_in
from wordscope.storage.dataclass_json import check_version
from wordscope.training.model import Model

FORMAT: Final = "wordscope-project"
VERSION: Final = 1
SUFFIX: Final = ".wordscope-project"
MANIFEST: Final = "project.json"
# What using a record can raise when a value in it is missing, or of the wrong kind.
DAMAGE: Final = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)

_PART_NAME = re.compile(r"\w+\.(wordscope|npy|json)")
_LINES_AT_ONCE = 2000


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


@dataclass(frozen=True, eq=False)
class Bulk:
    """A list too long for the manifest. It must never change."""

    value: Any


@dataclass(frozen=True)
class Manifest:
    text: str
    parts: dict[str, Any]


class Encoder:
    """A part keeps its name for as long as it is in use, so equal texts mean equal projects."""

    def __init__(self) -> None:
        # By the id of what makes a part that part, which is held so that the id stays its own.
        self._names: dict[int, tuple[str, object]] = {}

    def encode(self, tree: Any, folder: Path | None = None) -> Manifest:
        """With a folder, each path is also stored as it is reached from there."""
        parts: dict[str, Any] = {}

        def leaf(value: Any) -> Any:
            if isinstance(value, PurePath):
                return {"$path": value.as_posix(), **_relative(value, folder)}
            if isinstance(value, np.generic):
                return value.item()
            suffix = {Model: "wordscope", Bulk: "json"}.get(type(value), "npy")
            if suffix == "npy" and not isinstance(value, np.ndarray):
                raise TypeError(f"A project cannot hold a {type(value).__name__}.")
            core = _core(value)
            name, _ = self._names.setdefault(id(core), (f"{new_id()}.{suffix}", core))
            parts[name] = value
            return {"$part": name}

        text = json.dumps({"format": FORMAT, "version": VERSION, **tree}, default=leaf)
        return Manifest(text, parts)

    def retain(self, names: Iterable[str]) -> None:
        """Let go of every other part, so that a model that was closed leaves memory."""
        wanted = set(names)
        self._names = {key: held for key, held in self._names.items() if held[0] in wanted}


def _core(part: Any) -> object:
    return part.embedding if isinstance(part, Model) else part.value if isinstance(part, Bulk) else part


def _relative(path: PurePath, folder: Path | None) -> Record:
    # On Windows there is no way from one drive to another.
    with suppress(ValueError):
        if folder and path.is_absolute():
            return {"relative": Path(os.path.relpath(path, folder)).as_posix()}
    return {}


def write_part(part: Any, file: IO[bytes], stage: str) -> Task[None]:
    if isinstance(part, Model):
        from wordscope.storage.model_file import write_model

        yield from write_model(replace(part, map=None), file, stage, name="Model")
    elif isinstance(part, Bulk):
        # In pieces, because json holds the interpreter's lock, and so the window, while it works.
        lines = part.value
        for start in range(0, len(lines), _LINES_AT_ONCE):
            piece = [lines[place] for place in range(start, min(len(lines), start + _LINES_AT_ONCE))]
            file.write((b"," if start else b"[") + json.dumps(piece, default=_plain)[1:-1].encode())
            yield Progress(stage)
        file.write(b"]" if len(lines) else b"[]")
    else:
        np.save(file, part, allow_pickle=False)
        yield Progress(stage)


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)


def parse(text: bytes | str, name: str) -> Record:
    """The manifest as it is stored. Raises ValueError for damage."""
    stored = json.loads(text)
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise WordscopeError(f"{name} is not a Wordscope project.")
    check_version(stored, VERSION, name)
    return stored


def part_names(stored: Any) -> list[str]:
    names = [each["$part"] for each in records_in(stored, "$part")]
    if not all(isinstance(name, str) and _PART_NAME.fullmatch(name) for name in names):
        raise ValueError("it names a part wrongly")
    return list(dict.fromkeys(names))


def decode(stored: Record, parts_at: Path, folder: Path | None) -> Task[Record]:
    """Read the parts, from a folder or a zip, and find the paths from the project's `folder`."""
    parts = {}
    for name in part_names(stored):
        try:
            parts[name] = yield from _read_part(parts_at / name)
        except WordscopeError as error:
            raise ValueError(str(error).rstrip(".")) from None

    def leaf(value: Any) -> Any:
        if isinstance(value, dict) and "$part" in value:
            return parts[value["$part"]]
        return _found(value, folder) if isinstance(value, dict) and "$path" in value else value

    tree: Record = mapped(stored, leaf)
    return tree


def mapped(tree: Any, change: Callable[[Any], Any]) -> Any:
    """A copy in which `change` has been applied to every value, the innermost first."""
    if isinstance(tree, dict):
        tree = {key: mapped(branch, change) for key, branch in tree.items()}
    elif isinstance(tree, list):
        tree = [mapped(branch, change) for branch in tree]
    return change(tree)


def _found(stored: Record, folder: Path | None) -> Path:
    """A folder that was copied whole must use its own documents, and not those of the original."""
    if folder and "relative" in stored:
        near = os.path.normpath(folder / stored["relative"])
        if is_there(Path(near)):
            return Path(near)
    return Path(stored["$path"])


def is_there(path: Path) -> bool:
    """A file inside a zip is named as if the zip were a folder."""
    return os.path.exists(path) or any(map(os.path.isfile, path.parents))  # noqa: PTH110 (never raises)


def _read_part(path: Path) -> Task[Any]:
    from wordscope.storage.model_file import read_model
    from wordscope.storage.npy import read_array
    from wordscope.storage.streams import open_stream

    if path.suffix == ".wordscope":
        return (yield from read_model(path, None))
    with open_stream(path) as stream:
        content = stream.read_whole(16 if path.suffix == ".json" else 2)
    yield Progress("Opening the project")
    if path.suffix == ".json":
        return Bulk(list(json.loads(content)))
    return read_array(content)
