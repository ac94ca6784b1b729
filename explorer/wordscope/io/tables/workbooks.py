"""Rows of cells from the sheets of a workbook."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Final

import numpy as np

from wordscope.core.errors import WordscopeError
from wordscope.io.compressed import TooLarge, check_package
from wordscope.io.tables.delimited import Row, filled

SPREADSHEETS: Final = (".xlsx", ".xlsm", ".xls", ".ods")
MOST_CELLS: Final = 100_000_000

_SHOWN = (int, float, datetime.date, datetime.time, Decimal, np.generic)
_WIDEST_GAP = 20
_SHEET = re.compile(r"xl/worksheets/[^/]+[.]xml", re.IGNORECASE)
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d+)"')
_PLACE = re.compile(rb' r="([A-Z]{0,3})(\d{1,9})"')
_EMPTY_CELLS = re.compile(rb'(<table:table-cell [^>]*?columns-repeated=")\d{3,}("[^>]*/>)')
_EMPTY_ROWS = re.compile(
    rb'(<table:table-row [^>]*?rows-repeated=")\d{4,}'
    rb'("[^>]*>(?:\s*<table:table-cell[^>]*/>)*\s*</table:table-row>)'
)


def sheets(content: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each visible sheet with its name."""
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    check_package(content)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(_without_voids(content))) as workbook:
            for about in workbook.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                    continue
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.start is not None:
                    # A stray cell in an .xls file leaves up to 65,000 empty rows above it.
                    rows = (row if row.count("") < len(row) else () for row in sheet.iter_rows())
                    yield about.name, filled(map(cell_text, row) for row in rows)
    except CalamineError as error:
        damaged = f"it cannot be read as a spreadsheet ({error})"
        raise WordscopeError(
            "it needs a password" if isinstance(error, PasswordError) else damaged
        ) from error


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    # Only a missing number or time differs from itself.
    if not isinstance(value, _SHOWN) or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


def _without_voids(content: bytes) -> bytes:
    """calamine sets memory aside for every cell up to the furthest, so stray cells are first drawn nearer."""
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        changed = {}
        for member in package.infolist():
            if member.filename == "content.xml":
                sheet = package.read(member)
                for void in (_EMPTY_CELLS, _EMPTY_ROWS):
                    sheet = void.sub(rb"\g<1>%d\2" % _WIDEST_GAP, sheet)
                changed[member.filename] = sheet
            elif _SHEET.fullmatch(member.filename) and not _is_dense(package, member):
                changed[member.filename] = _drawn_together(package.read(member))
        if not changed:
            return content
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as target:
            for name in dict.fromkeys(package.namelist()):
                if name.endswith((".xml", ".rels", "mimetype")):
                    target.writestr(name, changed.get(name) or package.read(name))
    return copy.getvalue()


def _is_dense(package: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    """Whether the sheet states its extent, and fills a fair part of it."""
    with package.open(member) as sheet:
        stated = _DIMENSION.search(sheet.read(4096))
    return bool(stated and _column_number(stated[1]) * int(stated[2]) <= max(member.file_size // 4, 100_000))


def _drawn_together(sheet: bytes) -> bytes:
    places = _PLACE.findall(sheet)
    letters = {letter for letter, _ in places if letter}
    columns = _closed_up(map(_column_number, letters), _WIDEST_GAP)
    rows = _closed_up((int(row) for _, row in places), 50 * _WIDEST_GAP)
    if max(columns.values()) * max(rows.values()) > MOST_CELLS:
        raise TooLarge(f"one of its sheets spans more than {MOST_CELLS:,} cells; save it as .csv")
    if all(old == new for moved in (columns, rows) for old, new in moved.items()):
        return sheet
    renamed = {letter: _column_name(columns[_column_number(letter)]) for letter in letters} | {b"": b""}
    return _PLACE.sub(lambda place: b' r="%s%d"' % (renamed[place[1]], rows[int(place[2])]), sheet)


def _closed_up(places: Iterable[int], widest: int) -> dict[int, int]:
    """Where each place comes once no gap is wider than that."""
    used = sorted({0, *places})
    steps = (min(later - earlier, widest) for earlier, later in pairwise(used))
    return dict(zip(used, accumulate(steps, initial=0), strict=True))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * int(26**place) for place, letter in enumerate(reversed(letters)))


def _column_name(number: int) -> bytes:
    return _column_name((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""
