import random

import numpy as np
import pytest

from wordscope.core.tasks import finish
from wordscope.storage.model_reader import open_model
from wordscope.text.frequency import commonest_rows, frequencies
from wordscope.text.vocabulary import Vocabulary
from wordscope_resources import resource


@pytest.mark.parametrize("example", ["english", "chinese"])
def test_only_a_file_that_shows_it_is_taken_to_be_in_order_of_frequency(example):
    words = list(finish(open_model(resource(f"examples/{example}.wordscope"))).model.vocabulary.words[:3000])
    assert frequencies(Vocabulary(words)).in_order
    for other in (sorted(words), random.Random(1).sample(words, len(words)), words[::-1]):
        vocabulary = Vocabulary(other)
        assert not frequencies(vocabulary).known
        assert set(frequencies(vocabulary).of(np.arange(50))) == {1}


def test_a_column_of_counts_says_which_words_are_the_commonest():
    vocabulary = Vocabulary(["ant", "bee", "cat"], metadata={"Count": ["3", "", "40"]})
    assert commonest_rows(vocabulary, 2).tolist() == [2, 0]


def test_a_long_english_file_in_another_order_borrows_its_commonest_words():
    words = list(finish(open_model(resource("examples/general-english.wordscope"))).model.vocabulary.words)
    for wrap in (str, "/c/en/{}".format):
        vocabulary = Vocabulary(sorted(map(wrap, [*words[:12_000], "aaargh", "THE"])))
        assert [vocabulary.words[row] for row in commonest_rows(vocabulary, 99)] == [*map(wrap, words[:99])]
    assert not frequencies(Vocabulary(sorted(word[::-1] for word in words))).can_rank
