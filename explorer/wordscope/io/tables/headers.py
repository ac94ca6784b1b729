"""Finds where a table starts, and whether its first row names its columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from wordscope.io.tables.delimited import SAMPLE_ROWS, TEXT_COLUMN_NAMES, Row

_FIGURES_ONLY = re.compile(r"[-+$€£]?[\d.,/: -]*\d")
_TOTAL = re.compile(
    r"(grand |column )?(totals?|sum|mean|average)[:.]?"
    r"|summe|gesamt|ergebnis|mittelwert|somme|moyenne|suma|totale",
    re.IGNORECASE,
)
_SURVEY_SUBHEADS = {"response", "open-ended response", "responseid"}


class Headed(NamedTuple):
    # Empty if the table has no header.
    header: list[str]
    rows: Iterator[Row]
    # The number of the row below the header, even if that is empty.
    first: int


def split_header(rows: Iterator[Row], is_name: Callable[[str], object], *, usual: bool = True) -> Headed:
    """Passes over titles. `is_name` knows names to expect; `usual` says whether such tables have a header."""
    rows = below_title(rows, is_name)
    sample = list(islice(rows, SAMPLE_ROWS))
    lines = [cells for _number, cells in sample]
    depth = 1 + _survey_rows(lines)
    if not sample or not (depth > 1 or _is_header(lines[0], lines[1:], is_name, usual)):
        return Headed([], chain(sample, rows), 1)
    header = lines[0]
    # R leaves the column of row names out of the header.
    body = lines[depth:]
    if len(body) > 1 and all(len(cells) == len(header) + 1 and cells[0].isdecimal() for cells in body):
        header = (
            ["", *header] if not _FIGURES_ONLY.fullmatch(header[0]) and _is_index(body, header) else header
        )
    # Files that were joined end to end repeat their header.
    below = (row for row in chain(sample[depth:], rows) if row[1] != lines[0] or len(header) == 1)
    return Headed(header, below, sample[depth - 1][0] + 1)


def known_header(rows: list[Row], is_header: Callable[[list[str]], object], depth: int = 3) -> Headed:
    """For tables of words, in which only familiar names can tell a header from the rows below.

    It must be among the first `depth` rows, and what stands above it is a title.
    """
    for place, (number, cells) in enumerate(rows[:depth]):
        if is_header(cells):
            return Headed(cells, iter(rows[place + 1 :]), number + 1)
    return Headed([], iter(rows), 1)


def names_text(cell: str) -> bool:
    return cell.lower() in TEXT_COLUMN_NAMES


def names_total(cell: str) -> bool:
    """What a spreadsheet calls a last row of sums or means. It is also a word, so the numbers must agree."""
    return bool(_TOTAL.fullmatch(cell))


def column_names(header: list[str], width: int = 0) -> tuple[str, ...]:
    """Distinct in any letter case, and at least `width` of them."""
    names: dict[str, str] = {}
    for place, cell in enumerate(header + [""] * (width - len(header)), 1):
        name = " ".join(cell.split()) or f"column {place}"
        while name.lower() in names:
            name = f"{name} {place}"
        names[name.lower()] = name
    return tuple(names.values())


def below_title(rows: Iterator[Row], is_name: Callable[[str], object] = names_text) -> Iterator[Row]:
    """The rows from the first that has something in each column that the table usually fills."""
    sample = list(islice(rows, SAMPLE_ROWS))
    lines = _without_strays([cells for _number, cells in sample])
    body = lines[len(lines) // 2 :]
    filled = Counter(column for cells in body for column, cell in enumerate(cells) if cell)
    usual = {column for column, count in filled.items() if 2 * count >= len(body)}
    # An exported index column has no name.
    needed = usual - {0} if len(usual) > 1 else usual
    held = [sum(column < len(cells) and bool(cells[column]) for column in needed) for cells in lines]
    for place, (number, cells) in enumerate(sample):
        # With one column, only the gap below it tells a title from a header.
        titled = len(filled) == 1 and place < 3 and _is_title(number, sample[place + 1 : 5], is_name)
        if _survey_rows(lines[place : place + 3]):
            return chain(sample[place:], rows)
        if titled or held[place] < len(needed):
            continue
        if place and not any(map(is_name, cells)) and header_evidence(cells, lines[place + 1 :]) < 0:
            # These are values, so a row above with gaps is their header, or more of them.
            gappy = (above for above in range(place) if _is_row_with_gaps(lines[above], len(needed), is_name))
            place = next(gappy, place)
        return chain(sample[place:], rows)
    return chain(sample, rows)


def header_evidence(first: list[str], others: list[list[str]]) -> int:
    """The columns whose first cell stands out from those below, less those whose first cell is like them."""
    evidence = 0
    for place, cell in enumerate(first):
        below = [cells[place] for cells in others[:50] if place < len(cells) and cells[place]]
        if not cell or not below:
            continue
        shape, count = Counter(map(_shape, below)).most_common(1)[0]
        if cell in below:
            evidence -= 1
        elif "9" in shape and 2 * count > len(below):
            evidence += -1 if _shape(cell) == shape else 1
        elif _FIGURES_ONLY.fullmatch(cell):
            evidence -= 1
        elif len(below) >= 10 and 4 * len(set(below)) <= len(below):
            evidence += 1
    return evidence


def _is_header(
    first: list[str], others: list[list[str]], is_name: Callable[[str], object], usual: bool
) -> bool:
    evidence = header_evidence(first, [cells for cells in others if cells != first])
    if any(map(is_name, first)):
        # A table with no header may have a label such as "review" in every row.
        return evidence >= 0 or not any(
            is_name(cell) for cells in others[:50] if cells != first for cell in cells
        )
    if not usual or (evidence and len(first) > 1):
        return evidence > 0
    # A survey's header is its questions.
    longest = max(first, key=len)
    if len(first) == 1:
        return bool(others) and (len(longest.split()) <= 2 or longest.endswith(("?", ":")))
    if any(map(_FIGURES_ONLY.fullmatch, first)):
        return False
    return longest.endswith(("?", ":", ")")) or (
        len(longest.split()) <= 4 and not longest.endswith((".", "!", "。"))
    )


def _survey_rows(lines: list[list[str]]) -> int:
    """How many more rows a survey tool has put under the header: its questions in full, and its own ids."""
    if len(lines) > 2 and any(cell.startswith('{"ImportId"') for cell in lines[2]):
        return 2
    if len(lines) < 2 or len(lines[0]) < 2:
        return 0
    names, second = ([cell.lower() for cell in cells] for cells in lines[:2])
    # Such as StartDate over Start Date.
    repeats = " " in second[0] and names[:2] == [cell.replace(" ", "") for cell in second[:2]]
    subheads = second[0] in ("", "responseid") and not _SURVEY_SUBHEADS.isdisjoint(second)
    return int(repeats or subheads)


def _without_strays(lines: list[list[str]]) -> list[list[str]]:
    """A cell far to the right of all others was typed by accident."""
    used = sorted({column for cells in lines for column, cell in enumerate(cells) if cell})
    end = next((later for earlier, later in pairwise(used) if later - earlier > 10), None)
    return [cells[:end] for cells in lines]


def _is_index(body: list[list[str]], header: list[str]) -> bool:
    """Whether the first column counts the rows, as against ids beside text with an unquoted separator."""
    return not re.search(r"id$|^(n[or]?|index|#|year)$", header[0], re.IGNORECASE) and body[0][0] == "1"


def _is_row_with_gaps(cells: list[str], needed: int, is_name: Callable[[str], object]) -> bool:
    held = [cell for cell in cells if cell]
    if len(held) < 2:
        return False
    return len(held) >= max(3, needed / 3) or any(is_name(cell) for cell in held)


def _is_title(number: int, following: list[Row], is_name: Callable[[str], object]) -> bool:
    return any(is_name("".join(cells)) for _number, cells in following) or (
        len(following) > 1 and following[0][0] > number + 1 and len("".join(following[0][1]).split()) == 1
    )


def _shape(cell: str) -> str:
    """9 for any number, and a_9 for doc_17."""
    return "9" if _FIGURES_ONLY.fullmatch(cell) else re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", cell[:40]))
