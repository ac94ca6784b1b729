import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.learn.lessons import MODES, lesson_after
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.learn.lesson.analogies import answer_analogy
from wordscope.learn.lesson.examples import examples_at, examples_of
from wordscope.learn.lesson.forms import FIRST_FORMS, reduce_forms
from wordscope.learn.lesson.lesson import HEAD_START_STEPS, OBJECTIVES, UNDO_STEPS, start_lesson
from wordscope.learn.lesson.losses import MOST_POINTS, LossHistory
from wordscope.learn.lesson.text import TOY_ANALOGY, TOY_TEXT
from wordscope.training.model import MEAN, OUTPUT
from wordscope.training.settings import CBOW, HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SKIP_GRAM, SOFTMAX
from wordscope.vectors.neighbours import neighbours

PETS = {"cat", "dog", "kitten", "puppy"}


def nearest(lesson, word):
    return neighbours(lesson.vectors(), lesson.words.index(word), 1)[0].word


@pytest.mark.parametrize("architecture", [CBOW, SKIP_GRAM])
def test_similar_words_meet_and_the_analogy_appears_in_every_mode(architecture):
    lesson = lesson_after(architecture=architecture)
    assert answer_analogy(lesson.vectors(), *TOY_ANALOGY).offset_cosine < 0.8
    for _ in range(3):
        for _ in range(2000):
            lesson.advance()
        for objective in OBJECTIVES:
            lesson.change(objective=objective)
            assert (nearest(lesson, "mat"), nearest(lesson, "rug")) == ("rug", "mat")
            assert {nearest(lesson, pet) for pet in PETS} <= PETS
            answered = answer_analogy(lesson.vectors(), *TOY_ANALOGY)
            assert answered.words == ["cat", "kitten", "dog", "puppy"]
            assert answered.offset_cosine > 0.8


@pytest.mark.parametrize(("architecture", "objective"), MODES)
def test_a_step_applies_exactly_the_change_that_was_shown(architecture, objective):
    lesson = lesson_after(40, architecture=architecture, objective=objective, window=2)
    before, shown, again = lesson.weights(), lesson.step(), lesson.step_again()
    lesson.advance()
    assert np.array_equal(lesson.weights().input, before.input + shown.input_change)
    assert np.array_equal(lesson.weights().output, before.output + shown.output_change)
    assert again.loss < shown.loss


def test_undo_restores_everything_and_the_step_repeats():
    lesson = lesson_after(30, objective=NEGATIVE_SAMPLING)
    before, step, losses = lesson.snapshot(), lesson.step(), lesson.losses[SOFTMAX].means()[1]
    for _ in range(70):
        lesson.advance()
    for _ in range(70):
        lesson.undo()
    assert (lesson.steps, lesson.position, lesson.weights()) == (30, before.position, before.weights())
    assert np.array_equal(lesson.step().scored, step.scored)
    assert lesson.losses[SOFTMAX].means()[1] == pytest.approx(losses)


def test_a_long_run_remembers_a_bounded_number_of_steps():
    lesson = lesson_after(UNDO_STEPS + 50)
    assert len(lesson.losses[SOFTMAX].means()[0]) <= MOST_POINTS
    while lesson.can_undo:
        lesson.undo()
    assert lesson.steps == 50


@given(st.integers(1, 5 * MOST_POINTS), st.integers(0, 700))
def test_the_loss_history_keeps_the_mean_however_it_merges(added, removed):
    history, kept = LossHistory(), max(1, added - removed)
    for step in range(added):
        history.add(step)
    for step in reversed(range(kept, added)):
        history.take_back(step)
    steps, means = history.means(over_steps=10**6)
    assert (steps[-1], means[-1]) == (kept, pytest.approx((kept - 1) / 2))


def test_a_rate_that_is_too_high_stops_with_sound_weights():
    lesson = lesson_after(learning_rate=10)
    with pytest.raises(WordscopeError, match="learning rate of 10 is too high"):
        [lesson.advance() for _ in range(500)]
    assert math.isfinite(lesson.step().loss)
    assert lesson.steps == lesson.losses[SOFTMAX].steps


def test_the_seed_decides_the_run():
    first, same, other = (lesson_after(20, seed=seed).weights().input for seed in (4, 4, 5))
    assert np.array_equal(first, same)
    assert not np.allclose(first, other)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_lesson_opens_where_a_step_shows_and_the_pets_have_met(objective):
    lesson = finish(start_lesson(TOY_TEXT))
    lesson.change(objective=objective)
    step, matrix = lesson.step(), lesson.weights().input
    assert [lesson.words[row] for row in (*step.inputs, step.target)] == ["cat", "on", "sat"]
    assert step.loss - lesson.step_again().loss > 0.1
    assert min(abs(step.input_change).max(), abs(step.output_change).max()) > 0.02
    distances = np.linalg.norm(matrix - matrix[lesson.words.index("cat")], axis=1)
    assert {lesson.words[row] for row in np.argsort(distances)[:4]} == PETS
    assert not lesson.can_undo

    lesson.advance()
    lesson.reset()
    assert (lesson.steps, lesson.losses[objective].steps) == (HEAD_START_STEPS, HEAD_START_STEPS)
    assert lesson.step().loss == step.loss
    lesson.start(trained=False)
    assert (lesson.steps, lesson.weights().output.any()) == (0, False)


