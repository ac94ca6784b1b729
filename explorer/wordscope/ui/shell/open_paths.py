"""Opens what comes by dialog, drop or argument. Text becomes the corpus, and the rest is passed on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from wordscope.core.tasks import Progress, Task
from wordscope.learn import LESSON_SUFFIX
from wordscope.projects.manifest import is_project
from wordscope.projects.open_items import OpenCorpus
from wordscope.text.recipe import Recipe
from wordscope.ui.runtime.examples import EXAMPLES
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import choose_documents

_NOTICES_QUOTED = 4


class PathOpener(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._loads = Query[object](session.jobs, self)
        session.paths_requested.connect(self._sort)
        session.corpus_requested.connect(self._load)
        session.example_requested.connect(self._load_example)
        session.loading_cancel_requested.connect(self._cancel)

    def _sort(self, paths: Sequence[Path]) -> None:
        if project := next(filter(is_project, paths), None):
            if len(paths) > 1:
                self._session.notify(f"A project opens by itself, so only {project.name} was opened.")
            self._session.project_requested.emit(project)
            return
        if lesson := next((path for path in paths if path.suffix.lower() == LESSON_SUFFIX), None):
            if len(paths) > 1:
                self._session.notify(f"A lesson opens by itself, so only {lesson.name} was opened.")
            self._session.workspace_requested.emit("learn")
            self._session.lesson_to_open.set(lesson)
            return
        self._session.jobs.start(partial(_models_and_texts, paths), finished=self._open, owner=self)

    def _open(self, sorted_paths: tuple[list[Path], list[Path]]) -> None:
        models, texts = sorted_paths
        if texts:
            self._session.corpus_requested.emit(tuple(texts), None)
        for path in models:
            self._session.model_requested.emit(path)

    def _load_example(self, key: str) -> None:
        if example := EXAMPLES[key].corpus:
            self._session.corpus_requested.emit((Path(example.path),), None)

    def _load(self, paths: Sequence[Path], recipe: Recipe | None) -> None:
        loading = self._session.loading
        loading.set(Progress("Opening the documents"))
        work = partial(_read, tuple(map(Path, paths)), recipe or Recipe())
        self._loads.run(work, finished=self._loaded, failed=self._failed, progress=loading.set)

    def _cancel(self) -> None:
        self._loads.cancel()
        self._session.loading.set(None)

    def _loaded(self, opened: OpenCorpus) -> None:
        self._session.set_corpus(opened)
        self._session.loading.set(None)
        guesses = opened.corpus.known_origin.tokenised.encoding_guesses
        apart = [guess.notice for guess in guesses[:1]]
        if notices := [notice for notice in opened.corpus.notices if notice not in apart]:
            if (more := len(notices) - _NOTICES_QUOTED) > 0:
                notices[_NOTICES_QUOTED:] = [f"The Corpus workspace lists {more:,} more."]
            self._session.notify("\n".join(notices))
        for notice in apart:
            self._session.notify(notice, button=("Read as UTF-8", partial(self._read_as_utf8, opened.paths)))

    def _read_as_utf8(self, paths: Sequence[Path]) -> None:
        """The notice may outlast its corpus, and the recipe may have changed since."""
        opened = self._session.corpus
        recipe = opened.recipe if opened and opened.paths == paths else Recipe()
        self._session.corpus_requested.emit(paths, replace(recipe, encoding="utf-8"))

    def _failed(self, message: str) -> None:
        self._session.loading.set(None)
        again = partial(choose_documents, self._session, self._window)
        self._session.notify(message, problem=True, button=("Open other documents…", again))


def _models_and_texts(paths: Sequence[Path]) -> Task[tuple[list[Path], list[Path]]]:
    from wordscope.storage.detect_format import is_model

    models: list[Path] = []
    texts: list[Path] = []
    for path in paths:
        (models if is_model(path) else texts).append(path)
        yield Progress("Looking at the files")
    return models, texts


def _read(paths: tuple[Path, ...], recipe: Recipe) -> Task[OpenCorpus]:
    from wordscope.corpus.loading import load_corpus

    return replace(OpenCorpus.of((yield from load_corpus(paths, recipe))), paths=paths, recipe=recipe)
