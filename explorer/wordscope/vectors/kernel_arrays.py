"""Arrays in the form that the kernels take."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordscope.arrays import Floats

_CACHE_LINE = 64


def aligned_floats(*shape: int) -> Floats:
    """Zeros on cache lines of their own, so that no vector load straddles two and no threads share one."""
    size = 4 * math.prod(shape)
    raw = np.zeros(size + 2 * _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(np.float32).reshape(shape)


def read_only(array: NDArray[Any], kind: type[np.generic] = np.float32) -> NDArray[Any]:
    """One type for arrays in memory and mapped from files, so that each kernel compiles once."""
    view = np.ascontiguousarray(array, kind).view()
    view.flags.writeable = False
    return view
