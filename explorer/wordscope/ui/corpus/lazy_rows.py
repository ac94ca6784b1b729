"""Rows for a table that may have millions, each made when it comes into view."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any


class LazyRows(Sequence[Sequence[Any]]):
    """`row` must use frozen data alone: exports call it on a worker."""

    def __init__(self, length: int, row: Callable[[int], Sequence[Any]]) -> None:
        self._numbers = range(length)
        self._row = lru_cache(maxsize=256)(row)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._numbers[index]
        return self._row(chosen) if isinstance(chosen, int) else list(map(self._row, chosen))
