"""Chooses documents by their metadata: `year<1900 and party=Whig|Federalist`."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

import numpy as np

from wordscope.arrays import Longs, Mask
from wordscope.corpus.documents import DATE_NAME, YEAR_NAME, Column, Documents
from wordscope.errors import WordscopeError

# Each operator, as the form in the app words it.
OPERATORS: Final = {
    "=": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
    "~": "contains",
}
_PERIODS = {"<": "Before", "<=": "Up to", ">": "After", ">=": "From"}
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_QUOTED = r'"(?:[^"]|"")*"'
_SIGNS = "<>=!~"
_CONDITION = re.compile(
    rf"""\s*+({_QUOTED}|[^{_SIGNS}"]++)\s*+(<=|>=|!=|==|[<>=~])\s*+({_QUOTED}|'[^']*'|(?![{_SIGNS}"]).*?)"""
    rf"""(?:\s++and\s++(?={_QUOTED}\s*+[{_SIGNS}]|[^{_SIGNS}]++[{_SIGNS}])|\s*+$)""",
    re.IGNORECASE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?(\d+|\d{1,3}(,\d{3})+|(?=[.]\d))([.]\d*)?(e[-+]?\d{1,3})?")
_DECIMAL_COMMA = re.compile(r"[^,]*\d,(\d{1,2}|\d{4,})\D*|.*\d[.]\d{3},\d.*")
_GAP_IN_NUMBER = re.compile(r"(?<=\d)[ '’](?=\d{3}\b)")
# A number between a sign such as $ and a unit such as kg.
_QUANTITY = re.compile(r"[^\w.+-]?([-+\d.,e]*\d) ?\D{0,8}")
_ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:[t ].*)?")
_YEAR = re.compile(r"(?<![\d,])\d{4}(?!\d)")
_LONGEST_FILTER = 2000
_SAMPLE = 2000


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str
    value: str

    def __str__(self) -> str:
        return _quoted(self.column) + self.operator + _quoted(self.value)

    @property
    def wording(self) -> str:
        """Such as "party is Whig or Federalist"."""
        return f"{self.column} {OPERATORS[self.operator]} {self._choices}"

    @property
    def title(self) -> str:
        """Such as "Before 1900" or "Whig", to head the documents that meet it."""
        if self.operator in _PERIODS and (YEAR_NAME.search(self.column) or DATE_NAME.search(self.column)):
            return f"{_PERIODS[self.operator]} {self.value}"
        if self.operator in ("=", "!=") and len(self.value) > 1:
            return ("Not " if self.operator == "!=" else "") + self._choices
        return self.wording

    @property
    def _choices(self) -> str:
        return self.value.replace("|", " or ") or "empty"


def write_filter(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(str, conditions))


def parse_filter(text: str) -> list[Condition]:
    if len(text) > _LONGEST_FILTER:
        raise WordscopeError(f"A filter can hold at most {_LONGEST_FILTER:,} characters.")
    conditions, place = [], 0
    text = text.strip()
    while place < len(text):
        found = _CONDITION.match(text, place)
        unquoted_sign = found and found[3][:1] not in "\"'" and re.search("[<>=]", found[3])
        if not found or unquoted_sign or not _unquoted(found[1]):
            raise WordscopeError(
                f"Cannot understand the filter “{text}”. Write it like year<1900 and party=Whig|Federalist."
            )
        conditions.append(Condition(_unquoted(found[1]), found[2].replace("==", "="), _unquoted(found[3])))
        place = found.end()
    return conditions


def matching(documents: Documents, where: str, warn: Callable[[str], object] = lambda _: None) -> Mask:
    """Which documents meet every condition. `warn` hears of values that could not be compared."""
    mask = np.ones(len(documents), np.bool_)
    for condition in parse_filter(where):
        column = _column(documents, condition.column)
        if condition.operator in _ORDERS:
            passes = _in_order(column, condition, warn)
        else:
            passes = _equal(column, condition)
        mask &= np.array(passes, np.bool_)[column.codes]
    return mask


def halving(name: str, column: Column, weights: Longs) -> Condition | None:
    """The test that best halves the documents' weight, if the column is mostly of numbers or dates."""
    read = partial(_quantity, decimal_comma=any(map(_DECIMAL_COMMA.fullmatch, column.values[:_SAMPLE])))
    # Evenly spaced documents stand for the rest, so that a million rows take no longer.
    step = 1 + len(weights) // _SAMPLE
    cells = [column.values[code] for code in column.codes[::step].tolist()]
    numbers = np.array([read(_folded(cell)) for cell in cells], np.float64)
    known = ~np.isnan(numbers)
    levels, places = np.unique(numbers[known], return_inverse=True)
    if len(levels) < 3 or 2 * known.sum() <= sum(map(bool, cells)):
        return None
    below = np.bincount(places, weights[::step][known]).cumsum()
    return Condition(name, "<", f"{levels[1 + np.abs(below[:-1] - below[-1] / 2).argmin()]:.15g}")


