"""What a panel shows when it has nothing else: why, and the next step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from wordscope.ui.runtime.actions import Step
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, clear, column, row
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text


class EmptyState(QWidget):
    """Its buttons are quiet, since several panels may be empty at once. A main view asks for "primary"."""

    def __init__(self, kind: str = "chip") -> None:
        super().__init__()
        self._kind = kind
        self.title = Text(role="title", wrap=True)
        self.detail = Text(role="label", wrap=True)
        for text in (self.title, self.detail):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = row()
        self._labels: list[str] = []
        self._steps: list[Callable[[], object]] = []
        steps = row(STRETCH, self._buttons, STRETCH, spacing=0)
        self.setLayout(
            column(STRETCH, self.title, self.detail, 6, steps, STRETCH, spacing=4, margins=(16, 8, 16, 8))
        )

    def show_message(self, title: str, detail: str = "", *buttons: Step, problem: bool = False) -> None:
        self.title.setText(title)
        self.detail.show_text(detail)
        set_role(self.title, "danger" if problem else "title")
        self._steps = [step for _, step in buttons]
        # Buttons that stay the same are kept, so that a refresh cannot take one from under a click.
        if (labels := [label for label, _ in buttons]) != self._labels:
            self._labels = labels
            clear(self._buttons)
            for index, label in enumerate(labels):
                kind = "normal" if index and self._kind == "primary" else self._kind
                self._buttons.addWidget(button(label, partial(self._take_step, index), kind))

    def _take_step(self, index: int) -> None:
        self._steps[index]()
