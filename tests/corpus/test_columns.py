import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordscope.core.errors import WordscopeError
from wordscope.corpus.columns import Column, Kind


def column(cells, name="x"):
    values = list(dict.fromkeys(["", *cells]))
    return Column(values, np.array([values.index(cell) for cell in cells], np.int32), name)


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("party", ["Whig", "Tory", "1850"], Kind.TEXT),
        ("title", ["Report of May 1850 on the sewers", "Emma 1815"], Kind.TEXT),
        ("file", ["1790-Washington-1.txt", "1791-Washington-1.txt"], Kind.TEXT),
        ("file", ["11.txt", "12.txt"], Kind.TEXT),
        ("user", ["1234567890123456705", "12"], Kind.TEXT),
        ("item", ["1.9", "1.10"], Kind.TEXT),
        ("section", ["1.10", "2.11"], Kind.TEXT),
        ("version", ["1.2.10", "3.4.11"], Kind.TEXT),
        ("empty", ["", "NA"], Kind.TEXT),
        ("price", ["$1.50", "2,000", "n/a"], Kind.NUMBER),
        ("score", ["1850.5", "1920.25"], Kind.NUMBER),
        ("words", ["42005", "44378"], Kind.NUMBER),
        ("candidate", ["42005", "44378"], Kind.NUMBER),
        ("id", ["1420113600", "1625140800"], Kind.NUMBER),
        ("id", ["18950312", "18959999", "18950313"], Kind.NUMBER),
        ("years of service", ["3", "12"], Kind.NUMBER),
        ("PY", ["1999", "2005.0", "NA"], Kind.YEAR),
        ("printed", ["c. 1860", "[1871?]", "1850/51"], Kind.YEAR),
        ("Year", ["800", "1066"], Kind.YEAR),
        ("date", ["1850", "1851"], Kind.YEAR),
        ("x", ["18950312", "19230704"], Kind.DATE),
        ("x", ["1850", "3 May 1851"], Kind.DATE),
        ("x", ["3/4/1900", "5/6/1901"], Kind.DATE),
        ("x", ["3/4/21", "5/6/21"], Kind.DATE),
    ],
)
def test_the_kind_of_a_column(name, cells, kind):
    assert column(cells, name).kind is kind


@pytest.mark.parametrize(
    "cell",
    [
        "2021-07-13",
        "2021/7/13 09:30",
        "2021-07-13T09:30:00.120+02:00",
        "2021-07-13 09:30:00 UTC",
        "20210713",
        "20210713093000",
        "13/07/2021",
        "7/13/2021 9:30 PM",
        "13.7.2021",
        "13. VII. 2021",
        "13-Jul-2021",
        "July 13th, 2021",
        "Tuesday, the 13th of July 2021",
        "Tue Jul 13 09:30:00 +0000 2021",
        "Tue, 13 Jul 2021 09:30:00 -0500 (CDT)",
        "13. Juli 2021",
        "13 juillet 2021",
        "mar, 13 de julio de 2021",
        "13 lipca 2021",
        "13 июля 2021 г.",
        "2021年7月13日",
        "44390",
        "44390.4",
        "1626168600",
        "1626168600.0",
        "1626168600000",
        "1626168600000000000",
    ],
)
def test_a_date_is_the_same_however_it_is_stored(cell):
    dates = column([cell, ""], "CreatedAt")
    assert dates.kind is Kind.DATE
    assert dates.dates.astype("datetime64[D]").tolist() == [datetime.date(2021, 7, 13), None]
    np.testing.assert_array_equal(dates.years, [2021, np.nan])


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        (["1626168600", "1326168600000"], [2021, 2012]),
        (["1641600000", "31536000000", "1326168600000"], [1970, 1971, 2012]),
    ],
)
def test_seconds_among_milliseconds_are_told_from_dates_in_1970(cells, years):
    assert column(cells, "created_at").years.tolist() == years


