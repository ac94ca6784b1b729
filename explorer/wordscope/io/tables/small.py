"""A table that fits in memory, such as a word list, a dictionary or a set of questions."""

import io
from collections.abc import Callable
from pathlib import Path

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import describe_size
from wordscope.io.compressed import LARGEST_WHOLE_FILE, raw_blocks, read_whole
from wordscope.io.decoding import naming_failures, read_text
from wordscope.io.tables.delimited import Row, delimited_rows
from wordscope.io.tables.workbooks import SPREADSHEETS, sheets


def is_remark(line: str) -> bool:
    return line.startswith("#")


def read_rows(
    path: Path,
    is_comment: Callable[[str], bool] = is_remark,
    most_bytes: int = LARGEST_WHOLE_FILE,
    *,
    spaced: bool = True,
) -> list[Row]:
    """The rows of a text file or of a workbook's first sheet, with any title and header among them."""
    with naming_failures(path):
        if path.exists() and not path.is_file():
            raise WordscopeError(f"it is {'a folder' if path.is_dir() else 'a pipe or device'}, not a file")
        if path.stat().st_size > most_bytes:
            raise WordscopeError(f"it is over {describe_size(most_bytes)}, far more than such a table holds")
        if path.suffix.lower() in SPREADSHEETS:
            with path.open("rb") as file:
                rows = next((list(rows) for _name, rows in sheets(read_whole(raw_blocks(file)))), [])
            return [row for row in rows if not is_comment(" ".join(row[1]))]
    return rows_of_text(read_text(path), is_comment, spaced=spaced)


def rows_of_text(
    text: str, is_comment: Callable[[str], bool] = is_remark, *, spaced: bool = True
) -> list[Row]:
    """If `spaced`, lines that mostly have no other separator are split at spaces."""
    rows = list(
        delimited_rows("\n" if is_comment(line) else line for line in io.StringIO(text, newline=None))
    )
    if spaced and 2 * sum(len(cells) == 1 for _number, cells in rows) > len(rows):
        return [(number, " ".join(cells).split()) for number, cells in rows]
    return rows
