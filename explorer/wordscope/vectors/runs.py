"""The vectors of each independent run behind an average, at one byte a number."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordscope.core.arrays import Floats, Longs, blocks_of

_LARGEST_CODE = 127


@dataclass(frozen=True, eq=False)
class PackedRun:
    """Row r is `codes[r] * scales[r]`. Rounding moves a cosine by about 0.001, and a new seed by far more."""

    codes: NDArray[np.int8]
    scales: Floats

    @classmethod
    def of(cls, matrix: Floats) -> Self:
        codes, scales = np.empty(matrix.shape, np.int8), np.empty(len(matrix), np.float32)
        for block in blocks_of(*matrix.shape):
            scales[block] = np.abs(matrix[block]).max(axis=1) / _LARGEST_CODE
            codes[block] = np.rint(matrix[block] / scales[block, None].clip(np.finfo(np.float32).tiny))
        return cls(codes, scales)

    def vectors(self, rows: slice | Longs = slice(None)) -> Floats:
        return self.codes[rows] * self.scales[rows][:, None]

    def cosines(self, direction: Floats) -> Floats:
        """Every row's cosine with a unit vector, and 0 for a row of zeros."""
        products: Floats = np.einsum("ij,j->i", self.codes, direction, dtype=np.float32)
        return products * self._inverse_code_lengths

    @cached_property
    def _inverse_code_lengths(self) -> Floats:
        squares: Floats = np.einsum("ij,ij->i", self.codes, self.codes, dtype=np.float32)
        inverses: Floats = np.reciprocal(np.sqrt(squares.clip(1)))
        return inverses
