"""The array types that cross module borders."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.int32]
Longs: TypeAlias = NDArray[np.int64]
Bytes: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

_BLOCK_VALUES = 1 << 21


def read_only(array: NDArray[Any], kind: type[np.generic] = np.float32) -> NDArray[Any]:
    """One type for arrays in memory and mapped from files, so that each kernel compiles once."""
    view = np.ascontiguousarray(array, kind).view()
    view.flags.writeable = False
    return view


def blocks_of(count: int, dimensions: int) -> Iterator[slice]:
    """Runs of rows that take a few milliseconds each, so that a task can report between them."""
    size = max(1, _BLOCK_VALUES // dimensions)
    for start in range(0, count, size):
        yield slice(start, min(start + size, count))
