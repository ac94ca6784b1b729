"""Opens files and examples in the window, asking first where there is a choice to make."""

from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from wordscope.core.machine import free_memory
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.projects.manifest import is_project
from wordscope.projects.open_items import OpenModel, Suggestions
from wordscope.storage.detect_format import WORDSCOPE, SeveralModels
from wordscope.storage.examples import ExampleModel, open_example
from wordscope.storage.model_reader import CutShort, Opened, Survey, open_model, survey
from wordscope.storage.model_writer import MODEL_SUFFIX, content_stamp
from wordscope.training.model import Model
from wordscope.ui.models import RECENT
from wordscope.ui.models.size_dialog import SizeDialog
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.examples import EXAMPLES
from wordscope.ui.runtime.preferences import remember_path
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.dialogs import ask_open_paths

ASK_FROM = 500_000_000

_FILTER = (
    "Models and word vectors (*.wordscope *.bin *.txt *.vec *.tsv *.csv *.json *.npy *.npz *.safetensors "
    "*.gz *.bz2 *.xz *.zip);;All files (*)"
)


class ModelOpener(QObject):
    def __init__(self, session: Session, window: QWidget, activity: Activity) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._activity = activity
        # By a file's identity, and the limit.
        self._by_file: WeakValueDictionary[tuple[str, int | None], OpenModel] = WeakValueDictionary()
        self._under_way: set[Path] = set()

    @property
    def _another(self) -> Step:
        return "Open another…", self.ask

    def ask(self) -> None:
        for path in ask_open_paths(self._window, "Open a model", _FILTER):
            self.open(path)

    def open(self, path: Path) -> None:
        path = path.absolute()
        if is_project(path):
            self._session.project_requested.emit(path)
            return
        self._activity.start(
            f"Opening {path.name}", partial(_look_at, path), partial(self._decide, path), self._another
        )

    def open_example(self, key: str) -> None:
        example = EXAMPLES[key].model
        if example is None or example.path in self._under_way:
            return
        for opened in self._session.models:
            if opened.saved and opened.opened_from == (example.path, None):
                self._session.set_current(opened)
                return
        self._under_way.add(example.path)
        self._activity.start(
            f"Opening {example.title}",
            partial(open_example, example),
            partial(self._add_example, example),
            self._another,
            unfinished=partial(self._under_way.discard, example.path),
        )

    def _show_if_open(self, identity: str, limit: int | None) -> bool:
        opened = self._by_file.get((identity, limit))
        if opened is None or opened not in self._session.models or not opened.saved:
            return False
        self._session.set_current(opened)
        return True

    def _add_example(self, example: ExampleModel, model: Model) -> None:
        self._under_way.discard(example.path)
        suggestions = Suggestions(example.words, example.analogies)
        self._session.add_model(
            model, note="example", suggestions=suggestions, opened_from=(example.path, None)
        )

    def _decide(self, path: Path, found: tuple[Survey, int] | list[Path]) -> None:
        if isinstance(found, list):
            choices = {choice.relative_to(path).as_posix(): choice for choice in found}
            question = "This zip holds several sets of vectors. Which one do you want?"
            chosen, agreed = QInputDialog.getItem(self._window, path.name, question, [*choices], 0, False)
            if agreed:
                self.open(choices[chosen])
            return
        contents, free = found
        if contents.memory() < min(ASK_FROM, free):
            self._read(path, contents, None)
            return
        dialog = SizeDialog(self._window, path.name, contents, free)
        dialog.accepted.connect(lambda: self._read(path, contents, dialog.limit))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _read(self, path: Path, contents: Survey, limit: int | None) -> None:
        if path not in self._under_way and not self._show_if_open(contents.identity, limit):
            self._under_way.add(path)
            self._activity.start(
                f"Opening {path.name}",
                partial(_open_up_to_cut, path, limit),
                partial(self._add, path, contents, limit, content_stamp(path)),
                self._another,
                unfinished=partial(self._under_way.discard, path),
            )

    def _add(
        self, path: Path, contents: Survey, limit: int | None, stamp: bytes | None, outcome: Opened | CutShort
    ) -> None:
        self._under_way.discard(path)
        if isinstance(outcome, CutShort):
            offer = (
                f"Open {counted(outcome.rows, 'word')}",
                partial(self._read, path, contents, outcome.rows),
            )
            self._session.notify(str(outcome), problem=True, button=offer if outcome.rows else self._another)
            return
        model = outcome.model
        # Save writes over the file, so it must be ours, and must have been read whole.
        is_ours = contents.format == WORDSCOPE and path.suffix.lower() == MODEL_SUFFIX and path.is_file()
        home = path if is_ours and limit is None else None
        file_name = path.stem if is_ours and path.stem != model.name else ""
        note = f"first {len(model.embedding):,}" if limit else file_name
        opened = self._session.add_model(model, path=home, note=note, opened_from=(path, limit))
        opened.stamp = stamp
        self._by_file[contents.identity, limit] = opened
        remember_path(self._session.preferences, RECENT, path)
        if outcome.notices:
            self._session.notify("\n".join([f"Opened {path.name}.", *outcome.notices]))


def _look_at(path: Path) -> tuple[Survey, int] | list[Path]:
    try:
        return survey(path), free_memory()
    except SeveralModels as several:
        return several.choices


def _open_up_to_cut(path: Path, limit: int | None) -> Task[Opened | CutShort]:
    try:
        return (yield from open_model(path, limit))
    except CutShort as cut:
        # Its traceback would keep the rows read so far in memory.
        cut.__context__ = None
        return cut.with_traceback(None)
