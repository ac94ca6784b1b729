"""Dates as people store them. Each is a stretch of time, such as a year, a day or a second."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Times: TypeAlias = NDArray[np.datetime64]
# Year, month, day, hour, minute and second, as far as they are known.
Parts: TypeAlias = tuple[int, ...]

# Where two languages explain a column equally well, the earlier one is taken.
_LANGUAGES = "en de fr es it pt nl pl cs sv da nb fi hu ro tr ru uk be bg sr hr sl sk el ca id lt lv et"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii"
_SAMPLE = 500
_MOST_SECONDS = 2**31
_CLOCK = re.compile(
    r"(?:(?<=\d)t|(?<![\d:]))(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])[.]?m\b[.]?)?"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,2}[sde]t)\b)?(?: ?[-+]\d\d(?::?\d\d)?\b)?(?: \(\w+\))?"
)
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[t ](\d\d):(\d\d):(\d\d)[\d.:+z-]*)?")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d\d?)(?:(?: ?[-/.月월] ?)(\d\d?)[.日일]?|[月월])?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)[.]?")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
# Catalogues write c. 1860, [1860?] and 1850/51, and a data frame 1860.0.
_YEAR = re.compile(r"[\[(]?(?:ca?[.]?|circa|um|vers|~)? ?([0-2]\d{3})(?:[.]0+|[-–/]\d\d|年|년)?[?\]) ]*")
_COMPACT = re.compile(r"(1[0-9]{3}|20\d\d)(\d\d)(\d\d)(?:t?(\d\d)(\d\d)(\d\d)?z?)?(?:[.]0+)?")
_PLAIN_NUMBER = re.compile(r"-?\d{5,19}(?:[.]\d+)?(?:e[+]\d\d)?|-?\d[.]\d+e[+]\d\d")
# Before May 1927 a serial is short. Those from 1000 to 2199 are taken for years.
_EARLY_SERIAL = re.compile(r"(?:-\d{1,4}|\d{1,3}|2[2-9]\d\d|[3-9]\d{3})(?:[.]\d+)?")
_SURE_SERIAL = re.compile(r"(?:2[2-9]\d\d|[3-9]\d{3}|-?\d{5,6})(?:[.]\d+)?")
_WORD = re.compile(r"[^\W\d_]+")
_FIGURES = re.compile(r"\d+")
_TIME_WORDS = re.compile(
    r"(?:^|_)(?:(?!candi|man|vali|se|liqui)[a-z]*date[sd]?|datetime|dat(?:um|a|o)|fecha|дата|日期|created|posted"
    r"|published|sent|written|modified|edited|when|timestamp(?:_?ms)?|epoch|utc|unix[a-z]*|ts|[a-z]+ed_(?:at|on))(?:_|$)"
)
_SERIAL_ZERO, _EPOCH = datetime(1899, 12, 30), datetime(1970, 1, 1)
_UNITS = ("Y", "M", "D", "h", "m", "s")


class Notation(NamedTuple):
    """What a whole column shows of how to read any one of its cells."""

    # None if 3/4/1900 could be either.
    day_first: bool | None = None
    language: str = "en"
    # What a plain number counts: a spreadsheet's days, or this many parts of a second since 1970.
    serial: bool = False
    ticks: int = 0
    # Whether numbers too small for those are plain seconds, as where two exports were joined.
    also_seconds: bool = False


@dataclass(frozen=True, eq=False)
class Dates:
    """Value n lasts from `starts[n]` until just before `ends[n]`. Both are NaT if it is no date."""

    starts: Times
    ends: Times
    notation: Notation
    # Why some values are known less precisely than they are written, as a clause; or empty.
    doubt: str


def names_a_time(name: str) -> bool:
    return bool(_TIME_WORDS.search(_in_words(name)))


def ends_in_year(value: str) -> bool:
    """Whether it is written like 3/4/1900 or 3/4/21, which may be too vague to read."""
    return bool(_YEAR_LAST.fullmatch(_without_clock(value.lower())[0]))


def read_dates(values: Sequence[str], name: str = "", *, expected: bool = False) -> Dates:
    """A plain number is a date only under a name such as "created", or if dates are `expected`."""
    cells = [value.lower() for value in values]
    notation = _notation(cells, name, expected)
    parts = [parse_date(cell, notation) for cell in cells]
    return Dates(*stretches(parts), notation, _doubt(values, notation))


def parse_date(text: str, notation: Notation) -> Parts:
    """The parts of a date in small letters, or none. `stretches` checks them against the calendar."""
    if found := _ISO.fullmatch(text) or _COMPACT.fullmatch(text):
        counted = notation.ticks and text[:10].isdecimal() and len(text.partition(".")[0]) not in (12, 14)
        if not counted:
            return _known(found.groups())
    if _PLAIN_NUMBER.fullmatch(text) or (notation.serial and _EARLY_SERIAL.fullmatch(text)):
        return _counted(text, notation)
    text, clock = _without_clock(text)
    day = _calendar_day(text, notation)
    return day + clock if len(day) == 3 else day


def stretches(dates: Sequence[Parts]) -> tuple[Times, Times]:
    lengths = np.array([len(parts) for parts in dates], np.int64)
    table = np.array([parts + (1970, 1, 1, 0, 0, 0)[len(parts) :] for parts in dates], np.int64).reshape(
        -1, 6
    )
    year, month, day, hour, minute, second = table.T
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    starts = days + (hour * 3600 + minute * 60 + second).astype("timedelta64[s]")
    real = (lengths > 0) & (month <= 12) & (starts.astype("datetime64[M]") == months) & (hour < 24)
    starts[~real] = np.datetime64("NaT", "s")
    ends = starts.copy()
    for length, unit in enumerate(_UNITS, 1):
        these = lengths == length
        ends[these] = starts[these].astype(f"datetime64[{unit}]") + np.ones(1, f"timedelta64[{unit}]")
    return starts, ends


def _notation(cells: list[str], name: str, expected: bool) -> Notation:
    sample = cells[:: 1 + len(cells) // _SAMPLE]
    plain = list(filter(_PLAIN_NUMBER.fullmatch, sample))
    numbers = [abs(float(cell)) for cell in plain]
    middle, dated = float(np.median(numbers)) if numbers else 0, expected or names_a_time(name)
    # 202107130930 is a date with its time, though it is as long as a count of milliseconds.
    compact = all(_COMPACT.fullmatch(cell) and len(cell) in (12, 14) for cell in plain)
    ticks = 0
    if middle >= 1e8 and not compact and (dated or "time" in name.lower()):
        # Seconds, milliseconds and the rest are a thousand times apart, and dates are not.
        ticks = 1000 ** sum(max(numbers) > limit for limit in (2e10, 2e13, 2e16))
    serial = dated and middle < 1e6 and any(map(_SURE_SERIAL.fullmatch, sample))
    words = {word for cell in sample for word in _WORD.findall(cell) if len(word) > 2}
    # Dates that really fall in January 1970 have company in the years after it.
    also_seconds = not any(_MOST_SECONDS <= number < 1e8 * ticks for number in numbers)
    return Notation(_day_first(cells, name), _language(words), serial, ticks, also_seconds)


def _day_first(cells: list[str], name: str) -> bool | None:
    if said := re.search(r"\b(?:(dd?|tt|jj)\W?mm?|mm?\W?dd?)\W?(?:yy|jj|aa)|\b(?:(dmy)|mdy)\b", name.lower()):
        return bool(said[1] or said[2])
    written = [found for found in map(_YEAR_LAST.match, cells) if found]
    days = any(12 < int(found[1]) <= 31 for found in written)
    months = any(12 < int(found[3]) <= 31 for found in written)
    if days != months:
        return days
    # Those who write dates with points put the day first.
    return True if written and not days and all(found[2] == "." for found in written) else None


def _doubt(values: Sequence[str], notation: Notation) -> str:
    for value in values:
        if found := _YEAR_LAST.fullmatch(_without_clock(value.lower())[0] if ":" in value else value):
            if len(found[4]) == 2:
                return f"“{value}” does not give its century; write its year in full"
            if notation.day_first is None and int(found[1]) != int(found[3]) <= 12 >= int(found[1]):
                return (
                    f"“{value}” can be read with the day or the month first; "
                    "end the column's heading with (dd/mm/yyyy) or (mm/dd/yyyy), or write the year first"
                )
    return ""


def _without_clock(text: str) -> tuple[str, Parts]:
    found = _CLOCK.search(text) if ":" in text else None
    if not found:
        return text, ()
    hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip(" ,-")
    return rest, (hour, int(found[2]), *([int(found[3])] if found[3] else []))


def _calendar_day(text: str, notation: Notation) -> Parts:
    if (found := _YEAR_FIRST.fullmatch(text)) and int(found[2]) <= 12 and not re.fullmatch(r"\d+[.]0+", text):
        return _known(found.groups())
    if found := _YEAR.fullmatch(text):
        return (int(found[1]),)
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return int(found[2]), int(found[1])
    if found := _YEAR_LAST.fullmatch(text):
        one, two, year = int(found[1]), int(found[3]), int(found[4])
        if len(found[4]) == 2:
            return ()
        if one > 12 or one == two or (two <= 12 and notation.day_first):
            return _known((year, two, one))
        return (year,) if two <= 12 and notation.day_first is None else _known((year, one, two))
    return _with_month_name(text, notation.language)


def _with_month_name(text: str, language: str) -> Parts:
    words, figures = _WORD.findall(text), _FIGURES.findall(text)
    years, days = [each for each in figures if len(each) == 4], [each for each in figures if len(each) != 4]
    # Beside the month there may be a weekday and "th" or "of", but more words make a title.
    if len(years) != 1 or len(days) > 1 or len(words) > (5 if days else 3) or any(day[2:] for day in days):
        return ()
    months = [month for word in words if (month := _months(language).get(word) or _months("en").get(word))]
    if not months and days and len(words) == 1 and words[0] in (roman := _ROMAN.split()):
        months = [roman.index(words[0]) + 1]
    # A weekday that is spelled like a month, such as the Spanish mar, comes first.
    return _known((years[0], months[-1], *days)) if months else ()


def _counted(text: str, notation: Notation) -> Parts:
    number = float(text)
    ticks = notation.ticks
    if ticks and notation.also_seconds and 1e8 <= number < _MOST_SECONDS:
        ticks = 1
    if ticks and -1e10 < number / ticks < 2e10:
        return tuple((_EPOCH + timedelta(seconds=number // ticks)).timetuple())[:6]
    if notation.serial and -100_000 < number < 80_000:
        parts = tuple((_SERIAL_ZERO + timedelta(seconds=round(number * 86400))).timetuple())
        return parts[: 3 if number.is_integer() else 6]
    return _known(divmod(int(number), 100)) if notation.serial and 100_000 < number < 220_000 else ()


def _known(parts: Iterable[str | int | None]) -> Parts:
    """Archives write 1895-03-00 for an unknown day."""
    numbers = tuple([int(part) for part in parts if part is not None])
    return numbers[: numbers.index(0, 1)] if 0 in numbers[1:3] else numbers


def _language(words: set[str]) -> str:
    """English names are read in any column, so only the other words choose."""
    if not (others := words - _months("en").keys()):
        return "en"
    return max(_LANGUAGES.split(), key=lambda language: len(others & _months(language).keys()))


@cache
def _months(language: str) -> dict[str, int]:
    """The full, inflected and short names of the months."""
    from icu4py.messageformat import MessageFormat

    forms = MessageFormat("{d,date,MMMM}|{d,date,LLLL}|{d,date,MMM}", language)
    names = {"sept": 9} if language == "en" else {}
    for month in range(1, 13):
        for form in forms.format({"d": datetime(2001, month, 15)}).lower().split("|"):
            names |= dict.fromkeys(_WORD.findall(form)[-1:], month)
    return names


def _in_words(name: str) -> str:
    """start_date for StartDate and for "Start date"."""
    return re.sub(r"[\W\d]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).lower()
