"""What the names of files say about them: their folder, and their year."""

import re
from collections import Counter
from collections.abc import Sequence

_FOUR_FIGURES = re.compile(r"(?<!\d)\d{4}(?!\d)")
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_WHOLE_DATE = re.compile(r"(?<!\d)(?:\d{4}([-_.]?)[01]\d\1[0-3]\d|[0-3]\d([-_.])[0-3]\d\2\d{4})(?!\d)")
_COUNTED = re.compile(
    r"(?<![a-z])(?:scan|img|image|dsc[a-z]?|page|pg|p|no|nr|num|id|item|frame|seite|#)[-_. ]*\d{4}(?!\d)",
    re.IGNORECASE,
)
_YEAR_ALONE = re.compile(r"(?:^|/)\d{4}(?:[-_]\d\d){0,2}(?:/|$)")
_FIGURES = re.compile(r"\d+")


def described_by_names(names: Sequence[str]) -> dict[str, list[str]]:
    """The columns file, folder and year, with a value for each name."""
    parts = [name.rpartition("/") for name in names]
    files, folders = [file for _, _, file in parts], [folder for folder, _, _ in parts]
    of_folder = {folder: _year_of_folder(folder) for folder in set(folders)}
    counting = _counting_patterns(files)
    years = [
        _year(file, folder, of_folder[folder], counting) if _YEAR.search(file) else of_folder[folder]
        for folder, _, file in parts
    ]
    return {"file": files, "folder": folders, "year": years}


def _year(file: str, folder: str, of_folder: str, counting: set[str]) -> str:
    own = _only_year(_COUNTED.sub("", file))
    if own and _WHOLE_DATE.search(file):
        return own
    if not own or (counting and _FIGURES.sub("#", file) in counting):
        return of_folder
    if not of_folder:
        return own
    # A folder such as 1850 or 1850s may hold a decade, and one such as corpus_2019 says when it was made.
    in_decade = of_folder.endswith("0") and own[:3] == of_folder[:3]
    numbered = _YEAR_ALONE.search(folder) or file.partition(".")[0].isdecimal()
    return own if in_decade or not numbered else of_folder


def _year_of_folder(folder: str) -> str:
    return next(
        (year for part in reversed(folder.split("/")) if (year := _only_year(_COUNTED.sub("", part)))), ""
    )


def _only_year(text: str) -> str:
    years = set(_YEAR.findall(text))
    return years.pop() if len(years) == 1 else ""


def _counting_patterns(files: list[str]) -> set[str]:
    """Such as letter_#.txt, if many of its numbers could not be years: then none of them is one."""
    numbered: Counter[str] = Counter()
    yearless: Counter[str] = Counter()
    for file in files:
        if numbers := _FOUR_FIGURES.findall(file):
            pattern = _FIGURES.sub("#", file)
            numbered[pattern] += 1
            # 0000 and 9999 stand for a year that is not known.
            yearless[pattern] += not _YEAR.search(file) and numbers[0] not in ("0000", "9999")
    return {pattern for pattern, count in yearless.items() if count > 1 and 5 * count >= numbered[pattern]}
