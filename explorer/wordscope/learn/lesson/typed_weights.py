"""A matrix as text, a row to a line, as it is typed or pasted from a slide or a spreadsheet."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles
from wordscope.core.errors import WordscopeError
from wordscope.core.wording import counted
from wordscope.learn.lesson.lesson import BOUNDS, LARGEST_WEIGHT, Weights

_MOST_CHARACTERS: Final = 10_000
_MINUS_SIGNS: Final = str.maketrans("−–", "--")
_SEPARATORS: Final = re.compile(r'[\s,;:=|()\[\]"“”]+')
_NUMBER: Final = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)


def matrix_text(names: Sequence[str], matrix: Doubles, places: int = 2) -> str:
    return "\n".join(
        "\t".join([name, *(f"{value:z.{places}f}" for value in row)])
        for name, row in zip(names, matrix, strict=True)
    )


def places_to_show(weights: Weights) -> int:
    """As many as were typed, or else the two that the pictures show."""
    matrices = weights.input, weights.output
    return next(
        (places for places in range(2, 7) if all((each.round(places) == each).all() for each in matrices)), 2
    )


def read_weights(input_text: str, output_text: str, words: Sequence[str], outputs: Sequence[str]) -> Weights:
    """An empty W' is all zeros, as it is before training."""
    first = _read_matrix("W", input_text, words)
    dimensions, (fewest, most) = first.shape[1], BOUNDS["dimensions"]
    if not fewest <= dimensions <= most:
        raise WordscopeError(
            f"W has {counted(dimensions, 'number')} in a row, and {fewest} to {most} can be drawn."
        )
    if not output_text.strip():
        return Weights(first, np.zeros((len(outputs), dimensions)))
    second = _read_matrix("W′", output_text, outputs)
    if second.shape[1] != dimensions:
        raise WordscopeError(
            f"W has {dimensions} numbers in a row and W′ has {second.shape[1]}. Give both as many."
        )
    return Weights(first, second)


def typed_order(input_text: str, words: Sequence[str]) -> tuple[str, ...]:
    """The words in the order of the rows of W, which is that of the teacher's slide."""
    return tuple(_read_rows("W", input_text, words))


def _read_matrix(symbol: str, text: str, names: Sequence[str]) -> Doubles:
    rows = _read_rows(symbol, text, names)
    return np.array([rows[name] for name in names], np.float64)


def _read_rows(symbol: str, text: str, names: Sequence[str]) -> dict[str, list[float]]:
    """Rows that start with their names may come in any order."""
    if len(text) > _MOST_CHARACTERS:
        raise WordscopeError(
            f"{symbol} has {len(text):,} characters, far more than its {len(names)} rows need."
        )
    # "0,5" may be a half. It is two numbers only among decimal points, where commas alone part the numbers.
    unclear = (line for line in text.splitlines() if "." not in text or re.search(r"\d[\s;]+\S", line))
    if any(re.search(r"\d,\d", line) for line in unclear):
        raise WordscopeError(
            f"In {symbol}, write decimals with a point, and put a space between two numbers."
        )
    lines = [fields for line in text.splitlines() if (fields := _fields(line))]
    named = [_split_name(fields, names) for fields in lines]
    # A word can be a number, so a line starts with a name only if the others do, or if it must.
    has_names = (bool(lines) and all(named)) or not all(_NUMBER.fullmatch(fields[0]) for fields in lines)
    if not has_names and len(lines) != len(names):
        raise WordscopeError(f"{symbol} needs {len(names)} rows, one on each line, and has {len(lines)}.")
    rows: dict[str, list[float]] = {}
    for place, (fields, found) in enumerate(zip(lines, named, strict=True)):
        if has_names and not found:
            raise WordscopeError(f"{symbol} has no row “{fields[0][:30]}”. Its rows are: {', '.join(names)}.")
        name, values = found if has_names and found else (names[place], fields)
        if name in rows:
            raise WordscopeError(f"{symbol} has two rows for “{name}”.")
        rows[name] = [_number(value, f"Row “{name}” of {symbol}") for value in values]
    for name in names:
        if name not in rows:
            raise WordscopeError(f"{symbol} needs a row for “{name}”.")
        if len(rows[name]) != len(rows[names[0]]):
            raise WordscopeError(
                f"In {symbol}, “{names[0]}” has {counted(len(rows[names[0]]), 'number')} and “{name}” has "
                f"{len(rows[name])}. Give every row as many."
            )
    return rows


def _fields(line: str) -> list[str]:
    # NFKC would read 2² as 22.
    line = unicodedata.normalize("NFC", line).translate(_MINUS_SIGNS).lower()
    return [field for field in _SEPARATORS.split(line) if field]


def _split_name(fields: list[str], names: Sequence[str]) -> tuple[str, list[str]] | None:
    for name in sorted(names, key=len, reverse=True):
        if fields[: len(start := _fields(name))] == start:
            return name, fields[len(start) :]
    return None


def _number(field: str, where: str) -> float:
    if not _NUMBER.fullmatch(field):
        raise WordscopeError(f"{where} holds “{field[:30]}”, which is not a number.")
    if abs(value := float(field)) > LARGEST_WEIGHT:
        raise WordscopeError(
            f"{where} holds {field[:30]}. Weights lie between −{LARGEST_WEIGHT:g} and {LARGEST_WEIGHT:g}."
        )
    return value
