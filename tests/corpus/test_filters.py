import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordscope.core.errors import WordscopeError
from wordscope.corpus.columns import Column
from wordscope.corpus.conditions import OPERATORS, Condition, parse_filter, write_filter
from wordscope.corpus.documents import DocumentList, Documents
from wordscope.corpus.filters import halving, matching


def documents_with(**columns):
    listed = DocumentList()
    for values in zip(*columns.values(), strict=True):
        listed.add("table.csv", 1, dict(zip(columns, values, strict=True)))
    return Documents.unpack(*listed.pack())


LETTERS = documents_with(
    Year=["999", "1899.0", "1,900", ""],
    party=["Whig", "Law and Order", "whig", "Tory"],
    sent=["1899-12-31", "1900-1-2", "1900-01-10 09:00", "1901/05/06"],
    written=["31/12/1899", "2 January 1900", "n.d.", "5/6/1901"],
    price=["$1.50", "2.25 kg", "1 200", "-3"],
    weight=["1,5", "1.200", "1.234,5", "1 234,5"],
)


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("", [0, 1, 2, 3]),
        ("year<1900", [0, 1]),
        (" YEAR >= 1899 AND party = WHIG ", [2]),
        ("year==1899", [1]),
        ("party=Tory|Whig", [0, 2, 3]),
        ("party!='Whig'", [1, 3]),
        ("party=Law and Order", [1]),
        ('party="Law and Order" and year>0', [1]),
        ("party~or", [1, 3]),
        ('year=""', [3]),
        ("sent<1900", [0]),
        ("sent<=1900-01-10", [0, 1, 2]),
        ("written>=1900", [1, 3]),
        ("price<2", [0, 3]),
        ("price>=2,25", [1, 2]),
        ("weight>1200", [2, 3]),
        ("weight<2", [0]),
        ("year between 1899 and 1900", [1, 2]),
        ("party=Whig and year BETWEEN 1000 and 2000 and price>3", [2]),
        ("year not between 1000 and 1899", [0, 2]),
        ("sent between 1900-01 and 1901-04", [1, 2]),
        ("sent<=1900-01", [0, 1, 2]),
        ("sent>1900-01", [3]),
        ("sent=1900", [1, 2]),
        ("sent!=1900", [0, 3]),
        ("sent=1900-01-02|1901", [1, 3]),
        ("sent>=10 January 1900", [2, 3]),
        ("sent>1900-01-10 08:30", [2, 3]),
        ("written<1900-01-01", [0]),
        ("written>=1901-06", [3]),
    ],
)
def test_which_documents_match(where, expected):
    assert matching(LETTERS, where).nonzero()[0].tolist() == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("year", "Cannot understand"),
        ("1800<year<1900", "Cannot understand"),
        ("year<1900 or year>1950", "Cannot understand"),
        ("year=<1900", "Cannot understand"),
        ("year<", "needs a value"),
        ("author=me", "no column “author”.*Year, party"),
        ("party<3", "party is not a number, such as “Whig”"),
        ("year between 1900 and 1000", "lower value first"),
        ("year between 1900", "Cannot understand"),
        ("party=Wig", "party is never “Wig”. Did you mean “Whig”"),
        ("year=1950", "year is never “1950”. Its values are 999, 1899.0, 1,900"),
        ("sent<01/02/1900", "write the date like"),
        ("year<19oo", "not a number"),
    ],
)
def test_a_filter_that_cannot_be_applied_says_why(where, message):
    with pytest.raises(WordscopeError, match=message):
        matching(LETTERS, where)


def test_values_that_cannot_be_compared_are_reported():
    warnings = []
    matching(LETTERS, "written<1900", warnings.append)
    assert warnings == [
        "The filter left out 1 of the documents, whose written is not a date, such as “n.d.”."
    ]


def test_a_value_that_occurs_nowhere_is_named():
    warnings = []
    assert matching(LETTERS, "party=Tory|Wihg and party!=Torys", warnings.append).sum() == 1
    assert warnings == [
        "In the filter “party=Tory|Wihg”, party is never “Wihg”. Did you mean “Whig”?",
        "In the filter “party!=Torys”, party is never “Torys”. Did you mean “Tory”?",
    ]


