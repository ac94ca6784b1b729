from dataclasses import replace

import numpy as np
import pytest

from tests.vectors.models import embedding_of_rows
from wordscope.core.tasks import finish
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.themes.names import Namer
from wordscope.vectors.themes.themes import BROAD, HUES, TIGHT, Renaming, passing_themes, themes_of


def found(matrix, words=None):
    return finish(themes_of(embedding_of_rows(matrix, words), len(matrix)))


def same_groups(one, other):
    return len(set(zip(one, other, strict=True))) == len(set(one)) == len(set(other))


def nested(seed=0, noise=0.7):
    """Four families of six themes of ten words, then sixty words of no theme."""
    fixed, random = np.random.default_rng(0), np.random.default_rng(seed + 1)
    centres = np.repeat(fixed.normal(0, 0.55, (4, 64)), 6, axis=0) + fixed.normal(0, 1, (24, 64))
    themed = np.repeat(centres, 10, axis=0) + random.normal(0, noise, (240, 64))
    return np.vstack([themed, fixed.normal(size=(60, 64))])


@pytest.mark.parametrize(("dimensions", "noise"), [(16, 0.1), (16, 0.4), (100, 0.3), (100, 0.9), (100, 1.3)])
@pytest.mark.parametrize("size", [12, 150])
def test_six_plain_groups_give_six_themes_however_loose(dimensions, noise, size):
    random = np.random.default_rng(size)
    matrix = np.tile(np.eye(6, dimensions) * dimensions**0.5, (size, 1))
    themes = found(matrix + random.normal(0, noise, matrix.shape))
    assert [len(level) for level in themes.levels] == [6]
    assert same_groups(themes.tight, np.arange(6 * size) % 6)
    assert len(set(themes.hues)) == 6


@pytest.mark.parametrize("dimensions", [1, 2, 8, 16, 100])
@pytest.mark.parametrize("words", [1, 9, 60, 1000])
def test_noise_has_no_themes(dimensions, words):
    matrix = np.random.default_rng(words).normal(size=(words, dimensions))
    themes = found(np.abs(matrix) if dimensions == 1 else matrix + 0.5 * (dimensions > 8))
    assert len(themes) == 0
    assert set(themes.names()) == {""}
    assert themes.members(0) == []


def test_tight_themes_lie_within_broad_ones_and_strays_in_none():
    themes = found(nested())
    assert same_groups(themes.tight[:240], np.arange(240) // 10)
    assert (themes.tight[240:] == -1).mean() > 0.95
    assert (themes.levels[-1].name, len(themes.levels[-1]) < 10) == (BROAD, True)
    assert ((themes.groups(-1) < 0) == (themes.tight < 0)).all()
    assert len(set(themes.levels[0].names)) == 24


def test_a_word_that_was_not_searched_joins_the_theme_that_it_fits():
    matrix = nested()
    embedding = embedding_of_rows(np.vstack([matrix, matrix[[5, 250]] * 1.01, np.zeros(64)]))
    themes = finish(themes_of(embedding, 300)).for_rows(embedding, np.array([300, 301, 302, 5], np.int32))
    assert themes.tight.tolist() == [themes.tight[3], -1, -1, themes.tight[3]] != [-1] * 4


def test_names_pass_over_grammar_and_a_second_form_of_one_word():
    words = ["the", "will", "harbour", "harbours", "ship", "12", "anchor"]
    words += [f"w{row}" for row in range(7, 300)]
    matrix = nested()
    matrix[7:10] = matrix[240:243] + 3
    name = found(matrix, words).names()[0].split(", ")
    assert {word.rstrip("s") for word in name} == {"harbour", "ship", "anchor"}


def test_a_new_name_follows_its_word_and_stays_unique():
    renamings = [Renaming(TIGHT, "w3", "Fuels"), Renaming(TIGHT, "w13", "Fuels"), Renaming(TIGHT, "no", "X")]
    embedding = embedding_of_rows(nested(seed=5))
    names = finish(themes_of(embedding, 300)).renamed(embedding.vocabulary, renamings).names()
    assert {names[0], names[10]} == {"Fuels", "Fuels (2)"}


def test_themes_that_split_from_one_do_not_all_inherit_its_hue():
    first = found(nested())
    second = finish(
        passing_themes(embedding_of_rows(nested(seed=1)), 300, replace(first, hues=first.hues * 0))
    )
    assert len(set(second.hues)) == min(len(second.hues), HUES) > 1


def test_a_model_in_training_keeps_its_hues():
    first = found(nested())
    second = finish(passing_themes(embedding_of_rows(nested(seed=1)), 300, first))
    assert (first.hues[first.groups(-1)] == second.hues[second.groups(-1)])[:240].mean() > 0.7


def test_the_first_map_of_a_run_waits_for_no_search():
    embedding = embedding_of_rows(nested(seed=1))
    first = finish(passing_themes(embedding, 300, None))
    assert (first.for_rows(embedding, np.arange(300, dtype=np.int32)).tight == -1).all()
    assert len(finish(passing_themes(embedding, 300, first))) > 0


def test_a_broad_theme_is_named_by_plain_words_before_codes_participles_and_adverbs():
    words = ["including", "simply", "aha152x", "harbour", "family", "anchor"]
    vocabulary, rows = Vocabulary(words, np.full(6, 9)), np.arange(6, dtype=np.int32)
    namer = Namer(vocabulary, rows, np.full((6, 4), 0.5, np.float32))
    assert set(namer.names(0 * rows, rows).names[0].split(", ")) == set(words[3:])
