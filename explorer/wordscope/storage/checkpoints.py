"""Copies of unsaved models, kept so that a crash loses little.

Each checkpoint is a folder with a lock, which the system frees when its process ends in any way. So a folder
whose lock is free was abandoned, and no copy of the app ever touches another's.
"""

import secrets
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task, timed
from wordscope.io.atomic import atomic_write
from wordscope.io.folders import OWNER_ONLY, data_folder, make_private_folder
from wordscope.storage.model_file import read_heading, write_model
from wordscope.training.model import Model

if TYPE_CHECKING:
    from filelock import BaseFileLock

SHORTEST_GAP = 10.0
LONGEST_GAP = 300.0
# The gap is at least this many times the cost of the last save, so saving takes about 3% of a run at most.
_GAP_PER_COST = 30
# A folder this new may belong to a process that has yet to lock it.
_SETTLING_SECONDS = 60


class Checkpointer:
    """Keeps one model. Files are written on a thread of their own, so training never waits for the disk."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or data_folder("checkpoints") / secrets.token_hex(8)
        self.path = self._folder / "model.wordscope"
        # Why the last save failed, if it did. A run goes on without its checkpoint.
        self.problem: str | None = None
        self._started = time.monotonic()
        self._due = self._started + SHORTEST_GAP
        self._writer: threading.Thread | None = None
        self._cancelled = threading.Event()
        self._discarded = False

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self._folder / "lock", timeout=0, mode=OWNER_ONLY, thread_local=False)

    def offer(self, freeze: Callable[[], Task[Model]]) -> Task[None]:
        """Run at every step of training. It takes a snapshot only when one is due."""
        if time.monotonic() >= self._due:
            model, seconds = yield from timed(freeze())
            self._start(model, time.monotonic() - seconds)

    def save(self, model: Model) -> None:
        """Start to save this model now, in place of any save under way."""
        self._start(model, time.monotonic())

    def release(self) -> None:
        """Finish saving, and leave the checkpoint to be offered at the next launch."""
        if self._writer is not None:
            self._writer.join()
        self._lock.release()

    def discard(self) -> None:
        """For when the model is safe elsewhere, or unwanted. Nothing more is saved after this."""
        self._discarded = True
        self._cancelled.set()
        if self._writer is not None:
            self._writer.join()
        with suppress(OSError):
            self.path.unlink()
        self._lock.release()
        shutil.rmtree(self._folder, ignore_errors=True)

    def claim(self) -> bool:
        try:
            self._lock.acquire()
        except OSError:
            return False
        return True

    def _start(self, model: Model, began: float) -> None:
        self._due = float("inf")
        self._cancelled.set()
        self._cancelled = threading.Event()
        details = (model, began, self._writer, self._cancelled)
        writer = threading.Thread(target=self._write, args=details, name="checkpoint")
        writer.start()
        self._writer = writer

    def _write(
        self, model: Model, began: float, earlier: threading.Thread | None, cancelled: threading.Event
    ) -> None:
        if earlier is not None:
            earlier.join()
        if self._discarded:
            return
        try:
            if not self._lock.is_locked:
                make_private_folder(self._folder)
                self._lock.acquire()
            with closing(_save(model, self.path)) as saving:
                for _ in saving:
                    if cancelled.is_set():
                        return
            self.problem = None
        except (WordscopeError, OSError, MemoryError) as error:
            self.problem = f"This run has no recent checkpoint. {error}"
        now = time.monotonic()
        relaxed = min(LONGEST_GAP, (now - self._started) / 4)
        self._due = now + max(SHORTEST_GAP, relaxed, _GAP_PER_COST * (now - began))


@dataclass(frozen=True)
class Abandoned:
    """A checkpoint that a crash left. This process holds it until it is released or discarded."""

    checkpoint: Checkpointer
    saved_at: datetime
    name: str
    detail: str
    corpus_fingerprint: str = ""


def abandoned() -> list[Abandoned]:
    """Claim the checkpoints that no running process holds, newest first."""
    found = []
    for folder in data_folder("checkpoints").glob("*/"):
        with suppress(OSError):
            checkpoint = Checkpointer(folder)
            if not checkpoint.path.exists():
                if time.time() - folder.stat().st_mtime > _SETTLING_SECONDS and checkpoint.claim():
                    checkpoint.discard()
            elif checkpoint.claim():
                saved_at = datetime.fromtimestamp(checkpoint.path.stat().st_mtime)
                found.append(Abandoned(checkpoint, saved_at, *_describe(checkpoint.path)))
    return sorted(found, key=lambda each: each.saved_at, reverse=True)


def take_over(path: Path) -> Checkpointer | None:
    """The abandoned checkpoint at this path, if it is one, for the run that goes on from it."""
    folder = path.resolve().parent
    checkpoint = Checkpointer(folder)
    is_ours = folder.parent == data_folder("checkpoints").resolve() and path.name == checkpoint.path.name
    return checkpoint if is_ours and checkpoint.claim() else None


def _save(model: Model, path: Path) -> Task[None]:
    with atomic_write(path, private=True) as file:
        yield from write_model(model, file, "Saving a checkpoint")


def _describe(path: Path) -> tuple[str, ...]:
    try:
        heading, manifest = read_heading(path)
        size = f"{heading.words:,} words"
        if not (run := manifest.get("run")):
            return heading.name, size
        done, epochs = run["position"] / run["tokens_per_epoch"], run["settings"]["epochs"]
        place = f"{round(done, 1):g} of {epochs} epochs"
        if (runs := run["settings"].get("runs", 1)) > 1 and done >= epochs:
            place = f"{1 + run['later_position'] // run['position']} of {runs} runs"
        return heading.name, f"{size}, {place}", run["corpus_fingerprint"]
    except (WordscopeError, LookupError, TypeError, ArithmeticError):
        return "Checkpoint", "it may be damaged"
