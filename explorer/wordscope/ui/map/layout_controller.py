"""Keeps a map of the current model: as asked for, as saved, and in step with training."""

import time
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from wordscope.analyses.map import Map
from wordscope.analyses.maps.arranging import Arranger, Live, MapFrame, checked, words_for_themes
from wordscope.analyses.maps.choices import Arrangement, Look, Sources
from wordscope.analyses.maps.saved import arrangement_behind, as_saved, restored, settings_behind
from wordscope.analyses.maps.word_map import WordMap
from wordscope.core.machine import usable_cores
from wordscope.core.tasks import Progress, Task
from wordscope.figures.map.dots import drawable
from wordscope.projection.layout import USUAL_WORDS, Layout
from wordscope.projection.methods import AXES, TSNE
from wordscope.projection.tsne import MOST_WORDS
from wordscope.projects.open_items import OpenModel
from wordscope.text.word_lists import WordList
from wordscope.training.model import INPUT, SavedMap
from wordscope.ui.map.choices import MapChoices
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.vectors.embedding import Embedding

# Between two snapshots, at the least: time for the dots to arrive, and for the eye to see where.
_SHORTEST_REST = 0.6
# On two cores a live map rests for three times as long as it worked. On eight it hardly needs to.
_SHARE_OF_THE_MACHINE = 1 / 8


def rest_after(seconds_of_work: float) -> float:
    """How long a map that worked on one thread then leaves the machine to training."""
    return seconds_of_work * max(0.25, 1 / (_SHARE_OF_THE_MACHINE * usable_cores()) - 1)


class _Goal(NamedTuple):
    embedding: Embedding
    arrangement: Arrangement
    # Only those that its filter uses.
    sources: Sources
    live: bool


class Arranged(NamedTuple):
    """A map, and what it was made for. It is not `finished` while it unfolds, or if it was stopped."""

    goal: _Goal
    word_map: WordMap
    finished: bool


@dataclass
class _Memory:
    """What the map knows of one open model, so that coming back to it, or to a method, takes no time."""

    arrangement: Arrangement
    # The map in the model's file and what it answers, until the model trains on or is arranged afresh.
    saved: tuple[_Goal, SavedMap] | None = None
    shown: Arranged | None = None
    # The last map of each `_kind_of`.
    arranged: dict[tuple[str, bool], Arranged] = field(default_factory=dict)


def _kind_of(arrangement: Arrangement) -> tuple[str, bool]:
    """A map of a few chosen words does not displace the whole one."""
    return arrangement.method, arrangement.is_whole


def _effective(arrangement: Arrangement, embedding: Embedding) -> Arrangement:
    """More words than there are, or than t-SNE takes, mean all that can be mapped."""
    most = min(len(embedding), MOST_WORDS) if arrangement.method == TSNE else len(embedding)
    words = USUAL_WORDS if most <= min(arrangement.words, USUAL_WORDS) else min(arrangement.words, most)
    return replace(arrangement.effective, words=words)


