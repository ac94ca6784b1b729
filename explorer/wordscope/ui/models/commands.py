"""Adds the commands for models to the window, and serves the requests to open them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.projects.open_items import OpenModel
from wordscope.storage import downloads
from wordscope.ui.models import RECENT
from wordscope.ui.models.downloads_dialog import DownloadsDialog
from wordscope.ui.models.opener import ModelOpener
from wordscope.ui.models.saver import ModelSaver
from wordscope.ui.runtime.actions import Action, ActionList
from wordscope.ui.runtime.preferences import recent_actions
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.dialogs import ask_name
from wordscope.ui.widgets.showing import bring_forward
from wordscope.vectors.quantised_index import prepare_searches


def add_model_commands(session: Session, window: QWidget) -> None:
    activity = Activity.of(session, window)
    opener = ModelOpener(session, window, activity)
    saver = ModelSaver(session, window, activity)
    indexing = Query[object](session.jobs, window)

    def for_current(id: str, title: str, run: Callable[[OpenModel], object], shortcut: str) -> Action:
        def is_enabled() -> bool:
            return session.current is not None

        return Action(
            id, title, lambda: session.current and run(session.current), "File", shortcut, is_enabled, group=1
        )

    def show_downloads() -> None:
        dialog = window.findChild(DownloadsDialog) or DownloadsDialog(
            session, window, activity, downloads.DOWNLOADS
        )
        bring_forward(dialog)

    def rename() -> None:
        opened = session.current
        if opened and (name := ask_name(window, "Rename model", "Name of the model", opened.title)):
            session.rename_model(opened, name)

    def index_vectors() -> None:
        """Beside the searches, so that none waits for it. A snapshot is gone too soon to repay it."""
        if (opened := session.current) and not opened.training:
            vectors = partial(opened.model.vectors, session.space)
            indexing.run(lambda: prepare_searches(vectors()))
        else:
            indexing.cancel()

    session.vectors_changed.connect(index_vectors)
    session.models_changed.connect(index_vectors)
    session.model_requested.connect(opener.open)
    session.example_requested.connect(opener.open_example)
    session.close_guards.append(saver.may_quit)
    session.actions.add(
        Action("model.open", "Open a model…", opener.ask, "File", "Ctrl+O"),
        ActionList(
            "model.recent",
            "Recent models",
            "File",
            partial(recent_actions, session.preferences, RECENT, opener.open),
        ),
        Action("model.download", "Download vectors…", show_downloads, "File"),
        Action(
            "model.rename", "Rename model…", rename, "Model", "F2", lambda: bool(session.current), group=1
        ),
        for_current("model.save", "Save model", saver.save, ""),
        for_current("model.save_as", "Save model as…", saver.save_as, "Ctrl+Shift+S"),
        # On X11 a text field keeps Ctrl+E for itself.
        for_current("model.export", "Export vectors…", saver.export, "Ctrl+Shift+E"),
        for_current("model.close", "Close model", saver.close, "Ctrl+W"),
    )
