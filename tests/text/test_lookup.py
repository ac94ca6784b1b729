from dataclasses import replace

import pytest

from tests.corpus.makers import of_text
from wordscope.text.lookup import UnknownWord, complete, find_word, try_word
from wordscope.text.recipe import Recipe
from wordscope.text.vocabulary import Vocabulary

FOREIGN = Vocabulary(["the", "PARIS", "Paris", "New_York", "park", "a\nb", "οδος", "parish", "Paris", " "])
FILLER = " ".join(f"w{number}" for number in range(300))


@pytest.mark.parametrize(
    ("typed", "row", "note"),
    [
        ("Paris", 2, ""),
        (" park ", 4, ""),
        (" ", 9, ""),
        ("paris", 1, "another letter case"),
        ("New York", 3, "read as"),
        ("new york", 3, "another letter case"),
        ("ΟΔΟΣ", 6, "another letter case"),
    ],
)
def test_vectors_from_elsewhere(typed, row, note):
    match = find_word(FOREIGN, typed)
    assert (match.row, bool(match.note)) == (row, bool(note))
    assert note in match.note


@pytest.mark.parametrize(
    ("typed", "options", "word"),
    [
        ("Running", {"normalise": "stem"}, "run"),
        ("“Don’t”", {}, "don't"),
        ("United States", {"phrases": True}, "united_states"),
        ("United-States", {"phrases": True, "normalise": "stem"}, "unit_state"),
        ("1776", {"numbers": "merge"}, "#"),
        ("united", {"keep_case": True}, "United"),
    ],
)
def test_a_query_is_read_as_the_corpus_was(typed, options, word):
    vocabulary = of_text(*["United States"] * 5, "runs don't 12", FILLER, **options).vocabulary
    assert find_word(vocabulary, typed).word == word


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Whale", "seen 3 times, but the minimum count is 5"),
        ("The", "stop word"),
        ("12", "a number"),
        ("zebra", "does not occur"),
        ("sea ship", "join phrases"),
        ("  ", "Type a word"),
    ],
)
def test_an_unknown_word_says_why(typed, reason):
    text = "the sea ship 12 " * 5 + "whale " * 3
    with pytest.raises(UnknownWord, match=reason):
        find_word(of_text(text, min_count=5, stop_words=True, numbers="drop").vocabulary, typed)


def test_a_saved_model_does_not_claim_to_know_its_rare_words():
    vocabulary = replace(of_text("sea sea whale", min_count=2).vocabulary, terms=None)
    with pytest.raises(UnknownWord, match="absent, or seen fewer than 2 times"):
        find_word(vocabulary, "whale")


def test_close_spellings_come_nearest_first():
    with pytest.raises(UnknownWord, match="Did you mean parish") as unknown:
        find_word(FOREIGN, "parsih")
    assert unknown.value.suggestions == ("parish",)


def test_completion_ignores_case_and_lists_the_commonest_first():
    assert complete(FOREIGN, "Par", limit=4) == [1, 2, 4, 7]
    assert complete(FOREIGN, "new y") == [3]
    assert complete(FOREIGN, "") == complete(Vocabulary([]), "a") == []


def test_every_row_of_a_long_vocabulary_is_found():
    vocabulary = Vocabulary([f"W{number}" for number in range(120_001)])
    assert all(vocabulary.row_of(f"W{row}") == row for row in range(0, 120_001, 100))
    assert (vocabulary.row_of("w7"), find_word(vocabulary, "w120000").row) == (None, 120_000)


def test_the_stop_list_is_not_reduced_again_for_each_missing_word(monkeypatch):
    vocabulary = Vocabulary(["cat"], recipe=Recipe(language="en", normalise="stem", drop_words="smith jones"))
    assert try_word(vocabulary, "dogs") is None
    monkeypatch.delattr("wordscope.text.normalising.reducer")
    assert try_word(vocabulary, "cats").word == "cat"


def test_what_is_typed_from_a_post_is_read_as_the_post_was():
    vocabulary = of_text("Vote #tea :) says @ann_lee 😂", min_count=1).vocabulary
    assert [find_word(vocabulary, typed).word for typed in ("#Tea", "@ann_lee")] == ["tea", "ann_lee"]
    for typed in (":)", "😂"):
        with pytest.raises(UnknownWord, match="marks and emoji"):
            find_word(vocabulary, typed)
