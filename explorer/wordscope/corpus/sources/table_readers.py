"""The readers of delimited text, workbooks, JSON and Parquet: one document a record."""

import io
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import first_few
from wordscope.corpus.sources import json_records
from wordscope.corpus.sources.json_syntax import ASSIGNMENT, whole_values
from wordscope.corpus.sources.reader import Document, Source, document, read_plain
from wordscope.corpus.sources.records import (
    Table,
    documents_of,
    table_of_records,
    table_of_rows,
    text_columns,
)
from wordscope.io.tables.delimited import ONE_COLUMN, delimited_rows, guess_dialect
from wordscope.io.tables.headers import header_evidence, names_text
from wordscope.io.tables.workbooks import SPREADSHEETS, sheets

_JSON = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = frozenset((".csv", ".tsv", ".tab", ".parquet", *SPREADSHEETS, *_JSON))


def tables_in(source: Source) -> Iterator[Table]:
    """The table in a file, or each sheet of a workbook, with no column chosen as the text."""
    if source.suffix in SPREADSHEETS:
        yield from (table_of_rows(rows, None, delimited=False) for _sheet, rows in sheets(source.whole()))
    elif source.suffix in _JSON:
        yield json_table(source)
    elif source.suffix == ".parquet":
        yield parquet_table(source)
    else:
        yield table_of_rows(delimited_rows(source.lines()), None, delimited=True)


def read_delimited(source: Source) -> Iterator[Document]:
    unclosed: list[int] = []
    rows = delimited_rows(source.lines(), unclosed.append)
    yield from documents_of(table_of_rows(rows, source.recipe.text_column, delimited=True), source, "rows")
    if unclosed:
        where = first_few([f"{row:,}" for row in unclosed])
        source.warn(f"a quotation mark in row {where} is not closed, and was ended with its line")


def read_table_or_text(source: Source) -> Iterable[Document]:
    """Reads a .txt as a table only if it plainly is one: prose has commas too, and a play has tabs."""
    # The sample may end in the middle of a line.
    lines = [line + "\n" for line in source.sample.split("\n")[: -1 if len(source.head) > 8000 else None]]
    dialect, share, width = guess_dialect(lines)
    rows = [cells for _number, cells in delimited_rows(iter(lines))]
    if source.recipe.pretokenised or dialect == ONE_COLUMN or share < 0.9 or not rows:
        return read_plain(source)
    first, below = rows[0], rows[1:]
    prose = [
        place
        for place in range(width)
        if 2 * sum(len(cells) > place and _is_prose(cells[place]) for cells in below) >= max(1, len(below))
    ]
    brief = len(first) == width and not any(map(_is_prose, first))
    headed = (
        brief and below and (any(map(names_text, first)) or (prose and header_evidence(first, below) > 0))
    )
    labelled = dialect.delimiter == "\t" and len(prose) == 1 and all(cells[0] and cells[1:] for cells in rows)
    is_table = headed or labelled or source.recipe.text_column in first
    return read_delimited(source) if is_table else read_plain(source)


def read_workbook(source: Source) -> Iterator[Document]:
    """The sheet with the most text, and those that share its text column. The rest are notes or codes."""
    wanted = source.recipe.text_column
    found: dict[str, tuple[Table, str]] = {}
    refusals: dict[str, WordscopeError] = {}
    for sheet, rows in sheets(source.whole()):
        table = table_of_rows(rows, wanted, delimited=False)
        try:
            if table.columns:
                found[sheet] = table, text_columns(table, wanted)[0]
        except WordscopeError as error:
            refusals[sheet] = error
    if not found:
        for refusal in refusals.values():
            raise refusal
        return
    column = max(found.values(), key=lambda each: each[0].prose[each[1]])[1]
    used = {sheet: table for sheet, (table, text) in found.items() if text.lower() == column.lower()}
    for sheet in sorted({*found, *refusals} - set(used)):
        source.warn(f"the sheet “{sheet}” was left out, because its text is not in a column “{column}”")
    for sheet, table in used.items():
        for each in documents_of(table, source, "rows"):
            yield each._replace(metadata={"sheet": sheet, **each.metadata}) if len(used) > 1 else each


def read_json(source: Source) -> Iterator[Document]:
    return documents_of(json_table(source), source)


def json_table(source: Source) -> Table:
    values = json_records.items_in(source.lines(), source.warn)
    return table_of_records(json_records.records_in(values, source.recipe.text_column))


def read_json_or_text(source: Source) -> Iterable[Document]:
    """Reads a .txt that starts like JSON as records, or as text if it turns out not to be JSON."""
    lines = source.lines()
    first = next(lines, "")
    try:
        streamed = isinstance(json.loads(first, strict=False), dict)
    except (ValueError, RecursionError):
        streamed = False
    if streamed:
        items = json_records.items_in(chain([first], lines), source.warn)
    else:
        text = first + "".join(lines)
        try:
            items = json_records.numbered(whole_values(text))
        except WordscopeError:
            return (document(text),)
    return documents_of(json_records.records_in(items, source.recipe.text_column), source)


def read_script(source: Source) -> Iterable[Document]:
    """Twitter's archive keeps its JSON in .js files."""
    values = []
    with suppress(WordscopeError):
        values = whole_values(source.text()) if ASSIGNMENT.match(source.sample) else []
    if not values:
        raise WordscopeError("it is a program, not a document")
    return documents_of(
        json_records.records_in(json_records.numbered(values), source.recipe.text_column), source
    )


def read_parquet(source: Source) -> Iterator[Document]:
    return documents_of(parquet_table(source), source, "rows")


def parquet_table(source: Source) -> Table:
    from arro3.io import read_parquet

    rows = (
        dict(zip(batch.column_names, cells, strict=True))
        for batch in read_parquet(io.BytesIO(source.whole()))
        for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True)
    )
    return table_of_records(json_records.records_in(enumerate(rows, 1), source.recipe.text_column))


def _is_prose(cell: str) -> bool:
    return cell.count(" ") >= 3 or (len(cell) > 12 and not cell.isascii() and " " not in cell)
