"""Conditions on documents' metadata, as they are written: `year<1900 and party=Whig|Federalist`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from wordscope.core.errors import WordscopeError
from wordscope.corpus.columns import YEAR_NAME
from wordscope.corpus.dates import names_a_time

BETWEEN: Final = "between"
NOT_BETWEEN: Final = "not between"
# Each operator, as the form in the app words it.
OPERATORS: Final = {
    "=": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
    BETWEEN: "is between",
    NOT_BETWEEN: "is not between",
    "~": "contains",
}
_OPPOSITES = {"<": ">=", ">": "<=", "=": "!=", BETWEEN: NOT_BETWEEN}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_PERIODS = {"<": "Before", "<=": "Up to", ">": "After", ">=": "From"}
_QUOTED = r'"(?:[^"]|"")*"'
_SIGNS = "<>=!~"
_PLAIN = rf'[^{_SIGNS}"]'
_NEXT = (
    rf"(?:\s++and\s++(?=(?:{_QUOTED}\s*+|[^{_SIGNS}]++)[{_SIGNS}]"
    rf"|(?:{_QUOTED}|{_PLAIN}+?)\s(?:not\s++)?between\s)|\s*+$)"
)
_CONDITION = re.compile(
    rf"""\s*+({_QUOTED}|{_PLAIN}++)\s*+(<=|>=|!=|==|[<>=~])\s*+({_QUOTED}|'[^']*'|(?![{_SIGNS}"]).*?){_NEXT}""",
    re.IGNORECASE | re.DOTALL,
)
_TERM = rf"({_QUOTED}|(?:(?!\s(?:and|between)\s){_PLAIN})+?)"
_RANGE = re.compile(
    rf"\s*+{_TERM}\s++(not\s++)?between\s++{_TERM}\s++and\s++{_TERM}{_NEXT}", re.IGNORECASE | re.DOTALL
)
_LONGEST_FILTER = 2000


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str
    value: str
    # The other end of a range. Both ends belong to it.
    upper: str = ""

    def __str__(self) -> str:
        if self.is_range:
            return f"{_quoted(self.column)} {self.operator} {_quoted(self.value)} and {_quoted(self.upper)}"
        return _quoted(self.column) + self.operator + _quoted(self.value)

    @property
    def is_range(self) -> bool:
        return self.operator in (BETWEEN, NOT_BETWEEN)

    @property
    def wording(self) -> str:
        """Such as "party is Whig or Federalist"."""
        return f"{self.column} {OPERATORS[self.operator]} {self._choices}"

    @property
    def title(self) -> str:
        """Such as "Before 1900" or "Whig", to head the documents that meet it."""
        if YEAR_NAME.search(self.column) or names_a_time(self.column):
            if self.operator in _PERIODS:
                return f"{_PERIODS[self.operator]} {self.value}"
            if self.is_range:
                return f"{'Outside ' if self.operator == NOT_BETWEEN else ''}{self.value} to {self.upper}"
        if self.operator in ("=", "!=") and len(self.value) > 1:
            return ("Not " if self.operator == "!=" else "") + self._choices
        return self.wording

    @property
    def _choices(self) -> str:
        return (
            f"{self.value} and {self.upper}" if self.is_range else self.value.replace("|", " or ") or "empty"
        )


def write_filter(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(str, conditions))


def parse_filter(text: str) -> list[Condition]:
    if len(text) > _LONGEST_FILTER:
        raise WordscopeError(f"A filter can hold at most {_LONGEST_FILTER:,} characters.")
    conditions, place = [], 0
    text = text.strip()
    while place < len(text):
        condition = None
        if found := _RANGE.match(text, place):
            name, lower, upper = map(_unquoted, found.group(1, 3, 4))
            condition = Condition(name, NOT_BETWEEN if found[2] else BETWEEN, lower, upper)
        elif found := _CONDITION.match(text, place):
            unquoted_sign = found[3][:1] not in "\"'" and re.search("[<>=]", found[3])
            if not unquoted_sign:
                condition = Condition(_unquoted(found[1]), found[2].replace("==", "="), _unquoted(found[3]))
        if not found or not condition or not condition.column:
            raise WordscopeError(
                f"Cannot understand the filter “{text}”. "
                "Write it like year<1900 and party=Whig|Federalist, or year between 1850 and 1899."
            )
        conditions.append(condition)
        place = found.end()
    return conditions


def opposite(where: str) -> str:
    """Such as year>=1900 for year<1900, which leaves undated documents out of both. It may be empty."""
    conditions = parse_filter(where)
    if len(conditions) != 1 or conditions[0].operator not in _OPPOSITES:
        return ""
    return write_filter([replace(conditions[0], operator=_OPPOSITES[conditions[0].operator])])


def _quoted(text: str) -> str:
    plain = text == text.strip() and not re.search(
        rf"""[{_SIGNS}"']|\b(and|between|not)\b|^$""", text, re.IGNORECASE
    )
    return text if plain else '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        return text[1:-1].replace('""', '"')
    return text
