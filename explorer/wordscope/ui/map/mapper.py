"""Keeps a map of the current model: as asked for, as saved, and in step with training."""

import time
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from wordscope.figures.map.settings import TsneSettings
from wordscope.figures.map.word_map import MapFrame, WordMap
from wordscope.machine import usable_cores
from wordscope.projection.layout import USUAL_WORDS, Layout
from wordscope.projection.methods import TSNE
from wordscope.projection.tsne import MOST_WORDS
from wordscope.tasks import Progress
from wordscope.training.model import INPUT, SavedMap
from wordscope.ui.jobs import Latest, Work
from wordscope.ui.map.request import AXES, Around, Commonest, MapRequest, checked, make_map
from wordscope.ui.map.saved import as_saved, request_behind, restored
from wordscope.ui.state import Entry, Session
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
    request: MapRequest
    live: bool


@dataclass
class _Memory:
    """What the map knows of one open model, so that coming back to it, or to a method, takes no time."""

    request: MapRequest
    # The map in the model's file, until the user asks for another.
    saved: SavedMap | None = None
    shown: WordMap | None = None
    # The last map by each method, and what it answered. Its goal is None if it was cut short.
    made: dict[str, tuple[MapRequest, _Goal | None, WordMap]] = field(default_factory=dict)


class Mapper(QObject):
    # `word_map` is another object.
    mapped = Signal()
    # Anything else has changed: the request, the progress or the problem.
    changed = Signal()
    # Something other than the session calls for `refresh`.
    due = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.entry: Entry | None = None
        self.progress: Progress | None = None
        self.problem = ""
        self.stopped = False
        # The number of commonest words that the user last chose.
        self.usual_count = USUAL_WORDS
        self._session = session
        self._memories: dict[Entry, _Memory] = {}
        self._memory = _Memory(MapRequest())
        self._goal: _Goal | None = None
        self._space = INPUT
        self._began = 0.0
        self._followed = False
        self._job = Latest(session.jobs, self)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self.due)
        session.entries_changed.connect(self._forget_closed_models)

    @property
    def request(self) -> MapRequest:
        return self._memory.request

    @property
    def word_map(self) -> WordMap | None:
        return self._memory.shown

    @property
    def live(self) -> bool:
        return self._goal is not None and self._goal.live

    def ask(self, request: MapRequest) -> None:
        if isinstance(request.subset, Commonest) and request.subset != self.request.subset:
            self.usual_count = request.subset.count
        self._memory.request, self._memory.saved = request, None
        self.refresh()

    def refresh(self) -> None:
        """Start whatever the session and the request now call for."""
        session = self._session
        if session.current is not self.entry:
            self._turn_to(session.current)
        if self.entry is None or (embedding := session.embedding) is None:
            return
        if isinstance(self.request.subset, Around):
            words = tuple(filter(None, (session.selection.word, session.selection.second)))
            self._memory.request = replace(self.request, subset=Around(words))
        goal, before = _Goal(embedding, self.request.essence, self.entry.training), self._goal
        next_snapshot = before is not None and before[1:] == goal[1:] and self._space == session.space
        if goal == before or (next_snapshot and goal.live and (self._job.busy or self._rest.isActive())):
            return
        self._goal, self._space = goal, session.space
        _, answered, word_map = self._memory.made.get(goal.request.method, (None, None, None))
        if word_map is not None and answered == goal:
            self._job.cancel()
            self._began = time.perf_counter()
            self._finish(goal, word_map)
        elif not self._restore(goal):
            self._start(
                partial(make_map, embedding, goal.request, self.word_map, self._previous(), goal.live)
            )

    def stop(self) -> None:
        """Keep the picture as it is."""
        shown, goal = self.word_map, self._goal
        if shown and goal and shown.embedding is goal.embedding and shown.layout.method != AXES:
            self._start(partial(checked, shown), stopped=True)
        else:
            self._job.cancel()
            self.progress, self.stopped = None, True
            self.changed.emit()

    def go_on(self) -> None:
        """Continue from the picture as it is."""
        self._goal = None
        self.refresh()

    def show_commonest(self, method: str | None = None) -> None:
        self.ask(
            replace(self.request, method=method or self.request.method, subset=Commonest(self.usual_count))
        )

    def start_afresh(self, settings: TsneSettings) -> None:
        self._memory.made.pop(TSNE, None)
        self._memory.request = replace(self.request, tsne=settings)
        self.go_on()

    def _turn_to(self, entry: Entry | None) -> None:
        self._job.cancel()
        self._rest.stop()
        self._followed = False
        if entry is not None and entry not in self._memories:
            # A new model is mapped in the manner of the last, as far as that means anything for it.
            request = replace(
                self.request, subset=Commonest(min(self.usual_count, MOST_WORDS)), components=(0, 1)
            )
            self._memories[entry] = _Memory(request_behind(entry.map) if entry.map else request, entry.map)
        self._memory = self._memories[entry] if entry else _Memory(MapRequest())
        self.entry, self._goal, self.progress, self.problem = entry, None, None, ""
        self.mapped.emit()
        self.changed.emit()

    def _restore(self, goal: _Goal) -> bool:
        """Show the map that was saved with the model, if this is its first."""
        saved = self._memory.saved
        if saved is None or self.word_map or goal.live or self._space != INPUT:
            return False
        if goal.request.method != saved.method or len(saved.rows) < 2:
            return False
        self._start(partial(restored, goal.embedding, saved))
        return True

    def _previous(self) -> Layout | None:
        """The layout to go on from: the last by this method, unless it was of quite other words."""
        request = self.request
        if request.method not in self._memory.made:
            return None
        earlier, _, word_map = self._memory.made[request.method]
        if request.method != TSNE or (earlier.subset, earlier.tsne) == (request.subset, request.tsne):
            return word_map.layout
        # While training, a fresh map would be a rough one. Otherwise the same request gives the same map.
        resized = isinstance(earlier.subset, Commonest) and isinstance(request.subset, Commonest)
        return word_map.layout if resized and self.live else None

    def _start(self, work: Work, stopped: bool = False) -> None:
        goal, self._began = self._goal, time.perf_counter()
        self.progress, self.problem, self.stopped = Progress("Arranging the map"), "", stopped
        finished = partial(self._finish, None if stopped else goal)
        self._job.request(work, finished=finished, failed=self._fail, progress=self._advance)
        self.changed.emit()

    def _advance(self, progress: Progress) -> None:
        self.progress = Progress(progress.stage, progress.done, progress.total)
        if isinstance(progress, MapFrame):
            self._show(None, progress.word_map)
        self.changed.emit()

    def _finish(self, goal: _Goal | None, word_map: WordMap) -> None:
        self.progress, self.problem, self.stopped = None, "", goal is None
        self._show(goal, word_map)
        if self.entry and self._space == INPUT:
            self._session.keep_map(self.entry, as_saved(word_map, self.request))
        # A run's first map is of nearly random vectors, and is not worth keeping on show.
        self._rest_if_live(rest_after(time.perf_counter() - self._began) if self._followed else 0)
        self._followed = True

    def _fail(self, message: str) -> None:
        self.progress, self.problem = None, message
        self._rest_if_live(0)

    def _rest_if_live(self, seconds: float) -> None:
        if self.live:
            self._rest.start(round(1000 * max(_SHORTEST_REST, seconds)))
        self.changed.emit()

    def _show(self, answered: _Goal | None, word_map: WordMap) -> None:
        self._memory.shown = word_map
        self._memory.made[word_map.layout.method] = self.request, answered, word_map
        self.mapped.emit()

    def _forget_closed_models(self) -> None:
        self._memories = {
            entry: each for entry, each in self._memories.items() if entry in self._session.entries
        }
        if self.entry is not None and self.entry not in self._memories:
            self._turn_to(None)
