"""Reads a user's own analogy questions or rated pairs, from text or a spreadsheet."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from pathlib import Path
from typing import NoReturn

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import first_few
from wordscope.io.tables.delimited import Row
from wordscope.io.tables.headers import known_header
from wordscope.io.tables.small import read_rows
from wordscope.vectors.evaluation_sets import AnalogySet, EvaluationSet, PairSet

MOST_BYTES = 50_000_000
_SAMPLE_LINES = 1000
_ANALOGY_FORM = "four words a line, as in “man king woman queen”"
_PAIR_FORM = "two words and a rating a line, as in “tea coffee 8.5”"
_ANSWER_NAMES = ("expected", "answer", "target")
_COLUMN_NAME = re.compile("|".join((r"(word|term|w)?[ _]?[1-4a-d]", *_ANSWER_NAMES)), re.IGNORECASE)
# Any name will do for the column of ratings, but for the ways of writing that one is missing.
_RATING_NAME = re.compile(r"(?!(nan?|n/a|null|none|inf|infinity)$)[^\W\d].*", re.IGNORECASE)


def read_set(path: Path) -> EvaluationSet:
    """Rated pairs if the file has a column of ratings, and otherwise analogies."""
    rows = _rows(path)
    found = _pairs(path.name, rows) or _analogies(path.name, rows)
    return replace(found or _refuse(path, f"{_ANALOGY_FORM}, or {_PAIR_FORM}"), path=path)


def read_analogies(path: Path) -> EvaluationSet:
    return replace(_analogies(path.name, _rows(path)) or _refuse(path, _ANALOGY_FORM), path=path)


def read_pairs(path: Path) -> EvaluationSet:
    return replace(_pairs(path.name, _rows(path)) or _refuse(path, _PAIR_FORM), path=path)


def _refuse(path: Path, form: str) -> NoReturn:
    raise WordscopeError(f"Cannot score with {path}: it should hold {form}.")


def _rows(path: Path) -> list[Row]:
    return read_rows(path, most_bytes=MOST_BYTES)


def _pairs(name: str, rows: list[Row]) -> PairSet | None:
    numeric, textual = _columns([cells for _number, cells in rows])
    if len(textual) < 2 or not numeric:
        return None
    # Beside the words there may be a label, such as the part of speech, and before them an index.
    first, second = sorted(textual[:2])
    ratings = [column for column in numeric if column > second] or numeric[-1:]
    width = max(second, ratings[0]) + 1
    kept = {
        number: ((cells[first], cells[second]), rating)
        for number, cells in rows
        if len(cells) >= width
        and cells[first]
        and cells[second]
        and (rating := _number(cells[ratings[0]])) is not None
    }
    if 2 * len(kept) < len(rows) - 4 or not kept:
        return None
    above = [row for row in takewhile(lambda row: row[0] not in kept, rows) if len(row[1]) >= width]
    first_row = known_header(above, lambda cells: _RATING_NAME.fullmatch(cells[ratings[0]]), len(above)).first
    notices = [
        *_skipped([number for number, _ in rows if number >= first_row and number not in kept], _PAIR_FORM)
    ]
    if len(ratings) > 1:
        notices.append(f"Of several columns of numbers, column {ratings[0] + 1} is taken as the rating.")
    questions, values = zip(*kept.values(), strict=True)
    return PairSet(name, questions, values, tuple(notices))


def _analogies(name: str, rows: list[Row]) -> AnalogySet | None:
    lines = [cells for _number, cells in rows if not _is_heading(cells)]
    width, textual = _usual_width(lines), _columns(lines)[1]
    if len(textual) not in (4, 5):
        return None
    # Of five columns, the one that varies least names the section.
    columns, labels = sorted(textual[:4]), textual[4:]
    header, _, first_row = known_header(
        rows,
        lambda cells: len(cells) == width and all(_COLUMN_NAME.fullmatch(cells[each]) for each in columns),
        10,
    )
    if header:
        columns.sort(key=lambda column: _place_named(header[column]))
    section, sections, questions, skipped = "all", [], list[tuple[str, ...]](), list[int]()
    for number, cells in rows:
        words = tuple(cells[column] for column in columns) if len(cells) == width else ("",)
        if _is_heading(cells):
            # Whatever stands above the first is a title.
            skipped = skipped if questions else []
            section = " ".join(cells).lstrip(": ") or "unnamed"
        elif number < first_row:
            continue
        elif all(words):
            questions.append(words)
            sections.append(cells[labels[0]] if labels else section)
        else:
            skipped.append(number)
    if len(questions) <= len(skipped):
        return None
    sizes = tuple((section, len(list(run))) for section, run in groupby(sections))
    return AnalogySet(name, tuple(questions), sizes, tuple(_skipped(skipped, _ANALOGY_FORM)))


def _place_named(name: str) -> int:
    """Where a column such as "word 2", "b" or "expected" belongs in a question."""
    return 3 if name.lower() in _ANSWER_NAMES else "1a2b3c4d".index(name[-1].lower()) // 2


def _is_heading(cells: list[str]) -> bool:
    return cells[0] == ":" or (cells[0].startswith(":") and len(cells) < 4)


def _usual_width(lines: Sequence[list[str]]) -> int:
    """The commonest number of cells. The later lines settle a tie, since a title comes first."""
    return max(Counter(map(len, reversed(lines))).items(), key=lambda item: item[1], default=(0, 0))[0]


def _columns(lines: Sequence[list[str]]) -> tuple[list[int], list[int]]:
    """The columns of numbers from the left, and the columns of text from the most varied."""
    width = _usual_width(lines)
    sample = [cells for cells in lines[:: 1 + len(lines) // _SAMPLE_LINES] if len(cells) == width]
    numeric, variety = [], {}
    for column, cells in enumerate(zip(*sample, strict=True)):
        if 2 * sum(_number(cell) is not None for cell in cells) >= len(cells):
            numeric.append(column)
        elif 2 * sum(map(bool, cells)) >= len(cells):
            variety[column] = len(set(cells))
    return numeric, sorted(variety, key=lambda column: -variety[column])


def _number(cell: str) -> float | None:
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _skipped(numbers: list[int], form: str) -> Iterator[str]:
    if numbers:
        verb = "were" if numbers[1:] else "was"
        yield f"Line {first_few(list(map(str, numbers)))} {verb} skipped: the file should hold {form}."
