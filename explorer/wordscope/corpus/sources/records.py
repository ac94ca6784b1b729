"""Records as documents: one field holds the text, and the others describe it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias

from wordscope.core.errors import WordscopeError
from wordscope.corpus.sources.reader import Document, Source, document
from wordscope.io.tables.delimited import SAMPLE_ROWS, TEXT_COLUMN_NAMES, Row
from wordscope.io.tables.headers import column_names, names_text, split_header

# Its number in its file, and its fields.
Record: TypeAlias = tuple[int, dict[str, str]]

_NOT_PROSE = re.compile(r"[\W\d]*|[!-~]+")
# What R, pandas, spreadsheets, databases and Reddit leave where there is no text.
_NO_TEXT = frozenset(("", "NA", "NaN", "nan", "NULL", "null", "#N/A", "\\N", "[deleted]", "[removed]"))
# How Office writes a control character, which other programs then pass on as it is.
_OFFICE_ESCAPE = re.compile(r"_x000D_\n?|_x00[01][0-9A-F]_")


@dataclass(frozen=True)
class Table:
    """Records whose first few can be looked at without using them up."""

    columns: tuple[str, ...]
    sample: list[Record]
    later: Iterator[Record]
    # The number that the first record has, or would have had if it were not empty.
    first: int = 1

    def __iter__(self) -> Iterator[Record]:
        return chain(self.sample, self.later)

    @property
    def prose(self) -> dict[str, int]:
        """How much the first rows of each column hold."""
        return prose_in([fields for _number, fields in self.sample], self.columns)


def table_of_records(records: Iterable[Record]) -> Table:
    later = iter(records)
    sample = list(islice(later, SAMPLE_ROWS))
    return Table(tuple(dict.fromkeys(name for _number, fields in sample for name in fields)), sample, later)


def table_of_rows(rows: Iterator[Row], wanted: str | None, *, delimited: bool) -> Table:
    """In `delimited` text, a row with too many cells has separators in text that was not quoted."""
    names = {" ".join(part.lower().split()) for part in (wanted, *wanted.split("+"))} if wanted else set()
    header, rows, first = split_header(rows, lambda cell: names_text(cell) or cell.lower() in names)
    sample = list(islice(rows, SAMPLE_ROWS))
    widest = max((len(cells) for _number, cells in sample), default=0)
    columns = column_names(header, 0 if header and delimited else widest)
    if delimited and columns:
        prose = prose_in([dict(zip(columns, cells, strict=False)) for _number, cells in sample], columns)
        known = [
            place for place, name in enumerate(columns) if name.lower() in names or name.lower() == "text"
        ]
        place = known[0] if known else columns.index(max(prose, key=prose.__getitem__))
        rows = _rejoined(chain(sample, rows), len(columns), place)
    else:
        rows = chain(sample, rows)
    records = ((number, dict(zip(columns, cells, strict=False))) for number, cells in rows)
    return Table(columns, list(islice(records, SAMPLE_ROWS)), records, first)


def documents_of(records: Iterable[Record], source: Source, things: str = "records") -> Iterator[Document]:
    """A document for each record that has text. The rest are counted in a notice, as `things`."""
    table = records if isinstance(records, Table) else table_of_records(records)
    if not table.columns:
        return
    chosen = text_columns(table, source.recipe.text_column)
    stand_ins = () if source.recipe.text_column else _stand_ins(table, chosen[0])
    noted = source.findings.columns
    for column in table.columns:
        noted[column] = noted.get(column, False) or column in chosen
    expected, empty, one = table.first, 0, len(chosen) == 1
    for number, fields in table:
        text = fields.pop(chosen[0], "") if one else _joined(fields.pop(each, "") for each in chosen)
        if text in _NO_TEXT:
            other = next(
                (name for name in fields if name in stand_ins and fields[name] not in _NO_TEXT), None
            )
            text = fields.pop(other) if other else ""
            noted |= {other: True} if other else {}
        if "_x00" in text:
            text = _OFFICE_ESCAPE.sub("\n", text)
        if source.aligned:
            # Row n translates row n of the other table, so each is one line, however empty.
            yield from (document("\n", blank) for blank in range(expected, number))
            yield document(text.replace("\n", " ") + "\n", number, fields)
            expected = number + 1
        elif text:
            yield document(text, number, fields)
        else:
            empty += 1
    source.leave_out(f"{things} with no text", empty)


def text_columns(table: Table, wanted: str | None) -> tuple[str, ...]:
    """The one with the most prose, or those that are `wanted`, such as "title+abstract"."""
    by_small_name = {name.lower(): name for name in table.columns}
    if wanted is None:
        prose = table.prose
        if "text" in by_small_name and (prose[by_small_name["text"]] or not any(prose.values())):
            return (by_small_name["text"],)
        if not any(prose.values()):
            raise WordscopeError("it has no text in any column")
        return (max(prose, key=lambda name: (prose[name] + 1) * (3 if is_text_field(name) else 1)),)
    for parts in ([wanted], wanted.split("+")):
        names = [" ".join(part.lower().split()) for part in parts]
        if all(name in by_small_name for name in names):
            return tuple(by_small_name[name] for name in names)
    raise WordscopeError(f"it has no column “{wanted}”; its columns are {', '.join(table.columns[:20])}")


def is_text_field(name: str) -> bool:
    """Such as "body" or "tweet.full_text"."""
    return names_text(name.rpartition(".")[2])


def prose_in(sample: Iterable[dict[str, str]], columns: Sequence[str] = ()) -> dict[str, int]:
    """The length of each column's prose. Repeats count once, and numbers and addresses hardly at all."""
    values: defaultdict[str, set[str]] = defaultdict(set, {name: set() for name in columns})
    for fields in sample:
        for name, value in fields.items():
            values[name].add(value)
    return {name: sum(map(prose_length, held)) for name, held in values.items()}


def prose_length(value: str) -> int:
    if value.startswith(("{'", '{"', "[{", "['", "<a href")):
        # A list or an object that was written into a cell.
        return 0
    return value.isalpha() * 2 if _NOT_PROSE.fullmatch(value) else len(value)


def _joined(cells: Iterable[str]) -> str:
    return "\n\n".join(cell for cell in cells if cell not in _NO_TEXT).strip()


def _stand_ins(table: Table, chosen: str) -> frozenset[str]:
    """Fields that hold the text where the chosen one does not, as a comment's body does for a post's."""
    prefix = chosen[: chosen.rfind(".") + 1]
    usual = {prefix + name for name in TEXT_COLUMN_NAMES} | set(filter(names_text, table.columns))
    beside = {
        name
        for _number, fields in table.sample
        if fields.get(chosen, "") not in _NO_TEXT
        for name, value in fields.items()
        if value not in _NO_TEXT
    }
    return frozenset(usual - beside if is_text_field(chosen) else ())


def _rejoined(rows: Iterator[Row], width: int, text_place: int) -> Iterator[Row]:
    for number, cells in rows:
        if (extra := len(cells) - width) > 0:
            span = slice(text_place, text_place + extra + 1)
            cells[span] = [", ".join(cells[span])]
        yield number, cells
