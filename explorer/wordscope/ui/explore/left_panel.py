"""The left of Explore: the corpus, the settings, the run, and the command that repeats it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from wordscope.ui.explore.repeat import RepeatBox
from wordscope.ui.explore.run_panel import RunPanel
from wordscope.ui.explore.settings_panel import SettingsPanel
from wordscope.ui.explore.training import Training
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.corpus_summary import CorpusSummary
from wordscope.ui.widgets.containers import column, rule, scrolling
from wordscope.ui.widgets.style import set_role

# Below this height, the settings need the room more than the command and the note under Train do.
_ROOMY = 800


class LeftPanel(QWidget):
    """Only the settings scroll, so Train and Stop are always in reach."""

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        set_role(self, "panel")
        self.corpus = CorpusSummary(session, upcoming=training.next)
        self.settings = SettingsPanel(session, training)
        self.run = RunPanel(session, training)
        self.repeat = RepeatBox(session, training)
        form = scrolling(self.settings)
        self.setLayout(
            column(self.corpus, rule(), form, rule(), self.run, self.repeat, spacing=0, grows=form)
        )
        self.setMinimumWidth(272)
        self.setMaximumWidth(440)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for part in (self.run, self.repeat):
            part.set_compact(self.height() < _ROOMY)