def _column(documents: Documents, name: str) -> Column:
    for known, column in documents.columns.items():
        if _folded(known) == _folded(name):
            return column
    known = ", ".join(list(documents.columns)[:20]) or "none"
    raise WordscopeError(f"The documents have no column “{name}” to filter by. Their columns are: {known}.")


def _equal(column: Column, condition: Condition) -> list[bool]:
    choices = {_folded(choice) for choice in (condition.value, *condition.value.split("|"))}
    values = map(_folded, column.values)
    if condition.operator == "~":
        return [any(choice in value for choice in choices) for value in values]
    numbers = {_number(choice) for choice in choices} - {None}
    wanted = condition.operator == "="
    return [(value in choices or (bool(numbers) and _number(value) in numbers)) == wanted for value in values]


def _in_order(column: Column, condition: Condition, warn: Callable[[str], object]) -> list[bool]:
    bound, read, kind = _scale(column, condition)
    values = [read(_folded(value)) if value else None for value in column.values]
    odd = [code for code, value in enumerate(values) if code and value is None]
    if odd:
        problem = f"{condition.column} is not {kind}, such as “{column.values[odd[0]]}”"
        if len(odd) == len(values) - 1:
            raise WordscopeError(f"Cannot apply “{condition}”: {problem}.")
        warn(f"The filter left out {np.isin(column.codes, odd).sum():,} of the documents, whose {problem}.")
    compare = _ORDERS[condition.operator]
    return [value is not None and compare(value, bound) for value in values]


def _scale(column: Column, condition: Condition) -> tuple[object, Callable[[str], object], str]:
    """The value to compare with, how to read a cell to match, and what such a cell is called."""
    limit = _folded(condition.value)
    if (number := _number(limit)) is not None:
        commas = any(map(_DECIMAL_COMMA.fullmatch, column.values))
        return number, partial(_quantity, decimal_comma=commas), "a number"
    if date := _date(limit):
        return date, _date, "a date written like 1900-12-31"
    if not limit:
        raise WordscopeError(f"The filter “{condition}” needs a value to compare with.")
    if re.fullmatch(r"[\d/.-]+", limit):
        raise WordscopeError(f"In the filter “{condition}”, write the date like 1900-12-31.")
    if all(_number(value) is not None for value in column.values[1:]):
        raise WordscopeError(f"Cannot apply “{condition}”: “{condition.value}” is not a number.")
    return limit, str, "text"


def _number(text: str, decimal_comma: bool = False) -> float | None:
    text = _GAP_IN_NUMBER.sub("", text)
    if decimal_comma or _DECIMAL_COMMA.fullmatch(text):
        swapped = text.translate(str.maketrans(".,", ",."))
        text = swapped if _NUMBER.fullmatch(swapped) else text
    return float(text.replace(",", "")) if _NUMBER.fullmatch(text) else None


def _quantity(text: str, decimal_comma: bool) -> float | None:
    """A cell's number or, since a date in any order of day and month has one plain year, that."""
    found = _QUANTITY.fullmatch(_GAP_IN_NUMBER.sub("", text))
    number = _number(found[1], decimal_comma) if found else None
    if number is None and len(years := _YEAR.findall(text)) == 1:
        return float(years[0])
    return number


def _date(text: str) -> tuple[int, ...] | None:
    found = _ISO_DATE.fullmatch(text)
    return tuple(int(part or 1) for part in found.groups()) if found else None


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())


def _quoted(text: str) -> str:
    plain = text == text.strip() and not re.search(rf"""[{_SIGNS}"']|\band\b|^$""", text, re.IGNORECASE)
    return text if plain else '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        return text[1:-1].replace('""', '"')
    return text
