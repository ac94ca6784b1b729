"""Numbers with 95% intervals."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordscope.core.arrays import Doubles
from wordscope.core.wording import with_minus_signs


class Estimates(NamedTuple):
    """Three arrays of one shape. The ends are NaN where there is too little to tell them from."""

    value: Doubles
    low: Doubles
    high: Doubles

    @classmethod
    def around(cls, value: Doubles, variance: ArrayLike, freedom: ArrayLike) -> "Estimates":
        """Student's interval."""
        from scipy.special import stdtrit

        reach = stdtrit(freedom, 0.975) * np.sqrt(variance)
        return cls(value, value - reach, value + reach)

    @classmethod
    def stacked(cls, parts: "list[Estimates]") -> "Estimates":
        return cls(*(np.array([part[which] for part in parts]) for which in range(3)))

    def within(self, least: float, most: float) -> "Estimates":
        return Estimates(*(np.clip(each, least, most) for each in self))

    def part(self, index: Any) -> "Estimates":
        return Estimates(*(each[index] for each in self))

    def at(self, *index: int) -> tuple[float | None, ...]:
        """One value and its ends as plain numbers, with None for any that is missing."""
        return tuple(None if math.isnan(number := float(each[index])) else number for each in self)

    def quoted(self, *index: int) -> str:
        """One of them as a paper gives it: "0.58 (0.49 to 0.66)"."""
        return quoted(*(float(each[index]) for each in self))


def quoted(value: float, low: float | None, high: float | None) -> str:
    if low is None or high is None or math.isnan(low + high):
        return with_minus_signs(f"{value:z.2f}")
    return with_minus_signs(f"{value:z.2f} ({low:z.2f} to {high:z.2f})")


def about_p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"
