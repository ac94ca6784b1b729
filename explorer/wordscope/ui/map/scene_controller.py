"""Turns the map, the selection and the choice of columns into the scene on the canvas."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from wordscope.analyses.map import Map, MapOfWords
from wordscope.analyses.maps.choices import Arrangement, Look
from wordscope.analyses.maps.word_map import Drawn, WordMap
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import Theme
from wordscope.projects.open_items import OpenModel
from wordscope.ui.map.choices import MapChoices
from wordscope.ui.map.layout_controller import LayoutController
from wordscope.ui.map.panel import MapPanel
from wordscope.ui.results.notes import notes_of
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.style import current_theme, on_theme_change

# A map, and what a column that it should show still lacks.
_Drawn = tuple[MapOfWords, str]


class SceneController(QObject):
    def __init__(self, session: Session, layouts: LayoutController, panel: MapPanel) -> None:
        super().__init__(panel)
        # Where a project was looking, until there is a map to look at.
        self.kept_view: Viewport | None = None
        self._result: MapOfWords | None = None
        self._session, self._layouts, self._panel, self._canvas = session, layouts, panel, panel.canvas
        self._choices = MapChoices.of(session)
        self._opened: OpenModel | None = None
        self._arrangement: Arrangement | None = None
        # A click on the background turns the selection's highlight off, for a clean picture.
        self._lit = True
        self._clicked = self._fly = False
        # The rows of the theme that was chosen in the Themes tab.
        self._marked: tuple[int, ...] = ()
        self._told: tuple[str, ...] = ()
        self._query = Query[object](session.jobs, self)
        session.selection.changed.connect(self._note_selection)
        session.current_changed.connect(self._unmark)
        self._choices.theme_chosen.connect(self._mark)
        self._canvas.word_clicked.connect(self._select)
        self._canvas.second_word_clicked.connect(partial(self._select, second=True))
        self._canvas.background_clicked.connect(self.clear_highlight)
        on_theme_change(self._publish_colours)

    def result(self) -> MapOfWords | None:
        """The map in view, with a request that repeats it down to the zoom."""
        result, view = self._result if self._panel.showing else None, self._canvas.viewport
        return replace(result, request=replace(result.request, view=view.text)) if result and view else result

    def refresh(self) -> None:
        shown, opened, session = self._layouts.shown, self._layouts.opened, self._session
        if shown is None or opened is None:
            self._query.cancel()
            self._opened = self._result = None
            self._publish_colours()
            return
        # While a model trains, its map is of a snapshot that may no longer be the newest.
        embedding, arrangement = shown.word_map.embedding, shown.goal.arrangement
        if embedding is session.embedding:
            model, space = opened.model, session.space
        else:
            model, space = opened.model.derived(embedding), Map.space
        typed = (session.selection.word, session.selection.second) if self._lit else ()
        known = [word for word in typed if word and model.vocabulary.row_of(word) is not None]
        look = replace(self._choices.look, **dict(zip(("select", "second"), known, strict=False)))
        request = Map.of(model, space, arrangement, look, self._choices.sources(arrangement.only))
        self._query.run(
            partial(_drawn, request, shown.word_map, session.neighbours.value, self._marked),
            finished=partial(self._show, opened, arrangement, shown.finished),
            interrupt=opened is not self._opened,
        )

    def clear_highlight(self) -> None:
        self._lit, self._marked = False, ()
        self.refresh()

    def _show(self, opened: OpenModel, arrangement: Arrangement, finished: bool, drawn: _Drawn) -> None:
        result, lacking = drawn
        if self._layouts.query.problem or opened is not self._layouts.opened:
            return
        scene, same_model = result.scene, opened is self._opened
        up_to_date = bool(scene.selected) and scene.words[scene.selected[0]] == self._session.selection.word
        self._panel.show_map(Drawn(result.word_map, scene), glide=same_model)
        self._panel.caption, self._panel.notes = result.caption, notes_of(result)
        self._panel.caveats.show_text(" ".join(filter(None, [lacking, *opened.model.caveats])))
        if self.kept_view and finished:
            self._canvas.look_at(self.kept_view)
            self.kept_view, self._fly = None, False
        elif not same_model or arrangement != self._arrangement:
            self._canvas.fit()
            self._fly = False
        elif self._fly and self._marked:
            self._canvas.close_in_on(np.array(scene.featured[: len(self._marked)], np.int64))
            self._fly = False
        elif self._fly and up_to_date:
            self._canvas.fly_to(*scene.selected)
            self._fly = False
        self._opened, self._arrangement, self._result = opened, arrangement, result
        if finished and result.notices != self._told:
            if news := [notice for notice in result.notices if notice not in self._told]:
                self._session.notify(" ".join(news))
            self._told = result.notices
        self._publish_colours()

    def _mark(self, rows: tuple[int, ...]) -> None:
        self._marked, self._lit, self._fly = rows, False, True
        self.refresh()

    def _unmark(self) -> None:
        self._marked = ()

    def _note_selection(self) -> None:
        self._lit, self._marked = True, ()
        # A clicked word is in view already, and a new model should first be seen whole.
        self._fly = not self._clicked and self._opened is self._session.current

    def _select(self, point: int, second: bool = False) -> None:
        selection, word = self._session.selection, self._canvas.scene.words[point]
        self._clicked = self._lit = True
        (selection.select_second if second else selection.select)(word)
        self._clicked = False
        self.refresh()

    def _publish_colours(self) -> None:
        shown = self._result
        self._session.word_colours.set(
            _WordColours(shown.word_map, shown.scene, current_theme()) if shown else {}
        )


def _drawn(request: Map, word_map: WordMap, near: tuple[str, ...], marked: tuple[int, ...]) -> Task[_Drawn]:
    """A column that cannot be made yet leaves the map in its usual colours, and says why."""
    emphasis = request.emphasis(near)._replace(featured=marked)
    try:
        return (yield from request.draw(word_map, emphasis)), ""
    except WordscopeError as error:
        plain = yield from replace(request, colour=Look.colour, label=Look.label).draw(word_map, emphasis)
        return plain, str(error)


@dataclass(frozen=True, eq=False)
class _WordColours(Mapping[str, str]):
    """The colour of each mapped word, looked up when asked for."""

    word_map: WordMap
    scene: MapScene
    theme: Theme

    def __getitem__(self, word: str) -> str:
        row, colouring = self.word_map.embedding.vocabulary.row_of(word), self.scene.colouring
        place = -1 if row is None else self.word_map.layout.positions_of([row])[0]
        if place < 0 or colouring is None:
            raise KeyError(word)
        return colouring.palette(self.theme)[int(colouring.shades[place])]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scene.words[: len(self)])

    def __len__(self) -> int:
        return len(self.word_map.layout)

    def __eq__(self, other: object) -> bool:
        """A mapping would compare word by word."""
        return self is other
