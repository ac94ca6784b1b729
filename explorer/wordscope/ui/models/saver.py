"""Saves and exports models, and asks before an unsaved one is closed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from wordscope.core.tasks import Task
from wordscope.projects.open_items import OpenModel
from wordscope.storage.model_writer import (
    EXPORT_FORMATS,
    MODEL_SUFFIX,
    check_output,
    content_stamp,
    save_model,
)
from wordscope.training.model import INPUT, Model
from wordscope.ui.models import RECENT
from wordscope.ui.runtime.preferences import remember_path
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.dialogs import SAVE_ELSEWHERE, ask_save_path, ask_to_replace, confirm

_SAVE, _DISCARD = "Save", "Don’t save"


class ModelSaver(QObject):
    def __init__(self, session: Session, window: QWidget, activity: Activity) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._activity = activity
        self._writing: set[Path] = set()
        self._quit_after = False

    def save(self, opened: OpenModel, then: Callable[[], object] | None = None) -> None:
        """`then` is called once the model is safe."""
        ask = partial(self._ask_where, opened)
        if opened.path and self._is_replaced(opened):
            self._save_to(ask_to_replace(self._window, "model", opened.path, ask), opened, then)
        else:
            self._save_to(opened.path or ask(), opened, then)

    def save_as(self, opened: OpenModel) -> None:
        self._save_to(self._ask_where(opened), opened, None)

    def export(self, opened: OpenModel) -> None:
        model, space = opened.model, self._session.space
        name = _file_name(opened) + ("" if space == INPUT else f" {space}")
        if path := ask_save_path(self._window, "Export vectors", name, EXPORT_FORMATS):
            self._write(path, lambda: Model(model.name, model.vectors(space)), partial(self.export, opened))

    def close(self, opened: OpenModel) -> None:
        answer = _DISCARD if self._is_safe(opened) else self._ask_about(opened)
        if answer == _SAVE:
            self.save(opened, partial(self._close_if_saved, opened))
        elif answer == _DISCARD:
            self._session.remove(opened)

    def may_quit(self) -> bool:
        """A save never holds up the window: quitting is refused, and begun again when the save has ended."""
        self._quit_after = bool(self._writing)
        return not self._writing

    def _is_replaced(self, opened: OpenModel) -> bool:
        """Whether its file now holds something else. A file that was moved or deleted is the user's doing."""
        if opened.path is None or opened.path in self._writing:
            return False
        return content_stamp(opened.path) not in (None, opened.stamp)

    def _is_safe(self, opened: OpenModel) -> bool:
        return opened.saved and not self._is_replaced(opened)

    def _close_if_saved(self, opened: OpenModel) -> None:
        if opened.saved:
            self._session.remove(opened)

    def _ask_about(self, opened: OpenModel) -> str | None:
        state = "has been replaced in its file by something else" if opened.saved else "is not saved"
        return confirm(
            self._window, "Close model", f"“{opened.title}” {state}. Save it first?", _SAVE, _DISCARD
        )

    def _ask_where(self, opened: OpenModel) -> Path | None:
        return ask_save_path(
            self._window, "Save model", _file_name(opened), {"Wordscope model": MODEL_SUFFIX}
        )

    def _save_to(self, path: Path | None, opened: OpenModel, then: Callable[[], object] | None) -> None:
        model = opened.model_to_save

        def record(path: Path) -> None:
            self._session.mark_saved(opened, path, model, content_stamp(path))
            remember_path(self._session.preferences, RECENT, path)
            if then:
                then()

        if path is not None:
            self._write(path, lambda: model, partial(self.save_as, opened), record)

    def _write(
        self,
        path: Path,
        model: Callable[[], Model],
        ask_again: Callable[[], object],
        then: Callable[[Path], object] | None = None,
    ) -> None:
        if path in self._writing:
            self._session.notify(
                f"{path.name} is still being saved. Try again when it is done.", problem=True
            )
            return

        def work() -> Task[tuple[str, ...]]:
            check_output(path)
            return (yield from save_model(model(), path))

        def finished(notices: tuple[str, ...]) -> None:
            self._writing.discard(path)
            self._session.notify("\n".join([f"Saved {path}", *notices]))
            if then:
                then(path)
            if self._quit_after and not self._writing:
                self._window.close()

        def unfinished() -> None:
            self._writing.discard(path)
            self._quit_after = False

        self._writing.add(path)
        self._activity.start(
            f"Saving {path.name}", work, finished, (SAVE_ELSEWHERE, ask_again), unfinished=unfinished
        )


def _file_name(opened: OpenModel) -> str:
    """A new model is named after its text, and a file that is passed on must not tell that by default."""
    if opened.path:
        return opened.path.stem
    return opened.model.name if opened.model.named else opened.note.capitalize() or "Model"
