"""The groups that a study compares, and the units that it takes to be independent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wordscope.core.arrays import Doubles, Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.wording import counted
from wordscope.corpus.columns import Column, Kind
from wordscope.study.estimates import Estimates
from wordscope.study.text import StudyText

# A column of numbers with more values than the first is cut into no more periods than the second.
_MOST_VALUES, _MOST_PERIODS = 24, 10
_DOCUMENTS_A_PERIOD, _FEWEST_PERIODS = 5, 3
_ROUND_LENGTHS = (1, 2, 2.5, 5)
PER = 10_000


@dataclass(frozen=True, eq=False)
class Grouping:
    """Document n is in the group `names[codes[n]]`, or in none if that is -1, and in the unit `units[n]`."""

    # Empty where the whole text is one group.
    column: str
    names: tuple[str, ...]
    codes: Longs
    units: Longs
    originals: Longs
    # The length of a period, and whether the groups are times or sizes in order.
    every: float | None = None
    ordered: bool = False
    unit_column: str = ""
    # What a period is counted in, where the column is a time: "year" or "month".
    time_unit: str = ""
    # Each period's place on a line of time that also has the periods with no document.
    steps: tuple[int, ...] = ()

    @property
    def period(self) -> str:
        """Such as "25 years"."""
        return f"{self.every:g} {self.time_unit}{'s' * (bool(self.time_unit) and self.every != 1)}".strip()

    @property
    def noun(self) -> str:
        """What the groups go by, as in "differs by period"."""
        return "period" if self.every and self.ordered else self.column

    @property
    def unit_noun(self) -> str:
        """A noun whose plural ends in a plain s."""
        name = self.unit_column or "document"
        return name if name.isalpha() and name[-1] not in "shxyz" else f"“{name}” value"

    @cached_property
    def copies(self) -> int:
        return int((self.originals != np.arange(len(self.originals))).sum())

    @property
    def notices(self) -> tuple[str, ...]:
        notices = []
        if missing := int((self.codes < 0).sum()):
            notices.append(f"Left out: {counted(missing, 'document')} with no {self.column}.")
        if self.copies:
            notices.append(
                f"{counted(self.copies, 'document')} of this text repeat{'s' * (self.copies == 1)} another. "
                "Copies are counted, but are no further evidence in intervals and tests."
            )
        return tuple(notices)

    def breaks(self, names: Sequence[str]) -> tuple[int, ...]:
        """The places among these groups of those that come after a missing one."""
        steps = dict(zip(self.names, self.steps or range(len(self.names)), strict=True))
        return tuple((np.flatnonzero(np.diff([steps[name] for name in names]) > 1) + 1).tolist())

    def with_copies_in_full(self) -> "Grouping":
        """Each copy weighs as much as any document, though the copies of one are still one unit."""
        return replace(self, originals=np.arange(len(self.originals)))

    def totals(self, values: Doubles | Longs | None = None) -> Doubles:
        """The sum in each group of a value for each document, or the number of documents."""
        return np.bincount(self.codes + 1, values, len(self.names) + 1)[1:].astype(np.float64)

    def ratios(self, above: Doubles, below: Doubles, *, counts: bool = False) -> Estimates:
        """In each group, one sum over its documents divided by another. Units are left out in turn.

        For `counts` the interval is found on a logarithmic scale, and is at least as wide as Poisson's.
        """
        cells, groups = self._cells
        tops, bottoms = (np.bincount(cells, each, len(groups)) for each in (above, below))
        used = (bottoms > 0) & (groups >= 0)
        tops, bottoms, groups = tops[used], bottoms[used], groups[used]

        def total(values: Doubles | Longs | None) -> Doubles:
            return np.bincount(groups, values, len(self.names)).astype(np.float64)

        top, bottom, units = total(tops), total(bottoms), total(None)
        with np.errstate(all="ignore"):
            ratio = top / bottom
            without = (top[groups] - tops) / (bottom[groups] - bottoms)
            variance = np.where(
                units > 1, total((without - ratio[groups]) ** 2) * (units - 1) / units, np.nan
            )
            freedom = freedom_of(bottom, total(bottoms**2))
            if not counts:
                return Estimates.around(ratio, variance, freedom)
            logs = Estimates.around(np.log(ratio), np.maximum(variance / ratio**2, 1 / top), freedom)
            # With no hit at all, 3.7 is the upper end of Poisson's interval.
            return Estimates(ratio, *np.where(top > 0, np.exp(logs[1:]), [0 * ratio, 3.7 / bottom]))

    def rates(self, hits: Doubles, lengths: Longs) -> Estimates:
        """Hits per 10,000 words."""
        return self.ratios(hits, lengths / PER, counts=True).within(0, PER)

    @cached_property
    def _cells(self) -> tuple[Longs, Longs]:
        """Each document's cell, which is its unit within its group, and each cell's group."""
        size = len(self.names) + 1
        keys, cells = np.unique(self.units * size + self.codes + 1, return_inverse=True)
        return cells, keys % size - 1


def freedom_of(total: Doubles, squares: Doubles) -> Doubles:
    """Degrees of freedom, from the units' sizes and their squares: a few long ones count as few."""
    return np.maximum(total**2 / squares - 1, 1)


