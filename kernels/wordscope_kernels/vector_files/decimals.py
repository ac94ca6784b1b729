"""Decimal numbers, read and written so that every float32 survives the round trip."""

import math

import numpy as np

from wordscope_kernels.arrays import Bytes
from wordscope_kernels.compiler import inline

# The most bytes that `write_number` takes: a sign, "0.", 44 zeros and nine digits.
WIDEST_NUMBER = 56

_ZERO, _POINT, _COMMA, _PLUS, _MINUS, _E = b"0.,+-e"
_LOWER_CASE = 32
_NAN, _INF, _INFINITY = (int.from_bytes(name) & (2**56 - 1) for name in (b"nan", b"inf", b"infinity"))

_MOST_POWER = 80
_POWERS = np.array([float(10**power) for power in range(_MOST_POWER + 1)])
# Beyond this a power of ten is no longer exact in float64.
_EXACT_POWER = 22


@inline
def _shifted(value: float, places: int) -> float:
    """value * 10**places. Dividing by an exact power rounds once; multiplying by its inverse would not."""
    power: float = _POWERS[np.uint64(abs(places) if abs(places) < _MOST_POWER else _MOST_POWER)]
    return value * power if places >= 0 else value / power


@inline
def _digit(data: Bytes, at: int) -> int:
    """The digit at this place, or more than 9."""
    return (int(data[np.uint64(at)]) - _ZERO) & 255


@inline
def read_number(data: Bytes, start: int) -> tuple[float, int]:
    """The number at `start` and the place after it, which is `start` if there is none.

    The data must end in a line break, which stops every loop here.
    """
    first = data[np.uint64(start)]
    negative = first == _MINUS
    at = start + (negative | (first == _PLUS))
    sign = 1.0 - 2.0 * negative
    mantissa = places = 0
    digits_start = at
    while _digit(data, at) <= 9:
        if mantissa < 10**17:
            mantissa = mantissa * 10 + _digit(data, at)
        else:
            places += 1
        at += 1
    if data[np.uint64(at)] == _POINT or data[np.uint64(at)] == _COMMA:
        at += 1
        digits_start += 1
        while _digit(data, at) <= 9:
            if mantissa < 10**17:
                mantissa = mantissa * 10 + _digit(data, at)
                places -= 1
            at += 1
    if at == digits_start:
        return _read_name(data, start, at)
    if data[np.uint64(at)] | _LOWER_CASE == _E:
        exponent, at = _read_exponent(data, at)
        places += exponent
    return sign * _shifted(float(mantissa), places), at


@inline
def _read_exponent(data: Bytes, start: int) -> tuple[int, int]:
    negative = data[start + 1] == _MINUS
    at = start + 1 + (negative | (data[start + 1] == _PLUS))
    if _digit(data, at) > 9:
        return 0, start
    exponent = 0
    while _digit(data, at) <= 9:
        if exponent < 10**9:
            exponent = exponent * 10 + _digit(data, at)
        at += 1
    return -exponent if negative else exponent, at


@inline
def _read_name(data: Bytes, start: int, at: int) -> tuple[float, int]:
    """Reads "nan", "inf" and "infinity". A row that holds one is dropped, so all three become NaN."""
    name = 0
    while 97 <= data[at] | _LOWER_CASE <= 122:
        name = (name << 8 | int(data[at] | _LOWER_CASE)) & (2**56 - 1)
        at += 1
    return math.nan, at if name in (_NAN, _INF, _INFINITY) else start


@inline
def write_number(value: np.float32, text: Bytes, at: int) -> int:
    """Write the fewest digits that read back as `value`, always with a point. Gives the place after them."""
    text[np.uint64(at)] = _MINUS
    at += math.copysign(1.0, value) < 0
    size = np.float64(abs(value))
    if not math.isfinite(size):
        name = _INF if math.isinf(size) else _NAN
        text[at], text[at + 1], text[at + 2] = name >> 16, name >> 8 & 255, name & 255
        return at + 3
    digits, places = _shortest(size) if size else (0, 1)
    while places > 1 and digits % 10 == 0:
        digits //= 10
        places -= 1
    # Whole numbers are padded with zeros up to the point, and one past it.
    padding = 1 - places if places < 1 else 0
    places += padding
    length = places + 1
    while length < padding or digits >= _POWERS[np.uint64(length - padding)]:
        length += 1
    end = place = at + length + 1
    rest = np.uint64(digits)
    for written in range(length):
        place -= 1 + (written == places)
        text[np.uint64(place)] = _ZERO
        if written >= padding:
            text[np.uint64(place)] = np.uint64(_ZERO) + rest % np.uint64(10)
            rest //= np.uint64(10)
    text[np.uint64(end - places - 1)] = _POINT
    return end


@inline
def _shortest(size: np.float64) -> tuple[int, int]:
    """Digits and places such that digits / 10**places rounds to `size` in float32. Nine digits always do."""
    magnitude = (math.frexp(size)[1] - 1) * 78913 >> 18  # floor(log10(size)), or one less
    magnitude += _shifted(size, -magnitude) >= 10
    for places in range(5 - magnitude, 8 - magnitude):
        digits = np.rint(_shifted(size, places))
        if abs(places) <= _EXACT_POWER and np.float32(_shifted(digits, -places)) == size:
            return int(digits), places
    return int(np.rint(_shifted(size, 8 - magnitude))), 8 - magnitude
