"""The same model and settings give the same map, whatever was shown before."""

from dataclasses import replace

import numpy as np
import pytest

from tests.journeys.map_driver import MapDriver, grouped_model
from tests.storage.samples import opened, saved
from tests.ui.fixtures import wait_until
from wordscope.analyses.map import Map
from wordscope.analyses.maps.choices import Arrangement
from wordscope.core.tasks import finish
from wordscope.training.model import INPUT, OUTPUT


@pytest.fixture
def hands(window, settle):
    return MapDriver(window, settle)


def assert_as_the_command_draws(hands, method="tsne"):
    expected = finish(Map(hands.session.model, method, space=hands.session.space).run())
    assert hands.panel.result().rows == expected.rows


def visit_a_word_list(hands):
    hands.map_words("A word list")
    hands.answer("bird0 bird6 fish1 fish7 tree2")
    assert len(hands.layout) == 5
    hands.click(hands.panel.back)


@pytest.mark.parametrize("method", ["tsne", "pca"])
def test_after_training_and_after_a_word_list(hands, method):
    added = hands.open(grouped_model(300), training=True)
    hands.use_method(method)
    hands.session.update_model(added, grouped_model(300, noise_seed=2))
    wait_until(lambda: hands.panel.layouts.word_map.embedding is added.model.embedding)
    hands.session.set_training(added, False)
    hands.rest()
    assert_as_the_command_draws(hands, method)
    visit_a_word_list(hands)
    assert_as_the_command_draws(hands, method)


def test_after_a_look_at_the_other_matrix(hands):
    hands.open(replace(grouped_model(300), output_matrix=grouped_model(300, 2).embedding.matrix[::-1].copy()))
    for space in (OUTPUT, INPUT):
        hands.session.set_space(space)
        hands.rest()
        assert_as_the_command_draws(hands)


def test_a_reopened_map_has_its_settings(hands, tmp_path):
    hands.open(grouped_model(300))
    hands.panel.layouts.start_afresh(Arrangement(perplexity=7, seed=4))
    hands.rest()
    before = hands.layout.points
    hands.open(opened(saved(hands.session.current.model_to_save, tmp_path / "m.wordscope")).model)
    hands.click(hands.panel.settings)
    assert hands.question().field.chosen() == {"perplexity": 7, "seed": 4}
    hands.click(hands.question().confirm)
    assert np.array_equal(hands.layout.points, before)


def test_a_saved_map_that_cannot_be_made_again_is_come_back_to_and_given_no_settings(hands):
    hands.open(grouped_model(300))
    hands.map_words("The 200 commonest")
    model = hands.session.current.model_to_save
    hands.map_words("The 50 commonest")
    old = replace(model.map, points=-model.map.points, perplexity=None, seed=None)
    added = hands.open(replace(model, map=old))
    visit_a_word_list(hands)
    assert np.array_equal(hands.layout.points, old.points)
    assert (hands.panel.layouts.settings_known, added.map.perplexity) == (False, None)
