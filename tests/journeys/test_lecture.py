"""A lecturer gives the course with a clicker, on their own numbers, and hands it out."""

import os
import re

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.journeys.learn_driver import click, draw, enter, open_course, press, said, type_sentences
from tests.ui.fixtures import wait_until
from wordscope.learn.lesson.file import lesson_bytes
from wordscope.learn.lesson.lesson import HEAD_START_STEPS, Weights
from wordscope.learn.pictures.step_notes import UPDATE
from wordscope.training.settings import NEGATIVE_SAMPLING, SKIP_GRAM
from wordscope.ui.learn.course import Course
from wordscope.ui.learn.weights_dialog import WeightsDialog
from wordscope.ui.learn.workspace import LearnWorkspace
from wordscope.ui.runtime.text_size import apply_text_size, fits

Key = Qt.Key


@pytest.fixture
def course(window, settle):
    return open_course(window, settle)


@pytest.mark.parametrize(
    ("on", "back", "presenting"),
    [(Key.Key_PageDown, Key.Key_PageUp, False), (Key.Key_Right, Key.Key_Left, True)],
)
def test_a_clicker_walks_the_whole_course_and_back(course, settle, on, back, presenting):
    lesson = course.classroom.lesson
    course.classroom.change(objective=NEGATIVE_SAMPLING)
    start, seen = lesson.weights(), []
    if presenting:
        press(Key.Key_F5)
    for _ in range(35):
        seen.append((course.chapter.title, said(course)))
        press(on)
    assert (course.chapter.title, seen[-1][0]) == ("Many steps", "Many steps")
    wait_until(lambda: lesson.steps == HEAD_START_STEPS + 1500)
    press(*[on] * 6)
    settle()
    assert (course.chapter.title, lesson.settings.objective) == ("Real text", NEGATIVE_SAMPLING)
    assert [card.isVisible() for card in course.chapter.cards] == [not presenting] * 3 + [True]
    notes = " ".join(note for _, note in seen)
    for part in (
        "Subsampling",
        "shown “cat” and “on” and must guess “sat”",
        "Why p − target",
        "Three losses",
    ):
        assert part in notes
    press(*[back] * 40)
    assert (course.chapter.title, course.chapter.page) == ("Vectors", 0)
    assert (lesson.weights(), lesson.settings.objective) == (start, NEGATIVE_SAMPLING)


def test_the_clicker_works_while_a_number_box_has_the_focus(course):
    course.settings.numbers["dimensions"].setFocus()
    press(Key.Key_PageDown)
    assert (course.chapter.page, course.classroom.lesson.settings.dimensions) == (1, 5)


def test_presenting_enlarges_the_stage_and_gives_the_window_back(window, course, session):
    press(Key.Key_3, Key.Key_Right)
    view, cell = course.chapter.view, ("W", 0, 0)
    small = view.rect_of(cell).height()
    click(course.present)
    assert (window.isFullScreen(), window.top_bar.isVisible()) == (True, False)
    window.showNormal()
    window.resize(1280, 720)
    draw()
    draw()
    assert view.rect_of(cell).height() > 1.4 * small
    assert not any(spot.key[0] == "W′" for spot in view.spots)
    press(Key.Key_A, Key.Key_N)
    assert (course.classroom.lesson.settings.architecture, course.chapter.stage) == (SKIP_GRAM, 1)
    assert view.accessibleDescription().startswith("A network of 13 input, 5 hidden and 13 output nodes")
    press(Key.Key_Escape)
    assert (window.isFullScreen(), window.top_bar.isVisible()) == (False, True)
    press(Key.Key_F5)
    window.show_workspace("explore")
    assert (session.presenting.value, window.isFullScreen()) == (False, False)


def test_the_tree_stands_wherever_its_nodes_are_named(course):
    for chapter in (Key.Key_3, Key.Key_5):
        press(chapter)
        assert not course.chapter.tree.isVisible()
        press(Key.Key_O, Key.Key_O)
        draw()
        assert course.chapter.tree.isVisible()
        assert "The way to sat" in course.chapter.tree.view.accessibleDescription()
        press(Key.Key_O)


def test_own_numbers_are_typed_saved_and_opened(
    window, course, session, settle, save_as, tmp_path, monkeypatch, answers
):
    click(type_sentences(course, settle, "we like tea").use)
    click(course.step)
    enter(course.chapter.coordinates["a", 0], "-2.5")
    click(course.step)
    cell = course.chapter.view.rect_of(("W", 0, 0)).center().toPoint()
    QTest.mouseDClick(course.chapter.view, Qt.MouseButton.LeftButton, pos=cell)
    dialog = course.findChild(WeightsDialog)
    dialog.input.setPlainText("we 1 0\nlike 0 1\ntea 1")
    assert (dialog.use.isEnabled(), "“tea” has 1" in dialog.verdict.text()) == (False, True)
    dialog.input.setPlainText("we 1 0\nlike 0 1\ntea 1 1")
    dialog.output.setPlainText("we 0 0\nlike 1 2\ntea 0 0")
    click(dialog.use)
    # h = (1, 0.5), so "like" scores 2 and the others 0.
    loss = np.log(2 + np.exp(2)) - 2
    assert course.classroom.lesson.step().loss == pytest.approx(loss)
    assert course.settings.numbers["dimensions"].number == 2
    assert course.classroom.lesson.words == ("we", "like", "tea")

    path = save_as(tmp_path / "Tea.wordscope-lesson")
    course.menu.save.trigger()
    settle()
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    for open_it in (course.menu.open.trigger, lambda: session.paths_requested.emit((path,))):
        answers("Drop them")
        click(type_sentences(course, settle, "other words").use)
        open_it()
        settle()
        assert course.classroom.lesson.step().loss == pytest.approx(loss)
        assert course.classroom.lesson.words == ("we", "like", "tea")
        assert (course.chapter.title, course.chapter.stage) == ("One step", 0)
        course.open_chapter(0)
        draw()
        assert course.chapter.coordinates["a", 0].number == -2.5


