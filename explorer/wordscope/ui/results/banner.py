"""The strip above a result that stays in view while something is said of it."""

from PySide6.QtWidgets import QWidget

from wordscope.core.tasks import Progress
from wordscope.ui.runtime.actions import Step
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, panel, row
from wordscope.ui.widgets.progress import ProgressRow
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text


class Banner(QWidget):
    """It holds the progress of the next result, its failure, or the word that this one is old."""

    def __init__(self) -> None:
        super().__init__()
        self._step: Step | None = None
        self.progress, self.text = ProgressRow(), Text(role="label", wrap=True)
        self.button = button("Update", self._take_step, "link")
        line = row(self.text, self.button, spacing=12, grows=self.text)
        self._line = panel(line, "")
        self.setLayout(column(panel(column(self.progress, self._line, margins=(16, 6, 16, 6)), "banner")))
        self.hide()

    def show_progress(self, progress: Progress) -> None:
        self._line.hide()
        self.progress.show_progress(progress)
        self.show()

    def show_text(self, text: str, role: str, step: Step | None) -> None:
        self._step = step
        self.progress.hide()
        self.text.setText(text)
        set_role(self.text, role)
        if step:
            self.button.setText(step[0])
        self.button.setVisible(step is not None)
        self._line.show()
        self.show()

    def _take_step(self) -> None:
        if self._step:
            self._step[1]()
