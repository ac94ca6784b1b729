"""Tables and JSON as records: one field holds a document's text, and the others describe it."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

from wordscope.corpus.sources.tables import SAMPLE_ROWS, TEXT_COLUMN_NAMES, Row, below_title, cell_text
from wordscope.corpus.sources.unpacking import read_whole
from wordscope.errors import WordscopeError

Record: TypeAlias = tuple[int, dict[str, str]]

_NOT_PROSE = re.compile(r"[\W\d]*|[!-~]+")


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    text_column: str
    # How much prose the first rows of that column hold.
    weight: int
    records: Iterator[Record]


def table_of_rows(rows: Iterator[Row], wanted: str | None) -> Table | None:
    """None if there are no rows at all."""
    rows = below_title(rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return None
    first = sample[0][1]
    if _is_header(first, [cells for _number, cells in sample[1:]], wanted):
        columns, sample = _distinct_names(first), sample[1:]
    else:
        columns = _distinct_names([""] * max(len(cells) for _number, cells in sample))
    weights = _weights([dict(zip(columns, cells, strict=False)) for _number, cells in sample], columns)
    text_column = _choose(weights, wanted)
    records = _records(chain(sample, rows), columns, columns.index(text_column))
    return Table(columns, text_column, weights[text_column], records)


def table_of_json(values: Iterator[tuple[int, object]], wanted: str | None) -> Table | None:
    records = ((number, dict(_flattened(value, ""))) for number, value in values)
    sample = list(islice(records, SAMPLE_ROWS))
    columns = tuple(dict.fromkeys(name for _number, fields in sample for name in fields))
    if not columns:
        return None
    weights = _weights([fields for _number, fields in sample], columns)
    text_column = _choose(weights, wanted)
    return Table(columns, text_column, weights[text_column], chain(sample, records))


def _json_lines(lines: Iterator[str], warn: Callable[[str], None]) -> Iterator[tuple[int, object]]:
    broken = first_broken = 0
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, json.loads(line.rstrip().removesuffix(","), strict=False)
            except (ValueError, RecursionError):
                broken, first_broken = broken + 1, first_broken or number
    if broken:
        others = f", and so are {broken - 1:,} more" if broken > 1 else ""
        warn(f"line {first_broken:,} is not valid JSON and was left out{others}")


def json_values(lines: Iterator[str], warn: Callable[[str], None]) -> Iterator[tuple[int, object]]:
    """Suffixes lie, so the first line says whether these are JSON Lines, which can be streamed."""
    first = list(islice(lines, 2))
    if len(first) == 2 and re.fullmatch(r'\s*(\{.*\}|".*"),?\s*', first[0]):
        return _json_lines(chain(first, lines), warn)
    return _json_items(read_whole(line.encode() for line in chain(first, lines)).decode(), warn)


def _json_items(text: str, warn: Callable[[str], None]) -> Iterator[tuple[int, object]]:
    """The records in a list, or in an object that holds one."""
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return _json_lines(iter(text.split("\n")), warn)
    if isinstance(value, dict) and not any(name.lower() in TEXT_COLUMN_NAMES for name in value):
        lists = [
            each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)
        ]
        value = max(lists, key=len, default=value)
    return enumerate(value if isinstance(value, list) else [value], 1)


def _flattened(value: object, name: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(inner, f"{name}.{key}" if name else key)
    else:
        text = " ".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)
        # JSON can spell half of a surrogate pair.
        yield (
            (name or "text").encode(errors="replace").decode(),
            text.encode(errors="replace").decode().strip(),
        )


def _is_header(first: list[str], others: list[list[str]], wanted: str | None) -> bool:
    names = {cell.lower() for cell in first}
    if names & {*TEXT_COLUMN_NAMES, (wanted or "text").strip().lower()}:
        return True
    if len(first) == 1:
        # A survey's header is its question.
        return bool(others) and (len(first[0].split()) <= 2 or first[0].endswith(("?", ":")))
    return not any(re.fullmatch(r"[\d.,/: -]*\d", cell) for cell in first)


def _distinct_names(header: list[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {place}"
        name = f"{name} {place}" if name.lower() in names else name
        names[name.lower()] = name
    return tuple(names.values())


def _records(rows: Iterator[Row], columns: tuple[str, ...], text_place: int) -> Iterator[Record]:
    for number, cells in rows:
        if (extra := len(cells) - len(columns)) > 0:
            # A separator in text that was not quoted.
            cells[text_place : text_place + extra + 1] = [
                ", ".join(cells[text_place : text_place + extra + 1])
            ]
        yield number, dict(zip(columns, cells, strict=False))


def _weights(sample: list[dict[str, str]], columns: tuple[str, ...]) -> dict[str, int]:
    """Repeated values count once; numbers, codes and addresses count for little, however long."""
    values: defaultdict[str, set[str]] = defaultdict(set)
    for fields in sample:
        for name, value in fields.items():
            values[name].add(value)
    return {
        name: sum(
            value.isalpha() * 2 if _NOT_PROSE.fullmatch(value) else len(value) for value in values[name]
        )
        for name in columns
    }


def _choose(weights: dict[str, int], wanted: str | None) -> str:
    by_small_name = {name.lower(): name for name in weights}
    if wanted is None:
        if "text" in by_small_name:
            return by_small_name["text"]
        if not any(weights.values()):
            raise WordscopeError("it has no text in any column")
        return max(
            weights, key=lambda name: (weights[name] + 1) * (3 if name.lower() in TEXT_COLUMN_NAMES else 1)
        )
    found = by_small_name.get(" ".join(wanted.lower().split()))
    if found is None:
        raise WordscopeError(f"it has no column “{wanted}”; its columns are {', '.join(islice(weights, 20))}")
    return found
