import pytest

from tests.vectors.models import embedding_of, random_embedding, royal_embedding
from wordscope.core.errors import WordscopeError
from wordscope.vectors.analogy import analogy


def words(answer):
    return [each.word for each in answer.ranked]


def assert_equal(answer, theirs):
    assert words(answer) == [word for word, _ in theirs]
    assert [each.score for each in answer.ranked] == pytest.approx([score for _, score in theirs], abs=1e-5)


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")
def test_both_methods_equal_gensims(as_gensim):
    embedding = random_embedding(2000, 37)
    peer = as_gensim(embedding)
    assert_equal(analogy(embedding, "w1 - w2 + w3"), peer.most_similar(["w1", "w3"], ["w2"]))
    assert_equal(analogy(embedding, "0.5*w1 - 2 w2"), peer.most_similar([("w1", 0.5), ("w2", -2)]))
    assert_equal(
        analogy(embedding, "w1 - w2 + w3", method="multiply"), peer.most_similar_cosmul(["w1", "w3"], ["w2"])
    )


def test_a_weight_of_two_multiplies_twice():
    embedding = random_embedding(200, 9)
    twice = analogy(embedding, "w1 + w1 - w2 - w2", method="multiply")
    assert_equal(
        analogy(embedding, "2 w1 - 2 w2", method="multiply"), [(r.word, r.score) for r in twice.ranked]
    )


@pytest.mark.parametrize("method", ["add", "multiply"])
def test_inputs_are_left_out_unless_allowed(method):
    assert len(analogy(royal_embedding(), "king - man + woman", method=method).ranked) == 5
    allowed = analogy(royal_embedding(), "king - man + woman", method=method, allow_inputs=True)
    assert words(allowed)[0] == "queen"
    assert {"king", "man", "woman"} <= set(words(allowed))


@pytest.mark.parametrize("method", ["add", "multiply"])
def test_the_expected_word_ranks_where_the_list_has_it(method):
    embedding = random_embedding(500, 16)
    whole = analogy(embedding, "w1 - w2 + w3", 500, method=method, min_count=100).ranked
    answer = analogy(embedding, f"w1 - w2 + w3 = {whole[41].word}", 3, method=method, min_count=100)
    assert (answer.expected, answer.expected_rank, answer.ranked) == (whole[41], 42, whole[:3])


def test_typed_words_are_read_as_the_model_spells_them():
    answer = analogy(royal_embedding(), "KING - well-known + new york")
    assert [term.word for term in answer.terms] == ["king", "well-known", "new york"]
    assert ["“KING”" in note for note in answer.notes] == [True]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("king - king", "cancel out"),
        ("0 * king", "cancel out"),
        ("king-man + woman", "spaces around the minus"),
        ("king man", "missing"),
        ("kign + woman", "Did you mean king"),
    ],
)
def test_a_question_with_no_answer_says_why(question, cause):
    with pytest.raises(WordscopeError, match=cause):
        analogy(royal_embedding(), question)


@pytest.mark.parametrize("method", ["add", "multiply"])
def test_a_row_without_a_direction_is_neither_asked_nor_answered(method):
    embedding = embedding_of(
        {"a": [1, 0], "b": [-1, 0], "c": [0, 1], "zero": [0, 0], "nan": [float("nan"), 1]}
    )
    assert words(analogy(embedding, "c - a", method=method)) == ["b"]
    with pytest.raises(WordscopeError, match="no direction"):
        analogy(embedding, "a + nan", method=method)
