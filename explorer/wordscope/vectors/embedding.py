"""Words and their vectors, frozen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from wordscope.core.arrays import Floats, Ids, Longs, Mask
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.runs import PackedRun
from wordscope.vectors.subwords import Subwords

Rows: TypeAlias = slice | Ids | Longs | Sequence[int]


@dataclass(frozen=True, eq=False)
class Embedding:
    """One row of `matrix` a word, as trained (not unit length). It may be memory-mapped; nobody writes it."""

    vocabulary: Vocabulary
    matrix: Floats
    # Where `matrix` is an average: the two or more independent runs behind it, turned into its space.
    runs: tuple[PackedRun, ...] = ()
    # The n-gram rows from which a word outside the vocabulary can be composed.
    subwords: Subwords | None = None

    def __len__(self) -> int:
        return len(self.matrix)

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])

    @cached_property
    def norms(self) -> Floats:
        return row_norms(self.matrix)

    @cached_property
    def inverse_norms(self) -> Floats:
        return inverse_of(self.norms)

    @cached_property
    def usable(self) -> Mask:
        """The rows that have a direction. The others are left out of every ranking."""
        return self.norms > 0

    def unit_rows(self, rows: Rows = slice(None)) -> Floats:
        """A copy of these rows at unit length. It reads no other row."""
        return unit_length(self.matrix[rows if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)])


def row_norms(matrix: Floats) -> Floats:
    """The length of each row, and 0 where its square is zero, too small or not finite in float32."""
    with np.errstate(all="ignore"):
        squares = np.vecdot(matrix, matrix)
    squares[~((squares >= np.finfo(np.float32).tiny) & (squares < np.inf))] = 0
    norms: Floats = np.sqrt(squares, out=squares)
    return norms


def inverse_of(norms: Floats) -> Floats:
    """1 / norm, and 0 for a row that has no direction."""
    return np.divide(np.float32(1), norms, out=np.zeros_like(norms), where=norms > 0)


def unit_length(matrix: Floats) -> Floats:
    """A copy with rows of unit length. A row that has no direction becomes zeros."""
    scales, unit = inverse_of(row_norms(matrix)), np.empty(matrix.shape, np.float32)
    with np.errstate(invalid="ignore"):
        np.multiply(matrix, scales[:, None], out=unit)
    unit[scales == 0] = 0
    return unit


def unit_vector(vector: Floats) -> Floats:
    unit: Floats = unit_length(vector[None])[0]
    return unit
