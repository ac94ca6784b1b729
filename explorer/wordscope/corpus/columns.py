"""One column of metadata, with its kind, and its values as numbers, years, dates or groups."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Ids, Mask
from wordscope.core.errors import WordscopeError
from wordscope.corpus.dates import Dates, Times, ends_in_year, names_a_time, read_dates
from wordscope.corpus.quantities import are_codes, natural_order, read_quantities

YEAR_NAME: Final = re.compile("year|jahr|année|año|^(ann?o|rok|год|рік|år|jaar|yr|py)$", re.IGNORECASE)

_MISSING = re.compile(
    r"[-–—?.]*|#?n[/.]? ?a[.]?|n[.]? ?d[.]?|nan|nat|null|none|unknown|undated", re.IGNORECASE
)
_LONE_YEAR = re.compile(r"(?<![\d,])(?<!^-)[0-2]\d{3}(?!\d)")
_SAMPLE = 300
_YEARS = (1400, 2100)
_ONE_YEAR = np.timedelta64(365, "D")


class Kind(StrEnum):
    """Ids and codes are text, though they are written in figures."""

    TEXT = "text"
    NUMBER = "number"
    YEAR = "year"
    DATE = "date"


class Groups(NamedTuple):
    """Document n belongs to `names[codes[n]]`, or to no group if its code is -1."""

    names: list[str]
    codes: Ids


@dataclass(frozen=True, eq=False)
class Column:
    """Document n has the value `values[codes[n]]`. Value 0 is the empty one."""

    values: list[str]
    codes: Ids
    name: str = ""

    def __getitem__(self, document: int) -> str:
        return self.values[int(self.codes[document])]

    @cached_property
    def kind(self) -> Kind:
        """What most of the values are, not counting marks such as n/a."""
        sample = self._sample
        dates = read_dates(sample, self.name)
        dated = ~np.isnat(dates.starts)
        numbers = np.array(read_quantities(sample), np.float64)
        numeric = ~np.isnan(numbers)
        finer = dates.ends[dated] - dates.starts[dated] < _ONE_YEAR
        # 1850.5 and 18500101 are dates only if their neighbours or their name say so.
        chance = bool(numeric[dated].all() and not names_a_time(self.name))
        chance &= not all(value.isdecimal() and is_date for value, is_date in zip(sample, dated, strict=True))
        if 2 * sum(map(ends_in_year, sample)) > len(sample) and (
            names_a_time(self.name) or not self.holds_codes
        ):
            return Kind.DATE
        if 2 * dated.sum() > len(sample) and finer.any() and not chance:
            return Kind.DATE
        years = np.where(numeric, numbers, _years_of(dates.starts))
        years = years[~np.isnan(years)]
        if 2 * len(years) <= len(sample) or self.holds_codes:
            return Kind.TEXT
        named = bool(YEAR_NAME.search(self.name) or names_a_time(self.name)) and np.median(years) > 100
        likely = _YEARS[0] <= years.min() and years.max() <= _YEARS[1]
        whole = (years % 1 == 0).all() and np.median(years) < 10_000
        return Kind.YEAR if whole and (named or likely) else Kind.NUMBER

    @property
    def is_time(self) -> bool:
        return self.kind in (Kind.YEAR, Kind.DATE)

    @cached_property
    def holds_codes(self) -> bool:
        return are_codes(self._sample, self.name)

    @property
    def doubt(self) -> str:
        """Why some dates are known only by their year or not at all, as a clause; or empty."""
        return self.dates_by_value.doubt if self.kind is Kind.DATE else ""

    @property
    def numbers(self) -> Doubles:
        """For each document its number, or the year of its date. NaN where it has neither."""
        return self.numbers_by_value[self.codes]

    @property
    def years(self) -> Doubles:
        """Each document's year, or NaN where it has none."""
        return self.numbers if self.is_time else np.full(len(self.codes), np.nan)

    @property
    def dates(self) -> Times:
        """For each document, the first moment of its year, month or day. NaT where it has none."""
        return self.dates_by_value.starts[self.codes]

    @cached_property
    def dates_by_value(self) -> Dates:
        return read_dates(self.values, self.name, expected=True)

    @cached_property
    def numbers_by_value(self) -> Doubles:
        if self.kind is Kind.DATE:
            numbers = _years_of(self.dates_by_value.starts)
        else:
            numbers = np.array(read_quantities(self.values), np.float64)
        # Such as "Spring 1850".
        for code in np.flatnonzero(np.isnan(numbers)).tolist():
            if len(years := _LONE_YEAR.findall(self.values[code])) == 1:
                numbers[code] = int(years[0])
        return numbers

    @cached_property
    def missing_by_value(self) -> Mask:
        return np.array(list(map(is_missing, self.values)), np.bool_)

    def choices(self, most: int) -> list[str]:
        """Values to offer in a filter, in order. Dates are written year first, as days, months or years."""
        if self.kind is Kind.DATE:
            spread = self.values[:: 1 + len(self.values) // (20 * most)]
            dates = read_dates(spread, self.name, expected=True)
            lengths = (dates.ends - dates.starts)[~np.isnat(dates.starts)]
            for unit, days in (("D", 1), ("M", 31), ("Y", 366)):
                levels = np.unique(dates.starts[~np.isnat(dates.starts)].astype(f"datetime64[{unit}]"))
                if 0 < len(levels) <= most and (lengths <= np.timedelta64(days, "D")).all():
                    return list(map(str, levels))
        met = Column(self.values[: most + 1], self.codes[:0], self.name)
        codes = sorted(range(1, len(met.values)), key=lambda code: natural_order(met.values[code]))
        if self.kind is not Kind.TEXT:
            codes = [codes[place] for place in met.numbers_by_value[codes].argsort(kind="stable")]
        return [met.values[code] for code in codes]

    def groups(self, every: float | None = None, *, months: bool = False) -> Groups:
        """Ordered groups: one for each text, number or year, or periods of `every` years, months or units.

        Periods start at multiples of their length, such as 1850–1859. Those with no document are left out.
        """
        if every is not None and not 0 < every < np.inf:
            raise WordscopeError(f"A period must be longer than nothing, not {every:g}.")
        if months and self.kind is not Kind.DATE:
            raise WordscopeError(f"The column “{self.name}” does not hold dates, so it has no months.")
        if self.kind is Kind.TEXT:
            if every is not None:
                raise WordscopeError(f"The column “{self.name}” holds text, so it has no periods.")
            return self._groups_of_text()
        if self.is_time and (every or 1) % 1:
            raise WordscopeError(f"A period is a whole number of {'months' if months else 'years'}.")
        numbers = self._months_by_value() if months else self.numbers_by_value
        if np.isnan(numbers).all() and self.doubt:
            raise WordscopeError(f"Cannot group by “{self.name}”: {self.doubt}.")
        # Rounding first keeps 0.3 out of the period that ends at 0.3.
        starts = (np.floor(np.round(numbers / every, 9)) * every if every else numbers)[self.codes]
        known = ~np.isnan(starts)
        levels, places = np.unique(starts[known], return_inverse=True)
        codes = np.full(len(starts), -1, np.int32)
        codes[known] = places
        whole = bool((numbers[~np.isnan(numbers)] % 1 == 0).all()) and (every or 1) % 1 == 0
        return Groups([_period(level, every, whole, months) for level in levels.tolist()], codes)

    def _groups_of_text(self) -> Groups:
        """Values that a filter takes for the same are one group."""
        keys = list(map(folded, self.values))
        used = [code for code in np.unique(self.codes).tolist() if code]
        spellings = {keys[code]: self.values[code] for code in reversed(used)}
        order = {each: place for place, each in enumerate(sorted(spellings, key=natural_order))}
        codes = np.array([order.get(key, -1) for key in keys], np.int32)
        return Groups([spellings[each] for each in order], codes[self.codes])

    def _months_by_value(self) -> Doubles:
        """Counted from January of the year 0."""
        dates = self.dates_by_value
        if dates.doubt:
            raise WordscopeError(f"Cannot group “{self.name}” by month: {dates.doubt}.")
        months = dates.starts.astype("datetime64[M]").astype(np.int64) + 1970 * 12.0
        return np.where(dates.ends - dates.starts < _ONE_YEAR, months, np.nan)

    @cached_property
    def _sample(self) -> list[str]:
        spread = self.values[:: 1 + len(self.values) // _SAMPLE]
        return [value for value in spread if not is_missing(value)]


def folded(text: str) -> str:
    """The form in which names and values are matched."""
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def is_missing(value: str) -> bool:
    """Empty, or a mark such as n/a."""
    return len(value) < 8 and bool(_MISSING.fullmatch(value))


def _years_of(times: Times) -> Doubles:
    return np.where(np.isnat(times), np.nan, times.astype("datetime64[Y]").astype(np.int64) + 1970.0)


def _period(start: float, length: float | None, whole: bool, months: bool) -> str:
    ends = dict.fromkeys((start, start + length - whole) if length else (start,))
    if months:
        return " to ".join(f"{int(each) // 12}-{int(each) % 12 + 1:02}" for each in ends)
    return ("–" if start >= 0 else " to ").join(f"{each:.12g}" for each in ends)
