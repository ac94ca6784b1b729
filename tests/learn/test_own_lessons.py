"""Typed weights, and the lesson file."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.learn.lessons import LARGEST_SETTINGS, LARGEST_TEXT, MODES, lesson_after
from tests.mishaps.mutation import places_in
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.learn.lesson.file import lesson_bytes, read_lesson, write_lesson
from wordscope.learn.lesson.lesson import OBJECTIVES, Weights
from wordscope.learn.lesson.typed_weights import matrix_text, places_to_show, read_weights, typed_order
from wordscope.learn.pictures.subsampling import subsampling_note
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SOFTMAX

# Saved by version 1 of the format. Never save it again: it stands for the files that teachers hold.
FROZEN = Path(__file__).with_name("version-1.wordscope-lesson")
WORDS = ("cat", "sat")


@pytest.mark.parametrize(
    "text",
    [
        "cat 1 -0.5\nsat 0.25 2",
        "\r\nSat\t.25\t+2\r\n\r\nCat\t1\t−0.5\r\n",
        "[[1, -0.5],\n [0.25, 2]]",
        "cat: (1, –0.5)\nsat = (2.5e-1, 2)",
        "cat,1,-0.5\nsat,0.25,2",
        '"cat",1,-0.5\n"sat",0.25,2',
        "“cat” 1 -0.5\n“sat” 0.25 2",
    ],
)
def test_a_matrix_is_read_as_people_paste_it(text):
    weights = read_weights(text, "", WORDS, WORDS)
    assert (weights.input.tolist(), weights.output.tolist()) == ([[1, -0.5], [0.25, 2]], [[0, 0], [0, 0]])


@pytest.mark.parametrize(
    ("first", "second", "advice"),
    [
        ("", "", "needs 2 rows"),
        ("cat 0,5 1\nsat 1 1", "", "decimals with a point"),
        ("cat 0,5 1.5\nsat 0,5 1.5", "", "decimals with a point"),
        ("cat 1 2\ndog 1 2", "", "no row “dog”"),
        ("cat 1 2\ncat 1 2", "", "two rows"),
        ("cat 1 2", "", "a row for “sat”"),
        ("cat 1 nan\nsat 1 2", "", "not a number"),
        ("cat 1 1e999\nsat 1 2", "", "between −50 and 50"),
        ("1\n2", "", "2 to 6"),
        ("1 2\n3 4", "1 2 3\n4 5 6", "W′ has 3"),
    ],
)
def test_a_wrong_matrix_gets_advice(first, second, advice):
    with pytest.raises(WordscopeError, match=advice):
        read_weights(first, second, WORDS, WORDS)


def test_a_row_is_found_however_its_accent_is_encoded():
    words = "tea", "caf\u00e9"
    assert read_weights("cafe\u0301 3 4\ntea 1 2", "", words, words).input.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("names", [("1", "2"), ("node 1", "node 10"), ("cat's", "γάτα")])
def test_what_is_shown_reads_back(names):
    text = matrix_text(names, matrix := np.array([[0.125, -2], [1, 3]]), 3)
    weights = read_weights(text, text, names, names)
    assert (weights.input.tolist(), places_to_show(weights)) == (matrix.tolist(), 3)


@given(st.text(alphabet="cats 12.,-e\n[", max_size=24))
def test_any_text_gives_weights_or_advice(text):
    try:
        weights = read_weights(text, text, WORDS, WORDS)
    except WordscopeError:
        return
    assert len(weights.input) == 2


def test_typed_numbers_serve_every_objective_and_survive_reset():
    lesson = lesson_after(20, "cat sat")
    lesson.set_weights(typed := read_weights("1 2\n3 4", "0 1\n1 0", WORDS, WORDS))
    lesson.advance()
    lesson.reset()
    assert all(lesson.weights(objective).input is typed.input for objective in OBJECTIVES)
    assert lesson.weights(NEGATIVE_SAMPLING).output is typed.output
    assert lesson.weights(HIERARCHICAL_SOFTMAX).output.tolist() == [[0, 0]]


@pytest.mark.parametrize(("architecture", "objective"), MODES)
def test_a_saved_lesson_goes_on_exactly_as_it_would_have(tmp_path, architecture, objective):
    lesson = lesson_after(
        531, LARGEST_TEXT, architecture=architecture, objective=objective, **LARGEST_SETTINGS
    )
    write_lesson(lesson_bytes(lesson), tmp_path / "lesson")
    opened = finish(read_lesson(tmp_path / "lesson"))
    for each in (lesson, opened) * 10:
        each.advance()
    assert lesson_bytes(opened) == lesson_bytes(lesson)
    opened.reset()
    assert lesson_bytes(opened) == (tmp_path / "lesson").read_bytes()


def test_the_first_version_still_opens():
    lesson = finish(read_lesson(FROZEN))
    assert (lesson.words, lesson.steps, lesson.two_vectors) == (("like", "tea", "we"), 0, ((3, 1), (1, 2)))
    assert lesson.step().loss == pytest.approx(np.log(2 + np.exp(2)) - 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer Wordscope"),
        ({"format": "other"}, "is not a lesson"),
        ({"sentences": "we like coffee"}, "damaged: its words"),
        ({"example": [0, 7, 7]}, "damaged: its example"),
        ({"steps": 5}, "damaged: its losses"),
        ({"models": []}, "one model for each"),
    ],
)
def test_a_damaged_lesson_names_its_fault(tmp_path, change, message):
    (tmp_path / "lesson").write_text(json.dumps(json.loads(FROZEN.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(WordscopeError, match=message):
        finish(read_lesson(tmp_path / "lesson"))


def test_any_wrong_value_gives_a_sound_lesson_or_a_clear_error(tmp_path):
    stored, path, refused = json.loads(FROZEN.read_bytes()), tmp_path / "lesson", 0
    for holder, key in list(places_in(stored)):
        right = holder[key]
        for holder[key] in (None, "x", -1, 1e300, float("nan"), [], {}):
            path.write_text(json.dumps(stored), encoding="utf-8")
            try:
                lesson = finish(read_lesson(path))
            except WordscopeError as error:
                refused += str(error).startswith("lesson ")
            else:
                assert np.isfinite([lesson.step(each).loss for each in OBJECTIVES]).all()
        holder[key] = right
    assert refused > 400


@pytest.mark.parametrize("objective", [SOFTMAX, HIERARCHICAL_SOFTMAX])
def test_the_order_of_a_slides_rows_changes_no_result(objective):
    usual, turned = (lesson_after(200, objective=objective) for _ in range(2))
    own = usual.weights()
    usual.set_weights(own)
    words = typed_order(matrix_text(usual.words[::-1], own.input[::-1]), usual.words)
    turned.set_weights(Weights(own.input[::-1], own.output[:: -1 if objective == SOFTMAX else 1]), words)
    assert turned.words == usual.words[::-1]
    for _ in range(60):
        for each in (SOFTMAX, HIERARCHICAL_SOFTMAX):
            assert turned.step(each).loss == pytest.approx(usual.step(each).loss)
        usual.advance()
        turned.advance()
    assert "“the”" in subsampling_note(turned, 0.02).text
