"""Starting and continuing runs, with the questions that may come first."""

from functools import cache, partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QInputDialog, QWidget

from wordscope.core.options import options_of
from wordscope.core.wording import counted, duration
from wordscope.projects.open_items import OpenModel
from wordscope.training.model import Run
from wordscope.training.settings import Settings
from wordscope.ui.explore.training import Training
from wordscope.ui.runtime.actions import AVERAGE_RUNS, Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import choose_documents, with_documents
from wordscope.ui.widgets.dialogs import confirm
from wordscope.ui.widgets.showing import bring_forward

TRAIN = "training.start"
PAUSE = "training.pause"
STOP = "training.stop"
RESUME = "training.resume"
MORE_EPOCHS = "training.more_epochs"
SWEEP = "training.sweep"
MOVED = "training.moved"
_USUAL_RUNS = 5


def continuable_run(opened: OpenModel | None) -> Run | None:
    return opened.model.run if opened and opened.model.output_matrix is not None else None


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

    def train_on_open_text() -> None:
        if training.next.corpus is not session.corpus or session.corpus is None:
            training.next.turn_to_open_text()
        train()

    _add_dialogs(session, training, parent)
    session.training_requested.connect(train_on_open_text)
    session.actions.add(
        Action(TRAIN, "Train", train, "Model", "Ctrl+T", lambda: not training.active),
        Action(PAUSE, "Pause or resume training", pause_or_resume, "Model", "Ctrl+P", can_steer),
        Action(STOP, "Stop training", training.stop, "Model", "Ctrl+.", can_steer),
        Action(RESUME, "Resume this run", carry_on, "Model", enabled=partial(can_carry_on, False)),
        Action(MORE_EPOCHS, "Train more epochs…", carry_on, "Model", enabled=partial(can_carry_on, True)),
        Action(
            AVERAGE_RUNS,
            "Average more runs…",
            partial(_add_runs, session, training, parent),
            "Model",
            enabled=partial(can_carry_on, True),
        ),
    )


def _add_dialogs(session: Session, training: Training, parent: QWidget) -> None:
    """Each is built when first wanted, and then keeps its result while it is closed."""

    @cache
    def sweep() -> QWidget:
        from wordscope.ui.explore.sweep.dialog import SweepDialog

        return SweepDialog(session, parent, training.next.adopt)

    @cache
    def moved() -> QWidget:
        from wordscope.ui.explore.moved_dialog import MovedDialog

        return MovedDialog(session, parent)

    def has_head_start() -> bool:
        return session.model is not None and session.model.head_start is not None

    session.actions.add(
        Action(
            SWEEP,
            "Sweep: try several settings…",
            lambda: bring_forward(sweep()),
            "Model",
            enabled=lambda: session.corpus is not None,
            group=5,
        ),
        Action(
            MOVED,
            "Words that moved most",
            lambda: bring_forward(moved()),
            "Model",
            enabled=has_head_start,
            group=5,
        ),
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
    upcoming, earlier = training.next, training.next.earlier

    def train_if_still_wanted() -> None:
        if upcoming.earlier is earlier:
            _train(session, training, parent)

    if upcoming.corpus is None:
        if earlier:
            with_documents(session, earlier, parent, train_if_still_wanted)
        else:
            choose_documents(session, parent)
        return
    if not training.active and (warning := upcoming.cost_notice):
        quicker = "Use negative sampling"
        answer = confirm(parent, "A long run", warning, quicker, "Train with softmax")
        if answer is None:
            return
        if answer == quicker:
            upcoming.choose({name: value for name, value in upcoming.chosen.items() if name != "objective"})
    session.workspace_requested.emit("explore")
    training.start()


def _carry_on(session: Session, training: Training, parent: QWidget) -> None:
    opened, run = session.current, continuable_run(session.current)
    if opened is None or run is None:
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
    with_documents(session, opened, parent, partial(training.carry_on, opened, more))


def _add_runs(session: Session, training: Training, parent: QWidget) -> None:
    opened, run = session.current, continuable_run(session.current)
    if opened is None or run is None:
        return
    runs = opened.model.runs
    room = int((options_of(Settings)["runs"].bounds or (0, 0))[1]) - runs
    if not room:
        session.notify(f"A model can have {runs} runs at most.", problem=True)
        return
    each = duration(run.train_seconds / run.settings.runs)
    question = f"The model has {counted(runs, 'run')}, of about {each} each. How many more?"
    usual = min(room, _USUAL_RUNS - 1 if runs == 1 else runs)
    more, agreed = QInputDialog.getInt(parent, "Average more runs", question, usual, 1, room)
    if agreed:
        with_documents(session, opened, parent, partial(training.carry_on, opened, more_runs=more))
