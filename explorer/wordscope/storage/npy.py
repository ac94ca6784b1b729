"""NumPy's array format, in pieces, so that large arrays show progress. Nothing is unpickled."""

import io
import sys
from collections.abc import Iterator
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

PIECE_BYTES = 4 << 20
_NUMBERS = "fiub"


def read_array_header(file: IO[bytes], kinds: str = _NUMBERS) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """The shape, whether it is in Fortran order, and the type. Raises ValueError for a damaged header."""
    major, _ = npy_format.read_magic(file)
    read = npy_format.read_array_header_1_0 if major == 1 else npy_format.read_array_header_2_0
    try:
        shape, by_column, number_type = read(file)
    # Python 3.13's tokeniser raises SystemError for a NUL.
    except (TokenError, SyntaxError, SystemError, TypeError, ValueError, Warning) as error:
        raise ValueError("an array's header is unreadable") from error
    if number_type.kind not in kinds or min(shape, default=0) < 0:
        raise ValueError("an array holds something other than plain values")
    return shape, by_column, number_type


def read_array(content: bytes, *, or_text: bool = False) -> NDArray[Any]:
    """A whole file's array, with nothing allocated from its header. Raises ValueError for damage."""
    file = io.BytesIO(content)
    shape, by_column, kind = read_array_header(file, _NUMBERS + "US" * or_text)
    values = np.frombuffer(file.read(), kind)
    if kind.kind == "U" and values.view(f"{kind.byteorder}u4").max(initial=0) > sys.maxunicode:
        raise ValueError("its text is not Unicode")
    return values.reshape(shape, order="F" if by_column else "C").copy()


def write_array(file: IO[bytes], array: NDArray[Any]) -> Iterator[int]:
    """Yields the count of rows written so far."""
    header = {"descr": array.dtype.str, "fortran_order": False, "shape": array.shape}
    npy_format.write_array_header_1_0(file, header)
    for rows in pieces(array):
        file.write(array[rows].tobytes())
        yield rows.stop


def pieces(array: NDArray[Any], size: int = PIECE_BYTES) -> Iterator[slice]:
    """Runs of rows of about `size` bytes."""
    step = max(1, size * len(array) // max(1, array.nbytes))
    return (slice(start, min(start + step, len(array))) for start in range(0, len(array), step))
