"""Keeps the open project in its autosave as it changes."""

import time
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, QTimer

from wordscope.projects.autosave import Autosave, unsaved_record, unsaved_tree
from wordscope.projects.contents import describe
from wordscope.projects.manifest import Encoder, Manifest
from wordscope.projects.open_items import OpenModel
from wordscope.projects.project_file import stamp_of
from wordscope.projects.sources import Record
from wordscope.ui.runtime.jobs import Job
from wordscope.ui.runtime.session import Session

# Controls do not announce their changes, so the project is compared with what was last written.
_POLL_MILLISECONDS = 2000
_RETRY_SECONDS = 30


class Autosaver(QObject):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._job: Job | None = None
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        # A change comes in several steps, so it is looked at when they are over.
        self._soon = QTimer(self, singleShot=True, interval=0)
        for timer in (self._poll, self._soon):
            timer.timeout.connect(self._keep_up)
        for signal in (
            session.models_changed,
            session.corpus_changed,
            session.results_changed,
            session.word_lists_changed,
        ):
            signal.connect(self._soon.start)
        session.closed.connect(self._let_go)
        self.begin(Autosave(), modified=False)

    def begin(self, autosave: Autosave, *, modified: bool) -> None:
        """Take up the project that the session now has."""
        self._autosave, self._encoder = autosave, Encoder()
        self._written: str | None = None
        self._problem, self._retry_at = "", 0.0
        # The last record of each model from before it went on training.
        self._before_run: dict[OpenModel, Record] = {}
        self._with_checkpoints: set[OpenModel] = set()
        self._as_saved = None if modified else self.contents(describe(self._session.project))
        self._poll.start()
        self._keep_up()

    def contents(self, tree: Record) -> str:
        """Equal for two states that differ only in the view."""
        return self._encoder.encode({key: value for key, value in tree.items() if key != "view"}).text

    def mark_saved(self, contents: str) -> None:
        self._as_saved = contents
        self._keep_up()

    def is_modified(self) -> bool:
        """Whether closing it would lose anything. This also looks whether its file is still as it was."""
        project = self._session.project
        if project.path and stamp_of(project.path) != project.stamp:
            self._as_saved = None
        self._manifest()
        return self._session.modified.value

    def flush(self) -> str:
        """Hold up the window until all is kept. Gives the reason if it cannot be."""
        self._wait()
        self.is_modified()
        self._retry_at = 0
        self._keep_up()
        self._wait()
        return self._problem

    def end(self, *, discard: bool) -> None:
        """Leave what was last kept to be continued later, or else delete it."""
        self._wait()
        if discard:
            self._autosave.discard()
            for opened in self._session.models:
                self._drop_checkpoint(opened)
        self._let_go()

    def _let_go(self) -> None:
        self._poll.stop()
        self._soon.stop()
        self._autosave.release()
        for opened in self._session.models:
            if opened.checkpoint and not opened.training:
                opened.checkpoint.release()
                opened.checkpoint = None

    def _wait(self) -> None:
        if self._job:
            self._session.jobs.wait_for(self._job)

    def _manifest(self) -> Manifest | None:
        session, project = self._session, self._session.project
        session.read_views()
        records = {each: unsaved_record(each, self._before_run.get(each)) for each in project.models}
        self._before_run = records
        tree = describe(project, records.__getitem__)
        self._encoder.retain(self._encoder.encode(tree).parts)
        is_blank = project.is_empty and project.path is None
        session.modified.set(not is_blank and self.contents(tree) != self._as_saved)
        return None if is_blank else self._encoder.encode(unsaved_tree(project, tree, session.modified.value))

    def _keep_up(self) -> None:
        if not self._poll.isActive():
            return
        models, manifest = self._session.models, self._manifest()
        for opened in self._with_checkpoints.difference(models):
            self._drop_checkpoint(opened)
        self._with_checkpoints = {opened for opened in models if opened.checkpoint}
        if self._job or time.monotonic() < self._retry_at:
            return
        if manifest is None:
            if self._written is not None or self._problem:
                self._autosave.discard()
            self._written, self._problem = None, ""
        elif manifest.text != self._written or self._problem:
            embeddings = {opened: opened.model.embedding for opened in models if not opened.training}
            self._job = self._session.jobs.start(
                partial(self._autosave.write, manifest),
                finished=partial(self._kept, manifest.text, embeddings),
                failed=self._failed,
                owner=self,
            )

    def _kept(self, text: str, embeddings: Mapping[OpenModel, object], _outcome: None) -> None:
        self._job, self._written, self._problem = None, text, ""
        for opened, embedding in embeddings.items():
            if not opened.training and opened.model.embedding is embedding:
                self._drop_checkpoint(opened)
        # It may have changed meanwhile. A run changes it all the time, and must not be slowed by that.
        if not any(opened.training for opened in self._session.models):
            self._soon.start()

    def _failed(self, problem: str) -> None:
        if not self._problem:
            save = "Save project…", partial(self._session.actions.run, "project.save")
            self._session.notify(f"Your unsaved work is not being kept. {problem}", problem=True, button=save)
        self._job, self._problem, self._retry_at = None, problem, time.monotonic() + _RETRY_SECONDS

    def _drop_checkpoint(self, opened: OpenModel) -> None:
        if opened.checkpoint:
            self._session.jobs.start(opened.checkpoint.discard, must_finish=True)
            opened.checkpoint = None
