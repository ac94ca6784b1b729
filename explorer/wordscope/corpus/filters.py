"""Chooses documents by their metadata. Each column is compared in the way of its kind."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wordscope.core.arrays import Longs, Mask
from wordscope.core.errors import WordscopeError
from wordscope.corpus.columns import Column, Kind, folded
from wordscope.corpus.conditions import BETWEEN, Condition, parse_filter
from wordscope.corpus.dates import parse_date, stretches
from wordscope.corpus.documents import Documents
from wordscope.corpus.quantities import natural_order, parse_number

_Warn: TypeAlias = Callable[[str], object]

_SAMPLE = 2000
_SUGGESTED_FROM = 50_000


class _Standing(NamedTuple):
    """Where each value stands to a bound. A year that is set against one of its own days is in none."""

    below: Mask
    within: Mask
    above: Mask
    # What a value has to be for the comparison, such as "a number".
    needs: str


def matching(documents: Documents, where: str, warn: _Warn = lambda _: None) -> Mask:
    """Which documents meet every condition. `warn` hears of values that are absent or cannot be compared."""
    mask = np.ones(len(documents), np.bool_)
    for condition in parse_filter(where):
        mask &= meeting(documents.column(condition.column), condition, warn, "document")
    return mask


def meeting(column: Column, condition: Condition, warn: _Warn, noun: str) -> Mask:
    """Which rows of a column meet one condition. Messages call a row a `noun`."""
    test = _equal if condition.operator in ("=", "!=", "~") else _in_order
    return test(column, condition, warn, noun)[column.codes]


def halving(name: str, column: Column, weights: Longs) -> Condition | None:
    """The test that best halves the documents' weight, if the column is of numbers or dates."""
    if column.kind is Kind.TEXT:
        return None
    # Evenly spaced documents stand for the rest, so that a million rows take no longer.
    step = 1 + len(weights) // _SAMPLE
    cells = [column.values[code] for code in column.codes[::step].tolist()]
    sample = Column(cells, np.arange(len(cells), dtype=np.int32), name)
    scales: list[NDArray[Any]] = [sample.numbers]
    if column.kind is Kind.DATE and not sample.doubt:
        # The posts of a single year are split at a month, or a day.
        scales += [sample.dates.astype(f"datetime64[{unit}]") for unit in "MD"]
    for scale in scales:
        known = ~np.isnan(scale)
        levels, places = np.unique(scale[known], return_inverse=True)
        if len(levels) >= 3:
            below = np.bincount(places, weights[::step][known]).cumsum()
            middle = levels[1 + np.abs(below[:-1] - below[-1] / 2).argmin()]
            return Condition(name, "<", f"{middle:.15g}" if scale is scales[0] else str(middle))
    return None


def _equal(column: Column, condition: Condition, warn: _Warn, noun: str) -> Mask:
    values = [folded(value) for value in column.values]
    # A value may itself hold a bar.
    choices = [condition.value] if folded(condition.value) in values else condition.value.split("|")
    passes, unsure, absent = np.zeros(len(values), np.bool_), np.zeros(len(values), np.bool_), []
    for choice in choices:
        wanted = folded(choice)
        if condition.operator == "~":
            found = np.array([wanted in value for value in values], np.bool_)
        else:
            found = np.array([wanted == value for value in values], np.bool_)
            if column.kind is not Kind.TEXT and (standing := _measured(column, wanted)):
                found |= standing.within
                if column.kind is Kind.DATE:
                    unsure |= ~(standing.below | standing.above | column.missing_by_value)
        if not found[column.codes].any():
            absent.append(choice.strip())
        passes |= found
    if column.doubt and (unsure & ~passes).any() and not all(folded(each) in values for each in choices):
        raise WordscopeError(f"Cannot apply “{condition}”: {column.doubt}.")
    if absent and (problem := _occurs_nowhere(column, condition, absent)):
        if len(absent) == len(choices) and condition.operator != "!=":
            raise WordscopeError(f"No {noun} matches the filter “{condition}”: {problem}")
        warn(f"In the filter “{condition}”, {problem}")
    return ~passes if condition.operator == "!=" else passes


