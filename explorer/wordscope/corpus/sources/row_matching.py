"""Finds the row of a table that belongs to each file, or to each value of a column."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from wordscope.corpus.columns import folded

Fields: TypeAlias = dict[str, str]

ROWS_TRIED = 20_000
NAMES_FILES = re.compile(r"file|path|datei|fichier|(?:^|[\W_]|doc|text|xml)(?:id|key)$", re.IGNORECASE)
SUFFIXES = re.compile(r"(?:[.](?=\d?[a-z])[a-z\d]{2,7}){1,2}$")
_PIECES = re.compile(r"[^\W\d_]+|\d+")
_WORDS = re.compile(r"[^\W_]+")
# How sure a match is: a whole name; the same letters and figures; the start of a name, or its folder.
_EXACT, _LOOSE, PART = 4, 3, 1


class FileIndex:
    """Finds files by the ways in which people refer to them."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._files: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        for number, name in enumerate(names):
            for key in set(self._keys_of_file(folded(name))):
                self._files[key].append(number)

    def find(self, cell: str) -> tuple[int, list[int]]:
        """How sure the match is, and the files."""
        path = folded(cell).replace("\\", "/")
        stem = SUFFIXES.sub("", path)
        loose = _loose(stem.rpartition("/")[2].removesuffix(".0"))
        keys = [(_EXACT, end) for pair in zip(_ends(path), _ends(stem), strict=True) for end in pair]
        for key in (*keys, (_LOOSE, loose), (PART, loose)):
            if key[1] and key in self._files:
                return key[0], self._files[key]
        return 0, []

    @staticmethod
    def _keys_of_file(path: str) -> Iterator[tuple[int, str]]:
        stem = SUFFIXES.sub("", path)
        *folders, name = stem.split("/")
        yield from ((_EXACT, end) for each in (path, stem) for end in _ends(each))
        yield _LOOSE, _loose(name)
        words, figures = _WORDS.findall(name), re.findall(r"\d+", name)
        starts = ("".join(words[:length]) for length in range(1, min(len(words), 4)))
        yield from ((PART, _loose(part)) for part in (*starts, *folders[-1:], *figures[: len(figures) == 1]))


@dataclass(frozen=True)
class Description:
    name: str
    columns: tuple[str, ...]
    rows: list[Fields]


def rows_by_file(table: Description, index: FileIndex) -> tuple[str, dict[int, int]]:
    """The column that names files best, and the row that each of those files has."""
    best: tuple[tuple[int, bool], str, dict[int, int]] = ((0, False), "", {})
    for column in table.columns:
        cells = [row.get(column, "") for row in table.rows]
        found = {cell: index.find(cell) for cell in dict.fromkeys(cells[:ROWS_TRIED]) if 0 < len(cell) < 500}
        if not any(sureness for sureness, _files in found.values()):
            continue
        found |= {cell: index.find(cell) for cell in cells[ROWS_TRIED:] if cell}
        matches: dict[int, tuple[int, int]] = {}
        repeats = Counter(cells)
        for number, cell in enumerate(cells):
            sureness, files = found.get(cell, (0, []))
            if files and repeats[cell] > 1:
                if sureness == PART or repeats[cell] > 2 * len(files) + 8:
                    continue
                # Files of one name in several folders, which another column tells apart.
                values = {folded(value) for value in table.rows[number].values()}
                placed = [file for file in files if values & set(folded(index.names[file]).split("/")[:-1])]
                files = placed or (files if len(files) == 1 else [])
            matches |= {file: (sureness, number) for file in files if sureness > matches.get(file, (0, 0))[0]}
        score = sum(sureness for sureness, _row in matches.values()), bool(NAMES_FILES.search(column))
        if matches and score > best[0]:
            best = score, column, {file: row for file, (_sureness, row) in matches.items()}
    return best[1], best[2]


def rows_by_value(table: Description, column: str, values: Sequence[str]) -> dict[int, int]:
    """The row for each of the documents' values. A column in which values recur names no row."""
    cells = [_as_id(row.get(column, "")) for row in table.rows]
    rows = {cell: number for number, cell in reversed(list(enumerate(cells))) if cell}
    if 10 * len(rows) < 9 * sum(map(bool, cells)):
        return {}
    return {number: rows[key] for number, key in enumerate(map(_as_id, values)) if key in rows}


def _as_id(cell: str) -> str:
    return folded(cell).removesuffix(".0")


def _ends(path: str) -> list[str]:
    """a/b/c, b/c and c."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _loose(name: str) -> str:
    """A name less the spaces, signs and leading zeros that get lost between folder and spreadsheet."""
    return "".join(f"{piece.lstrip('0')}." if piece.isdecimal() else piece for piece in _PIECES.findall(name))
