"""Reads a person's table of spellings to merge."""

import re
from pathlib import Path

from wordscope.core.errors import WordscopeError
from wordscope.io.tables.headers import below_title, known_header
from wordscope.io.tables.small import read_rows

_ARROWS = ("=", "->", "=>", "→")
_VARIANT = re.compile(
    r"from|old|variant|original|spelling|word|form|historical|wrong|error|source|find", re.I
)
_STANDARD = re.compile(
    r"to|new|standard|modern|normali[sz]ed|regular|replace(ment)?|right|correct(ion)?|target", re.I
)


def read_spellings(path: Path) -> str:
    """The pairs as a recipe holds them. A row has a spelling, and then the word that it stands for."""
    rows = [(number, _without_arrow(cells)) for number, cells in below_title(iter(read_rows(path)))]
    header, below, _ = known_header(rows, lambda cells: _names_both(cells) or _names_both(cells[1::-1]))
    step = -1 if header and not _names_both(header) else 1
    pairs = {
        "=".join(re.sub(r"[\s,=]+", "_", cell) for cell in cells[:2][::step]): None
        for _number, cells in below
        if len(cells) > 1 and cells[0] and cells[1]
    }
    if not pairs:
        raise WordscopeError(
            f"{path} has no pairs. On each line, put a spelling and the word that it stands for."
        )
    return " ".join(pairs)


def _without_arrow(cells: list[str]) -> list[str]:
    return cells[0].split("=") if len(cells) == 1 else [cell for cell in cells if cell not in _ARROWS]


def _names_both(cells: list[str]) -> bool:
    """Such as "old spelling, modern spelling"."""
    names = [cell.partition(" ")[0] for cell in cells[:2]]
    return len(names) == 2 and bool(_VARIANT.fullmatch(names[0]) and _STANDARD.fullmatch(names[1]))
