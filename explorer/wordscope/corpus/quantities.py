"""Numbers as people write them in tables, and the codes that only look like numbers."""

import re
from collections.abc import Sequence

_NUMBER = re.compile(r"[-+]?(\d+|\d{1,3}(,\d{3})+|(?=[.]\d))([.]\d*)?(e[-+]?\d{1,3})?")
_DECIMAL_COMMA = re.compile(r"[^,]*\d,(\d{1,2}|\d{4,})\D*|.*\d[.]\d{3},\d.*")
_GAP_IN_NUMBER = re.compile(r"(?<=\d)[ '’\xa0\u202f](?=\d{3}\b)")
# A number between a sign such as $ and a unit such as kg.
_QUANTITY = re.compile(r"[^\w.+-]?\s?([-+\d.,e]*\d)\s?(?![.]\w)\D{0,8}")
# Negative, as accounts write it: (7.50) or 7.50-. A year such as (1850) or 1850- is not.
_ACCOUNTED = re.compile(r"\((?!\d{4}\))(.+)\)|(?!\d{4}-)(.*\d)-")
_AS_ASCII = {ord("−"): ord("-")} | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_CODE = re.compile(r"\d{16,}|0\d{2,}|\d{1,2}([.]\d{1,2}){2,}")
_CODE_NAME = re.compile(r"section|version|chapter|verse|clause|article|paragraph|code|\bid\b", re.IGNORECASE)
_DOTTED = re.compile(r"\d+[.](\d+)")
_FIGURES = re.compile(r"(\d+)")
# Beyond this, a value such as 12e456 is a code, and would overflow.
_LARGEST = 1e200


def parse_number(text: str, decimal_comma: bool = False) -> float | None:
    text = _GAP_IN_NUMBER.sub("", text).replace("−", "-")
    if decimal_comma or _DECIMAL_COMMA.fullmatch(text):
        swapped = text.translate(str.maketrans(".,", ",."))
        text = swapped if _NUMBER.fullmatch(swapped) else text
    number = float(text.replace(",", "")) if _NUMBER.fullmatch(text) else _LARGEST
    return number if abs(number) < _LARGEST else None


def read_quantities(values: Sequence[str]) -> list[float | None]:
    """One decimal comma shows how all the values are written."""
    commas = any("," in value and _DECIMAL_COMMA.fullmatch(value) for value in values)
    # Where every number stands in brackets, they are no signs.
    signed = not all(map(_ACCOUNTED.fullmatch, filter(None, values)))
    return [float(each) if each.isdecimal() else _quantity(each.lower(), commas, signed) for each in values]


def are_codes(values: Sequence[str], name: str) -> bool:
    """Whether reading them as numbers would confuse some: long ids, 007, or section 1.10 beside 1.1."""
    if any(map(_CODE.fullmatch, values)):
        return True
    fractions = [found[1] for found in map(_DOTTED.fullmatch, values) if found]
    if not fractions or not all(
        value.replace(".", "").isdecimal() for value in values if value[:1].isdecimal()
    ):
        return False
    # Prices keep every decimal place, and a measurement keeps no final zero.
    shortest = min(map(len, fractions))
    padded = any(len(each) > shortest and each.endswith("0") and each.strip("0") for each in fractions)
    return padded or (bool(_CODE_NAME.search(name)) and any(each.strip("0") for each in fractions))


def natural_order(text: str) -> tuple[object, ...]:
    """A sort key that puts 1.9 before 1.10, and T2 before T10."""
    parts = _FIGURES.split(text.lower())
    return tuple(
        (len(part.lstrip("0")), part.lstrip("0")) if place % 2 else part for place, part in enumerate(parts)
    )


def _quantity(text: str, decimal_comma: bool, signed: bool) -> float | None:
    text = _GAP_IN_NUMBER.sub("", text if text.isascii() else text.translate(_AS_ASCII))
    negative = _ACCOUNTED.fullmatch(text) if signed else None
    found = _QUANTITY.fullmatch(negative[1] or negative[2] if negative else text)
    number = parse_number(found[1], decimal_comma) if found else None
    return -abs(number) if negative and number else number
