"""The .wordscope file: a zip of a JSON manifest, the words and NumPy arrays. docs/formats.md describes it."""

import json
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Final

import numpy as np
from numpy.typing import NDArray

from wordscope.core.arrays import Floats, Ids
from wordscope.core.errors import WordscopeError
from wordscope.core.options import private_options
from wordscope.core.tasks import Task
from wordscope.io.compressed import check_ratio
from wordscope.storage import cache
from wordscope.storage.dataclass_json import check_version, checked, from_json, to_json
from wordscope.storage.detect_format import MANIFEST
from wordscope.storage.limits import HIGHEST_RATIO, check_shape, require_room
from wordscope.storage.model_runs import read_head_start, run_arrays, with_runs
from wordscope.storage.model_subwords import subword_arrays, with_subwords
from wordscope.storage.npy import PIECE_BYTES
from wordscope.storage.privacy import owners_manifest, public_manifest
from wordscope.storage.streams import open_stream, refusing_damage
from wordscope.storage.word_encoding import json_of, words_of_json
from wordscope.storage.zip_arrays import Members, write_members
from wordscope.text.provenance import Provenance
from wordscope.text.recipe import UNSTATED, Recipe
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model, Run, SavedMap
from wordscope.vectors.embedding import Embedding

FORMAT: Final = "wordscope"
VERSION: Final = 1

_METADATA = "metadata.json"


@dataclass(frozen=True)
class Heading:
    """The part of the manifest that says what the file holds."""

    name: str
    words: int
    dimensions: int
    arrays: tuple[str, ...]


def write_model(
    model: Model, file: IO[bytes], stage: str, precision: type = np.float32, name: str | None = None
) -> Task[None]:
    """`name` is the one that the user chose. The model's own often comes from a folder, so it is private."""
    vocabulary, run, saved_map = model.vocabulary, model.run, model.map
    offered: dict[str, tuple[NDArray[Any] | None, type]] = {
        "input": (model.embedding.matrix, precision),
        "output": (model.output_matrix, precision),
        "counts": (vocabulary.counts, np.int64),
        "losses": (run.losses if run else None, np.float64),
        "map-rows": (saved_map.rows if saved_map else None, np.int32),
        "map-points": (saved_map.points if saved_map else None, np.float32),
        "map-clusters": (saved_map.clusters if saved_map else None, np.int32),
        **run_arrays(model, precision),
        **subword_arrays(model.embedding.subwords, precision),
    }
    arrays: dict[str, NDArray[Any]] = {
        name: np.asarray(array, kind) for name, (array, kind) in offered.items() if array is not None
    }
    withheld = {*vocabulary.provenance.withheld, *private_options(vocabulary.recipe or Recipe())}
    private = {} if name else {"name": model.name}
    if vocabulary.provenance.paths:
        private["provenance"] = to_json(vocabulary.provenance)
    heading = Heading(name or "Model", len(vocabulary), model.embedding.dimensions, tuple(arrays))
    parts = {"recipe": vocabulary.recipe, "run": run, "map": saved_map, "head_start": model.head_start}
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        **to_json(heading),
        **public_manifest(parts, private),
        "withheld": sorted(withheld),
        "metadata": bool(vocabulary.metadata),
    }
    texts = {
        MANIFEST: json.dumps(manifest, indent=1).encode(),
        "words.json": json_of(vocabulary.words),
    }
    if vocabulary.metadata:
        columns = {name: list(values) for name, values in vocabulary.metadata.items()}
        texts[_METADATA] = json.dumps(columns).encode()
    yield from write_members(file, texts, arrays, stage)


def read_heading(path: Path) -> tuple[Heading, dict[str, Any]]:
    with _opened(path) as members:
        return _heading(path, members)


def read_model(path: Path, limit: int | None) -> Task[Model]:
    with _opened(path) as members:
        heading, manifest = _heading(path, members)
        rows = min(heading.words, limit or heading.words)
        is_whole = rows == heading.words
        has_output = is_whole and "output" in heading.arrays
        require_room(path, rows, heading.dimensions * (1 + has_output))
        shape = (heading.words, heading.dimensions)
        # A trained model is read into memory, so that the cache holds no copy of what private text taught.
        mapped = None if manifest.get("run") else (yield from _mapped_input(path, members, shape, rows))
        matrix = (yield from members.array("input", np.float32, shape, rows)) if mapped is None else mapped
        vocabulary = yield from _vocabulary(members, heading, manifest, rows)
        embedding = yield from with_subwords(
            Embedding(vocabulary, matrix), members, heading.arrays, heading.words
        )
        with _as_damage():
            head_start = yield from read_head_start(members, manifest.get("head_start"), embedding)
        run = (yield from _run(members, heading, manifest)) if is_whole else None
        output = None
        if has_output:
            nodes = run.settings.output_rows(rows) if run else rows
            output = yield from members.array("output", np.float32, (nodes, heading.dimensions))
        saved_map = (yield from _map(members, heading, manifest)) if is_whole else None
        model = Model(heading.name, embedding, output, run, saved_map, head_start=head_start)
        return (yield from with_runs(model, members, heading.arrays, heading.words))