def group_documents(
    text: StudyText, by: str | None, every: float | None = None, unit: str | None = None, months: bool = False
) -> Grouping:
    """Without `every`, a column of many years or numbers is cut into about ten round periods."""
    documents, chosen, units = text.corpus.documents, text.corpus.chosen, text.originals
    unit_name = ""
    if unit:
        larger = documents.column(unit)
        codes = larger.groups().codes if larger.kind is Kind.TEXT else larger.codes - 1
        values, unit_name = codes[chosen].astype(np.int64), larger.name
        # A document with no such value is a unit of its own, and a copy goes with what it copies.
        units = np.where(values >= 0, len(chosen) + values, np.arange(len(chosen)))[text.originals]
    if not by:
        if every or months:
            raise WordscopeError("Periods need a column to go by. Name one with --by.")
        return Grouping(
            "", ("all",), np.zeros(len(chosen), np.int64), units, text.originals, unit_column=unit_name
        )
    column = documents.column(by)
    every = every or (None if months else _round_length(column, chosen))
    names, codes = column.groups(every, months=months)
    present = np.unique(codes[chosen])
    present = present[present >= 0]
    if not len(present):
        raise WordscopeError(f"None of these documents has a value for “{column.name}”.")
    codes_here = np.where(codes[chosen] >= 0, present.searchsorted(codes[chosen]), -1)
    names_here, ordered = tuple(names[code] for code in present.tolist()), column.kind is not Kind.TEXT
    time_unit = ("month" if months else "year") * column.is_time
    steps = np.arange(len(present))
    if every and not months:
        known = codes_here >= 0
        steps[codes_here[known]] = np.floor(np.round(column.numbers[chosen][known] / every, 9))
    return Grouping(
        column.name,
        names_here,
        codes_here,
        units,
        text.originals,
        every,
        ordered,
        unit_name,
        time_unit,
        tuple(steps.tolist()),
    )


def _round_length(column: Column, chosen: Longs) -> float | None:
    if column.kind is Kind.TEXT:
        return None
    numbers = np.unique(column.numbers[chosen])
    numbers = numbers[np.isfinite(numbers)]
    # Years with a document or two each would have no intervals.
    filled = max(len(chosen) // _DOCUMENTS_A_PERIOD, _FEWEST_PERIODS) if column.is_time else _MOST_VALUES
    if len(numbers) <= np.clip(filled, _MOST_PERIODS, _MOST_VALUES):
        return None
    most = min(filled, _MOST_PERIODS)
    whole = bool((numbers % 1 == 0).all())
    # A stray year such as 9999 must not stretch every period.
    low, high = np.quantile(numbers, [0.02, 0.98], method="nearest")
    power = 10.0 ** np.floor(np.log10((high - low) / most))
    lengths = (float(f"{each * scale:.2g}") for scale in (power, 10 * power) for each in _ROUND_LENGTHS)
    return next(each for each in lengths if high // each - low // each < most and not (whole and each % 1))
