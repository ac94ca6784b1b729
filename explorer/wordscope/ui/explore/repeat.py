"""The command line that repeats the current run."""

from PySide6.QtWidgets import QApplication, QWidget

from wordscope.training.command import repeat_command
from wordscope.ui.actions import Action
from wordscope.ui.explore.training import Training
from wordscope.ui.state import Session
from wordscope.ui.widgets.buttons import icon_button
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.layout import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.text import Text, set_tip

_LINES_SHOWN = 2


class RepeatBox(QWidget):
    """With no run on show, it gives the command for the run that Train would start."""

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        self._session, self._training = session, training
        self._title = Text(role="label")
        self.copy_button = icon_button("copy", "Copy the command", self._copy)
        self._lines = [Text(role="code") for _ in range(_LINES_SHOWN)]
        self.card = panel(column(*self._lines, spacing=2, margins=(10, 7, 6, 7)), "card")
        head = row(self._title, STRETCH, self.copy_button)
        self.setLayout(column(rule(), column(head, self.card, spacing=4, margins=(16, 6, 16, 8)), spacing=0))
        changes = session.current_changed, session.entries_changed, training.settings_changed
        follow(self, self._refresh, *changes)
        title = "Copy the command that repeats this run"
        session.actions.add(Action(title, self._copy, "Model", enabled=lambda: bool(self.command), group=2))

    @property
    def command(self) -> str:
        entry, opened = self._session.current, self._session.corpus
        if entry and entry.corpus and entry.model.run:
            name = (entry.detail or "model").replace(" ", "-")
            return repeat_command(entry.corpus.corpus, entry.model.run.settings, f"{name}.wordscope")
        return repeat_command(opened.corpus, self._training.settings, "model.wordscope") if opened else ""

    def _refresh(self) -> None:
        command, entry = self.command, self._session.current
        repeats = entry is not None and entry.corpus is not None and entry.model.run is not None
        self._title.setText("Repeat this run" if repeats else "Train from the command line")
        self.copy_button.setEnabled(bool(command))
        first, dash, rest = command.partition(" -")
        for line, text in zip(self._lines, (first or "wordscope train …", f" {dash}{rest}"), strict=True):
            line.setText(text)
            set_tip(line, command)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.command)
        self._session.notify(f"Copied: {self.command}")
