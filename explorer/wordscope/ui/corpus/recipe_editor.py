"""The recipe that the user is asking for, and the work of applying it to the open corpus."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.loading import prepare_again
from wordscope.projects.open_items import OpenCorpus
from wordscope.text.recipe import Recipe
from wordscope.ui.runtime.flags import without_flags
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session

# Long enough to type the second digit of a number.
_PAUSE_MS = 200


class RecipeEditor(QObject):
    """A recipe that fails leaves the last good corpus open, and `problem` says why."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._work = Query[object](session.jobs, self)
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._soon.timeout.connect(self._apply)
        self.recipe = Recipe()
        self.problem = ""
        self.busy = False
        session.corpus_changed.connect(self.revert)
        session.corpus_requested.connect(self._give_way)
        session.loading_cancel_requested.connect(self.revert)
        self.revert()

    def change(self, **values: Any) -> None:
        try:
            recipe = replace(self.recipe, **values)
        except WordscopeError as error:
            self.problem = without_flags(str(error))
        else:
            if recipe == self.recipe or self._session.corpus is None:
                return
            self.recipe, self.problem, self.busy = recipe, "", True
            self._work.cancel()
            self._session.loading.set(Progress("Preparing the text"))
            self._soon.start()
        self.changed.emit()

    def revert(self) -> None:
        if self.busy:
            self._session.loading.set(None)
        self._give_way()

    def _give_way(self) -> None:
        self._soon.stop()
        self._work.cancel()
        opened = self._session.corpus
        self.recipe, self.problem, self.busy = opened.recipe if opened else Recipe(), "", False
        self.changed.emit()

    def _apply(self) -> None:
        session = self._session
        if session.corpus is not None:
            work = partial(_prepare, session.corpus, self.recipe)
            self._work.run(work, finished=session.set_corpus, failed=self._fail, progress=session.loading.set)

    def _fail(self, message: str) -> None:
        self.problem, self.busy = message, False
        self._session.loading.set(None)
        self.changed.emit()


def _prepare(opened: OpenCorpus, recipe: Recipe) -> Task[OpenCorpus]:
    corpus = yield from prepare_again(opened.corpus, recipe)
    return replace(opened, corpus=corpus, recipe=recipe)
