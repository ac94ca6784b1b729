"""Reads a person's own stop words, or any other list of words."""

import math
import re
from pathlib import Path

from wordscope.core.errors import WordscopeError
from wordscope.corpus.quantities import parse_number
from wordscope.io.decoding import read_text
from wordscope.io.tables.delimited import Row
from wordscope.io.tables.headers import below_title, known_header, names_total
from wordscope.io.tables.small import read_rows
from wordscope.io.tables.workbooks import SPREADSHEETS
from wordscope.text.word_lists import WordList

# Only a space makes a comment of the mark, because "#metoo" is a word to study.
_COMMENT = re.compile(r"(?m)(^|\s)(#+ |\|).*")
_HEADING = re.compile(r"(stop[ _-]?)?(word|term|token)s?", re.IGNORECASE)


def read_stop_list(path: Path) -> str:
    """The words as a recipe holds them: sorted, so that no running text is kept, with spaces between."""
    # Published lists start their comments with # or |.
    words = set(re.findall(r'[^\s,;"]+', re.sub(r"(?m)(^|\s)[#|].*", "", _listed_text(path))))
    if not words:
        raise WordscopeError(f"{path} has no words. List your stop words in it, one a line.")
    return " ".join(sorted(words))


def read_word_list(path: Path) -> WordList:
    """The list in its own order, with its phrases, and named after its file."""
    words = WordList.typed(_COMMENT.sub("", _listed_text(path)), path.stem)
    if not words.entries:
        raise WordscopeError(f"{path} has no words. List them in it, one a line.")
    return words


def _listed_text(path: Path) -> str:
    if path.suffix.lower() in (*SPREADSHEETS, ".csv", ".tsv"):
        return "\n".join(_cells(read_rows(path, lambda line: bool(_COMMENT.match(line)), spaced=False)))
    return read_text(path)


def _cells(rows: list[Row]) -> list[str]:
    """Beside a column of words there may be counts or notes, as in an exported vocabulary."""
    header, below, _ = known_header(
        list(below_title(iter(rows))), lambda cells: any(map(_HEADING.fullmatch, cells))
    )
    place = next((place for place, name in enumerate(header) if _HEADING.fullmatch(name)), None)
    lines = [cells for _number, cells in below]
    if counts := _column_of_counts(lines):
        *others, last = (parse_number(cells[counts]) or 0 for cells in lines)
        if names_total(lines[-1][0]) and others[1:] and math.isclose(last, sum(others), rel_tol=0.01):
            lines.pop()
        lines = [cells[:counts] for cells in lines] if place is None else lines
    return [",".join(cells if place is None else cells[place : place + 1]) for cells in lines]


def _column_of_counts(lines: list[list[str]]) -> int | None:
    """The first with a number in every row, if it stands after the words."""
    width = min(map(len, lines)) if lines[1:] else 0
    numeric = (at for at in range(width) if all(parse_number(cells[at]) is not None for cells in lines))
    return next(numeric, None)