@contextmanager
def _opened(path: Path) -> Iterator[Members]:
    with ExitStack() as stack, refusing_damage(path):
        stream = stack.enter_context(open_stream(path))
        file: IO[bytes]
        if stream.is_plain:
            file = stack.enter_context(path.open("rb"))
        else:
            file = stack.enter_context(tempfile.TemporaryFile())
            while data := stream.read(PIECE_BYTES):
                file.write(data)
        archive = stack.enter_context(zipfile.ZipFile(file))
        check_ratio(sum(member.file_size for member in archive.infolist()), file.seek(0, 2), HIGHEST_RATIO)
        yield Members(archive, f"Opening {path.name}")


def _heading(path: Path, members: Members) -> tuple[Heading, dict[str, Any]]:
    manifest = json.loads(members.text(MANIFEST))
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise WordscopeError(f"{path.name} is a zip, but not a Wordscope model.")
    check_version(manifest, VERSION, path.name)
    manifest = owners_manifest(manifest)
    heading = from_json(Heading, manifest)
    check_shape(path, heading.words, heading.dimensions)
    _require(heading.words > 0, "it has no words")
    return heading, manifest


def _mapped_input(path: Path, members: Members, shape: tuple[int, int], rows: int) -> Task[Floats | None]:
    """A large matrix, mapped from a copy in the cache. The words stay in the file."""
    if 4 * rows * shape[1] < cache.MAPPED_FROM:
        return None

    def read(write: Callable[[Floats], None]) -> Task[cache.Labels]:
        yield from members.copy_rows("input", shape, rows, write)
        return cache.Labels()

    # The checksum ties the entry to the file that is open, even if the path has since been given to another.
    key = f"{cache.key_for([path], rows)}-{members.checksum('input'):08x}"
    return (cache.recall(key) or (yield from cache.store(key, rows, shape[1], read))).matrix


def _vocabulary(members: Members, heading: Heading, manifest: dict[str, Any], rows: int) -> Task[Vocabulary]:
    words = words_of_json(members.text("words.json"))
    _require(len(words) == heading.words, "its words do not match its vectors")
    del words[rows:]
    counts = None
    if "counts" in heading.arrays:
        counts = yield from members.array("counts", np.int64, (heading.words,), rows)
        _require(counts.min() >= 0 and counts.sum(dtype=np.float64) < 2**62, "its counts are out of range")
    with _as_damage():
        stored = manifest.get("recipe")
        recipe = (
            from_json(Recipe, UNSTATED | stored if isinstance(stored, dict) else stored) if stored else None
        )
    provenance = from_json(Provenance, manifest.get("provenance", {}))
    withheld = checked(tuple[str, ...], manifest.get("withheld", []), "list of withheld options")
    provenance = replace(provenance, withheld=withheld)
    metadata = _metadata(members, heading, rows) if manifest.get("metadata") else {}
    return Vocabulary(words, counts, recipe, provenance=provenance, metadata=metadata)


def _metadata(members: Members, heading: Heading, rows: int) -> dict[str, list[str]]:
    columns = json.loads(members.text(_METADATA))
    fault = "its metadata does not match its words"
    _require(isinstance(columns, dict), fault)
    for values in columns.values():
        _require(isinstance(values, list) and len(values) == heading.words, fault)
        _require(all(isinstance(value, str) for value in values), fault)
    return {name: values[:rows] for name, values in columns.items()}


def _run(members: Members, heading: Heading, manifest: dict[str, Any]) -> Task[Run | None]:
    if not manifest.get("run"):
        return None
    losses = yield from members.array("losses", np.float64, (None, 2))
    with _as_damage():
        run = from_json(Run, manifest["run"], losses=losses)
    _require(run.settings.dimensions == heading.dimensions, "its settings do not match its vectors")
    end = run.settings.epochs * run.tokens_per_epoch
    _require(0 <= run.schedule_start <= run.position <= end > 0, "its place in the schedule is impossible")
    return run


def _map(members: Members, heading: Heading, manifest: dict[str, Any]) -> Task[SavedMap | None]:
    if not manifest.get("map"):
        return None
    rows = yield from members.array("map-rows", np.int32, (None,))
    points = yield from members.array("map-points", np.float32, (len(rows), 2))
    clusters = None
    if "map-clusters" in heading.arrays:
        clusters = yield from members.array("map-clusters", np.int32, rows.shape)
    saved = from_json(SavedMap, manifest["map"], rows=rows, points=points, clusters=clusters)
    # A map can be drawn again, so it is no reason to refuse the model.
    return saved if is_sound(saved, heading.words) else None


def is_sound(saved: SavedMap, words: int) -> bool:
    def are_below(limit: int, numbers: Ids) -> bool:
        return len(numbers) > 0 and 0 <= numbers.min() <= numbers.max() < limit

    return bool(
        are_below(words, saved.rows)
        and np.isfinite(saved.points).all()
        and (saved.clusters is None or are_below(len(saved.cluster_names), saved.clusters))
        and (len(saved.components), len(saved.axes)) == (2, 4)
    )


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


@contextmanager
def _as_damage() -> Iterator[None]:
    """A setting out of range is the file's fault here, not the user's."""
    try:
        yield
    except WordscopeError as error:
        raise ValueError(str(error).rstrip(".")) from None
