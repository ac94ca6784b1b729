"""The documents of a corpus and what is known of them, kept by column so that a million rows stay small."""

import re
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

import numpy as np

from wordscope.core.arrays import Ids
from wordscope.core.errors import WordscopeError
from wordscope.corpus.columns import YEAR_NAME, Column, folded, is_missing
from wordscope.corpus.dates import names_a_time

LONGEST_VALUE: Final = 200
MOST_COLUMNS: Final = 200
# An author's years are not the year of the text.
_LIFE = re.compile("birth|born|death|died", re.IGNORECASE)
_DATE_ORDER = re.compile(r"\([dmy/.-]+\)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Documents:
    sources: Column
    # A document's row in its table, or 0 if it is a whole file.
    rows: Ids
    columns: Mapping[str, Column]

    def __len__(self) -> int:
        return len(self.rows)

    def name(self, document: int) -> str:
        row = self.rows[document]
        return f"{self.sources[document]}, row {row}" if row else self.sources[document]

    def column(self, name: str) -> Column:
        """The column of this name, in any letter case."""
        for known, column in self.columns.items():
            if folded(name) in (folded(known), folded(_DATE_ORDER.sub("", known))):
                return column
        known = ", ".join(list(self.columns)[:20]) or "none"
        raise WordscopeError(f"The documents have no column “{name}”. Their columns are: {known}.")

    @cached_property
    def described_by(self) -> tuple[str, ...]:
        """The columns, apart from the file and folder that a document's name already shows."""
        parts = [source.rpartition("/") for source in self.sources.values]
        shown = {"file": {file for _, _, file in parts}, "folder": {folder for folder, _, _ in parts}}
        shown["corpus"] = shown["file"] | {folder.partition("/")[0] for folder in shown["folder"]}
        return tuple(
            name
            for name, column in self.columns.items()
            if not shown.get(name, set()).issuperset(column.values)
        )

    @cached_property
    def dividing_columns(self) -> list[str]:
        """The likeliest to filter or split by first: time, then groups, then numbers that only name a row."""

        def rank(name: str) -> tuple[bool, ...]:
            column = self.columns[name]
            values = len(column.values) - 1
            patchy = 2 * sum(map(is_missing, map(column.__getitem__, spread))) > len(spread)
            if values < 2 or patchy:
                return True, values < 2
            named = bool(YEAR_NAME.search(name) or names_a_time(name)) and not _LIFE.search(name)
            when = not column.is_time, not named or not column.is_time, name.lower() != "year", "." in name
            return False, *when, 2 * values > len(self), name == "file"

        spread = range(0, len(self), 1 + len(self) // 100)
        return sorted(self.columns, key=rank)

    def cells(self, document: int) -> list[str]:
        """Its value in each column of `described_by`."""
        return [self.columns[name][document] for name in self.described_by]

    def metadata(self, document: int) -> dict[str, str]:
        return {name: value for name in self.described_by if (value := self.columns[name][document])}

    @classmethod
    def unpack(cls, values: Any, codes: Ids) -> "Documents":
        """The reverse of `DocumentList.pack`."""
        rows, sources, *others = codes.reshape(len(values["columns"]) + 2, -1)
        columns = {
            name: Column(each, held, name)
            for (name, each), held in zip(values["columns"], others, strict=True)
        }
        return cls(Column(values["sources"], sources), rows, columns)


class _GrowingColumn:
    def __init__(self, name: str) -> None:
        self.name = name
        self.values = {"": 0}
        self.codes = array("i")

    def set(self, document: int, value: str) -> None:
        code = self.values.setdefault(value, len(self.values))
        if len(self.codes) != document:
            self.resize(document)
        self.codes.append(code)

    def overlay(self, cells: Sequence[str], keys: Ids) -> None:
        """Gives each document the cell of its key, counted from 1, unless that is empty."""
        codes = [self.values.setdefault(cell[:LONGEST_VALUE], len(self.values)) for cell in ("", *cells)]
        given = np.array(codes, np.int32)[keys]
        merged = np.where(given > 0, given, self.as_array(len(keys)))
        # A value that was replaced everywhere must not be offered in a filter.
        used, values = np.union1d(merged, [0]), list(self.values)
        self.values = {values[code]: place for place, code in enumerate(used.tolist())}
        self.codes = array("i", used.searchsorted(merged).astype(np.int32).tobytes())

    def as_array(self, length: int) -> Ids:
        self.resize(length)
        return np.array(self.codes, np.int32)

    def resize(self, length: int) -> None:
        del self.codes[length:]
        self.codes.frombytes(bytes(self.codes.itemsize * (length - len(self.codes))))


class DocumentList:
    """Documents as they are read."""

    def __init__(self) -> None:
        self._sources = _GrowingColumn("")
        self._rows = array("i")
        self._columns: dict[str, _GrowingColumn] = {}

    def add(self, source: str, row: int, *metadata: Mapping[str, str]) -> None:
        """Names match in any letter case, and a later value replaces an earlier one."""
        document = len(self._rows)
        self._rows.append(row)
        self._sources.set(document, source)
        for fields in metadata:
            for name, value in fields.items():
                column = self._columns.get(name.lower())
                if column := column or (self._column(name) if value else None):
                    column.set(document, value[:LONGEST_VALUE])

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def source_names(self) -> list[str]:
        return list(self._sources.values)[1:]

    def values_by_column(self) -> dict[str, list[str]]:
        """The different values of each column."""
        return {column.name: list(column.values)[1:] for column in self._columns.values()}

    def describe(
        self, columns: Mapping[str, Sequence[str]], through: str | None, matched: Sequence[bool]
    ) -> int:
        """Adds columns that have a cell for each source, or for each value of the column `through`.

        A cell that is not empty replaces what a document had. Returns how many documents were `matched`.
        """
        key = self._sources if through is None else self._columns[through.lower()]
        keys = key.as_array(len(self))
        for name, cells in columns.items():
            if any(cells) and (column := self._column(name)):
                column.overlay(cells, keys)
        return int(np.array([False, *matched])[keys].sum())

    def describe_sources(self, columns: Mapping[str, Sequence[str]]) -> None:
        """Adds first columns that have a cell for each source. A source's own column of that name wins."""
        sources = self._sources.as_array(len(self))
        for name, cells in columns.items():
            if own := self._columns.get(name):
                filled = set(np.unique(sources[own.as_array(len(self)) > 0]).tolist())
                cells = ["" if source in filled else cell for source, cell in enumerate(cells, 1)]
            if any(cells):
                self._columns.setdefault(name, _GrowingColumn(name)).overlay(cells, sources)
        self._columns = {
            name: self._columns[name] for name in (*columns, *self._columns) if name in self._columns
        }

    def _column(self, name: str) -> _GrowingColumn | None:
        if len(self._columns) < MOST_COLUMNS:
            self._columns.setdefault(name.lower(), _GrowingColumn(name))
        return self._columns.get(name.lower())

    def pack(self) -> tuple[dict[str, object], Ids]:
        """The values as JSON, and all the codes as one array."""
        columns = list(self._columns.values())
        for column in columns:
            column.resize(len(self._rows))
        values = {
            "sources": list(self._sources.values),
            "columns": [(column.name, list(column.values)) for column in columns],
        }
        codes = [self._rows, self._sources.codes, *(column.codes for column in columns)]
        return dict(values), np.concatenate([np.frombuffer(each, np.int32) for each in codes])
