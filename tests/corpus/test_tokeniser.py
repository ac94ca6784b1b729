"""The kernels, held to a plain statement of their rules."""

import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.makers import counts, of_text, sentences
from tests.kernels.builds import run_python
from wordscope.corpus.tokeniser import FormTable, find_tokens, hash_tokens
from wordscope.text.terms import unpack_words
from wordscope_kernels.text import NEW_SENTENCE

INVISIBLE = "\u00ad\u200c\u200d\u200e\u200f\u2060\ufeff\u180e"
TRICKY = "aAbZ019éßΣжहि्ก𐐀\u0301\u00ad\u200d'’_·,.-!?。\"( \t\n\u00a0\u2028🙂"
texts = st.text(st.sampled_from(TRICKY), max_size=60) | st.text(st.characters(codec="utf-8"), max_size=30)


def shape_of(character):
    """w for a letter or digit, 9 for an ASCII digit, m for a mark, ' for a link, , for . and ,"""
    category = unicodedata.category(character)
    if character in "0123456789":
        return "9"
    if character in "'’‘´_·׳״":
        return "'"
    if category[0] == "L" or category in ("Nd", "Nl"):
        return "w"
    if category[0] == "M" or character in INVISIBLE:
        return "m"
    return "," if character in ".," else " "


def plain_tokens(text):
    shapes = "".join(map(shape_of, text))
    run = "[w9][w9m]*"
    return [text[slice(*found.span())] for found in re.finditer(f"{run}(?:(?:'|(?<=9),(?=9)){run})*", shapes)]


def fast_tokens(text, pretokenised=False):
    raw = text.encode()
    edges = find_tokens(raw, pretokenised=pretokenised).edges.reshape(-1, 2)
    return [raw[start:end].decode() for start, end in edges]


@given(texts)
def test_tokens_are_runs_of_word_characters(text):
    assert fast_tokens(text) == plain_tokens(text)


@given(texts)
def test_tokenised_text_is_split_at_ascii_spaces_alone(text):
    assert fast_tokens(text, pretokenised=True) == re.findall(r"[^\0- ]+", text)


@given(texts, texts)
def test_a_line_always_starts_a_sentence(first, second):
    tokens = find_tokens(f"{first}\nx {second}".encode(), pretokenised=False)
    assert tokens.gaps[len(plain_tokens(first))] == NEW_SENTENCE


@given(
    st.lists(
        st.lists(
            st.builds(
                lambda size, end: "a" * size + end, st.integers(0, 26), st.text("abé", min_size=1, max_size=3)
            )
        )
    )
)
def test_equal_spellings_get_one_number_and_others_do_not(batches):
    table, seen = FormTable(), {"": 0}
    for words in batches:
        tokens = find_tokens(" ".join(words).encode(), pretokenised=False)
        numbers = table.number(tokens, hash_tokens(tokens)) >> 1
        assert numbers.tolist() == [seen.setdefault(word, len(seen)) for word in words]
    assert unpack_words(table.spellings) == list(seen)


def test_the_table_grows_and_tells_apart_long_words_that_begin_alike():
    words = [f"internationalisation{number}" for number in range(150_000)]
    table = FormTable()
    numbers = table.number_lines(("\n".join(words + words[::-1]) + "\n").encode())
    assert np.array_equal(numbers, np.concatenate([np.arange(1, 150_001), np.arange(150_000, 0, -1)]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rained. We left! Why?\nno idea", ["it rained", "we left", "why", "no idea"]),
        ("Mr. Smith met J. R. Jones in the U.S. Army.", ["mr smith met j r jones in the u s army"]),
        ("Pears, figs, etc. were 3.50 or 1,000 a ton.", ["pears figs etc were 3.50 or 1,000 a ton"]),
        ('He said "stop." Then he left', ["he said stop", "then he left"]),
        ("यह घर है। वह पेड़ है।", ["यह घर है", "वह पेड़ है"]),
    ],
)
def test_where_sentences_end(text, expected):
    assert sentences(of_text(text)) == [unicodedata.normalize("NFC", each) for each in expected]


def test_one_long_line_keeps_every_token_in_sentences_of_bounded_length():
    corpus = of_text("river bank water " * 150_000)
    assert counts(corpus) == {"bank": 150_000, "river": 150_000, "water": 150_000}
    assert np.diff(corpus.sentence_starts).max() == 1000


def test_no_bytes_make_a_kernel_read_out_of_bounds():
    script = """
import random
from wordscope.corpus.loading import corpus_from_texts
from wordscope.text.recipe import Recipe
from wordscope.corpus.tokeniser import FormTable, find_tokens, hash_tokens
from wordscope.core.tasks import finish
draw, table = random.Random(1), FormTable()
pieces = [b"a", b"1", b" ", b".", b"'", b"\\n", b"\\xc3", b"\\xa9", b"\\xe2\\x80", b"\\xf7", b"x" * 130]
for _ in range(3000):
    text = b"".join(draw.choices(pieces, k=draw.randrange(12)))
    tokens = find_tokens(text, pretokenised=draw.random() < 0.3)
    table.number(tokens, hash_tokens(tokens))
corpus = finish(corpus_from_texts(["new york is big, so big. " * 9], Recipe(phrases=True, drop_words="so")))
print(len(table) > 100, len(corpus.ids))
"""
    assert run_python("-c", script).startswith("True")
