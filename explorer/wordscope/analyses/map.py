"""A model's words on a map, with their themes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wordscope.analyses.binding import as_path
from wordscope.analyses.maps.arranging import Arranger
from wordscope.analyses.maps.choices import (
    METHOD_CHOICES,
    METHOD_NAMES,
    THEME,
    Arrangement,
    Look,
    Sources,
    part_of,
    values_of,
    with_name_inside,
)
from wordscope.analyses.maps.colours import column_colouring
from wordscope.analyses.maps.columns import LIST, PATTERN, WORD, WordColumn, WordColumns, role_of
from wordscope.analyses.maps.word_map import Emphasis, WordMap, WordsOfRows
from wordscope.analyses.page.atlas import MOST_WORDS
from wordscope.analyses.page.document import PAGE_SUFFIX, framed, web_page, write_page
from wordscope.analyses.pictures import Pictured, layout_of
from wordscope.analyses.questions import as_notices, vector_space
from wordscope.analyses.request import Request, a_model
from wordscope.analyses.table import Row
from wordscope.analyses.themes import THEME_COLUMNS, read_renaming
from wordscope.core.arrays import Ids
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Advice, Task, finish
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import LIGHT, Theme
from wordscope.projection.layout import Layout
from wordscope.text.lookup import find_word
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model
from wordscope.vectors.neighbours import neighbours
from wordscope.vectors.themes.themes import Themes

if TYPE_CHECKING:
    from wordscope.figures.export import Figure

_SIZE = (1000, 800)


@dataclass(frozen=True)
class _OfModel(Request["MapOfWords"]):
    model: Model = a_model()


@dataclass(frozen=True)
class Map(Sources, Look, Arrangement, _OfModel):
    name = "map"

    space: str = vector_space()

    @classmethod
    def of(cls, model: Model, space: str, arrangement: Arrangement, look: Look, sources: Sources) -> "Map":
        parts = values_of(arrangement, Arrangement) | values_of(look, Look) | values_of(sources, Sources)
        parts |= {
            name: with_name_inside(value) for name, value in parts.items() if isinstance(value, WordList)
        }
        parts["lists"] = tuple(map(with_name_inside, sources.lists))
        return cls(model=model, space=space, **parts)

    def run(self) -> Task["MapOfWords"]:
        yield from self._ignored()
        # A wrong word or column is refused before the wait.
        emphasis, _ = self.emphasis(), self.viewport
        columns = self._columns(None)
        for name in filter(None, (self.colour, self.label)):
            if role_of(name, self.model.vocabulary) not in THEME_COLUMNS.values():
                yield from columns.column(name, np.zeros(1, np.int32))
        return (yield from self.draw((yield from self.arranger().word_map()), emphasis))

    def places(self) -> Task[tuple[Layout, tuple[str, ...]]]:
        """Only where `run` would put the words, with its notices. It spares the search for themes."""
        yield from self._ignored()
        arranger = self.arranger()
        layout = yield from (yield from arranger.layouts())
        return layout, as_notices(*arranger.notices, *self.model.caveats)

    def arranger(self) -> Arranger:
        return Arranger(self.model, self.model.vectors(self.space), self.effective, self._sources)

    def emphasis(self, near: Sequence[str] | None = None) -> Emphasis:
        """`near` are the neighbours to light up, where the window lists others than the ten nearest."""
        vocabulary = self.model.vocabulary
        rows = tuple(
            find_word(vocabulary, word).row for word in (self.select, self.second) if word is not None
        )
        if len(rows) != 1:
            return Emphasis(rows)
        if near is None:
            return Emphasis(
                rows, tuple(each.row for each in neighbours(self.model.vectors(self.space), rows[0]))
            )
        return Emphasis(rows, tuple(row for row in map(vocabulary.row_of, near) if row is not None))

    def draw(self, word_map: WordMap, emphasis: Emphasis) -> Task["MapOfWords"]:
        """Colour and label a map that is already arranged."""
        if self.rename and word_map.themes is not None:
            word_map = replace(word_map, themes=self._renamed(word_map.themes))
        columns = self._columns(word_map)
        colour, label = (role_of(name, self.model.vocabulary) for name in (self.colour, self.label))
        if LIST in (colour, label):
            listed = (row for rows in columns.listed.values() for row in rows)
            emphasis = emphasis._replace(featured=(*emphasis.featured, *listed))
        rows, shown = word_map.rows_with_guests(emphasis), dict[str, WordColumn]()
        for name, role in ((self.colour, colour), (self.label, label)):
            if name and role not in (THEME, WORD):
                shown[name] = yield from columns.column(name, rows)
        colouring = column_colouring(shown[self.colour]) if self.colour in shown else None
        scene = _labelled(word_map.scene(emphasis, colouring), label, shown.get(self.label))
        further = tuple(each for each in shown.values() if each.role not in THEME_COLUMNS.values())
        return MapOfWords(
            self, word_map, scene, further, notices=as_notices(*word_map.notices, *columns.notices)
        )

    @property
    def viewport(self) -> Viewport | None:
        if not self.view:
            return None
        try:
            x, y, width, height = map(float, self.view.split(","))
        except ValueError:
            x = y = width = height = math.nan
        if not (max(abs(x), abs(y)) < 1e6 and 1e-6 < width < 1e6 and 1e-6 < height < 1e6):
            raise WordscopeError(f"The view must be x,y,width,height, such as 0,0,1.5,1, not “{self.view}”.")
        return Viewport(x, y, width, height)

    @property
    def _sources(self) -> Sources:
        return replace(part_of(self, Sources), similar_to=self.similar_to or self.select)

    def _renamed(self, themes: Themes) -> Themes:
        return themes.renamed(self.model.vocabulary, map(read_renaming, self.rename))

    def _columns(self, word_map: WordMap | None) -> WordColumns:
        embedding = self.model.vectors(self.space)

        def themes(rows: Ids) -> Task[Themes]:
            yield from ()
            assert word_map is not None
            assert word_map.themes is not None
            return word_map.themes.for_rows(embedding, rows)

        return WordColumns(self.model, embedding, self._sources, themes)

    def _ignored(self) -> Task[None]:
        for method, names in METHOD_CHOICES.items():
            for name in names:
                if method != self.method and getattr(self, name) != getattr(Arrangement, name):
                    yield Advice(f"--{name} is ignored: it applies only to {METHOD_NAMES[method]}.")


def _labelled(scene: MapScene, role: str, column: WordColumn | None) -> MapScene:
    """A word without a value in the column gets no label."""
    assert scene.label_order is not None
    if role == THEME:
        return replace(scene, label_order=scene.label_order[:0])
    if column is None:
        return replace(scene, regions=()) if role == WORD else scene
    values, codes = column.text.values, column.text.codes
    order = scene.label_order[codes[scene.label_order] > 0]
    labels = None if role in (LIST, PATTERN) else WordsOfRows(values, codes)
    return replace(scene, label_order=order, labels=labels, regions=(), landmarks=frozenset())


@dataclass(frozen=True, eq=False, repr=False)
class MapOfWords(Pictured):
    request: Map
    word_map: WordMap
    scene: MapScene
    # The columns that it is coloured or labelled by, besides the themes.
    further: tuple[WordColumn, ...] = ()

    @property
    def title(self) -> str:
        return f"{METHOD_NAMES[self.request.method]} map of {len(self.word_map.layout):,} words"

    @property
    def summary(self) -> str:
        return self.word_map.status

    @property
    def caption(self) -> str:
        only = f"only {self.request.only}" if self.request.only else ""
        return "  ·  ".join(filter(None, (self.word_map.caption, only)))

    @property
    def columns(self) -> tuple[str, ...]:
        return *self.word_map.columns, *(each.title for each in self.further)

    @cached_property
    def rows(self) -> list[Row]:
        cells = (each.cells()[: len(self.word_map.layout)] for each in self.further)
        return [(*own, *more) for own, *more in zip(self.word_map.table(), *cells, strict=True)]

    @property
    def printed(self) -> Iterable[Row]:
        return (row[:3] for row in self.rows)

    def page(self, title: str | None = None) -> Task[str]:
        """The map as one HTML file, with no sentences."""
        return web_page(title or self.request.model.public_name, self)

    def save(self, path: str | Path, theme: str = LIGHT.name, **layout: Any) -> None:
        """Write the picture as .png, .svg or .pdf, or a web page as .html, which takes only a `title`."""
        if (path := as_path(path, "The file")).suffix.lower() == PAGE_SUFFIX:
            write_page(path, finish(self.page(layout_of(layout).title)))
        else:
            super().save(path, theme, **layout)

    def _repr_html_(self) -> str:
        return (
            framed(finish(self.page())) if len(self.word_map.layout) <= MOST_WORDS else super()._repr_html_()
        )

    def figure(self, theme: Theme) -> "Figure":
        from wordscope.figures.map.painting import map_figure

        return map_figure(replace(self.scene, caption=self.caption), theme, _SIZE, self.request.viewport)


REQUEST = Map