class LayoutController(QObject):
    # `shown` is another object.
    mapped = Signal()
    # Something other than the session calls for `refresh`.
    due = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.opened: OpenModel | None = None
        # Its state is the map's: progress, problem, and whether it was stopped before any picture.
        self.query = Query[object](session.jobs, self)
        # Arrangements that a project kept, by the id of their model.
        self.kept: dict[str, Arrangement] = {}
        self._session, self._choices = session, MapChoices.of(session)
        self._memories: dict[OpenModel, _Memory] = {}
        self._memory = _Memory(Arrangement())
        self._goal: _Goal | None = None
        # The number of commonest words that the user last chose.
        self._usual_words = USUAL_WORDS
        self._space = INPUT
        self._began = 0.0
        self._followed = False
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self.due)
        session.models_changed.connect(self._forget_closed_models)

    @property
    def arrangement(self) -> Arrangement:
        return self._memory.arrangement

    @property
    def arrangements(self) -> dict[str, Arrangement]:
        """Of each open model that has one, by its id."""
        kept = {opened.id: self.kept[opened.id] for opened in self._session.models if opened.id in self.kept}
        return kept | {opened.id: memory.arrangement for opened, memory in self._memories.items()}

    @property
    def shown(self) -> Arranged | None:
        return self._memory.shown

    @property
    def word_map(self) -> WordMap | None:
        return self.shown.word_map if self.shown else None

    @property
    def live(self) -> bool:
        return self._goal is not None and self._goal.live

    @property
    def stopped(self) -> bool:
        cut_short = self.shown is not None and not self.shown.finished
        return self.query.stopped or (cut_short and not self.query.busy and not self.query.problem)

    @property
    def settings_known(self) -> bool:
        """False while it shows a map from a file that does not say what t-SNE was run with."""
        saved = self._saved_for(self._goal)
        return saved is None or bool(settings_behind(saved))

    def ask(self, arrangement: Arrangement) -> None:
        if arrangement.words != self.arrangement.words:
            self._usual_words = arrangement.words
        self._memory.arrangement = arrangement
        self.refresh()
        self.query.changed.emit()

    def restore(self, kept: dict[str, Arrangement]) -> None:
        self.kept, self._memories = kept, {}
        self._turn_to(None)
        self.due.emit()

    def refresh(self) -> None:
        """Start whatever the session and the arrangement now call for."""
        session = self._session
        if session.current is not self.opened:
            self._turn_to(session.current)
        if self.opened is None or (embedding := session.embedding) is None:
            return
        if self.arrangement.around is not None:
            selected = WordList(tuple(filter(None, (session.selection.word, session.selection.second))))
            self._memory.arrangement = replace(self.arrangement, around=selected)
        sources = self._choices.sources(self.arrangement.only, drawn=False)
        goal = _Goal(embedding, _effective(self.arrangement, embedding), sources, self.opened.training)
        before = self._goal
        next_snapshot = before is not None and before[1:] == goal[1:] and self._space == session.space
        if goal == before or (next_snapshot and goal.live and (self.query.busy or self._rest.isActive())):
            return
        self._goal, self._space = goal, session.space
        self._choices.choose(themed_words=words_for_themes(goal.arrangement))
        if goal.live:
            self._memory.saved = None
        arranged = self._memory.arranged.get(_kind_of(goal.arrangement))
        if arranged and arranged.finished and arranged.goal == goal:
            self._began = time.perf_counter()
            self._finish(goal, True, arranged.word_map)
            self.query.cancel()
        else:
            ended = before is not None and before.live and not goal.live and self.shown is not None
            self._start(goal, self._task(goal, ended))

    def stop(self) -> None:
        """Keep the picture as it is."""
        shown = self.shown
        if shown and shown.goal == self._goal and shown.word_map.layout.method != AXES:
            self._start(shown.goal, checked(shown.word_map), finished=False)
        else:
            self.query.stop()

    def go_on(self) -> None:
        """Finish a map that was stopped, or that failed."""
        self._goal = None
        self.refresh()

    def show_commonest(self, method: str | None = None) -> None:
        method = method or self.arrangement.method
        self.ask(replace(self.arrangement, method=method, word_list=None, around=None, only=""))

    def start_afresh(self, arrangement: Arrangement) -> None:
        self._memory.arranged.pop(_kind_of(arrangement), None)
        self._memory.arrangement, self._memory.saved = arrangement, None
        self.go_on()

    def _task(self, goal: _Goal, training_ended: bool) -> Task[WordMap]:
        assert self.opened is not None
        arranger: Arranger = Map.of(
            self.opened.model, self._space, goal.arrangement, Look(), goal.sources
        ).arranger()
        if saved := self._saved_for(goal):
            return restored(arranger, saved)
        # A finished map starts afresh, so that it does not depend on what was shown before it.
        previous = self._previous(goal.arrangement) if goal.live else None
        if goal.live:
            arranger.live = Live(previous, self.word_map.themes if self.word_map else None)
        # One glide is calmer than the frames, after a snapshot and when the run has ended.
        return arranger.word_map(frames=previous is None and not training_ended)

    def _turn_to(self, opened: OpenModel | None) -> None:
        self._rest.stop()
        self._followed = False
        if opened is not None and opened not in self._memories:
            self._memories[opened] = self._first_memory(opened)
        self._memory = self._memories[opened] if opened else _Memory(Arrangement())
        self.opened, self._goal = opened, None
        self.mapped.emit()
        self.query.cancel()

    def _first_memory(self, opened: OpenModel) -> _Memory:
        kept, embedding = self.kept.get(opened.id), opened.model.embedding
        if opened.map is None:
            # A new model is mapped in the manner of the last, as far as that means anything for it.
            fresh = replace(self.arrangement, word_list=None, around=None, only="", across=1, up=2)
            return _Memory(kept or replace(fresh, words=self._usual_words))
        behind = arrangement_behind(opened.map, embedding.vocabulary)
        memory = _Memory(kept or behind)
        if behind.method == opened.map.method and len(opened.map.rows) > 1:
            memory.saved = _Goal(embedding, _effective(behind, embedding), Sources(), False), opened.map
        return memory

    def _saved_for(self, goal: _Goal | None) -> SavedMap | None:
        saved = self._memory.saved
        return saved[1] if saved and saved[0] == goal else None

    def _previous(self, wanted: Arrangement) -> Layout | None:
        """The layout that a live map goes on from: the last of its kind, unless it was of other words."""
        if (arranged := self._memory.arranged.get(_kind_of(wanted))) is None:
            return None
        alike = replace(arranged.goal.arrangement, words=wanted.words) == wanted
        return arranged.word_map.layout if wanted.method != TSNE or alike else None

    def _start(self, goal: _Goal, task: Task[WordMap], finished: bool = True) -> None:
        self._began = time.perf_counter()
        self.query.run(
            partial(drawable, task, min(goal.arrangement.words, len(goal.embedding))),
            stage="Arranging the map",
            finished=partial(self._finish, goal, finished),
            failed=lambda _problem: self._rest_if_live(0),
            progress=partial(self._advance, goal),
        )

    def _advance(self, goal: _Goal, progress: Progress) -> None:
        if isinstance(progress, MapFrame):
            self._show(Arranged(goal, progress.word_map, False))

    def _finish(self, goal: _Goal, finished: bool, word_map: WordMap) -> None:
        self._show(Arranged(goal, word_map, finished))
        if self.opened and self._space == INPUT:
            # A map that came from the file goes back as it was, with whatever else the file held of it.
            self._session.keep_map(self.opened, self._saved_for(goal) or as_saved(word_map, self.arrangement))
        # A run's first map is of nearly random vectors, and is not worth keeping on show.
        self._rest_if_live(rest_after(time.perf_counter() - self._began) if self._followed else 0)
        self._followed = True

    def _rest_if_live(self, seconds: float) -> None:
        if self.live:
            self._rest.start(round(1000 * max(_SHORTEST_REST, seconds)))

    def _show(self, arranged: Arranged) -> None:
        self._memory.shown = self._memory.arranged[_kind_of(arranged.goal.arrangement)] = arranged
        self.mapped.emit()

    def _forget_closed_models(self) -> None:
        self._memories = {
            opened: each for opened, each in self._memories.items() if opened in self._session.models
        }
        if self.opened is not None and self.opened not in self._memories:
            self._turn_to(None)
