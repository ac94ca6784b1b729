"""The foot of the welcome screen: recent models, and the ways to get others."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.ui.models import RECENT
from wordscope.ui.runtime.preferences import stored_paths
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button, path_chip
from wordscope.ui.widgets.containers import STRETCH, clear, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.text import Text

_MOST_SHOWN = 3


class ModelsSection(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._title = Text(role="title")
        self._recent = row(spacing=6)
        ways = (
            button(title, partial(session.actions.run, action), "flat", icon)
            for action, title, icon in (
                ("model.open", "Open a model…", "folder"),
                ("model.download", "Download vectors…", "download"),
            )
        )
        self.setLayout(row(self._title, 4, self._recent, STRETCH, *ways))
        self._refresh()
        follow(self, self._refresh, session.models_changed)

    def _refresh(self) -> None:
        paths = stored_paths(self._session.preferences, RECENT)[:_MOST_SHOWN]
        self._title.setText("Recent models" if paths else "Already have word vectors?")
        clear(self._recent)
        for path in paths:
            self._recent.addWidget(
                path_chip(path, ".wordscope", partial(self._session.model_requested.emit, path))
            )