def test_steps_of_one_architecture_are_undone_under_the_other():
    lesson = lesson_after(architecture=SKIP_GRAM, window=3)
    start = lesson.weights()
    for _ in range(150):
        lesson.advance()
    lesson.change(architecture=CBOW, window=1)
    while lesson.can_undo:
        lesson.undo()
    assert (lesson.weights(), lesson.epoch) == (start, 1)


def test_only_the_dimensions_and_the_seed_start_the_training_again():
    lesson = lesson_after(69)
    place, weights = (lesson.example.sentence, lesson.example.centre), lesson.weights()
    lesson.change(learning_rate=0.2, architecture=SKIP_GRAM, window=2, negatives=1)
    assert (lesson.steps, lesson.epoch, lesson.weights()) == (69, 2, weights)
    assert len(lesson.step().inputs) == 1
    lesson.change(dimensions=2)
    assert (lesson.steps, lesson.weights().input.shape[1]) == (0, 2)
    assert (lesson.example.sentence, lesson.example.centre) == place
    with pytest.raises(WordscopeError, match="between 2 and 6"):
        lesson.change(dimensions=300)


def test_negatives_follow_their_distribution():
    lesson, drawn = lesson_after(objective=NEGATIVE_SAMPLING, negatives=5), []
    for _ in range(1000):
        drawn += lesson.step().scored[1:].tolist()
        lesson.advance()
    weights = lesson.text.counts**0.75
    assert np.bincount(drawn) / len(drawn) == pytest.approx(weights / weights.sum(), abs=0.02)


def test_the_tree_shares_out_a_probability_of_one():
    lesson = lesson_after(800, objective=HIERARCHICAL_SOFTMAX)
    assert sum(math.exp(-lesson.step(target=word).loss) for word in range(13)) == pytest.approx(1)


def test_words_can_be_rows_of_either_matrix_or_their_mean():
    lesson = lesson_after(100)
    weights = lesson.weights()
    assert lesson.vectors(OUTPUT).matrix == pytest.approx(weights.output, abs=1e-6)
    assert lesson.vectors(MEAN).matrix == pytest.approx((weights.input + weights.output) / 2, abs=1e-6)


def test_the_window_stops_at_the_ends_of_a_sentence():
    (cbow,) = examples_at(0, 4, 1, 2, CBOW)
    assert (cbow.inputs, cbow.target) == ((0, 2, 3), 1)
    pairs = [(each.inputs, each.target) for each in examples_at(0, 4, 1, 2, SKIP_GRAM)]
    assert pairs == [((1,), 0), ((1,), 2), ((1,), 3)]
    assert len(examples_of([(5, 6, 7), (5, 6)], 1, SKIP_GRAM)) == 6


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "no words yet"),
        (" ?! _ \n", "no words yet"),
        ("cat", "at least one other word"),
        ("Cat cat CAT", "at least one other word"),
        ("cat\ndog", "stands alone"),
        (" ".join(f"w{number}" for number in range(21)), "21 different words"),
        ("the cat " * 10_000, "80,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_cannot_be_taught_gets_advice(text, advice):
    with pytest.raises(WordscopeError, match=advice):
        lesson_after(text=text)


def test_typed_text_is_split_as_a_corpus_is():
    lesson = lesson_after(text="The cat sat. The DOG sat!\r\n\r\nmat\nthe cat’s mat")
    sentences = [" ".join(lesson.words[word] for word in sentence) for sentence in lesson.text.sentences]
    assert sentences == ["the cat sat", "the dog sat", "the cat's mat"]


@given(st.text(alphabet="ab '.\n<&😀é²-", max_size=12))
def test_any_text_gives_a_lesson_or_advice(text):
    try:
        lesson = lesson_after(3, text)
    except WordscopeError as error:
        advice = str(error)
        assert "word" in advice
        assert "--" not in advice
    else:
        assert lesson.steps == 3


def test_stems_and_lemmas_merge_different_forms():
    forms = finish(reduce_forms(FIRST_FORMS))
    stem, lemma = (dict(zip(forms.forms, terms, strict=True)) for terms in (forms.stems, forms.lemmas))
    assert stem["running"] == stem["run"] != stem["ran"]
    assert stem["experience"] == stem["experiment"]
    assert (lemma["ran"], lemma["mice"]) == ("run", "mouse")


@pytest.mark.parametrize(
    "text",
    [
        "the quick brown fox jumps",
        "I like deep learning\nI like NLP\nI enjoy flying",
        # The mean loss never halves, since "like" alone cannot tell which word is beside it.
        "we like tea\nwe like coffee",
    ],
)
def test_a_short_text_opens_with_something_left_to_learn(text):
    lesson = finish(start_lesson(text))
    assert 0 < lesson.steps < HEAD_START_STEPS
    assert lesson.step().loss - lesson.step_again().loss > 0.05
