"""The project as the window sees it. Panels read it and listen to it, and never know each other."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from wordscope.analyses.result import Result
from wordscope.comparison.dictionary import Dictionary
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress
from wordscope.projects.kept import KeptResult
from wordscope.projects.open_items import NO_SUGGESTIONS, ModelFiles, OpenCorpus, OpenModel, Suggestions
from wordscope.projects.project import Project, TextTest
from wordscope.projects.sources import Record
from wordscope.text.lookup import try_word
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model, SavedMap
from wordscope.training.settings import Settings
from wordscope.ui.runtime.actions import Actions, Step
from wordscope.ui.runtime.flags import without_flags
from wordscope.ui.runtime.jobs import Jobs
from wordscope.ui.runtime.preferences import open_preferences
from wordscope.ui.runtime.selection import Selection
from wordscope.ui.runtime.shared import Shared
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.evaluation_sets import EvaluationSet

if TYPE_CHECKING:
    from wordscope.projects.autosave import EarlierWork


class ShownAnalogy(NamedTuple):
    """`a` is to `b` as `c` is to `answer`."""

    a: str
    b: str
    c: str
    answer: str | None


class Notice(NamedTuple):
    text: str
    problem: bool = False
    button: Step | None = None


class Session(QObject):
    # Another project took this one's place. Each part's view is restored next.
    project_opened = Signal()
    project_saved = Signal()
    # A model was opened, closed, saved or renamed.
    models_changed = Signal()
    # Another model became the current one.
    current_changed = Signal()
    # `embedding` is another object: the model, its snapshot or the space changed.
    vectors_changed = Signal()
    model_updated = Signal(object)
    corpus_changed = Signal()
    results_changed = Signal()
    word_lists_changed = Signal()
    # Texts are being forgotten. It carries a function that tells, from a text's paths, whether it is one.
    texts_closed = Signal(object)
    noticed = Signal(object)
    # The user is quitting or turning to another project, so work under way must come to rest.
    closing = Signal()
    # No close guard refused.
    closed = Signal()

    # Any panel may emit a request. Whichever part of the window can serve it listens.
    workspace_requested = Signal(str)
    tab_requested = Signal(str)
    paths_requested = Signal(object)
    model_requested = Signal(object)
    project_requested = Signal(object)
    corpus_requested = Signal(object, object)
    loading_cancel_requested = Signal()
    training_requested = Signal()
    analogy_requested = Signal(str)
    # It carries the name of a job, whose panel is to come into view.
    analysis_requested = Signal(str)
    # It carries a kept result that no workspace shows.
    result_requested = Signal(object)
    example_requested = Signal(str)
    # It carries a kept result, which is to be opened again.
    kept_result_requested = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.actions = Actions(self)
        self.selection = Selection(self)
        self.preferences = open_preferences(self)
        self.project = Project()
        # Whether the project holds anything that its file does not.
        self.modified = Shared(False, self)
        # What windows have left unsaved, newest first.
        self.earlier_work: Shared[tuple[EarlierWork, ...]] = Shared((), self)
        # For each job, the workspace that shows its results, and the function that does.
        self.result_views: dict[str, tuple[str, Callable[[Any, bool], object]]] = {}
        self._views: dict[str, tuple[Callable[[], Record], Callable[[Record], object]]] = {}
        self.loading = Shared[Progress | None](None, self)
        # What the next run would use.
        self.next_settings = Shared(Settings(), self)
        # The part of that which the user chose. Other work fits the rest to its own text.
        self.chosen_settings = Shared[Mapping[str, object]]({}, self)
        # The status line of each workspace. One that has none shows that of Explore.
        self.status = Shared[Mapping[str, str]]({}, self)
        # What is being made ready behind the window.
        self.preparing = Shared("", self)
        # Whether a workspace has the whole screen to itself, for an audience.
        self.presenting = Shared(False, self)
        # A file for Learn, which may not have been built yet.
        self.lesson_to_open = Shared[Path | None](None, self)
        self.neighbours = Shared[tuple[str, ...]]((), self)
        self.analogy = Shared[ShownAnalogy | None](None, self)
        # The colour of each word on the map.
        self.word_colours = Shared[Mapping[str, str]]({}, self)
        # The user's own analogies and rated pairs, which every model is scored on.
        self.own_sets = Shared[tuple[EvaluationSet, ...]]((), self)
        self.dictionaries = Shared[tuple[Dictionary, ...]]((), self)
        self.own_sets.changed.connect(self._keep_word_files)
        self.dictionaries.changed.connect(self._keep_word_files)
        # Each may refuse to let the window close.
        self.close_guards: list[Callable[[], bool]] = []
        self.jobs.failed_unheard.connect(self._notify_problem)

    @property
    def models(self) -> list[OpenModel]:
        return self.project.models

    @property
    def current(self) -> OpenModel | None:
        return self.project.current

    @property
    def space(self) -> str:
        return self.project.space

    @property
    def corpus(self) -> OpenCorpus | None:
        """The corpus for the next run."""
        return self.project.corpus

    @property
    def model(self) -> Model | None:
        return self.current.model if self.current else None

    @property
    def embedding(self) -> Embedding | None:
        return self.current.model.vectors(self.space) if self.current else None

    @property
    def model_files(self) -> ModelFiles:
        """For `command_for`. A worker may use it."""
        return self.project.model_files

    def is_unsaved(self, opened: OpenModel) -> bool:
        """Whether neither its own file nor the project's holds it for certain."""
        return not opened.saved and (self.project.path is None or self.modified.value)

    def open_project(self, project: Project) -> None:
        self.project = project
        self.own_sets.value, self.dictionaries.value = project.own_sets, project.dictionaries
        self.selection.clear()
        for signal in (
            self.project_opened,
            self.corpus_changed,
            self.current_changed,
            self.vectors_changed,
            self.models_changed,
            self.word_lists_changed,
            self.results_changed,
            self.own_sets.changed,
            self.dictionaries.changed,
        ):
            signal.emit()
        for key in list(self._views):
            self._restore_view(key)

    def add_model(
        self,
        model: Model,
        *,
        path: Path | None = None,
        saved: bool = True,
        corpus: OpenCorpus | None = None,
        note: str = "",
        suggestions: Suggestions = NO_SUGGESTIONS,
        training: bool = False,
        make_current: bool = True,
        opened_from: tuple[Path, int | None] | None = None,
    ) -> OpenModel:
        opened = OpenModel(model, corpus, path, saved, training, note, suggestions, model.map)
        opened.opened_from = opened_from
        self.project.add_model(opened)
        if make_current or self.current is None:
            # A word of the last text would greet the new model with "Unknown word" in every panel.
            is_stale = self.current and (word := self.selection.word) and not try_word(model.vocabulary, word)
            self.set_current(opened)
            if is_stale:
                self.selection.select(None)
        self.models_changed.emit()
        return opened

    def update_model(self, opened: OpenModel, model: Model) -> None:
        was_saved = opened.saved
        self.project.update_model(opened, model)
        if was_saved:
            self.models_changed.emit()
        self.model_updated.emit(opened)
        if opened is self.current:
            self.vectors_changed.emit()

    def rename_model(self, opened: OpenModel, name: str) -> None:
        self.project.rename_model(opened, name)
        self.models_changed.emit()

    def set_training(self, opened: OpenModel, training: bool) -> None:
        if training != opened.training:
            opened.training = training
            self.models_changed.emit()

    def attach_corpus(self, opened: OpenModel, corpus: OpenCorpus) -> None:
        """Record that a reopened model was trained on this corpus."""
        opened.corpus, opened.text_forgotten = corpus, False
        self.models_changed.emit()

    def close_texts(self, is_unwanted: TextTest, *, forget: bool = False) -> None:
        corpus = self.corpus
        (self.project.forget_texts if forget else self.project.close_texts)(is_unwanted)
        if self.corpus is not corpus:
            self.corpus_changed.emit()
        self.models_changed.emit()
        self.results_changed.emit()
        self.texts_closed.emit(is_unwanted)

    def mark_saved(self, opened: OpenModel, path: Path, model: Model, stamp: bytes | None) -> None:
        self.project.mark_saved(opened, path, model, stamp)
        self.models_changed.emit()

    def keep_map(self, opened: OpenModel, saved_map: SavedMap) -> None:
        """A new picture is no new snapshot, and no reason to ask about saving."""
        opened.map = saved_map

    def remove(self, opened: OpenModel) -> None:
        if opened in self.models:
            self.project.remove_model(opened)
            if opened is self.current:
                self.set_current(self.models[-1] if self.models else None)
            self.models_changed.emit()

    def set_current(self, opened: OpenModel | None) -> None:
        if opened is not self.current:
            self.project.choose_model(opened)
            self.current_changed.emit()
            self.vectors_changed.emit()

    def set_space(self, space: str) -> None:
        if space != self.space and self.model and not self.model.why_only_input:
            self.project.space = space
            self.vectors_changed.emit()

    def set_corpus(self, corpus: OpenCorpus | None, name: str = "") -> None:
        self.project.set_corpus(corpus, name)
        self.corpus_changed.emit()

    def keep(self, result: Result, name: str = "") -> KeptResult:
        kept = self.project.keep(result, name)
        self.results_changed.emit()
        return kept

    def show_results(self, job: str, workspace: str, show: Callable[[Any, bool], object]) -> None:
        """`show` is handed a kept result of this job, and whether that came with its project, unasked."""
        self.result_views[job] = workspace, show

    def keep_word_list(self, words: WordList, replacing: str | None = None) -> WordList:
        kept = self.project.keep_word_list(words, replacing)
        self.word_lists_changed.emit()
        return kept

    def keep_view(self, key: str, read: Callable[[], Record], restore: Callable[[Record], object]) -> None:
        """Store a part's controls with the project. `read` gives JSON, and is called every few seconds."""
        self._views[key] = read, restore
        if key in self.project.view:
            self._restore_view(key)

    def read_views(self) -> None:
        self.project.view |= {key: read() for key, (read, _) in self._views.items()}

    def set_status(self, text: str, workspace: str = "explore") -> None:
        self.status.set({**self.status.value, workspace: text})

    def notify(self, text: str, problem: bool = False, button: Step | None = None) -> None:
        self.noticed.emit(Notice(without_flags(text), problem, button))

    def _notify_problem(self, text: str) -> None:
        self.notify(text, problem=True)

    def _restore_view(self, key: str) -> None:
        # It may come from another version or a damaged file, and is no reason to refuse the project.
        with suppress(LookupError, TypeError, ValueError, AttributeError, WordscopeError):
            self._views[key][1](self.project.view.get(key, {}))

    def _keep_word_files(self) -> None:
        self.project.own_sets, self.project.dictionaries = self.own_sets.value, self.dictionaries.value
