"""Words laid out on a map, from one model or from the two sides of a comparison, and the scenes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np

from wordscope.analyses.maps.choices import METHOD_NAMES
from wordscope.analyses.maps.colours import theme_colouring
from wordscope.analyses.maps.prominence import dot_sizes, label_order, landmarks
from wordscope.analyses.table import Row
from wordscope.analyses.themes import THEME_COLUMNS
from wordscope.core.arrays import Floats, Ids
from wordscope.core.wording import counted
from wordscope.figures.map.colouring import Colouring, by_side
from wordscope.figures.map.scene import AxisNames, MapScene, Region
from wordscope.projection.layout import Layout
from wordscope.projection.methods import PCA
from wordscope.projection.out_of_sample import place
from wordscope.projection.regions import Homes, homes_of
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.themes.themes import Themes

_MOST_GUESTS = 500
_AXES_ASPECT = 1.6
# A small map is of words that somebody chose, and ten guests would take it over.
_FEWEST_TO_HOST_NEIGHBOURS = 500
# Fewer words can all be read at a glance, and a name over fewer members would name next to nothing.
_FEWEST_FOR_NAMES, _FEWEST_NAMED = 400, 3
_MOST_FOR_NAMES = 200_000
# As a share of the mean size of its level.
_MINOR = 0.2


class Emphasis(NamedTuple):
    """What a scene draws attention to. Words are rows of the embedding, on the map or not."""

    selected: tuple[int, ...] = ()
    neighbours: tuple[int, ...] = ()
    featured: tuple[int, ...] = ()
    # Whether an arrow runs from the first selected word to the second.
    arrow: bool = False


class Sides(NamedTuple):
    """For the map of a comparison. Each row of its embedding is twice a row of one side, plus the side."""

    names: tuple[str, str]
    identities: Ids


@dataclass(frozen=True, eq=False)
class WordMap:
    embedding: Embedding
    layout: Layout
    sizes: Floats
    label_order: Ids
    # Those of the layout's rows. A comparison has none.
    themes: Themes | None = None
    sides: Sides | None = None
    # Pairs of places in the layout that a line joins, and what such a line means.
    lines: Ids | None = None
    line_name: str = ""
    # The ends of word axes. Principal components name themselves.
    axis_names: AxisNames | None = None
    # The width over the height to which a picture with numbered axes is stretched, or 0 to leave it as it is.
    aspect: float = 0
    # Which words it shows, where that is more than their number.
    shown: str = ""
    notices: tuple[str, ...] = ()
    # Worked out once for all the scenes of this layout.
    homes: tuple[Homes, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, embedding: Embedding, layout: Layout, themes: Themes) -> "WordMap":
        themes, vocabulary = themes.for_rows(embedding, layout.rows), embedding.vocabulary
        named = themes.levels if _FEWEST_FOR_NAMES <= len(layout) <= _MOST_FOR_NAMES else ()
        homes = (homes_of(layout.points, themes.groups(n), len(level)) for n, level in enumerate(named))
        order = label_order(vocabulary, layout.rows, themes)
        return cls(embedding, layout, dot_sizes(vocabulary, layout.rows), order, themes, homes=tuple(homes))

    @property
    def status(self) -> str:
        if not self.shown:
            return self.layout.status(self.embedding)
        joined = (
            f"{counted(len(self.lines), 'pair')} joined" if self.lines is not None and len(self.lines) else ""
        )
        return "  ·  ".join(filter(None, (self.shown, joined, self.layout.faithfulness)))

    @property
    def caption(self) -> str:
        return f"{METHOD_NAMES[self.layout.method]}  ·  {self.status}"

    @property
    def columns(self) -> tuple[str, ...]:
        if self.sides:
            return "word", "side", "x", "y"
        return (
            "word",
            "x",
            "y",
            *(THEME_COLUMNS[each.name] for each in (self.themes.levels if self.themes is not None else ())),
        )

    def table(self) -> Iterator[Row]:
        cells = self.layout.table(self.embedding)
        if sides := self.sides:
            names = (sides.names[side] for side in (sides.identities[self.layout.rows] % 2).tolist())
            return ((word, side, x, y) for (word, x, y), side in zip(cells, names, strict=True))
        themes = map(self.themes.names, range(len(self.themes.levels))) if self.themes is not None else ()
        return ((*place, *named) for place, *named in zip(cells, *themes, strict=True))

    def row_of(self, side: int, row: int) -> int | None:
        """The row here of a word of one side."""
        rows = np.flatnonzero(self.sides.identities == 2 * row + side) if self.sides else [row]
        return int(rows[0]) if len(rows) else None

    def rows_with_guests(self, emphasis: Emphasis) -> Ids:
        """Emphasised words that the layout lacks join a scene as guests, after all the others."""
        chosen = [*emphasis.selected, *emphasis.featured]
        near = emphasis.neighbours if len(self.layout) >= _FEWEST_TO_HOST_NEIGHBOURS else ()
        wanted = np.array(list(dict.fromkeys([*emphasis.selected, *near, *chosen])), np.int32)
        guests = wanted[self.layout.positions_of(wanted) < 0][:_MOST_GUESTS]
        return np.append(self.layout.rows, guests[self.embedding.unit_rows(guests).any(axis=1)])

    def scene(self, emphasis: Emphasis = Emphasis(), colouring: Colouring | None = None) -> MapScene:  # noqa: B008
        """`colouring` is for `rows_with_guests`. Without one, colours show the themes or the sides."""
        layout, rows = self.layout, self.rows_with_guests(emphasis)
        guests, points = rows[len(layout) :], layout.points
        if len(guests):
            points = np.concatenate([points, place(self.embedding, layout, guests)])
        guest_places = dict(zip(guests.tolist(), range(len(layout), len(rows)), strict=True))

        def found(words: Sequence[int]) -> tuple[int, ...]:
            places = zip(words, layout.positions_of(words).tolist(), strict=True)
            return tuple(dict.fromkeys(at for row, own in places if (at := guest_places.get(row, own)) >= 0))

        selected, axes = found(emphasis.selected), self.axis_names or _component_names(layout)
        # Word axes have no common scale to keep, so the picture may as well be wide, as its labels are.
        aspect = _AXES_ASPECT if self.axis_names else self.aspect
        stretch = _stretch(layout, aspect) if axes and aspect else 1
        return MapScene(
            WordsOfRows(self.embedding.vocabulary.words, rows),
            points * np.array([stretch, 1], np.float32) if stretch != 1 else points,
            colouring or self._own_colouring(rows),
            np.pad(self.sizes, (0, len(guests))),
            self.label_order,
            self.sides.identities[rows] if self.sides else rows,
            selected=selected,
            neighbours=found(emphasis.neighbours),
            featured=found(emphasis.featured),
            guests=tuple(guest_places.values()),
            lines=self.lines,
            arrows=np.array([selected], np.int32) if emphasis.arrow and len(selected) == 2 else None,
            line_name=self.line_name,
            axes=replace(axes, stretch=stretch) if axes else None,
            regions=self._regions,
            landmarks=self._landmarks,
        )

    def _own_colouring(self, rows: Ids) -> Colouring | None:
        if self.sides:
            return by_side(self.sides.identities[rows] % 2, self.sides.names)
        return None if self.themes is None else theme_colouring(self.themes.for_rows(self.embedding, rows))

    @cached_property
    def _regions(self) -> tuple[tuple[Region, ...], ...]:
        """Broadest first. A theme that the picture scatters gets no name, which would only mislead."""
        themes, levels = self.themes, []
        for number, (anchors, radii, sizes, compact) in enumerate(self.homes):
            assert themes is not None
            if not len(sizes):
                break
            level, members = themes.levels[number], themes.members(number)
            # From afar, "will" and a handful of words are no landmarks.
            minor = (
                (level.dull & (sizes < sizes.mean())) | (sizes < _MINOR * sizes.mean()) if number else False
            )
            named = np.flatnonzero(compact & (sizes >= _FEWEST_NAMED) & np.logical_not(minor))
            named = named[np.lexsort((-sizes[named], level.dull[named]))].tolist()
            levels.append(
                tuple(Region(level.names[n], int(anchors[n]), float(radii[n]), members[n]) for n in named)
            )
        return tuple(filter(None, reversed(levels)))

    @cached_property
    def _landmarks(self) -> frozenset[int]:
        if self.themes is None:
            return frozenset()
        return frozenset(self.layout.positions_of(landmarks(self.embedding.vocabulary, self.themes)).tolist())


class Drawn(NamedTuple):
    word_map: WordMap
    scene: MapScene


def _stretch(layout: Layout, aspect: float) -> float:
    across, up = np.ptp(layout.points, axis=0).tolist()
    return float(aspect * up / across) if across and up else 1


def _component_names(layout: Layout) -> AxisNames | None:
    if layout.method != PCA or not layout.explained:
        return None
    across, up = (f"Component {each + 1} · {layout.explained[each]:.1%}" for each in layout.components)
    return AxisNames(right=across, top=up)


class WordsOfRows(Sequence[str]):
    """Spares a list of a million words for a frame that shows two hundred."""

    def __init__(self, words: Sequence[str], rows: Ids) -> None:
        self._words, self._rows = words, rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[str]: ...
    def __getitem__(self, place: int | slice) -> str | Sequence[str]:
        if isinstance(place, slice):
            return WordsOfRows(self._words, self._rows[place])
        return self._words[int(self._rows[place])]
