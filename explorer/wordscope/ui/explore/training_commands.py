"""Starting and continuing runs, with the questions that may come first."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QInputDialog, QWidget

from wordscope.corpus.corpus import Corpus
from wordscope.options import options_of
from wordscope.tasks import Task
from wordscope.training.model import Model, Run
from wordscope.training.settings import Settings
from wordscope.ui.actions import Action
from wordscope.ui.explore.training import Training
from wordscope.ui.opening import choose_documents
from wordscope.ui.state import Entry, OpenCorpus, Session
from wordscope.ui.widgets.dialogs import ask_folder, ask_open_paths, confirm

TRAIN = "Train"
PAUSE = "Pause or resume training"
STOP = "Stop training"
RESUME = "Resume this run"
MORE_EPOCHS = "Train more epochs…"


def continuable_run(entry: Entry | None) -> Run | None:
    return entry.model.run if entry and entry.model.output_matrix is not None else None


def add_training_commands(session: Session, training: Training, parent: QWidget) -> None:
    def can_carry_on(finished: bool) -> bool:
        run = continuable_run(session.current)
        return not training.active and run is not None and run.finished == finished

    def can_steer() -> bool:
        return training.active and not training.stopping

    def pause_or_resume() -> None:
        (training.resume if training.paused else training.pause)()

    train = _TrainRequest(session, training, parent).make
    carry_on = partial(_carry_on, session, training, parent)
    session.training_requested.connect(train)
    session.actions.add(
        Action(TRAIN, train, "Model", "Ctrl+T", lambda: not training.active),
        Action(PAUSE, pause_or_resume, "Model", "Ctrl+P", can_steer),
        Action(STOP, training.stop, "Model", "Ctrl+.", can_steer),
        Action(RESUME, carry_on, "Model", enabled=partial(can_carry_on, False)),
        Action(MORE_EPOCHS, carry_on, "Model", enabled=partial(can_carry_on, True)),
    )


class _TrainRequest(QObject):
    """Asked for while text is loading, a run waits for that text rather than train on the one before."""

    def __init__(self, session: Session, training: Training, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._train = partial(_train, session, training, parent)
        self._waiting = False
        session.corpus_changed.connect(self._serve)
        session.loading.changed.connect(self._lapse)

    def make(self) -> None:
        self._waiting = self._session.loading.value is not None
        if self._waiting:
            self._session.notify("Training will start when the text has loaded.")
        else:
            self._train()

    def _serve(self) -> None:
        if self._waiting:
            self._waiting = False
            # The panels hear of the new text first.
            QTimer.singleShot(0, self, self.make)

    def _lapse(self) -> None:
        self._waiting &= self._session.loading.value is not None


def _train(session: Session, training: Training, parent: QWidget) -> None:
    if session.corpus is None:
        choose_documents(session, parent)
        return
    if not training.active and (warning := training.cost_notice):
        quicker = "Use negative sampling"
        answer = confirm(parent, "A long run", warning, quicker, "Train with softmax")
        if answer is None:
            return
        if answer == quicker:
            training.choose({name: value for name, value in training.chosen.items() if name != "objective"})
    session.workspace_requested.emit("Explore")
    training.start()


def _carry_on(session: Session, training: Training, parent: QWidget) -> None:
    entry, run = session.current, continuable_run(session.current)
    if entry is None or run is None:
        return
    more = 0
    if run.finished:
        room = int((options_of(Settings)["epochs"].bounds or (0, 0))[1]) - run.settings.epochs
        question = f"The model has trained for {run.settings.epochs:,} epochs. How many more?"
        more, agreed = QInputDialog.getInt(
            parent, "Train more epochs", question, run.settings.epochs, 1, room
        )
        if not agreed:
            return
    with_documents(session, entry, parent, partial(training.carry_on, entry, more))


def with_documents(session: Session, entry: Entry, parent: QWidget, then: Callable[[], object]) -> None:
    """Find the text that a model was trained on: open, in the cache, or wherever the user says it is."""
    run = entry.model.run
    if entry.corpus is not None or run is None:
        then()
        return

    def found(corpus: Corpus | None) -> None:
        session.loading.set(None)
        if corpus is None:
            ask()
            return
        opened = OpenCorpus(corpus, tuple(map(Path, corpus.paths)), corpus.recipe)
        session.attach_corpus(entry, opened)
        if session.corpus is None:
            session.set_corpus(opened)
        then()

    def failed(message: str) -> None:
        session.loading.set(None)
        session.notify(message, problem=True, button=("Choose again…", ask))

    def ask() -> None:
        if paths := _ask_where(parent, entry.model, run):
            work = partial(_reload, paths, entry.model, run)
            job = session.jobs.start(work, finished=found, failed=failed, progress=session.loading.set)
            session.loading_cancel_requested.connect(
                lambda: job.cancel(), Qt.ConnectionType.SingleShotConnection
            )

    if session.corpus is not None and session.corpus.corpus.fingerprint == run.corpus_fingerprint:
        found(session.corpus.corpus)
    else:
        session.jobs.start(partial(_find_cached, run), finished=found, owner=parent)


def _ask_where(parent: QWidget, model: Model, run: Run) -> tuple[Path, ...]:
    names = ", ".join(source.name for source in run.sources[:3]) + (", …" if len(run.sources) > 3 else "")
    title, files = "Where are the documents?", "Choose files…"
    text = f"A saved model holds no text. {model.name} needs the documents that it was trained on: {names}"
    answer = confirm(parent, title, text, files, "Choose a folder…")
    if answer == files:
        return ask_open_paths(parent, title)
    folder = ask_folder(parent, title) if answer else None
    return (folder,) if folder else ()


def _find_cached(run: Run) -> Corpus | None:
    from wordscope.corpus.loading import find_corpus

    return find_corpus(run.corpus_fingerprint)


def _reload(paths: tuple[Path, ...], model: Model, run: Run) -> Task[Corpus]:
    from wordscope.corpus.loading import reload_corpus

    return reload_corpus(paths, model.vocabulary, run.corpus_fingerprint, run.sources)
