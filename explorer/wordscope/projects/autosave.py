"""Unsaved work, kept in Wordscope's private data folder so that it outlives a quit or a crash.

Each window has a folder with a lock, which the system frees when its process ends in any way. So a folder
whose lock is free was left behind, and no window ever touches another's. A run under way is the one thing
that is not in the folder: it has a checkpoint, which the manifest names.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.io.atomic import atomic_write, write_whole
from wordscope.io.folders import OWNER_ONLY, data_folder, make_private_folder
from wordscope.projects.contents import OpenedProject, describe, open_model_record, rebuild, refusing_damage
from wordscope.projects.manifest import MANIFEST, SUFFIX, Manifest, decode, parse, write_part
from wordscope.projects.open_items import OpenModel, new_id
from wordscope.projects.project import Project
from wordscope.projects.project_file import open_project
from wordscope.projects.sources import Record
from wordscope.storage.checkpoints import Checkpointer, abandoned, take_over
from wordscope.storage.dataclass_json import to_json
from wordscope.text.recipe import Recipe

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NAME = "The unsaved work"
_LOCK = "lock"


class Autosave:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder("unsaved") / new_id()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.folder / _LOCK, timeout=0, mode=OWNER_ONLY, thread_local=False)

    def write(self, manifest: Manifest) -> Task[None]:
        """The parts come first and the old ones go last, so what is on disk is whole at every moment."""
        try:
            make_private_folder(self.folder)
            if not self._lock.is_locked:
                self._lock.acquire()
        except OSError as error:
            raise WordscopeError(f"Cannot write {self.folder}: {error.strerror or error}.") from error
        for name, part in manifest.parts.items():
            if not (self.folder / name).exists():
                with atomic_write(self.folder / name, private=True) as file:
                    yield from write_part(part, file, "Keeping your work")
        write_whole(self.folder / MANIFEST, manifest.text.encode(), private=True)
        for path in list(self.folder.iterdir()):
            if path.name not in (MANIFEST, _LOCK) and path.name not in manifest.text:
                with suppress(OSError):
                    path.unlink()

    def stored(self) -> Record:
        with refusing_damage(_NAME):
            return parse((self.folder / MANIFEST).read_bytes(), _NAME)

    def claim(self) -> bool:
        try:
            if self.folder.exists():
                self._lock.acquire()
        except OSError:
            return False
        return self._lock.is_locked

    def release(self) -> None:
        self._lock.release(force=True)

    def discard(self) -> None:
        with suppress(OSError):
            (self.folder / MANIFEST).unlink()
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)


def unsaved_record(opened: OpenModel, before_run: Record | None) -> Record:
    """A model that is training is in its checkpoint, and until that is written, as it was `before_run`."""
    record = open_model_record(opened)
    if not opened.training:
        return record
    token = opened.checkpoint.path.parent.name if opened.checkpoint else None
    return (before_run or record | {"vectors": None}) | {"checkpoint": token}


def unsaved_tree(project: Project, tree: Record, modified: bool) -> Record:
    """Of a project that is just as its file has it, only the view is kept."""
    about = {"file": project.path, "stamp": project.stamp, "modified": modified}
    return {**(tree if modified else {"texts": tree["texts"], "view": tree["view"]}), "unsaved": about}


@dataclass(frozen=True)
class EarlierWork:
    """What a window left in `folder`, or a run that left only its `checkpoint`, as a command's does."""

    title: str
    detail: str
    left_at: datetime
    folder: Path | None = None
    checkpoint: Path | None = None
    file: Path | None = None
    # Whether it holds anything that could not be set up again in a click.
    precious: bool = True

    @property
    def when(self) -> str:
        return f"{self.left_at.day} {self.left_at:%b, %H:%M}"


def left_behind() -> Iterator[Autosave]:
    """Each is this process's until the next is asked for."""
    for folder in list(data_folder("unsaved").glob("*/")):
        autosave = Autosave(folder)
        # An empty folder may belong to a window that is about to lock it. The lock's file is no sign of
        # anything, since Windows deletes it with its release.
        if any(folder.glob("*")) and autosave.claim():
            try:
                yield autosave
            finally:
                autosave.release()


def earlier_work() -> list[EarlierWork]:
    """Newest first. Work that holds nothing precious is kept only while it is the newest."""
    found, named = [], set[str]()
    for autosave in left_behind():
        manifest = autosave.folder / MANIFEST
        if not manifest.exists():
            autosave.discard()
            continue
        left_at = datetime.fromtimestamp(manifest.stat().st_mtime)
        try:
            with refusing_damage(_NAME):
                stored = autosave.stored()
                found.append(_summary(stored, autosave.folder, left_at))
                named.update(each.get("checkpoint") for each in stored.get("models", ()))
        except (WordscopeError, OSError) as error:
            found.append(EarlierWork("Unsaved work", str(error), left_at, autosave.folder))
    for run in abandoned():
        run.checkpoint.release()
        if run.checkpoint.path.parent.name not in named:
            found.append(EarlierWork(run.name, run.detail, run.saved_at, checkpoint=run.checkpoint.path))
    found.sort(key=lambda each: each.left_at, reverse=True)
    for stale in [each for each in found[1:] if not each.precious]:
        found.remove(stale)
        discard_work(stale)
    return found


