import numpy as np
import pytest

from tests.vectors.models import embedding_of, pupil_embedding, royal_embedding
from wordscope.core.tasks import finish
from wordscope.text.recipe import Recipe
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.evaluation import evaluate, resolve_sets
from wordscope.vectors.evaluation_sets import AnalogySet, PairSet, standard_sets
from wordscope_resources import resource


def analogies(*lines):
    return AnalogySet("mine", tuple(tuple(line.split()) for line in lines), (("all", len(lines)),))


def test_the_published_sets_are_whole():
    assert [len(each.questions) for each in standard_sets()] == [19_544, 353, 999]
    assert len(standard_sets()[0].sections) == 14


@pytest.mark.parametrize("rows", [300_000, 1_100])
def test_analogies_equal_gensims_in_every_section(as_gensim, rows):
    embedding = pupil_embedding()
    ours = finish(evaluate(embedding, rows=rows))[0]
    accuracy, sections = as_gensim(embedding).evaluate_word_analogies(
        str(resource("evaluation/questions-words.txt")), restrict_vocab=rows
    )
    assert 0.2 < ours.score == accuracy < 0.95
    for mine, theirs in zip(ours.sections, sections[:-1], strict=True):
        assert (mine.name, mine.answered) == (theirs["section"], len(theirs["correct"] + theirs["incorrect"]))
        assert [tuple(word.upper() for word in each[:4]) for each in mine.mistakes()] == theirs["incorrect"]


@pytest.mark.parametrize(("place", "file"), [(1, "wordsim353.tsv"), (2, "simlex999.txt")])
def test_pairs_equal_gensims(as_gensim, place, file):
    embedding = pupil_embedding()
    ours = finish(evaluate(embedding))[place]
    _, theirs, unknown = as_gensim(embedding).evaluate_word_pairs(str(resource(f"evaluation/{file}")))
    assert ours.score == pytest.approx(theirs.statistic, abs=1e-6)
    assert ours.coverage == pytest.approx(1 - unknown / 100)


def test_the_number_of_threads_changes_no_answer():
    embedding = pupil_embedding()
    resolved = resolve_sets(embedding.vocabulary, standard_sets())[0]
    first, *others = (finish(resolved.score(embedding, threads)).wrong for threads in (1, 3, 64))
    for other in others:
        np.testing.assert_array_equal(other, first)


def test_a_mistake_names_the_answer_given():
    questions = analogies("man king woman queen", "MAN King woman prince", "man king woman empress")
    (score,) = finish(evaluate(royal_embedding(), [questions]))
    assert (score.score, score.answered, score.total) == (0.5, 2, 3)
    assert score.mistakes() == [("man", "king", "woman", "prince", "queen")]


def test_a_word_without_a_direction_is_unknown_and_never_an_answer():
    embedding = embedding_of(
        {"z": [0, 0], "n": [np.nan, 1], "a": [1, 0], "b": [1, 1], "c": [0, 1], "d": [1, -1]}
    )
    (score,) = finish(evaluate(embedding, [analogies("a b c d", "a b z d", "a b c n")]))
    assert (score.score, score.answered) == (1, 1)


def test_a_question_that_leaves_no_word_to_give_is_wrong():
    embedding = embedding_of({"a": [1, 0], "b": [1, 1], "c": [0, 1]})
    (score,) = finish(evaluate(embedding, [analogies("a b c a")]))
    assert score.mistakes() == [("a", "b", "c", "a", "")]


def test_a_model_in_another_language_has_no_scores():
    scores = finish(evaluate(embedding_of({"猫": [1, 0], "狗": [1, 1]})))
    assert [(each.score, each.answered) for each in scores] == [(None, 0)] * 3


def test_the_pair_ranked_most_differently_comes_first():
    pairs = PairSet("mine", (("king", "prince"), ("king", "queen"), ("man", "<b>")), (2.0, 1.0, 9.0))
    (score,) = finish(evaluate(royal_embedding(), [pairs]))
    assert score.score == pytest.approx(-0.5)
    assert score.disagreements()[0][:2] == ("man", "<b>")
    assert score.disagreements()[0].places == -2


def test_a_model_of_stems_reads_the_questions_through_its_recipe():
    royal = royal_embedding()
    stems = Vocabulary(royal.vocabulary.words, recipe=Recipe(normalise="stem", language="en"))
    questions = analogies("man kings woman queens", "king kings queen queens")
    (score,) = finish(evaluate(Embedding(stems, royal.matrix), [questions]))
    assert (score.score, score.answered) == (1, 1)


def test_a_set_may_spell_accents_and_widths_another_way():
    embedding = Embedding(Vocabulary(["café", "tea", "milk"]), np.eye(3, dtype=np.float32))
    pairs = PairSet("mine", (("cafe\u0301", "tea"), ("ｔｅａ", "milk")), (9.0, 1.0))
    assert finish(evaluate(embedding, [pairs]))[0].answered == 2


def test_in_a_shuffled_file_a_word_is_scored_as_the_set_spells_it():
    royal, random = royal_embedding(), np.random.default_rng(0)
    own = list(royal.vocabulary.words)
    others = [word.upper() for word in own] + [f"w{number}" for number in random.permutation(10_000)]
    # The others lie in dimensions of their own, so they are near to no royal word.
    matrix = np.zeros((len(others) + len(own), royal.dimensions + 8), np.float32)
    matrix[: len(others), -8:], matrix[len(others) :, :-8] = (
        random.normal(size=(len(others), 8)),
        royal.matrix,
    )
    shuffled = Embedding(Vocabulary(others + own), matrix)
    assert finish(evaluate(shuffled, [analogies("man king woman queen")]))[0].score == 1


def test_words_with_tags_are_scored():
    royal = royal_embedding()
    tagged = Embedding(Vocabulary([f"{word}_NOUN" for word in royal.vocabulary.words]), royal.matrix)
    assert finish(evaluate(tagged, [analogies("man king woman queen")]))[0].score == 1
