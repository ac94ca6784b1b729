"""How the run is going, or how the current model's run went, and the buttons that steer it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.core.arrays import Doubles
from wordscope.core.wording import duration, short_count
from wordscope.training.model import Run
from wordscope.training.progress import TrainingProgress
from wordscope.training.settings import Settings
from wordscope.ui.explore import training_commands as commands
from wordscope.ui.explore.epoch_bar import EpochBar
from wordscope.ui.explore.loss_chart import LossHistory, smoothed
from wordscope.ui.explore.training import Training
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.icons import set_icon
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text, plain_caption

_UNKNOWN = "–"
_NAME_WIDTH = 160


def _parts(settings: Settings) -> int:
    """The segments of the bar."""
    return settings.runs if settings.runs > 1 else settings.epochs


class RunFigures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stage, self.share, self.bar = Text(role="title"), Text(role="title"), EpochBar()
        self.speed, self.time, self.time_note = Text(role="key"), Text(role="key"), Text(role="label")
        self.loss, self.last_name, self.last = Text(role="number"), Text(role="label"), Text(role="number")
        for text in (self.time, self.time_note):
            text.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        speed = column(self.speed, Text("words/s", "label"), spacing=0)
        pace = row(speed, STRETCH, column(self.time, self.time_note, spacing=0))
        details = row(Text("Loss", "label"), self.loss, STRETCH, self.last_name, self.last, spacing=6)
        self._in_full = panel(column(self.bar, 0, pace, details, spacing=10, margins=(0, 6, 0, 0)), "")
        self.in_brief = Text(role="label")
        self.setLayout(column(row(self.stage, STRETCH, self.share), self._in_full, self.in_brief, spacing=4))

    def set_brief(self, brief: bool) -> None:
        """One line, which leaves the room to the settings."""
        self._in_full.setVisible(not brief)
        self.in_brief.setVisible(brief)
        self.in_brief.setText(f"{self.time.text()} · {self.speed.text()} words/s · loss {self.loss.text()}")

    def show_waiting(self, stage: str, epochs: int) -> None:
        self._show_place(f"{stage}…", 0, epochs)
        self.share.clear()
        self.time_note.setText("left")
        self.last_name.setText("Learning rate")
        for text in (self.speed, self.time, self.loss, self.last):
            text.setText(_UNKNOWN)

    def show_progress(self, progress: TrainingProgress, settings: Settings, state: str) -> None:
        stage, parts = state + progress.stage.lower() if state else progress.stage, _parts(settings)
        self._show_place(stage, parts * (progress.fraction or 0), parts)
        self.speed.setText(short_count(progress.words_per_second))
        self.time.setText(duration(progress.seconds_left))
        self.time_note.setText(f"left, {duration(progress.seconds)} so far")
        self._show_loss(settings, progress.losses)
        self.last_name.setText("Learning rate")
        self.last.setText(f"{progress.learning_rate:.4f}")

    def show_run(self, run: Run, words: int) -> None:
        parts = _parts(run.settings)
        stage = f"Trained for {run.extent}" if run.finished else f"Stopped in {run.place}"
        self._show_place(stage, parts * (run.runs_done / run.settings.runs), parts)
        self.speed.setText(
            short_count(run.tokens_passed / run.train_seconds) if run.train_seconds else _UNKNOWN
        )
        self.time.setText(duration(run.train_seconds))
        self.time_note.setText("of training")
        self._show_loss(run.settings, run.losses)
        self.last_name.setText("Vocabulary")
        self.last.setText(f"{words:,}")

    def _show_loss(self, settings: Settings, losses: Doubles) -> None:
        """The same figure as at the end of the plotted curve."""
        self.loss.setText(
            f"{smoothed(LossHistory('', settings, losses))[-1]:.3f}" if len(losses) else _UNKNOWN
        )

    def _show_place(self, stage: str, done: float, epochs: int) -> None:
        self.stage.setText(stage)
        self.share.setText(f"{int(100 * done / epochs)}%")
        self.bar.show_epochs(done, epochs)


class RunPanel(QWidget):
    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        self._session, self._training = session, training
        run = session.actions.run
        self.figures, self._compact = RunFigures(), False
        self.train = button("Train", partial(run, commands.TRAIN), "primary", "play")
        self.carry_on = button("", lambda: run(commands.RESUME) or run(commands.MORE_EPOCHS))
        self.pause = button("Pause", partial(run, commands.PAUSE), icon="pause")
        self.stop = button("Stop", partial(run, commands.STOP), icon="stop")
        self.note = Text(role="hint", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.other_text = button("", training.next.turn_to_open_text, "link")
        self.other_text.setAccessibleName("Turn to the text that was opened last")
        self.moved = button("Words that moved most", partial(run, commands.MOVED), "link")
        buttons = row()
        for each in (self.carry_on, self.train, self.pause, self.stop):
            buttons.addWidget(each, 1)
        self.setLayout(
            column(
                self.figures,
                self.moved,
                buttons,
                self.note,
                self.other_text,
                spacing=10,
                margins=(16, 14, 16, 12),
            )
        )
        changes = training.state_changed, training.next.changed, session.current_changed
        self._follower = follow(self, self._refresh, *changes)
        follow(self, self._show_figures, training.progressed)

    def set_compact(self, compact: bool) -> None:
        """Leave out the note, unless it warns, and shorten the figures of a run that is over."""
        self._compact = compact
        self._follower.request()

    def _refresh(self) -> None:
        training, corpus = self._training, self._training.next.corpus
        again, opened = training.next.earlier is not None, self._session.corpus
        had_focus = any(each.hasFocus() for each in (self.carry_on, self.train, self.pause, self.stop))
        # Under other text, the figures and buttons of the selected model would seem to be about that text.
        run = commands.continuable_run(self._session.current) if again else None
        model = self._session.model if again else None
        self.moved.setVisible(not training.active and model is not None and model.head_start is not None)
        self.train.setVisible(not training.active)
        self.train.setText("Train again" if again else "Train" if corpus else "Open text…")
        set_icon(self.train, "play" if again or corpus else "file", "on_accent")
        self.other_text.setVisible(not training.active and opened is not None and opened is not corpus)
        if opened:
            name = self.fontMetrics().elidedText(opened.corpus.name, Qt.TextElideMode.ElideRight, _NAME_WIDTH)
            self.other_text.setText(plain_caption(f"Turn to “{name}”"))
        self.carry_on.setVisible(not training.active and run is not None)
        self.carry_on.setText("More epochs" if run and run.finished else "Resume")
        self.pause.setText("Resume" if training.paused else "Pause")
        set_icon(self.pause, "play" if training.paused else "pause", "text")
        for each in (self.pause, self.stop):
            each.setVisible(training.active)
            each.setEnabled(not training.stopping)
        if had_focus:
            (self.pause if training.active else self.train).setFocus()

        warning = not training.active and training.next.cost_notice
        set_role(self.note, "danger" if warning else "hint")
        self.note.setVisible(bool(warning) or not self._compact)
        if training.active:
            self.note.setText("Stopping keeps a usable model.")
        elif corpus is None and not again:
            self.note.setText("A new model needs text to learn from.")
        else:
            seed = "the same seed" if "seed" in training.next.chosen else "a new seed"
            kept = f"Adds a model, with {seed}." if again else "Adds a model of this text to the open ones."
            self.note.setText(warning or (kept if self._session.models else "The settings suit this text."))
        self._show_figures()

    def _show_figures(self) -> None:
        training = self._training
        model = self._session.model if training.next.earlier else None
        if training.task is not None and training.progress is not None:
            settings = training.task.settings
            if isinstance(training.progress, TrainingProgress):
                state = "Stopping in " if training.stopping else "Paused in " if training.paused else ""
                self.figures.show_progress(training.progress, settings, state)
            else:
                self.figures.show_waiting(training.progress.stage, _parts(settings))
        elif model is not None and model.run is not None:
            self.figures.show_run(model.run, len(model.embedding))
        self.figures.set_brief(self._compact and not training.active)
        self.figures.setVisible(training.active or (model is not None and model.run is not None))
