"""A project as one tree of records, and the way back. docs/projects.md describes the tree."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.projects.kept import KeptResult
from wordscope.projects.manifest import DAMAGE, is_there
from wordscope.projects.naming import tell_apart
from wordscope.projects.open_items import OpenCorpus, OpenModel, Suggestions
from wordscope.projects.project import Project
from wordscope.projects.sources import (
    Record,
    file_of,
    is_replaced,
    load_model,
    load_text,
    model_record,
    preparation_of,
    records_in,
    text_record,
    with_text,
)
from wordscope.projects.word_files import list_record, read_list, read_word_file, word_file_record
from wordscope.storage.dataclass_json import checked, from_json, to_json
from wordscope.training.model import INPUT, MEAN, OUTPUT, Model, SavedMap


@dataclass(frozen=True)
class OpenedProject:
    """`missing` are the files and folders that it needs and that were not found."""

    project: Project
    notices: tuple[str, ...]
    missing: tuple[Path, ...]


def describe(project: Project, model: Callable[[OpenModel], Record] | None = None) -> Record:
    """It shares nothing that the project will change, so a worker can write it."""
    return {
        "texts": list(project.texts),
        "models": [*map(model or open_model_record, project.models), *project.absent_models],
        "word_lists": list(map(list_record, project.word_lists.values())),
        "dictionaries": list(map(word_file_record, project.dictionaries)),
        "evaluation_sets": list(map(word_file_record, project.own_sets)),
        "results": [kept.record | {"id": kept.id, "name": kept.name} for kept in project.results],
        "view": {
            "text_open": project.text_wanted,
            "model": project.current.id if project.current else None,
            "space": project.space,
            "maps": {each.id: _map_record(each.map) for each in project.models if each.map},
            "results": dict(project.shown),
            "panels": dict(project.view),
        },
    }


def open_model_record(opened: OpenModel) -> Record:
    return model_record(opened.model, opened) | {
        "id": opened.id,
        "note": opened.note,
        "renamed": opened.renamed,
        "saved": opened.saved,
        "saves_there": opened.path is not None,
        "text_forgotten": opened.text_forgotten,
        "suggestions": to_json(opened.suggestions),
    }


def _map_record(saved: SavedMap) -> Record:
    values = {each.name: getattr(saved, each.name) for each in fields(saved)}
    arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
    return {**to_json(saved), **arrays}


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise WordscopeError(f"{name} is damaged ({cause}).") from None


def rebuild(tree: Record) -> Task[OpenedProject]:
    """Whatever cannot be found stays in the project as its record. Use it within `refusing_damage`."""
    _tell_models_their_texts(tree)
    view, notices = tree["view"], list[str]()
    project = Project(
        texts=list(tree["texts"]),
        text_wanted=bool(view["text_open"] and tree["texts"]),
        word_lists={each.name: each for each in map(read_list, tree["word_lists"])},
        dictionaries=tuple(map(read_word_file, tree["dictionaries"])),
        own_sets=tuple(map(read_word_file, tree["evaluation_sets"])),
        results=list(map(KeptResult.read, tree["results"])),
        shown={job: checked(str, id, "result") for job, id in view["results"].items()},
        view=dict(view["panels"]),
    )
    for text in records_in([tree["texts"], tree["models"], tree["results"]], "fingerprint"):
        checked(tuple[str, ...], [text["name"], text["fingerprint"]], "text")
        preparation_of(text)
    if project.text_wanted:
        yield from _open_text(project, notices)
    for record in tree["models"]:
        try:
            project.models.append((yield from _open_model(record, project, view["maps"], notices)))
        except WordscopeError as error:
            if path := file_of(record):
                project.absent_models.append(record)
            if path is None or is_there(path):
                notices.append(f"“{record['name']}” did not open. {error}")
    tell_apart(project.models)
    project.space = view["space"] if view["space"] in (OUTPUT, MEAN) else INPUT
    chosen = [each for each in project.models if each.id == view["model"]] or project.models[-1:]
    project.choose_model(chosen[0] if chosen else None)
    return OpenedProject(project, tuple(notices), missing_from(project))


def missing_from(project: Project) -> tuple[Path, ...]:
    """Documents come first. Those of a corpus that is neither open nor used by anything can wait."""
    used = [
        project.texts[-1:] if project.text_wanted else [],
        [open_model_record(each) for each in project.models],
        project.absent_models,
        [kept.record for kept in project.results],
    ]
    paths = [path for text in records_in(used, "fingerprint") for path in paths_needed(text)]
    paths += [each.get("file") for each in records_in(used, "vectors") if each["vectors"] is None]
    return tuple(path for path in dict.fromkeys(paths) if isinstance(path, Path) and not is_there(path))


def paths_needed(text: Record) -> list[Any]:
    return [each for each in (*text["paths"], *text["recipe"].values()) if isinstance(each, Path)]


def _tell_models_their_texts(tree: Record) -> None:
    """Records that share a model must go on sharing it, or it would be stored twice."""
    told: dict[object, Model] = {}
    for record in records_in([tree["models"], tree["results"]], "vectors"):
        if isinstance(model := record["vectors"], Model):
            if model.embedding not in told:
                told[model.embedding] = with_text(model, record.get("text"))
            record["vectors"] = told[model.embedding]


def _open_text(project: Project, notices: list[str]) -> Task[None]:
    text = project.texts[-1]
    is_found = all(map(is_there, paths_needed(text)))
    try:
        corpus = yield from load_text(text, unchanged=False)
    except WordscopeError as error:
        notices += [str(error)] if is_found else []
        return
    project.corpus = OpenCorpus.of(corpus)
    if corpus.fingerprint != text["fingerprint"]:
        notices.append(f"The text of “{corpus.name}” has changed since the project was saved.")
        project.texts[-1] = text_record(corpus)


def _open_model(record: Record, project: Project, maps: Record, notices: list[str]) -> Task[OpenModel]:
    from wordscope.storage.model_writer import content_stamp

    model, path, replaced = (yield from load_model(record)), file_of(record), is_replaced(record)
    is_copy = record["vectors"] is not None
    if replaced and not is_copy:
        notices.append(f"{record['file'].name} has changed since the project was saved.")
    opened = OpenModel(
        model,
        saved=is_there(path) and not (replaced and is_copy) if path else bool(record.get("saved")),
        note=checked(str, record["note"], "note"),
        suggestions=from_json(Suggestions, record.get("suggestions", {})),
        map=_map(maps.get(record["id"]), model) if is_copy or not replaced else model.map,
        text_forgotten=bool(record.get("text_forgotten")),
        renamed=bool(record.get("renamed")),
        id=checked(str, record["id"], "id"),
    )
    if path and opened.saved:
        opened.path = path if record.get("saves_there") else None
        opened.opened_from, opened.stamp = (path, record.get("limit")), content_stamp(path)
    text = project.corpus
    if text and model.run and model.run.corpus_fingerprint == text.corpus.fingerprint:
        opened.corpus = text
    return opened


def _map(record: Record | None, model: Model) -> SavedMap | None:
    """A map can be drawn again, so it is no reason to refuse the project."""
    from wordscope.storage.model_file import is_sound

    with suppress(ValueError, TypeError, AttributeError):
        if record:
            arrays = {name: each for name, each in record.items() if isinstance(each, np.ndarray)}
            saved = from_json(SavedMap, record, **arrays)
            labels = [] if saved.clusters is None else [saved.clusters]
            fits = all(
                each.dtype == np.int32 and each.shape == (len(saved.points),)
                for each in (saved.rows, *labels)
            )
            if fits and saved.points.shape[1:] == (2,) and is_sound(saved, len(model.embedding)):
                return saved
    return model.map