def _occurs_nowhere(column: Column, condition: Condition, absent: list[str]) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if absent == [""] and condition.operator == "!=":
        return ""
    verb = "never contains" if condition.operator == "~" else "is never"
    problem = f"{condition.column} {verb} {' or '.join(f'“{each}”' if each else 'empty' for each in absent)}."
    values, wanted = column.values[1:_SUGGESTED_FROM], folded(absent[0])
    if column.kind is Kind.TEXT and len(wanted) > 2:
        close = process.extractOne(wanted, values, scorer=OSA.distance, processor=folded, score_cutoff=2)
        if like := close[0] if close else next((each for each in values if wanted in folded(each)), ""):
            return f"{problem} Did you mean “{like}”?"
    ordered = column.choices(_SAMPLE)
    return f"{problem} Its values {'include' if ordered[6:] else 'are'} {', '.join(ordered[:6])}."


def _in_order(column: Column, condition: Condition, warn: _Warn, noun: str) -> Mask:
    below, within, above, needs = _standing(column, condition, condition.value)
    known = below | within | above
    if condition.is_range:
        upper = _standing(column, condition, condition.upper)
        if (below & upper.above).any():
            raise WordscopeError(f"In the filter “{condition}”, put the lower value first.")
        inside, outside = (within | above) & (upper.below | upper.within), below | upper.above
        passes, known = inside if condition.operator == BETWEEN else outside, inside | outside
    else:
        passes = {"<": below, "<=": below | within, ">": above, ">=": above | within}[condition.operator]
    odd = np.flatnonzero(~known[1:]) + 1
    if len(odd):
        if column.doubt and not column.missing_by_value[odd].all():
            raise WordscopeError(f"Cannot apply “{condition}”: {column.doubt}.")
        problem = f"{condition.column} is not {needs}, such as “{column.values[odd[0]]}”"
        if len(odd) == len(known) - 1:
            raise WordscopeError(f"Cannot apply “{condition}”: {problem}.")
        warn(f"The filter left out {np.isin(column.codes, odd).sum():,} of the {noun}s, whose {problem}.")
    return passes


def _standing(column: Column, condition: Condition, written: str) -> _Standing:
    bound = folded(written)
    if not bound:
        raise WordscopeError(f"The filter “{condition}” needs a value to compare with.")
    by_spelling = column.kind is Kind.TEXT and (column.holds_codes or not bound[0].isdecimal())
    if not by_spelling and (standing := _measured(column, bound)):
        return standing
    if not by_spelling and (column.kind is Kind.DATE or re.fullmatch(r"[\d/.-]+", bound)):
        raise WordscopeError(f"In the filter “{condition}”, write the date like 1900-12-31.")
    if column.kind is not Kind.TEXT:
        raise WordscopeError(f"Cannot apply “{condition}”: “{written}” is not a number.")
    limit, keys = natural_order(bound), [natural_order(folded(value)) for value in column.values]
    signs = np.array([np.nan, *((key > limit) - (key < limit) for key in keys[1:])])
    return _Standing(signs < 0, signs == 0, signs > 0, "text")


def _measured(column: Column, bound: str) -> _Standing | None:
    """None if the bound is neither a number nor a date."""
    number = parse_number(bound)
    # Against dates, a number is a year unless it is as long as a serial or a timestamp.
    if number is not None and (column.kind is not Kind.DATE or abs(number) < 10_000):
        numbers = column.numbers_by_value
        needs = "a date" if column.kind is Kind.DATE else "a number"
        return _Standing(numbers < number, numbers == number, numbers > number, needs)
    dates = column.dates_by_value
    # A filter must mean the same whatever the table, so its own 1/2/1900 is never guessed at.
    parts = parse_date(bound, dates.notation._replace(day_first=True if "." in bound else None))
    (start,), (end,) = stretches([parts])
    if np.isnat(start) or (len(parts) == 1 and number is None):
        return None
    within = (dates.starts >= start) & (dates.ends <= end)
    return _Standing(dates.ends <= start, within, dates.starts >= end, "a date that is precise enough")