@pytest.mark.parametrize(
    ("cells", "where", "expected"),
    [
        (["1234567890123456705", "1234567890123456706"], "x=1234567890123456705", [0]),
        (["1234567890123456705", "1234567890123456706"], "x>1234567890123456705", [1]),
        (["1.1", "1.10", "1.9"], "x=1.10", [1]),
        (["1.1", "1.10", "1.9"], "x>1.2", [1, 2]),
        (["007", "7"], "x=7", [1]),
        (["1.10", "2.50"], "x=2.5", [1]),
        (["01", "12"], "x=1", [0]),
        (["18950312", "19230704"], "x>=19000101", [1]),
        (["1420113600", "1625140800"], "x>1500000000", [1]),
        (["1420113600", "1625140800"], "x>=2020-01-01", [1]),
        (["1790-Washington.txt", "1905-Roosevelt.txt"], "x<1900", [0]),
        (["3/4/1900", "5/6/1901"], "x>1900", [1]),
        (["3/4/1900", "5/6/1901"], "x=3/4/1900", [0]),
    ],
)
def test_codes_stay_apart_and_numbers_keep_their_meaning(cells, where, expected):
    assert matching(documents_with(x=cells), where).nonzero()[0].tolist() == expected


@pytest.mark.parametrize(
    ("cells", "where", "message"),
    [
        (
            ["3/4/1900", "5/6/1901"],
            "date<1900-04-01",
            "“3/4/1900” can be read with the day or the month first",
        ),
        (["3/4/1900", "5/6/1901"], "date=1900-04", "day or the month first"),
        (["3/4/21", "25/6/21"], "date<2000", "“3/4/21” does not give its century"),
    ],
)
def test_an_ambiguous_date_is_named(cells, where, message):
    with pytest.raises(WordscopeError, match=message):
        matching(documents_with(date=cells), where)


def test_the_heading_can_say_which_comes_first():
    documents = documents_with(**{"Date (mm/dd/yyyy)": ["3/4/1900", "5/6/1900"]})
    assert matching(documents, "date<1900-04-01").tolist() == [True, False]


fragments = st.lists(
    st.sampled_from([*"<>=!~\"' |,.1a", " and ", " between ", " not", "year", "1900-", "\n"]), max_size=8
).map("".join)


@given(
    st.lists(
        st.builds(Condition, fragments.filter(str.strip), st.sampled_from(list(OPERATORS)), fragments),
        max_size=3,
    )
)
def test_what_the_form_writes_is_read_back(conditions):
    assert parse_filter(write_filter(conditions)) == conditions


@given(fragments, fragments)
def test_any_filter_is_applied_or_refused_in_words(before, after):
    try:
        outcome = len(matching(LETTERS, f"{before}year{after}"))
    except WordscopeError as error:
        outcome = str(error)[-1]
    assert outcome in (4, ".")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1850", "n.d.", "c. 1860", "1870", "1880", ""], "when<1870"),
        (["3 May 1850", "1860-01-02", "04/07/1870", "1880-12-31"], "when<1870"),
        (["1850", "1860", "1870", "1870", "1880", "1880", "1880", "1880"], "when<1880"),
        (["Whig", "Tory", "1850", "1860", "1870", "Radical"], "None"),
        (["1850", "1900"], "None"),
        (["2020-01-05", "2020-02-05", "2020-03-05", "2020-04-05"], "when<2020-03"),
    ],
)
def test_numbers_and_dates_are_halved(cells, expected):
    values = list(dict.fromkeys(["", *cells]))
    column = Column(values, np.array([values.index(cell) for cell in cells], np.int32))
    assert str(halving("when", column, np.ones(len(cells), np.int64))) == expected


@pytest.mark.parametrize(
    ("where", "title"),
    [
        ("year<1900", "Before 1900"),
        ("Date>=1890-06-01", "From 1890-06-01"),
        ("party=Whig|Federalist", "Whig or Federalist"),
        ("party!=Whig", "Not Whig"),
        ("stars=5", "stars is 5"),
        ("stars<3", "stars is below 3"),
    ],
)
def test_a_condition_heads_its_documents_in_plain_words(where, title):
    assert parse_filter(where)[0].title == title