@given(
    st.lists(st.dates(datetime.date(1500, 1, 1), datetime.date(2099, 12, 31)), min_size=1, max_size=5),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%d/%m/%Y", "%m/%d/%Y"]),
)
def test_a_written_date_is_read_back_or_doubted(days, form):
    dates = column([day.strftime(form) for day in days])
    assert dates.years.tolist() == [day.year for day in days]
    assert dates.dates.astype("datetime64[D]").tolist() == days or ("/" in form and dates.doubt)


@given(st.lists(st.text("0123456789-/.:e+, T²٣may", max_size=21), max_size=4), st.sampled_from(["x", "date"]))
def test_any_cells_make_a_column(cells, name):
    made = column(cells, name)
    assert len(made.numbers) == len(made.dates) == len(cells)
    assert made.kind is Kind.DATE or sorted(made.choices(9)) == sorted(made.values[1:])


def test_the_short_serials_of_early_dates():
    assert column(["8606", "381", "-4057", "1850"], "date").years.tolist() == [1923, 1901, 1888, 1850]


def test_days_that_the_calendar_lacks_are_no_dates():
    assert column(["1900-02-30", "1895-03-00"], "date").dates.astype(str).tolist() == [
        "NaT",
        "1895-03-01T00:00:00",
    ]


@pytest.mark.parametrize(
    ("cells", "options", "names", "codes"),
    [
        (["T10", "t2", "", "T2"], {}, ["t2", "T10"], [1, 0, -1, 0]),
        (["1861", "1850", "n.d.", "1859"], {}, ["1850", "1859", "1861"], [2, 0, -1, 1]),
        (["1881", "1850", "n.d.", "1859"], {"every": 10}, ["1850–1859", "1880–1889"], [1, 0, -1, 0]),
        (["3 May 1850", "1874-12-31", "1875"], {"every": 25}, ["1850–1874", "1875–1899"], [0, 0, 1]),
        (
            ["2020-03-31", "2020-04-01"],
            {"every": 3, "months": True},
            ["2020-01 to 2020-03", "2020-04 to 2020-06"],
            [0, 1],
        ),
        (["0.3", "0.29"], {"every": 0.1}, ["0.2–0.3", "0.3–0.4"], [1, 0]),
    ],
)
def test_groups_and_periods(cells, options, names, codes):
    groups = column(cells).groups(**options)
    assert (groups.names, groups.codes.tolist()) == (names, codes)


def test_a_few_foreign_months_are_read_among_english_ones():
    dates = column(["3 May 1895", "4 June 1895", "5 July 1895", "12 février 1895"]).dates
    assert list(map(str, dates.astype("datetime64[M]"))) == ["1895-05", "1895-06", "1895-07", "1895-02"]


def test_spellings_that_look_alike_are_one_group():
    authors = ["Zoë Hale", "Zoe\u0308 Hale", "Zoë\u00a0Hale", "zoë  hale", "Zoe Hale"]
    groups = column(authors).groups()
    assert (groups.names, groups.codes.tolist()) == (["Zoe Hale", "Zoë Hale"], [1, 1, 1, 1, 0])


def test_dates_are_offered_as_a_filter_writes_them():
    dates = column(["44390", "42005", "42006"], "date")
    assert dates.choices(3) == ["2015-01-01", "2015-01-02", "2021-07-13"]
    assert dates.choices(2) == ["2015-01", "2021-07"]


def test_a_code_that_spells_an_endless_number_is_in_no_period():
    column = Column(["", "1", "12", "12e456"], np.arange(1, 4, dtype=np.int32))
    assert column.groups(10).codes.tolist() == [0, 1, -1]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["12.5", "(7.5)", "($30)", "4.25-", "１２．５"], [12.5, -7.5, -30, -4.25, 12.5]),
        (["1849", "(1850)", "1851-"], [1849, 1850, 1851]),
        (["(1)", "(2)"], [1, 2]),
    ],
)
def test_the_signs_of_accounts(cells, numbers):
    assert Column(["", *cells], np.arange(1, len(cells) + 1, dtype=np.int32)).numbers.tolist() == numbers


def test_text_has_no_periods():
    with pytest.raises(WordscopeError, match="“party” holds text"):
        column(["Whig"], "party").groups(10)
