import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordscope.corpus.documents import Column, DocumentList, Documents
from wordscope.corpus.filters import OPERATORS, Condition, halving, matching, parse_filter, write_filter
from wordscope.errors import WordscopeError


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
        ("written<1900-01-01", "not a date written like 1900-12-31, such as “31/12/1899”"),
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
        "The filter left out 1 of the documents, whose written is not a number, such as “n.d.”."
    ]


fragments = st.lists(st.sampled_from([*"<>=!~\"' |,.1a", " and ", "year", "1900-", "\n"]), max_size=8).map(
    "".join
)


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
