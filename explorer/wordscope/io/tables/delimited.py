"""Rows of cells from text with commas, tabs, semicolons or bars between them."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Final, NamedTuple, TypeAlias

# A row's number in its file, and its cells. Empty rows are left out, but counted.
Row: TypeAlias = tuple[int, list[str]]

SAMPLE_ROWS: Final = 200
TEXT_COLUMN_NAMES: Final = (
    *("text", "full_text", "body", "content", "sentence", "transcript"),
    *("fulltext", "selftext", "body_text", "tweet", "message", "abstract", "review", "comment", "speech"),
)


class Dialect(NamedTuple):
    delimiter: str
    quoted: bool = True


ONE_COLUMN: Final = Dialect("\x1e")
# Programs often write tab-separated files with no quoting, where a quotation mark belongs to the text.
_DIALECTS = (Dialect("\t"), Dialect("\t", quoted=False), Dialect(";"), Dialect(","), Dialect("|"))


def delimited_rows(lines: Iterator[str], unclosed: Callable[[int], object] = lambda _: None) -> Iterator[Row]:
    """`unclosed` hears the number of each row whose quotation mark had to be ended with its line."""
    sample = list(islice(lines, 10 * SAMPLE_ROWS))
    dialect, _share, width = guess_dialect(sample)
    if not dialect.quoted:
        return filled(_parse(chain(sample, lines), dialect))
    return filled(_mended(chain(sample, lines), dialect, width, unclosed))


def guess_dialect(sample: list[str]) -> tuple[Dialect, float, int]:
    """The dialect, the share of the rows that have the usual number of cells, and that number."""
    csv.field_size_limit(2**31 - 1)
    scores = {dialect: _regularity(sample, dialect) for dialect in _DIALECTS}
    dialect = max(scores, key=lambda each: scores[each][:2])
    share, _count, width = scores[dialect]
    first = next((line for line in sample if line.strip()), "")
    if share < 0.5 or first.strip().strip('"').lower() in TEXT_COLUMN_NAMES:
        return ONE_COLUMN, 1, 1
    return dialect, share, width


def filled(rows: Iterable[Iterable[str]]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _parse(lines: Iterable[str], dialect: Dialect, *, strict: bool = False) -> Iterator[list[str]]:
    quote = '"' if dialect.quoted else None
    return csv.reader(
        lines, delimiter=dialect.delimiter, quotechar=quote, skipinitialspace=True, strict=strict
    )


def _mended(
    lines: Iterator[str], dialect: Dialect, width: int, unclosed: Callable[[int], object]
) -> Iterator[list[str]]:
    """A quotation mark that is never closed would make one cell of the rows below it."""
    # The lines of the row being read, and lines to read again, the last first.
    held: list[str] = []
    again: list[str] = []

    def noted() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            held.append(line)
            yield line

    number = 0
    while True:
        try:
            for cells in _parse(noted(), dialect, strict=True):
                held.clear()
                number += 1
                yield cells
        except csv.Error:
            number += 1
        else:
            return
        swallowed = _are_rows(held[1:], dialect, width)
        again += reversed(held[1:] if swallowed else held)
        if swallowed:
            unclosed(number)
            *cells, rest = next(_parse(held[:1], dialect))
            cells += rest.split(dialect.delimiter)
        else:
            cells = next(_parse(noted(), dialect))
        held.clear()
        yield cells


def _are_rows(lines: list[str], dialect: Dialect, width: int) -> bool:
    """Whether these lines are rows of their own, rather than the later lines of one cell."""
    widths = [len(next(_parse([line], dialect))) for line in lines[:SAMPLE_ROWS] if line.strip()]
    return 2 * sum(each >= width for each in widths) > len(widths)


def _regularity(lines: list[str], dialect: Dialect) -> tuple[float, int, int]:
    """The share and the number of rows that have the usual number of cells, and that number: two or more."""
    widths = [len(row) for row in _parse(lines, dialect) if "".join(row).strip()]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    if not usual:
        return 0, 0, 1
    width, count = usual[0]
    # A title above the table does not count against it, unless there is more title than table.
    title = widths.index(width)
    return count / (len(widths) - (title if title <= min(count + 2, 10) and count > 1 else 0)), count, width