def _summary(stored: Record, folder: Path, left_at: datetime) -> EarlierWork:
    about, texts = stored["unsaved"], stored["texts"]
    file = Path(about["file"]["$path"]) if about["file"] else None
    if file and not about["modified"]:
        return EarlierWork(file.name.removesuffix(SUFFIX), "as saved", left_at, folder, None, file, False)
    models = stored["models"]
    counts = {"model": models, "word list": stored["word_lists"], "kept result": stored["results"]}
    details = ["unsaved changes"] if file else []
    details += [counted(len(held), what) for what, held in counts.items() if held]
    names = [each["name"] for each in (*models, *texts)]
    title = file.name.removesuffix(SUFFIX) if file else str(names[-1]) if names else "Unsaved work"
    made = [stored[key] for key in ("word_lists", "results", "dictionaries", "evaluation_sets")]
    precious = (
        any([file, *made])
        or any(each["vectors"] or each.get("checkpoint") for each in models if not each.get("file"))
        or any(each["recipe"] != to_json(Recipe()) for each in texts)
    )
    return EarlierWork(title, ", ".join(details), left_at, folder, None, file, precious)


def discard_work(work: EarlierWork) -> None:
    checkpoints = [work.checkpoint] if work.checkpoint else []
    if work.folder and (autosave := Autosave(work.folder)).claim():
        with suppress(WordscopeError, OSError), refusing_damage(_NAME):
            checkpoints += filter(None, map(_checkpoint_path, autosave.stored().get("models", ())))
        autosave.discard()
    for checkpoint in filter(None, map(take_over, checkpoints)):
        checkpoint.discard()


@dataclass(frozen=True)
class Resumed:
    """`autosave` is now this process's."""

    opened: OpenedProject
    autosave: Autosave
    modified: bool

    def release(self) -> None:
        """Leave it to be continued another time."""
        self.autosave.release()
        for model in self.opened.project.models:
            if model.checkpoint:
                model.checkpoint.release()


def resume_work(work: EarlierWork) -> Task[Resumed]:
    autosave, runs = Autosave(work.folder), dict[str, Checkpointer]()
    if work.folder and not autosave.claim():
        raise WordscopeError("Another Wordscope window has gone on with that work.")
    try:
        with refusing_damage(_NAME):
            tree = yield from _tree_of(work, autosave)
            about = tree["unsaved"]
            if about["modified"]:
                yield from _take_over_runs(tree, runs)
                opened = yield from rebuild(tree)
                opened.project.path, opened.project.stamp = about["file"], about["stamp"]
            else:
                opened = yield from open_project(about["file"], (about["stamp"], tree["view"]))
    except BaseException:
        autosave.release()
        for checkpoint in runs.values():
            checkpoint.release()
        raise
    for model in opened.project.models:
        model.checkpoint = runs.get(model.id)
    return Resumed(opened, autosave, bool(about["modified"]))


def _tree_of(work: EarlierWork, autosave: Autosave) -> Task[Record]:
    if work.checkpoint is None:
        return (yield from decode(autosave.stored(), autosave.folder, None))
    model = {"id": new_id(), "name": work.title, "note": "recovered", "vectors": None}
    tree = describe(Project()) | {"models": [model | {"checkpoint": work.checkpoint.parent.name}]}
    return unsaved_tree(Project(), tree, modified=True)


def _take_over_runs(tree: Record, runs: dict[str, Checkpointer]) -> Task[None]:
    from wordscope.storage.model_file import read_model

    for record in tree["models"]:
        path = _checkpoint_path(record)
        if path and path.exists() and (checkpoint := take_over(path)):
            try:
                model = yield from read_model(path, None)
            except WordscopeError:
                # The rest of the work must still open. The checkpoint is then listed by itself.
                checkpoint.release()
                if len(tree["models"]) == 1 and not tree["texts"]:
                    raise
                continue
            runs[record["id"]] = checkpoint
            record.update(vectors=model, file=None, example=None, saved=False)
        record.pop("checkpoint", None)


def _checkpoint_path(record: Record) -> Path | None:
    return (
        Checkpointer(data_folder("checkpoints") / token).path if (token := record.get("checkpoint")) else None
    )
