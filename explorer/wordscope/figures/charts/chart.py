"""A chart as frozen data, with no Qt."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, Literal, NamedTuple, TypeAlias

import numpy as np

from wordscope.core.arrays import Doubles

Dash: TypeAlias = Literal["solid", "dashed", "dotted", "dash-dot"]
Marker: TypeAlias = Literal["", "circle", "square", "triangle", "diamond", "cross"]
Span: TypeAlias = tuple[float, float]

_DASHES: Final[tuple[Dash, ...]] = ("solid", "dashed", "dotted", "dash-dot")
_MARKERS: Final[tuple[Marker, ...]] = ("circle", "square", "triangle", "diamond", "cross")
# On a line of more points, markers would run together.
_MOST_MARKED = 40


def look(place: int) -> tuple[Dash, Marker]:
    """A dash and a marker that tell each of twenty series from the others without colour."""
    return _DASHES[place % len(_DASHES)], _MARKERS[place % len(_MARKERS)]


@dataclass(frozen=True)
class Axis:
    """`names` makes an axis of categories, which stand at 0, 1, 2 and so on: rightwards, or downwards."""

    label: str = ""
    range: Span | None = None
    log: bool = False
    whole: bool = False
    percent: bool = False
    names: tuple[str, ...] = ()
    shown: bool = True

    def position(self, values: Doubles | float | Span) -> Doubles:
        """Where values lie along the axis. Those that it cannot show become NaN."""
        numbers = np.asarray(values, dtype=np.float64)
        with np.errstate(divide="ignore", invalid="ignore"):
            positions = np.log10(numbers) if self.log else numbers
        return np.where(np.isfinite(positions), positions, np.nan)

    def readout(self, value: float) -> str:
        if self.names and 0 <= round(value) < len(self.names):
            return self.names[round(value)]
        if self.percent:
            return f"{value:.1%}"
        # Four digits get no comma, as they may be a year.
        return f"{value:,.0f}" if abs(value) >= 10_000 else f"{value:.4g}"

    def span(self, positions: Doubles, margin: float) -> Span:
        if self.range:
            positions, margin = self.position(self.range), 0
        elif self.names:
            return -0.5, len(self.names) - 0.5
        positions = positions[np.isfinite(positions)]
        if not len(positions):
            return 0.0, 1.0
        low, high = float(positions.min()), float(positions.max())
        spare = max(0.5, abs(low) / 100) if math.isclose(low, high, abs_tol=1e-9) else (high - low) * margin
        return low - spare, high + spare


@dataclass(frozen=True, eq=False)
class Series:
    """A series with no name stays out of the legend, and a NaN leaves a gap.

    `low` and `high` bound each value's interval: a band around a line, or error bars on points.
    Bars stack in the order given. Values run along y, or along x where y holds categories.
    """

    name: str
    x: Doubles
    y: Doubles
    colour: str
    kind: Literal["line", "points", "bars"] = "line"
    width: float = 1.75
    dash: Dash = "solid"
    marker: Marker = ""
    opacity: float = 1.0
    low: Doubles | None = None
    high: Doubles | None = None
    # One for each point, added to its readout.
    details: tuple[str, ...] = ()
    # False for a backdrop, such as raw values behind their mean, which the pointer passes over.
    readable: bool = True
    # A name to write beside each point, where there is room.
    labels: tuple[str, ...] = ()
    # The places of the points that a line does not join to the one before.
    breaks: tuple[int, ...] = ()


@dataclass(frozen=True)
class Mark:
    """A labelled reference line across the chart: upright at `x`, or level at `y`."""

    label: str
    x: float | None = None
    y: float | None = None


@dataclass(frozen=True, eq=False)
class Strip:
    """Small numbered bars under the plot, on a scale of their own: how much text each point rests on."""

    label: str
    x: Doubles
    heights: Doubles
    format: str = ",.1f"


class Positions(NamedTuple):
    """Where a series is drawn. A bar reaches from `low` to `high`, and its point is its middle."""

    x: Doubles
    y: Doubles
    low: Doubles
    high: Doubles


class Point(NamedTuple):
    series: int
    place: int


class View(NamedTuple):
    """The part of a chart that shows, in positions."""

    x: Span
    y: Span


@dataclass(frozen=True, eq=False)
class Chart:
    """The first series is the main one: it is drawn on top, and `flag` stands at its last point."""

    series: tuple[Series, ...] = ()
    x: Axis = Axis()
    y: Axis = Axis()
    marks: tuple[Mark, ...] = ()
    flag: str = ""
    # Where the series are named: in a legend, at their right ends, or by whatever holds the chart.
    naming: Literal["legend", "ends", "none"] = "legend"
    strip: Strip | None = None
    # The category that is shaded as chosen.
    chosen: int | None = None
    # An export carries these, so that it can stand alone.
    title: str = ""
    caption: str = ""
    caveats: tuple[str, ...] = ()

    @property
    def sideways(self) -> bool:
        """Whether values and their intervals run along x."""
        return bool(self.y.names)

    @cached_property
    def positions(self) -> tuple[Positions, ...]:
        value_axis = self.x if self.sideways else self.y
        stacks: dict[tuple[float, bool], float] = {}
        found = []
        for each in self.series:
            places, values = (each.y, each.x) if self.sideways else (each.x, each.y)
            low, high = (
                np.full(len(values), np.nan) if end is None else end for end in (each.low, each.high)
            )
            if each.kind == "bars":
                keys = list(zip(places.tolist(), (values < 0).tolist(), strict=True))
                low = np.array([stacks.get(key, 0.0) for key in keys])
                high = low + np.where(np.isfinite(values), values, 0)
                stacks.update(zip(keys, high.tolist(), strict=True))
                values = low + values / 2
            x, y = (values, places) if self.sideways else (places, values)
            found.append(
                Positions(self.x.position(x), self.y.position(y), *map(value_axis.position, (low, high)))
            )
        return tuple(found)

    def drawn(self, series: int) -> list[int]:
        """The places of those points of a series that can be drawn."""
        x, y, _, _ = self.positions[series]
        return list(np.flatnonzero(np.isfinite(x + y)).tolist())

    @cached_property
    def extent(self) -> tuple[Doubles, Doubles]:
        """Every position along x and along y, those of intervals and reference lines included."""
        x = [each.x for each in self.positions]
        y = [each.y for each in self.positions]
        (x if self.sideways else y).extend(end for each in self.positions for end in (each.low, each.high))
        for series, at in zip(self.series, self.positions, strict=True):
            if series.kind == "bars":
                places, along = (at.y, y) if self.sideways else (at.x, x)
                along.extend(places + side * spacing(places) for side in (-0.5, 0.5))
        x.append(self.x.position(np.array([mark.x for mark in self.marks], dtype=np.float64)))
        y.append(self.y.position(np.array([mark.y for mark in self.marks], dtype=np.float64)))
        return np.concatenate(x), np.concatenate(y)

    @cached_property
    def whole(self) -> View:
        bare_lines = all(each.kind == "line" and not each.marker for each in self.series)
        return View(self.x.span(self.extent[0], 0 if bare_lines else 0.04), self.y.span(self.extent[1], 0.08))

    def readout(self, point: Point) -> str:
        """Such as "jobs, 1975: 0.42 (0.36 to 0.49)"."""
        series, place = self.series[point.series], point.place
        (along, at), (across, value) = [(self.x, series.x[place]), (self.y, series.y[place])][
            :: -1 if self.sideways else 1
        ]
        if series.labels:
            return " · ".join((series.labels[place], *series.details[place : place + 1]))
        where = along.readout(at) if along.names else f"{along.label} {along.readout(at)}".strip()
        text = f"{', '.join(filter(None, (series.name, where)))}: {across.readout(value)}"
        if series.low is not None and series.high is not None:
            low, high = series.low[place], series.high[place]
            text += f" ({across.readout(low)} to {across.readout(high)})" if np.isfinite(low + high) else ""
        return f"{text} · {series.details[place]}" if series.details else text


def told_apart(chart: Chart) -> Chart:
    """The same chart, in which no two named series differ by their colour alone."""
    named = [each for each in chart.series if each.name]
    looks = {(each.kind, each.dash if each.kind == "line" else "", each.marker) for each in named}
    if len(looks) == len(named):
        return chart

    def marked(series: Series) -> Series:
        dash, marker = look(named.index(series))
        crowded = series.kind == "line" and len(series.x) > _MOST_MARKED
        return replace(series, dash=dash, marker="" if crowded else marker)

    return replace(chart, series=tuple(marked(each) if each.name else each for each in chart.series))


def spacing(places: Doubles) -> float:
    """The least distance between two places, which is the room for a bar."""
    steps = np.diff(np.unique(places[np.isfinite(places)]))
    return float(steps.min()) if len(steps) else 1.0
