"""The command line that repeats the current run."""

import hashlib
import re
import textwrap
from dataclasses import replace
from itertools import count

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from wordscope.analyses.command import ModelFile, command_for
from wordscope.analyses.train import Train
from wordscope.core.wording import shortened
from wordscope.corpus.corpus import Corpus
from wordscope.storage.examples import GENERAL_ENGLISH
from wordscope.storage.model_writer import MODEL_SUFFIX
from wordscope.training.model import Model, Run
from wordscope.ui.explore.training import Training
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.text import Text, set_tip

_LINES_SHOWN = 4
_PADDING = 10
# A command can name thousands of files. The button still copies all of it.
_LONGEST_SHOWN = 2000


class RepeatBox(QWidget):
    """With no run on show, and room to spare, it gives the command for the run that Train would start."""

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        self._session, self._training = session, training
        self._title = Text(role="label")
        self.copy_button = icon_button("copy", "Copy the command", self._copy)
        self.lines = Text(role="code")
        self.card = panel(column(self.lines, margins=(_PADDING, 8, _PADDING, 8)), "card")
        head = row(self._title, STRETCH, self.copy_button)
        body = column(head, self.card, spacing=4, margins=(16, 6, 16, 8))
        self._content = panel(column(rule(), body, spacing=0), role="")
        self.setLayout(column(self._content))
        changes = session.current_changed, session.models_changed, training.next.changed
        self._follower = follow(self, self._refresh, *changes)
        title = "Copy the command that repeats this run"
        session.actions.add(
            Action(
                "training.copy_command",
                title,
                self._copy,
                "Model",
                enabled=lambda: bool(self.command),
                group=2,
            )
        )

    @property
    def command(self) -> str:
        opened, run = self._session.current, self._run
        open_text = opened.corpus if opened and opened.corpus and run else self._training.next.corpus
        if open_text is None:
            return ""
        settings = run.settings if run else self._training.next.settings
        start, movement = self._start(opened.model if opened and run else None)
        request = Train(open_text.corpus, start_from=start, movement=movement).with_settings(settings)
        is_example = start is not None and start.name == GENERAL_ENGLISH.title
        files = (
            {start: ModelFile(GENERAL_ENGLISH.address)} if start and is_example else self._session.model_files
        )
        name = self._output_name(
            open_text.corpus, f"{settings}{f' {start.name} {movement}' if start else ''}"
        )
        return command_for(request, files, "-o", name).line

    def _start(self, model: Model | None) -> tuple[Model | None, float | None]:
        """The head start of this model, or of the next one, and its movement."""
        upcoming = self._training.next
        if model is None:
            return upcoming.start, upcoming.movement if upcoming.start else None
        if (head_start := model.head_start) is None:
            return None, None
        # Where the start is no longer at hand, the command needs only a name for its file.
        source = upcoming.source_of(head_start) or Model(head_start.name, replace(model.embedding))
        return source, head_start.movement

    @property
    def _run(self) -> Run | None:
        earlier = self._training.next.earlier
        return earlier.model.run if earlier else None

    def _output_name(self, corpus: Corpus, settings: str) -> str:
        """The command replaces its output, in a folder unknown here, so no other run may have that name."""
        digest = hashlib.sha256(f"{corpus.fingerprint} {settings}".encode()).hexdigest()[:6]
        in_use = {opened.path.name for opened in self._session.models if opened.path}
        names = (f"run-{digest}{f'-{number}' if number > 1 else ''}{MODEL_SUFFIX}" for number in count(1))
        return next(name for name in names if name not in in_use)

    def set_compact(self, compact: bool) -> None:
        self.card.setVisible(not compact)
        self._follower.request()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follower.request()

    def _refresh(self) -> None:
        command, run = self.command, self._run
        # A run that was given more epochs raised its rate again, which no one command does.
        self._title.setText(
            "Repeat this run" if run and not run.schedule_start else "Train from the command line"
        )
        self._content.setVisible(bool(command and (run or not self.card.isHidden())))
        shown = shortened(command, _LONGEST_SHOWN)
        set_tip(self.card, shown)
        room = (self.width() - 2 * (16 + _PADDING)) // self.lines.fontMetrics().horizontalAdvance("m")
        # Qt's own breaks would part an option from its dashes, and from its value.
        shown = re.sub(r"( -\S+) (?!-)", "\\1\N{NO-BREAK SPACE}", shown)
        lines = textwrap.wrap(shown, room, break_on_hyphens=False, max_lines=_LINES_SHOWN, placeholder=" …")
        self.lines.setText("\n".join(lines))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.command)
        self._session.notify(f"Copied: {self.command}")
