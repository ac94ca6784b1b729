from wordscope.text.word_index import FoldedIndex


def test_any_letter_case_is_found_alike_by_the_first_searches_and_by_later_ones():
    # "plumless" and "buckeroo" have one checksum.
    index = FoldedIndex(["Tea", "teas", "plumless", "TEA", "Οδός", "tea"])
    expected = {"tEa": [0, 3, 5], "ΟΔΌΣ": [4], "te": [], "buckeroo": [], "Plumless": [2]}
    for _ in range(20):
        assert {word: list(index.equal_to(word)) for word in expected} == expected
