"""A table that describes documents: found beside them or attached, and joined by file name or id."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import IO, Final, NamedTuple, TypeAlias

from wordscope.core.errors import WordscopeError
from wordscope.core.wording import counted, first_few
from wordscope.corpus.columns import folded
from wordscope.corpus.documents import DocumentList
from wordscope.corpus.sources.reader import Findings, Source, suffix_of
from wordscope.corpus.sources.records import Table, is_text_field, prose_in
from wordscope.corpus.sources.row_matching import (
    NAMES_FILES,
    PART,
    ROWS_TRIED,
    SUFFIXES,
    Description,
    FileIndex,
    rows_by_file,
    rows_by_value,
)
from wordscope.corpus.sources.table_readers import TABLE_SUFFIXES, tables_in
from wordscope.io.compressed import TooLarge
from wordscope.io.decoding import naming_failures
from wordscope.text.recipe import Recipe

Opener: TypeAlias = Callable[[], AbstractContextManager[IO[bytes]]]

MOST_ROWS: Final = 2_000_000
# Where there are more tables than this, they are the documents themselves.
_MOST_CANDIDATES = 20
_NAMED = 10
_SAYS_SO = re.compile(r"(?:^|[-_ ./])meta(?:[-_ ]?dat(?:a|en)|donn[ée]es)?(?:[-_ .][^/]*)?$", re.IGNORECASE)


class Join(NamedTuple):
    """How a table met the documents, and which of them and of its rows were left over."""

    table: str
    summary: str
    documents: list[str]
    rows: list[str]


class MetadataTables:
    """Takes such tables out of the documents as they are met, and joins them once all are read."""

    def __init__(self, recipe: Recipe, findings: Findings) -> None:
        self._recipe = replace(recipe, text_column=None)
        self._findings = findings
        self._found: list[Description] = []
        self._attached: list[Description] = []
        self.joins: list[Join] = []

    def attach(self, name: str, opener: Opener) -> None:
        with opener() as file:
            tables = [
                _whole(name, table) for table in tables_in(Source(file, name, self._recipe, self._findings))
            ]
        if not any(table.rows for table in tables):
            raise WordscopeError("it has no rows under its header")
        self._attached.append(max(tables, key=lambda table: len(table.rows)))

    def among(self, names: Callable[[], Sequence[str]]) -> Callable[[str, Opener], bool]:
        """A test of whether a file describes the others of a folder or archive, which keeps it if so."""
        others = _Neighbours(names)
        return lambda name, opener: not self._recipe.tables_as_text and self._take(name, opener, others)

    def join(self, documents: DocumentList) -> None:
        """The attached table comes last, so that its values win."""
        tables = self._found + self._attached
        index = FileIndex(documents.source_names if tables else ())
        for table in tables:
            self._join(table, index, documents)

    def _take(self, name: str, opener: Opener, others: "_Neighbours") -> bool:
        suffix, says_so = suffix_of(name), "meta" in name.lower() and bool(_SAYS_SO.search(name))
        if suffix not in TABLE_SUFFIXES and not (says_so and suffix == ".txt"):
            return False
        if len(others.names) < 2 or (others.kinds[suffix] > _MOST_CANDIDATES and not says_so):
            return False
        findings = Findings()
        try:
            with naming_failures(name), opener() as file:
                for table in tables_in(Source(file, name, self._recipe, findings)):
                    rows = [fields for _number, fields in table.sample]
                    catalogue = says_so and len(table.columns) > 1
                    if not catalogue and not _holds_text(table):
                        rows += [fields for _number, fields in islice(table.later, ROWS_TRIED)]
                    if catalogue or _describes(Description(name, table.columns, rows), table, others.index):
                        self._found.append(_whole(name, replace(table, sample=list(enumerate(rows)))))
                        self._findings.warnings += findings.notices()
                        return True
        except WordscopeError:
            # Reading it as a document will fail in turn, and say why.
            return False
        return False

    def _join(self, table: Description, index: FileIndex, documents: DocumentList) -> None:
        key, row_of = rows_by_file(table, index)
        labels: Sequence[str] = index.names
        through = None
        for name, values in documents.values_by_column().items():
            for column in table.columns:
                if folded(name) == folded(column) or all(map(NAMES_FILES.search, (name, column))):
                    rows = rows_by_value(table, column, values)
                    if len(set(rows.values())) > len(set(row_of.values())):
                        key, row_of, labels, through = column, rows, values, name
        warn = self._findings.warnings.append
        if not row_of:
            summary = (
                f"{table.name} was taken for metadata, but none of its columns holds the documents' "
                f"file names or ids, such as “{index.names[0].rpartition('/')[2] if index.names else ''}”."
            )
            self.joins.append(Join(table.name, summary, [], []))
            warn(summary)
            return
        rows_of = [table.rows[row_of[number]] if number in row_of else {} for number in range(len(labels))]
        columns = {name: [row.get(name, "") for row in rows_of] for name in table.columns if name != key}
        joined = documents.describe(columns, through, [number in row_of for number in range(len(labels))])
        used = set(row_of.values())
        share = "all" if joined == len(documents) else f"{joined:,} of"
        left = Join(
            table.name,
            f"{table.name} describes {share} {counted(len(documents), 'document')}, matched by “{key}”.",
            [label for number, label in enumerate(labels) if number not in row_of and label],
            [row.get(key) or "(empty)" for number, row in enumerate(table.rows) if number not in used],
        )
        self.joins.append(left)
        warn(left.summary)
        if left.documents:
            warn(f"No row of {table.name} matches {first_few(left.documents, _NAMED)}.")
        if left.rows:
            unmatched = first_few(left.rows, _NAMED)
            warn(f"Rows of {table.name} that match no document, or repeat another: {unmatched}.")


class _Neighbours:
    """The files of a folder or archive. They are listed only when a table turns up among them."""

    def __init__(self, names: Callable[[], Sequence[str]]) -> None:
        self._list = names

    @cached_property
    def names(self) -> Sequence[str]:
        return self._list()

    @cached_property
    def kinds(self) -> Counter[str]:
        return Counter(map(suffix_of, self.names))

    @cached_property
    def index(self) -> FileIndex:
        return FileIndex(self.names)


def _whole(name: str, table: Table) -> Description:
    rows = [fields for _number, fields in islice(table, MOST_ROWS + 1)]
    if len(rows) > MOST_ROWS:
        raise TooLarge(f"it has more than {MOST_ROWS:,} rows, the limit for metadata")
    return Description(name, table.columns, rows)


def _holds_text(table: Table) -> bool:
    prose = prose_in(fields for _number, fields in table.sample)
    rows = len(table.sample)
    return any(count > (10 if is_text_field(name) else 300) * rows for name, count in prose.items())


def _describes(table: Description, source: Table, index: FileIndex) -> bool:
    """Whether it names half of the other files, or files in half of its rows."""
    if len(table.columns) < 2:
        return False
    key, row_of = rows_by_file(table, index)
    row_of = {file: row for file, row in row_of.items() if index.names[file] != table.name}
    if not row_of:
        return False
    cells = [table.rows[row][key] for row in row_of.values()]
    # Ids such as 1 and 2, or a year, can meet the names of files by chance.
    named = any(SUFFIXES.search(cell.lower()) for cell in cells)
    sure = max(index.find(cell)[0] for cell in cells) > PART and not all(map(str.isdecimal, cells))
    if _holds_text(source) and not named and not (sure and len(cells) > 1):
        return False
    half_the_files = 2 * len(row_of) >= len(index.names) - 1 and (named or sure or len(cells) > 1)
    return half_the_files or 2 * len(set(row_of.values())) >= len(table.rows)
