"""A line chart as data: its curves, and the ranges and ticks that the screen and an export share."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordscope.arrays import Doubles

# An axis with room for this many ticks packs them closer rather than show fewer than three.
_ROOM_FOR_THREE = 4.5


@dataclass(frozen=True, eq=False)
class Curve:
    """A curve with no name stays out of the legend."""

    name: str
    x: Doubles
    y: Doubles
    colour: str
    width: float = 1.75
    dashed: bool = False
    opacity: float = 1.0
    dots: bool = False


@dataclass(frozen=True)
class Mark:
    """A labelled line across the chart: upright at `x`, or level at `y`."""

    label: str
    x: float | None = None
    y: float | None = None


class Scale(NamedTuple):
    """One axis. Its ends and ticks are positions: the values themselves, or their logarithms."""

    low: float
    high: float
    ticks: list[tuple[float, str]]
    logarithmic: bool

    def position(self, values: Doubles | float) -> Doubles:
        return _positions(values, self.logarithmic)


@dataclass(frozen=True, eq=False)
class Chart:
    """The first curve is the main one: it is drawn on top, and `end_label` stands at its last point."""

    curves: tuple[Curve, ...]
    x_label: str = ""
    y_label: str = ""
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    log_x: bool = False
    log_y: bool = False
    whole_x: bool = False
    marks: tuple[Mark, ...] = ()
    end_label: str = ""

    def scales(self, width: float, height: float) -> tuple[Scale, Scale]:
        """Both axes, with as many ticks as read well in a plot area of this size."""
        x_ends = _ends(self.x_range, [curve.x for curve in self.curves], self.log_x, margin=0)
        y_ends = _ends(self.y_range, [curve.y for curve in self.curves], self.log_y, margin=0.08)
        return (
            _scale(*x_ends, width / 56, self.log_x, self.whole_x),
            _scale(*y_ends, height / 21, self.log_y, whole=False),
        )

    def points(self, curve: Curve) -> tuple[Doubles, Doubles]:
        """The positions of those points of a curve that can be drawn."""
        x, y = _positions(curve.x, self.log_x), _positions(curve.y, self.log_y)
        drawable = np.isfinite(x) & np.isfinite(y)
        return x[drawable], y[drawable]


def _positions(values: Doubles | float | tuple[float, float], logarithmic: bool) -> Doubles:
    numbers = np.asarray(values, dtype=np.float64)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.log10(numbers) if logarithmic else numbers


def _ends(
    given: tuple[float, float] | None, series: list[Doubles], logarithmic: bool, margin: float
) -> tuple[float, float]:
    positions = _positions(given or np.concatenate([np.empty(0), *series]), logarithmic)
    positions = positions[np.isfinite(positions)]
    if not len(positions):
        return 0.0, 1.0
    low, high = float(positions.min()), float(positions.max())
    if math.isclose(low, high, abs_tol=1e-12):
        return low - 0.5, high + 0.5
    spare = 0 if given else (high - low) * margin
    return low - spare, high + spare


def _scale(low: float, high: float, most_ticks: float, logarithmic: bool, whole: bool) -> Scale:
    least_step = (high - low) / min(max(most_ticks, 2), 12)
    decade = 10.0 ** math.floor(math.log10(least_step))
    steps = [decade * times for times in (0.5, 1, 2, 5, 10)]
    finer, step = next(pair for pair in pairwise(steps) if pair[1] >= least_step)
    if most_ticks >= _ROOM_FOR_THREE and len(_multiples(step, low, high)) < 3:
        step = finer
    if whole or logarithmic:
        step = max(step, 1)
    decimals = max(0, -math.floor(math.log10(step)))
    places = _multiples(step, low, high)
    ticks = [(at, _power_of_ten(round(at)) if logarithmic else f"{at:,.{decimals}f}") for at in places]
    return Scale(low, high, ticks, logarithmic)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [step * n for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _power_of_ten(exponent: int) -> str:
    if 3 <= exponent < 12:
        return f"{10 ** (exponent % 3)}{'kMB'[exponent // 3 - 1]}"
    return f"{10.0**exponent:g}"
