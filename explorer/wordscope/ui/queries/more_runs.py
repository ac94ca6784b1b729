"""Under the neighbours of a model of one run: the way to see which of them hold."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.ui.runtime.actions import AVERAGE_RUNS
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.text import set_tip

_ABOUT = "This model is one run. Average it with others, to see which neighbours are chance."


class MoreRuns(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.link = button("Add runs…", partial(session.actions.run, AVERAGE_RUNS), "link")
        self.link.setAccessibleDescription(_ABOUT)
        set_tip(self.link, _ABOUT)
        self.setLayout(row(self.link))
        follow(self, self._refresh, session.current_changed, session.models_changed)

    def _refresh(self) -> None:
        model = self._session.model
        can_train = model and model.run and model.run.finished and model.output_matrix is not None
        is_busy = any(opened.training for opened in self._session.models)
        self.link.setVisible(bool(model and can_train and model.runs == 1 and not is_busy))
