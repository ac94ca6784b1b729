"""Dot products of a few rows with a panel of columns, summed in registers."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from wordscope_kernels.arrays import Floats
from wordscope_kernels.compiler import inline
from wordscope_kernels.search import PANEL_COLUMNS
from wordscope_kernels.simd import LANES, VECTOR_REGISTERS, lanes_above, load, load_block, store, zero_block

# Six rows of sums must fit the registers: four vectors a row with AVX-512, and one elsewhere.
_BLOCK = (0,) * (4 if VECTOR_REGISTERS >= 32 else 1)
_BLOCK_COLUMNS = LANES * len(_BLOCK)


@inline
def multiply_tile(matrix: Floats, first: int, panel: Floats, out: Floats, start: int, stride: int) -> None:
    """out[start + r * stride + c] = matrix[first + r] . panel[:, c]. The last row stands for any beyond."""
    last = len(matrix) - 1
    row0, row1, row2 = matrix[first], matrix[min(first + 1, last)], matrix[min(first + 2, last)]
    row3, row4 = matrix[min(first + 3, last)], matrix[min(first + 4, last)]
    row5 = matrix[min(first + 5, last)]
    for column in range(0, PANEL_COLUMNS, _BLOCK_COLUMNS):
        sum0 = sum1 = sum2 = sum3 = sum4 = sum5 = zero_block(_BLOCK)
        for dimension in range(matrix.shape[1]):
            values = load_block(panel, dimension * PANEL_COLUMNS + column, _BLOCK)
            sum0 += values * row0[dimension]
            sum1 += values * row1[dimension]
            sum2 += values * row2[dimension]
            sum3 += values * row3[dimension]
            sum4 += values * row4[dimension]
            sum5 += values * row5[dimension]
        at = start + column
        store(out, at, sum0)
        store(out, at + stride, sum1)
        store(out, at + 2 * stride, sum2)
        store(out, at + 3 * stride, sum3)
        store(out, at + 4 * stride, sum4)
        store(out, at + 5 * stride, sum5)


@inline
def pack_panel(matrix: Floats, scales: Floats, first: int, panel: Floats) -> None:
    """Turn scaled rows into columns. One beyond the end or with no scale is NaN, which never wins."""
    for column in range(PANEL_COLUMNS):
        row = first + column
        if row < len(matrix) and scales[row] > 0:
            scale = scales[row]
            for dimension in range(matrix.shape[1]):
                panel[dimension, column] = matrix[row, dimension] * scale
        else:
            for dimension in range(matrix.shape[1]):
                panel[dimension, column] = np.nan


@inline
def columns_above(scores: Floats, start: int, limit: Any) -> int:
    """A bit for each score in a tile's row that exceeds one limit."""
    hits = 0
    for column in range(0, PANEL_COLUMNS, LANES):
        hits |= lanes_above(load(scores, start + column), limit) << column
    return hits


@inline
def lowest_bit(bits: int) -> int:
    return int(trailing_zeros(bits))
