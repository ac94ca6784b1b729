"""The network, the enlarged stages, the derivation, subsampling and the analogy's arrows."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from tests.learn.lessons import MODES, lesson_after
from tests.learn.test_pictures import LESSONS, assert_tidy, drawn, painted, value, worked_out
from wordscope.learn.lesson.analogies import answer_analogy
from wordscope.learn.lesson.text import TOY_ANALOGY
from wordscope.learn.pictures import neuron_layers, one_hot
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.arrows import arrows_picture, true_arrows
from wordscope.learn.pictures.derivation import NUDGE, derivation_note, derivation_picture, nudged_loss
from wordscope.learn.pictures.forms import forms_note
from wordscope.learn.pictures.formula import Result
from wordscope.learn.pictures.network import network_picture
from wordscope.learn.pictures.neurons import neurons_picture, small_neurons_picture
from wordscope.learn.pictures.number_tables import heat_limit
from wordscope.learn.pictures.scoring import scoring_picture
from wordscope.learn.pictures.scoring_notes import losses_note
from wordscope.learn.pictures.step_notes import GRADIENT, LOSS, STAGES, UPDATE, step_note
from wordscope.learn.pictures.subsampling import kept_words, subsampling_note, subsampling_picture
from wordscope.learn.pictures.tree import tree_picture
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SKIP_GRAM

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(("architecture", "objective"), MODES)
def test_the_network_shows_the_numbers_of_the_matrices(architecture, objective):
    lesson = lesson_after(703, architecture=architecture, objective=objective, window=2)
    for stage, kinds in ((LOSS, ("W", "W′", "h", "z", "p", "L")), (UPDATE, ("new W", "new W′", "e"))):
        nodes, matrices = (painted(draw(lesson, stage))[0] for draw in (neurons_picture, network_picture))
        for kind in kinds:
            assert set() < drawn(nodes, kind).items() <= drawn(matrices, kind).items(), kind


def test_skip_gram_shows_every_output_of_its_centre():
    lesson = lesson_after(700, architecture=SKIP_GRAM, window=2)
    lesson.move_to(0, 2)
    shown, chances = drawn(painted(neurons_picture(lesson, LOSS))[0], "guess"), lesson.step().probabilities
    assert shown == pytest.approx({(at, 0): chances[lesson.sentence[at]] for at in (0, 1, 3, 4)}, abs=0.0005)


@pytest.mark.parametrize(("architecture", "objective"), MODES)
def test_the_error_is_the_slope_of_the_loss(architecture, objective):
    worked = WorkedStep.of(lesson_after(650, architecture=architecture, objective=objective, negatives=5))
    for row in worked.scored:
        slope = (nudged_loss(worked.step, row, len(worked.outputs)) - worked.step.loss) / NUDGE
        assert slope == pytest.approx(worked.error(row), abs=0.001)


def test_a_negative_that_is_drawn_twice_is_explained():
    lesson = lesson_after(objective=NEGATIVE_SAMPLING)
    while (twice := (worked := WorkedStep.of(lesson)).repeated) is None or worked.times(twice) != 2:
        lesson.advance()
    assert "was drawn 2 times, so its error counts 2 times: 2 × (" in step_note(lesson, GRADIENT).aside
    assert "2 × p" in [each.text for each in painted(network_picture(lesson, GRADIENT))[1]]
    assert_tidy(network_picture(lesson, UPDATE))


def test_subsampling_keeps_words_as_often_as_it_says():
    lesson = lesson_after()
    picture, rows = subsampling_picture(lesson, 0.02, 0), np.concatenate(lesson.text.sentences)
    kept = np.mean([np.concatenate(kept_words(lesson, 0.02, draw)) for draw in range(300)], axis=0)
    spots = [spot for spot in painted(picture)[0] if spot.key[0] == "kept"]
    assert len(spots) == len(lesson.words)
    for spot in spots:
        assert kept[rows == spot.key[1]].mean() == pytest.approx(value(spot.text), abs=0.03)
        assert worked_out(picture.explain(spot.key).text.split(" = ")[1]) == pytest.approx(
            value(spot.text), abs=0.002
        )


@pytest.mark.parametrize("words", [TOY_ANALOGY, ("the", "mat", "sat")])
def test_the_arrows_of_an_analogy_have_their_true_angle(words):
    answered = answer_analogy(lesson_after(600).vectors(), *words)
    a, b, c, answer = answered.embedding.unit_rows(answered.rows)
    first, second = true_arrows(answered)
    assert first.dotProduct(first, second) == pytest.approx((b - a) @ (answer - c), abs=1e-5)
    assert math.hypot(second.x(), second.y()) == pytest.approx(np.linalg.norm(answer - c), abs=1e-5)
    assert second.y() > 0.01
    assert_tidy(arrows_picture(answered))


@pytest.mark.parametrize("kind", ["untrained", "smallest", "largest"])
@pytest.mark.parametrize(("architecture", "objective"), [MODES[0], MODES[4], MODES[5]])
def test_no_text_is_clipped_or_overlaps(kind, architecture, objective):
    lesson = LESSONS[kind](architecture=architecture, objective=objective)
    for picture in (
        *(network_picture(lesson, stage, enlarged=True) for stage in range(STAGES)),
        *(neurons_picture(lesson, UPDATE, enlarged=True), small_neurons_picture(lesson, UPDATE)),
        *(scoring_picture(lesson, enlarged=True), tree_picture(lesson), derivation_picture(lesson)),
        *(one_hot.distances_picture(lesson, 1, enlarged=True), subsampling_picture(lesson, 0.02, 0)),
    ):
        assert_tidy(picture)
    for note in (derivation_note(lesson), losses_note(lesson), subsampling_note(lesson, 0.02)):
        assert_tidy(note.picture())
        assert_tidy(note.picture(enlarged=True))


def test_the_tree_numbers_the_nodes_that_are_scored():
    lesson = lesson_after(objective=HIERARCHICAL_SOFTMAX)
    picture = tree_picture(lesson)
    assert picture.description.endswith(", ".join(str(row + 1) for row in lesson.step().scored))
    assert {each.text for each in painted(picture)[1]} == {*lesson.words, *map(str, range(1, 13))}


def test_an_enlarged_stage_has_digits_of_fifteen_pixels_on_a_projector():
    lesson, room = lesson_after(), QRectF(0, 0, 1280, 460)
    for stage in range(STAGES):
        for draw in (network_picture, neurons_picture):
            picture = draw(lesson, stage, enlarged=True)
            assert 11 * min(room.width() / picture.width, room.height() / picture.height) >= 15


@pytest.mark.parametrize(("stage", "kind"), [(LOSS, "h"), (GRADIENT, "g")])
def test_a_hidden_node_has_the_colour_of_the_number_in_it(stage, kind, monkeypatch):
    shares = []
    monkeypatch.setattr(neuron_layers, "heat", lambda theme, share: shares.append(share) or theme.canvas)
    lesson = lesson_after(600)
    written = drawn(painted(neurons_picture(lesson, stage))[0], kind)
    limit = heat_limit(lesson.weights().input, lesson.weights().output)
    # The nodes are coloured last, over the edges.
    assert np.array(shares[-len(written) :]) * limit == pytest.approx(list(written.values()), abs=0.005)


def test_no_forms_are_counted_before_the_dictionary_is_read():
    assert forms_note(None).formula == ("forms  →  ", Result("stems"), "  or  ", Result("lemmas"))
