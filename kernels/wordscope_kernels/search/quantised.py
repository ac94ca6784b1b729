"""A copy of a matrix at four bits a number, which bounds every cosine while reading an eighth of the memory.

A unit row u is stored as the nearest levels v, with the length e of u - v. For a unit query q, q . u is at
most q . v + e, by the Cauchy-Schwarz inequality. Rows lie side by side in blocks, one in each vector lane,
and an integer holds the levels of dimensions g, g + G, ... g + 7G, where G is an eighth of the dimensions.
"""

import numpy as np

from wordscope_kernels.arrays import Floats, Ids
from wordscope_kernels.compiler import fast_kernel, inline


@fast_kernel
def encode_rows(
    matrix: Floats, scales: Floats, lowest: Floats, steps: Floats, codes: Ids, errors: Floats
) -> None:
    """Level n of a dimension is lowest + n * step. `codes` is blocks by groups by rows."""
    groups, block_rows = codes.shape[1], codes.shape[2]
    levels, packed = np.zeros((8, groups), np.int32), np.empty(groups, np.int32)
    flat, per_step = levels.ravel(), np.float32(1) / steps
    for row in range(len(matrix)):
        values, scale, error = matrix[row], scales[row], np.float32(0)
        if scale == 0:
            continue
        for dimension in range(len(values)):
            height = values[dimension] * scale - lowest[dimension]
            level = np.floor(height * per_step[dimension] + np.float32(0.5))
            level = min(max(level, np.float32(0)), np.float32(15))
            flat[dimension] = np.int32(level)
            missed = height - level * steps[dimension]
            error += missed * missed
        errors[row] = np.sqrt(error)
        for group in range(groups):
            code = 0
            for place in range(8):
                code |= levels[place, group] << (4 * place)
            packed[group] = code
        block, lane = row // block_rows, row % block_rows
        for group in range(groups):
            codes[block, group, lane] = packed[group]


@inline
def _level(code: int, place: int) -> np.float32:
    return np.float32(np.int32((code >> (4 * place)) & 15))


@fast_kernel
def add_products(codes: Ids, weights: Floats, bounds: Floats) -> None:
    """Add each row's levels times the weights, which are eight by groups, to its bound."""
    for block in range(len(codes)):
        sums = bounds[block]
        for group in range(codes.shape[1]):
            lanes = codes[block, group]
            w0, w1, w2, w3 = weights[0, group], weights[1, group], weights[2, group], weights[3, group]
            w4, w5, w6, w7 = weights[4, group], weights[5, group], weights[6, group], weights[7, group]
            for lane in range(len(lanes)):
                code = lanes[lane]
                low = (
                    _level(code, 0) * w0 + _level(code, 1) * w1 + _level(code, 2) * w2 + _level(code, 3) * w3
                )
                high = (
                    _level(code, 4) * w4 + _level(code, 5) * w5 + _level(code, 6) * w6 + _level(code, 7) * w7
                )
                sums[lane] += low + high