def test_typed_weights_are_never_dropped_unasked(course, session, settle, answers, tmp_path):
    typed, lesson = Weights(np.full((13, 2), 0.25), np.eye(13, 2)), course.classroom.lesson
    (tmp_path / "a.wordscope-lesson").write_bytes(lesson_bytes(lesson))
    press(Key.Key_3, *[Key.Key_Right] * 7)
    course.classroom.set_weights(typed)
    assert course.chapter.stage == UPDATE - 1
    for drop in (
        lambda: enter(course.settings.numbers["seed"], "3"),
        lambda: enter(course.settings.numbers["dimensions"], "4"),
        course.menu.from_scratch.trigger,
        lambda: session.lesson_to_open.set(tmp_path / "a.wordscope-lesson"),
        lambda: click(type_sentences(course, settle, "other words").use),
    ):
        asked = len(answers("Cancel"))
        drop()
        settle()
        assert len(answers()) == asked + 1
        assert course.classroom.lesson.weights().input is typed.input
    assert [course.settings.numbers[name].number for name in ("seed", "dimensions")] == [8, 2]


def test_weights_typed_over_the_derivation_are_shown(course):
    press(Key.Key_3)
    course.chapter.arrive(-1)
    course.classroom.set_weights(Weights(np.full((13, 2), 0.25), np.eye(13, 2)))
    draw()
    assert "(0.25, 0.25)" in said(course)


def test_presenting_names_the_word_keys_only_where_a_word_is_shown(course):
    named = []
    for key in (Key.Key_F5, *[Key.Key_PageDown] * 3):
        press(key)
        named.append("choose a word" in course.presenter_bar.keys.text())
    assert named == [True, False, True, False]


def test_typed_weights_outlast_the_app_until_they_are_dropped(course, session, settle, answers):
    def next_launch():
        workspace = LearnWorkspace(session)
        workspace.show()
        wait_until(lambda: workspace.course)
        workspace.close()
        workspace.deleteLater()
        return workspace.course.classroom.lesson

    course.classroom.set_weights(Weights(np.full((13, 2), 0.25), np.eye(13, 2)))
    course.classroom.advance()
    course.classroom.change(learning_rate=0.5)
    lesson = next_launch()
    assert (lesson.steps, lesson.settings.learning_rate) == (0, 0.5)
    assert np.array_equal(lesson.weights().output, np.eye(13, 2))
    answers("Drop them")
    course.menu.part_trained.trigger()
    assert not next_launch().opening.typed


def test_the_last_pages_say_what_they_show(course, settle):
    press(Key.Key_6, Key.Key_F5, Key.Key_PageDown)
    settle()
    assert "clothing − shirt + chair" in said(course)
    assert course.chapter.cards[1].about.fontMetrics().height() > 22
    assert course.presenter_bar.mode.text() == ""
    press(Key.Key_PageDown, Key.Key_PageDown)
    assert "the end of the course" in said(course)


@pytest.mark.parametrize("weight", [0, 1, -50])
def test_typed_weights_that_are_all_the_same_can_be_drawn(course, settle, weight):
    course.classroom.set_weights(Weights(np.full((13, 2), float(weight)), np.full((13, 2), float(weight))))
    for place in range(5):
        course.open_chapter(place)
        course.chapter.arrive(1)
        settle()
        assert not re.search(r"\b(nan|inf)\b", said(course))
        course.chapter.arrive(-1)
        settle()
        assert course.chapter.view.accessibleDescription()


def test_a_dropped_lesson_opens_learn_and_a_damaged_one_costs_nothing(
    window, session, settle, notices, tmp_path
):
    path = tmp_path / "Cut.wordscope-lesson"
    path.write_text('{"format": "wordscope-les', encoding="utf-8")
    session.paths_requested.emit((path,))
    wait_until(lambda: notices)
    settle()
    assert "Cut.wordscope-lesson is not a lesson, or is damaged" in notices[0].text
    assert window.findChild(Course).isVisible()
    assert len(window.findChild(Course).classroom.lesson.words) == 13


def test_the_text_size_is_for_the_next_launch_and_must_fit_the_screen(window, session, monkeypatch, answers):
    monkeypatch.setenv("QT_SCALE_FACTOR", "1")
    assert (fits(120, QSize(1280, 720)), fits(135, QSize(1280, 720))) == (True, False)
    answers("Wait for the next launch")
    assert session.actions.run("text_size:100")
    assert (session.preferences.value("text_size"), window.isVisible()) == ("100", True)
    for stored, scale in (("100", "1"), ("nonsense", "1"), ("120", "1.2")):
        session.preferences.setValue("text_size", stored)
        apply_text_size()
        assert os.environ["QT_SCALE_FACTOR"] == scale
    assert (fits(120, QSize(1067, 600)), fits(135, QSize(1067, 600))) == (True, False)
