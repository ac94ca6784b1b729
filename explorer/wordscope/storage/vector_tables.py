"""Vectors in a table, as R, pandas and spreadsheets save them: with commas, quotation marks or a header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Final

NUMBER: Final = r"[+-]?(?:(?:\d++[.,]?\d*+|[.,]\d++)(?:e[+-]?\d++)?|nan|inf|infinity)"
WORD_COLUMNS: Final = ("word", "words", "token", "label", "term", "name")

_SAMPLE_ROWS = 30
_MOST_HEADINGS = 10
# A typeset minus sign, as its bytes.
_MINUS = "−".encode().decode("latin-1")
_IS_NUMBER = re.compile(NUMBER, re.IGNORECASE).fullmatch
_NOT_DIMENSIONS = re.compile(r"|index|id|unnamed: 0|counts?|freq(uency)?|rank|n", re.IGNORECASE)
_QUOTED_WORDS = re.compile(r'[^\r\n]*[\r\n]+(?:(?:\d+[ \t])?"[^\r\n]+"[ \t][^\r\n]+(?:[\r\n]+|\Z)){2}')
_BETWEEN_NUMBERS = str.maketrans("[](),\r\n", " " * 7)
_IN_A_LINE = str.maketrans("\t\r\n", "   ")


@dataclass(frozen=True)
class Columns:
    """Where a table has what. A column of numbers may hold a whole vector, as in "[0.1, 0.2]"."""

    delimiter: str
    quoted: bool
    word: int | None
    numbers: tuple[int, ...]
    dimensions: int
    # Bytes of header, and bytes in a row.
    start: int
    row_size: int
    # Whether the rows are a word and then its numbers, between spaces or tabs, which needs no converting.
    is_plain: bool
    # Whether the rows hold fractions and no sentences.
    is_convincing: bool


def find_columns(head: bytes) -> Columns | None:
    """None unless most of the first rows are alike, and hold two or more numbers."""
    text = head.decode("latin-1")
    found = (_columns(text, delimiter) for delimiter in "\t ;,")
    return max(filter(None, found), key=lambda each: each.dimensions, default=None)


def as_plain_text(lines: Iterable[str], columns: Columns, size: int) -> Iterator[bytes]:
    """The rows as a word and its numbers between spaces, in pieces of at most `size` bytes."""
    cells_of = itemgetter(*columns.numbers, columns.numbers[0])
    held = bytearray()
    for cells in _rows(lines, columns.delimiter, columns.quoted):
        try:
            word = "" if columns.word is None else cells[columns.word].translate(_IN_A_LINE)
            numbers = " ".join(cells_of(cells)[:-1]).replace(_MINUS, "-")
        except IndexError:
            word, numbers = cells[0].translate(_IN_A_LINE), ""
        if len(columns.numbers) == 1:
            numbers = numbers.translate(_BETWEEN_NUMBERS)
        # One part too many, as in "about 1.25", would be taken for the end of the word.
        if numbers.count(" ") >= columns.dimensions and len(numbers.split()) > columns.dimensions:
            numbers = ""
        held += f"{word} {numbers}\n".encode("latin-1")
        while len(held) >= size:
            yield bytes(held[:size])
            del held[:size]
    yield bytes(held)


def _rows(lines: Iterable[str], delimiter: str, quoted: bool) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    rows = csv.reader(
        lines,
        delimiter=delimiter,
        quotechar='"' if quoted else None,
        skipinitialspace=True,
        # R's write.table escapes a quotation mark, where CSV doubles it.
        escapechar="\\" if quoted and delimiter == " " else None,
    )
    return (cells for cells in rows if any(cells))


def _columns(text: str, delimiter: str) -> Columns | None:
    # In unquoted files a quotation mark is a word like any other.
    quoted = delimiter in ",;" or _QUOTED_WORDS.match(text) is not None
    stream = io.StringIO(text, newline="")
    rows, ends = [], []
    try:
        for cells in islice(_rows(iter(stream.readline, ""), delimiter, quoted), _SAMPLE_ROWS):
            rows.append(cells[:-1] if cells[1:] and not cells[-1].strip() else cells)
            ends.append(stream.tell())
    except csv.Error:
        return None
    if not rows[1:]:
        return None
    width = Counter(map(len, rows[1:])).most_common(1)[0][0]
    first = next((at for at, cells in enumerate(rows) if not _is_heading(cells, width, delimiter)), len(rows))
    body = [cells for cells in rows[first:] if len(cells) == width]
    if 2 * len(body) <= len(rows) - first or first > _MOST_HEADINGS:
        return None
    # R gives the column of row names no heading.
    header = next((cells for cells in rows[:first] if width - len(cells) in (0, 1)), ["?"] * width)
    names = [name.strip().lower() for name in [""] * (width - len(header)) + header]
    sizes = [_numbers_in([cells[place] for cells in body], place == 0) for place in range(width)]
    whole = [all(cells[place].isdigit() for cells in body) for place in range(width)]
    labels = [place for place in range(width) if not sizes[place]]
    named = [place for place in range(width) if names[place] in WORD_COLUMNS]
    word = next(iter(named or labels or [0] * whole[0]), None)
    numbers = [
        place
        for place in range(width)
        if sizes[place] and place != word and not (whole[place] and _is_index(place, word, names[place]))
    ]
    numbers = [place for place in numbers if sizes[place] > 1][:1] or numbers
    dimensions = sum(sizes[place] for place in numbers)
    if dimensions < 2 or (word is None and dimensions > len(numbers)):
        return None
    return Columns(
        delimiter,
        quoted,
        word,
        tuple(numbers),
        dimensions,
        ends[first - 1] if first else 0,
        (ends[-1] - ends[0]) // (len(ends) - 1),
        is_plain=not quoted
        and _MINUS not in text[: ends[-1]]
        and numbers == list(range(word == 0, width))
        and (dimensions == len(numbers) or not re.search(r"[\[(,]", body[0][-1])),
        is_convincing=len(labels) < 3
        and not all(whole[place] for place in numbers)
        and 2 * sum(cells[place].count(" ") > 2 for cells in body for place in labels) < len(body),
    )


def _is_index(place: int, word: int | None, name: str) -> bool:
    return (place == 0 and word == 1) or bool(_NOT_DIMENSIONS.fullmatch(name))


def _numbers_in(cells: list[str], likely_words: bool) -> int:
    """How many numbers each cell of a column holds: none if it holds words. A few may be spoilt."""
    size, count = Counter(map(_count_numbers, cells)).most_common(1)[0]
    return size if count == len(cells) or not likely_words else 0


def _count_numbers(cell: str) -> int:
    cell = cell.strip().replace(_MINUS, "-")
    if _IS_NUMBER(cell):
        return 1
    parts = cell.translate(_BETWEEN_NUMBERS).split()
    return len(parts) if parts[1:] and all(map(_IS_NUMBER, parts)) else 0


def _is_heading(cells: list[str], width: int, delimiter: str) -> bool:
    """A title, or names for the columns, which may just count them from 0 or 1."""
    numbers = [cell.strip() for cell in cells if _count_numbers(cell)]
    if len(cells) < width - 1 or len(cells) > width:
        return not any(re.search(r"\d[.,]\d", cell) for cell in numbers) and delimiter != " "
    values = [float(each) for each in numbers if re.fullmatch(r"\d+(\.0*)?([eE]\+?\d+)?", each)]
    named = len(numbers) == len(cells) or any(cell.strip().lower() in ("", *WORD_COLUMNS) for cell in cells)
    counting = [[float(start + step) for step in range(len(numbers))] for start in (0, 1)]
    return not numbers or (values in counting and (named or (delimiter != " " and values[:3] == [0, 1, 2])))
