import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.makers import write
from wordscope.core.errors import WordscopeError
from wordscope.vectors.evaluation_files import read_analogies, read_pairs, read_set
from wordscope.vectors.evaluation_sets import standard_sets
from wordscope_resources import resource

PAIRS = (("tea", "café"), ("tea", "spoon"), ("nan", "gravel"))
QUESTIONS = (
    ("man", "king", "woman", "queen"),
    ("boy", "prince", "girl", "princess"),
    ("go", "went", "é", "ate"),
)


def saved(tmp_path, content):
    return write(tmp_path / "mine.txt", content)


@pytest.mark.parametrize(
    ("place", "file"), list(enumerate(["questions-words.txt", "wordsim353.tsv", "simlex999.txt"]))
)
def test_the_published_files_read_as_the_standard_sets(place, file):
    read, standard = read_set(resource(f"evaluation/{file}")), standard_sets()[place]
    assert vars(read) == vars(standard) | {"name": file, "path": read.path}
    assert read.path.name == file


@pytest.mark.parametrize(
    "content",
    [
        "tea\tcafé\t8.5\ntea\tspoon\t4\nnan\tgravel\t-0.25",
        "# ratings, by us\n\ntea  café 8.5\r\ntea spoon 4 \r\nnan gravel -0.25\r\n",
        "\ufeffOur ratings;;\n;;\nWord 1;Word 2;Mean\ntea;café;8,5\ntea;spoon;4\nnan;gravel;-0,25\n",
        ',first,second,rating\n0,"tea",café,8.5\n1,tea,spoon,4\n2,nan,gravel,-0.25\n',
        "word1\tword2\tPOS\tscore\ntea\tcafé\tN\t8.5\ntea\tspoon\tN\t4\nnan\tgravel\tN\t−0.25\n",
        "8.5,tea,café\n4,tea,spoon\n-0.25,nan,gravel\n",
        "tea\tcafé\t8.5\ntea\tspoon\t4\nnan\tgravel\t-0.25".encode("utf-16"),
        gzip.compress("tea\tcafé\t8.5\ntea\tspoon\t4\nnan\tgravel\t-0.25".encode(), mtime=0),
    ],
)
def test_pairs_as_people_save_them(tmp_path, content):
    for read in (read_pairs, read_set):
        pairs = read(saved(tmp_path, content))
        assert (pairs.questions, pairs.ratings, pairs.notices) == (PAIRS, (8.5, 4, -0.25), ())


def lines(separator, *starts):
    return [start + separator.join(words) for start, words in zip(starts or [""] * 3, QUESTIONS, strict=True)]


@pytest.mark.parametrize(
    ("content", "sections"),
    [
        (lines(" "), [("all", 3)]),
        (["word 1,word 2,word 3,expected", *lines(",")], [("all", 3)]),
        (
            ["My questions", *lines(" ", ": royal titles\n", "", "\n: past\n")],
            [("royal titles", 2), ("past", 1)],
        ),
        (["expected,c,b,a", *(",".join(reversed(words)) for words in QUESTIONS)], [("all", 3)]),
        (lines(";", ": royal;;;\n", "", ": past;;;\n"), [("royal", 2), ("past", 1)]),
        (["section\ta\tb\tc\td", *lines("\t", "royal\t", "royal\t", "past\t")], [("royal", 2), ("past", 1)]),
    ],
)
def test_analogies_as_people_save_them(tmp_path, content, sections):
    for read in (read_analogies, read_set):
        analogies = read(saved(tmp_path, "\n".join(content)))
        assert (analogies.questions, list(analogies.sections), analogies.notices) == (QUESTIONS, sections, ())


def test_lines_that_do_not_fit_are_skipped_and_counted(tmp_path):
    analogies = read_set(saved(tmp_path, "\n".join([*lines(" "), "one two", *lines(" "), "a b c d e"])))
    assert len(analogies.questions) == 6
    assert analogies.notices[0].startswith("Line 4 and 1 more were skipped")
    pairs = read_set(saved(tmp_path, "c,d,n/a\na,b,1\ne,f,３．０\ng,h,4"))
    assert pairs.ratings == (1, 3, 4)
    assert pairs.notices[0].startswith("Line 1 was skipped")


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_set, "", "four words a line"),
        (read_set, "It was a dark and stormy night.\nThe rain fell in torrents, they say.", "a rating"),
        (read_analogies, "tea\tcoffee\t8.5", "four words"),
        (read_pairs, "man king woman queen", "a rating"),
    ],
)
def test_another_kind_of_file_is_refused_with_the_form_wanted(tmp_path, read, content, cause):
    with pytest.raises(WordscopeError, match=cause):
        read(saved(tmp_path, content))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(WordscopeError, match=r"absent\.txt"):
        read_set(tmp_path / "absent.txt")


@given(
    st.lists(st.sampled_from(["a", "b", "1", "2,5", " ", "\t", ",", ";", "\n", ":", "#", '"']), max_size=60)
)
def test_any_text_gives_a_sound_set_or_a_message(tmp_path, pieces):
    try:
        read = read_set(saved(tmp_path, "".join(pieces)))
    except WordscopeError as error:
        assert "mine.txt" in str(error)  # noqa: PT017
    else:
        sizes = [len(read.ratings)] if hasattr(read, "ratings") else [size for _, size in read.sections]
        assert sum(sizes) == len(read.questions) > 0
        assert {len(words) for words in read.questions} == {2 if hasattr(read, "ratings") else 4}
