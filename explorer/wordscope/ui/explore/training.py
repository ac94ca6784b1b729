"""The one run that may be under way."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from wordscope.core.tasks import Progress
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.training.model import Model
from wordscope.training.progress import TrainingProgress
from wordscope.ui.explore.next_run import NextRun
from wordscope.ui.explore.training_task import TrainingTask
from wordscope.ui.runtime.jobs import Job
from wordscope.ui.runtime.session import Session

# Drawing takes time from training, and the eye needs no more.
_FRAME_MILLISECONDS = 125


class Training(QObject):
    """Every new run becomes a new model in the session, so training again never destroys a model."""

    # A run began, paused, went on or ended.
    state_changed = Signal()
    progressed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._job: Job | None = None
        # The last snapshot handed to the session, which may hold it under another name.
        self._published: Model | None = None
        self._corpus: OpenCorpus | None = None
        self.task: TrainingTask | None = None
        # None until the run has its first snapshot.
        self.opened: OpenModel | None = None
        self.progress: Progress | None = None
        self.next = NextRun(session, self)
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MILLISECONDS)
        self._frame.timeout.connect(self.progressed)
        session.models_changed.connect(self._stop_if_closed)
        session.closing.connect(self._stop_and_wait)

    @property
    def active(self) -> bool:
        return self._job is not None

    @property
    def paused(self) -> bool:
        return self._job is not None and self._job.paused

    @property
    def stopping(self) -> bool:
        return self._job is not None and self._job.cancelled

    def start(self) -> None:
        if not self.active and (corpus := self.next.corpus) is not None:
            upcoming = self.next
            task = TrainingTask(
                corpus.corpus, upcoming.take(), start=upcoming.start, movement=upcoming.movement
            )
            self._begin(task, corpus, None)

    def carry_on(self, opened: OpenModel, more_epochs: int = 0, more_runs: int = 0) -> None:
        """Take a stopped run to the end of its schedule, or a copy of a finished one further."""
        run = opened.model.run
        if self.active or run is None or opened.corpus is None or opened not in self._session.models:
            return
        runs = opened.model.runs + more_runs if more_runs else run.settings.runs
        settings = replace(run.settings, epochs=run.settings.epochs + more_epochs, runs=runs)
        # More epochs can make a model worse, so the finished one stays.
        same = None if run.finished else opened
        task = TrainingTask(opened.corpus.corpus, settings, opened.model, same.checkpoint if same else None)
        self._begin(task, opened.corpus, same)

    def pause(self) -> None:
        if self._job and self.task:
            self.task.snapshot_wanted = True
            self._job.pause()
            self.state_changed.emit()

    def resume(self) -> None:
        if self._job:
            self._job.resume()
            self.state_changed.emit()

    def stop(self) -> None:
        if self._job is None:
            return
        self._job.cancel()
        if self.task and self.task.model:
            self.state_changed.emit()
        else:
            # Nothing has been learnt, and a compilation cannot be broken off: let it end by itself.
            self._end(self.task)

    def _begin(self, task: TrainingTask, corpus: OpenCorpus, opened: OpenModel | None) -> None:
        task.own_sets = self._session.own_sets.value
        self.task, self._corpus, self.opened = task, corpus, opened
        self.progress = Progress("Preparing to train")
        self._job = self._session.jobs.start(
            task.run,
            progress=self._advance,
            finished=lambda _: self._end(task),
            stopped=lambda: self._end(task),
            failed=lambda message: self._end(task, message),
            owner=self,
        )
        if opened is not None:
            self._session.set_training(opened, True)
        self.state_changed.emit()

    def _advance(self, progress: Progress) -> None:
        if isinstance(progress, TrainingProgress) or not isinstance(self.progress, TrainingProgress):
            self.progress = progress
        if self.task and self.task.model:
            self._publish(self.task, self.task.model)
        if not self._frame.isActive():
            self._frame.start()

    def _publish(self, task: TrainingTask, model: Model) -> None:
        session = self._session
        if self.opened is None and self._corpus is not None:
            self._published = model
            self.next.note_source(model, task.start)
            self.opened = session.add_model(
                model,
                saved=False,
                corpus=self._corpus,
                suggestions=self._corpus.suggestions,
                training=True,
            )
            self.state_changed.emit()
        if self.opened is not None and self.opened in session.models:
            self.opened.checkpoint = self.opened.checkpoint or task.checkpoint
            if model is not self._published:
                self._published = model
                session.update_model(self.opened, model)

    def _end(self, task: TrainingTask | None, failure: str | None = None) -> None:
        if task is None or task is not self.task:
            return
        self._job = self.task = self.progress = None
        if task.model is not None:
            self._publish(task, task.model)
        opened, self.opened, self._corpus, self._published = self.opened, None, None, None
        if opened is not None and opened in self._session.models:
            self._session.set_training(opened, False)
        elif task.checkpoint is not None:
            task.checkpoint.discard()
        self.state_changed.emit()
        if failure:
            step = ("Reset the settings", self.next.reset) if self.next.chosen or self.next.start else None
            self._session.notify(failure, problem=True, button=step)

    def _stop_if_closed(self) -> None:
        if self.opened is not None and self.opened not in self._session.models:
            self.stop()

    def _stop_and_wait(self) -> None:
        """Quitting asks about unsaved models next, and this one must be whole by then."""
        self.stop()
        if self._job is not None:
            self._session.jobs.wait_for(self._job)
