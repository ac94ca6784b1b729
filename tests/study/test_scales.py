import json
from itertools import combinations

import numpy as np
import pytest

import wordscope
from wordscope import WordscopeError
from wordscope.study.scales import make_scale
from wordscope.text.word_lists import WordList

LOW, HIGH, FIRST, SECOND = (" ".join(f"{kind}{letter}" for letter in "abcde") for kind in "lhxy")


def vectors(seed=0, lean=1.0):
    """The ends lie apart along the first dimension, and the two lists `lean` to one end each."""
    matrix = np.random.default_rng(seed).normal(size=(20, 30))
    matrix[:, 0] += np.repeat([-6, 6, lean, -lean], 5)
    return wordscope.from_vectors(f"{LOW} {HIGH} {FIRST} {SECOND}".split(), matrix)


def leaning(model, word):
    low, high = (
        np.mean([wordscope.similarity(model, word, each) for each in end.split()]) for end in (LOW, HIGH)
    )
    return high - low


def test_leanings_effect_size_and_p_follow_their_definitions():
    model = vectors()
    result = wordscope.scale(model, LOW, HIGH, FIRST, SECOND)
    values = np.array([leaning(model, word) for word in f"{FIRST} {SECOND}".split()])
    assert [each.leaning for each in result.words] == pytest.approx(sorted(values)[::-1], abs=1e-5)
    gap = values[:5].mean() - values[5:].mean()
    assert result.effect_size == pytest.approx(gap / values.std(ddof=1), abs=1e-5)
    gaps = [abs(2 * values[list(each)].mean() - 2 * values.mean()) for each in combinations(range(10), 5)]
    assert result.p == np.mean(np.array(gaps) >= abs(gap) - 1e-9)
    assert result.association.low < result.effect_size < result.association.high
    assert wordscope.scale(model, LOW, HIGH, SECOND, FIRST).p == result.p
    [record] = json.loads(json.dumps(list(result.records)))
    assert {"words", "effect_size", "p"} <= record.keys()


def test_lists_that_do_not_lean_pass_one_time_in_twenty_and_intervals_cover():
    results = [wordscope.scale(vectors(seed, 0), LOW, HIGH, FIRST, SECOND) for seed in range(300)]
    assert 0.02 < np.mean([each.p < 0.05 for each in results]) < 0.08
    assert 0.92 < np.mean([each.association.low < 0 < each.association.high for each in results]) < 0.985


@pytest.mark.parametrize("sizes", [(5, 5), (3, 8)])
def test_a_words_interval_covers_its_leaning_on_all_the_ends_words(sizes):
    random, held = np.random.default_rng(0), []
    model = wordscope.from_vectors(map(str, range(1001)), random.normal(size=(1001, 20)))
    whole = make_scale(model.embedding, *(WordList.of(map(str, range(at, at + 500))) for at in (1, 501)))
    for _ in range(400):
        ends = (
            random.choice(500, size, replace=False) + at for size, at in zip(sizes, (1, 501), strict=True)
        )
        found = make_scale(model.embedding, *(WordList.of(map(str, end)) for end in ends)).intervals([0])
        held.append(found.low[0] < whole.leanings([0])[0] < found.high[0])
    assert 0.92 < np.mean(held) < 0.98


def test_a_word_at_the_wrong_end_is_named(notices):
    assert "The scale holds" in wordscope.scale(vectors(), LOW, HIGH, FIRST).summary
    wordscope.scale(vectors(), "la lb lc ha", "hb hc hd", f"{FIRST} zzz")
    assert "1 of its 7 words falls on the wrong side (ha)" in notices()
    assert "does not know it: zzz" in notices()


def test_one_word_at_each_end_has_intervals_only_from_runs(model):
    assert wordscope.scale(vectors(), "la", "ha", "xa").words[0].low is None
    result = wordscope.scale(model, "she", "he", "officer")
    assert result.words[0].low < result.words[0].leaning < result.words[0].high
    assert result.words[0].count > 100
    assert "2 runs" in result.about_intervals


def test_a_word_is_followed_across_periods(model, union):
    result = wordscope.scale(
        model, "prudence wisdom", "jobs growth", "economy eldercare", corpus=union, by="year"
    )
    [track] = result.tracks
    assert track.leanings.high[1] < 0 < track.leanings.low[-1]
    assert any("Too little text: “eldercare”" in each for each in result.caveats)
    assert track.leaning_most(-1, high=True)[0].score > 0


@pytest.mark.parametrize(
    ("lists", "message"),
    [
        (("zzz", HIGH, FIRST), "low end.*zzz"),
        ((LOW, LOW, FIRST), "Both ends"),
        ((LOW, HIGH, "zzz"), "needs a word that the model knows"),
        ((LOW, HIGH, FIRST, FIRST), "that the other does not have"),
    ],
)
def test_plain_messages(lists, message):
    with pytest.raises(WordscopeError, match=message):
        wordscope.scale(vectors(), *lists)


def test_two_words_at_an_end_are_taken_as_given(model, notices):
    (word,) = wordscope.scale(model, "poor poverty", "rich wealth", "farmers").words
    assert word.low is None or word.high - word.low < 0.2
    result = wordscope.scale(model, "poor poverty", "rich wealth wealthy prosperous", "farmers")
    assert result.scale.interval_basis.endswith("the high end's words")
    assert any("taken as given" in each for each in result.caveats)


def test_a_word_leans_only_if_its_interval_leaves_out_zero():
    model = vectors(lean=0)
    results = [wordscope.scale(model, LOW, HIGH, word) for word in f"{FIRST} {SECOND} {LOW}".split()]
    unclear = [each.words[0].low <= 0 <= each.words[0].high for each in results]
    assert [each.extremes.endswith("has no clear side") for each in results] == unclear
    assert set(unclear) == {True, False}
    _, value, low, high, *_ = results[-1].words[0]
    assert (
        results[-1].about_extremes == f"The leaning is −{-value:.2f} (−{-low:.2f} to −{-high:.2f}) for “le”."
    )
