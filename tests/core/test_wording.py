import pytest

from wordscope.core.wording import describe_size, first_few, shortened


@pytest.mark.parametrize(
    ("size", "said"),
    [(1, "1 byte"), (999, "999 bytes"), (999_999, "1.0 MB"), (9_960_000, "10 MB"), (3.6e9, "3.6 GB")],
)
def test_a_size_takes_the_unit_that_it_rounds_to(size, said):
    assert describe_size(size) == said


def test_a_list_counts_only_the_names_that_it_leaves_out():
    assert first_few(["a", "b"], 2) == "a, b"
    assert first_few(["a", "b", "c"]) == "a and 2 more"


def test_a_shortened_text_keeps_within_its_room():
    assert [shortened(text, 4) for text in ("word", "words")] == ["word", "wor…"]
