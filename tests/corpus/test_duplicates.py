import numpy as np
import pytest

from tests.kernels.builds import PYTEST, run_python
from wordscope.core.tasks import finish
from wordscope.corpus import duplicates

WORDS = 5000


def prose(random, length):
    """Word frequencies fall as in a language, so that unrelated texts share common runs."""
    return (WORDS ** random.random(length)).astype(int).tolist()


def misread(random, tokens, share):
    """Some tokens are replaced, lost or split in two."""
    spoilt = random.random(len(tokens)) < share
    return [
        each
        for token, bad in zip(tokens, spoilt, strict=True)
        for each in ((WORDS + random.integers(10**6, size=random.integers(3))).tolist() if bad else [token])
    ]


def packed(documents):
    ids = np.array([token for document in documents for token in document], np.int32)
    return ids, np.cumsum([0, *map(len, documents)])


def found_in(documents, among=None):
    return finish(duplicates.find_duplicates(*packed(documents), among))


def repeated_in(documents, among=None):
    ids, starts = packed(documents)
    return np.split(finish(duplicates.repeated_passages(ids, starts, starts, among)), starts[1:-1])


def test_each_document_gets_its_group_and_its_kind():
    tweet, other = list(range(10, 22)), list(range(30, 42))
    retweet = [1, 2, *tweet, 3]
    found = found_in([tweet, other, retweet, [], tweet, retweet, [], [7], [7], [7, 8]])
    assert found.groups.tolist() == [0, 1, 0, 3, 0, 0, 6, 7, 7, 9]
    assert np.flatnonzero(found.exact).tolist() == [4, 5, 8]
    assert np.flatnonzero(found.near).tolist() == [2]
    assert found_in([tweet, retweet, tweet], np.array([1, 2])).groups.tolist() == [0, 1, 1]
    assert not len(found_in([]).groups)


@pytest.mark.parametrize("length", [25, 200, 5000])
def test_reprints_with_a_heading_and_errors_are_found_and_nothing_else(length, monkeypatch):
    monkeypatch.setattr(duplicates, "_TOKENS_AT_ONCE", 3000)
    random = np.random.default_rng(length)
    originals = [prose(random, length) for _ in range(100)]
    groups = found_in(
        originals + [prose(random, 3) + misread(random, each, 0.05) for each in originals]
    ).groups
    assert groups[:100].tolist() == list(range(100))
    assert (groups[100:] == np.arange(100)).sum() >= 95
    assert np.all((groups[100:] == np.arange(100)) | (groups[100:] >= 100))


def test_small_steps_do_not_chain_and_a_shared_footer_joins_nothing():
    groups = found_in([list(range(start, start + 100)) for start in range(0, 1000, 10)]).groups
    assert (np.arange(100) - groups).max() == 4
    random = np.random.default_rng(0)
    footer = prose(random, 40)
    assert not found_in([prose(random, 60) + footer for _ in range(300)]).copies.any()


@pytest.mark.parametrize("all_shingles", [2**24, 10])
def test_a_passage_inside_other_documents_is_marked_after_its_first_time(all_shingles, monkeypatch):
    monkeypatch.setattr(duplicates, "_ALL_SHINGLES", all_shingles)
    random = np.random.default_rng(1)
    passage = prose(random, 60)
    documents = [prose(random, 200) + misread(random, passage, 0.04) + prose(random, 200) for _ in range(20)]
    first, *later = repeated_in(documents)
    assert not first.any()
    assert np.mean([each[200:-200].mean() for each in later]) > 0.95
    assert not any(each[:190].any() or each[-190:].any() for each in later)
    assert not repeated_in(documents, np.array([5]))[5].any()


def test_a_short_run_is_a_copy_only_if_it_is_a_whole_sentence():
    saying = [1, 2, 3, 4, 5]
    assert repeated_in([saying, [9, *saying, 8]])[1].tolist() == [False, *[True] * 5, False]
    assert not repeated_in([[6, *saying, 7], [9, *saying, 8]])[1].any()


def test_any_small_text_gives_groups_that_agree_with_plain_comparison():
    random = np.random.default_rng(2)
    for _ in range(200):
        documents = [random.integers(2, size=random.integers(14)).tolist() for _ in range(12)]
        found = found_in(documents)
        assert found.exact.tolist() == [
            bool(each) and each in documents[:n] for n, each in enumerate(documents)
        ]
        assert np.array_equal(found.groups[found.groups], found.groups)
        assert not any(marks[:1].any() for marks in repeated_in(documents)[:1])


def test_the_kernels_stay_in_bounds():
    run_python(*PYTEST, __file__, "-k", "not in_bounds")
