"""Lists of words as people type them."""

import pytest

from wordscope.text.word_lists import WordList


@pytest.mark.parametrize("entries", [("3,000",), ("ten", "3,000", "1,5"), (",", "a;b", "new york")])
def test_a_word_with_a_comma_survives_as_text(entries):
    assert WordList.typed(WordList(entries).text + ",").entries == entries


@pytest.mark.parametrize(("text", "count"), [("1914,1918", 2), ('"king","queen"', 2), ('"a, b, c"', 3)])
def test_other_commas_part_the_words(text, count):
    assert len(WordList.typed(text).entries) == count
