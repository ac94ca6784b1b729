"""A student works through Learn in a real window, with the mouse and the keyboard."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox

from tests.journeys.learn_driver import click, draw, enter, open_course, press, said, type_sentences
from tests.learn.lessons import MODES
from tests.ui.fixtures import wait_until
from wordscope.learn.lesson.lesson import HEAD_START_STEPS, OBJECTIVES
from wordscope.learn.pictures.one_hot import PARTS
from wordscope.learn.pictures.step_notes import stage_names
from wordscope.training.model import MEAN, OUTPUT
from wordscope.training.settings import HIERARCHICAL_SOFTMAX
from wordscope.ui.learn.picture_view import PictureView
from wordscope.ui.widgets.export import FigureExportButton
from wordscope.ui.widgets.style import use_theme

Key = Qt.Key


@pytest.fixture
def course(window, settle):
    return open_course(window, settle)


@pytest.mark.parametrize(("architecture", "objective"), MODES)
def test_every_chapter_and_stage(course, settle, architecture, objective):
    lesson = course.classroom.lesson
    click(course.settings.choices["architecture"].buttons[architecture])
    click(course.settings.choices["objective"].buttons[objective])
    assert (lesson.settings.architecture, lesson.settings.objective) == (architecture, objective)

    for part in PARTS:
        settle()
        assert said(course).startswith(part)
        press(Key.Key_Right)

    assert "p(the | cat)" in said(course)
    press(Key.Key_Right, Key.Key_Right)
    assert "p(sat | cat, on)" in said(course)
    assert lesson.steps == HEAD_START_STEPS

    press(Key.Key_3)
    for stage in stage_names(lesson.settings):
        assert said(course).startswith(stage)
        assert lesson.steps == HEAD_START_STEPS
        press(Key.Key_Right)
    assert lesson.steps == HEAD_START_STEPS + 1
    press(Key.Key_Left)
    assert (lesson.steps, said(course)[:6]) == (HEAD_START_STEPS, "Update")

    press(Key.Key_4)
    for way in [*range(3), OBJECTIVES.index(objective)]:
        click(course.chapter.view, ("stage", way, 0))
        assert course.settings.choices["objective"].value == OBJECTIVES[way]
    assert [spot.text for spot in course.chapter.view.spots if spot.key[:2] == ("rows", 1)] == [
        "100,000",
        "4",
        "about 11",
    ]

    press(Key.Key_5)
    course.speed.slider.setValue(course.speed.slider.maximum())
    press(Key.Key_Space)
    wait_until(lambda: lesson.steps >= HEAD_START_STEPS + 100)
    press(Key.Key_Space)
    assert not course.player.playing
    while lesson.steps < 2500:
        lesson.advance()
    press(Key.Key_Right)
    assert course.chapter.analogy.view.accessibleDescription() == "cat is to kitten as dog is to puppy"
    assert "mat and rug" in course.chapter.view.accessibleDescription()
    for space, name in ((OUTPUT, "in W′"), (MEAN, "in the mean")):
        click(course.chapter.space.buttons[space])
        assert (name in said(course)) == (objective != HIERARCHICAL_SOFTMAX)

    press(Key.Key_6)
    assert said(course).startswith("On to real text")


def test_real_text_is_one_click_away(window, course, session, settle):
    press(Key.Key_6)
    settle()
    *analogies, languages = course.chapter.cards
    assert [card.view.accessibleDescription() for card in analogies] == [
        "apple is to apples as car is to cars",
        "shirt is to clothing as chair is to armchair",
        "man is to king as woman is to queen",
    ]
    assert analogies[1].outcome.text() == "“furniture” is answer number 3"
    assert "国王" in languages.view.accessibleDescription()
    for card, answer in zip(analogies, ("cars", "armchair", "queen"), strict=True):
        click(card.go)
        wait_until(lambda answer=answer: session.analogy.value and session.analogy.value.answer == answer)
        assert window.explore.isVisible()
        window.show_workspace("learn")
        draw()
    assert len(session.models) == 1
    click(languages.go)
    wait_until(lambda: len(session.models) == 3)
    assert window.workspaces["compare"].isVisible()


def test_vectors_are_dragged_or_typed(course):
    press(Key.Key_Right)
    chapter, grid = course.chapter, course.chapter.view.rect_of(("grid", 0, 0))

    def at(x, y):
        return grid.center().toPoint() + QPoint(round(x * grid.width() / 10), round(-y * grid.height() / 6))

    QTest.mousePress(chapter.view, Qt.MouseButton.LeftButton, pos=at(1, 2))
    QTest.mouseMove(chapter.view, at(3, 1))
    QTest.mouseMove(chapter.view, at(-1, 3))
    QTest.mouseRelease(chapter.view, Qt.MouseButton.LeftButton, pos=at(-1, 3))
    draw()
    assert (chapter.vectors.a, chapter.vectors.b) == ((3, 1), (-1, 3))
    assert "Dot product: 0.00. Cosine: 0.00. Angle: 90°" in chapter.view.accessibleDescription()
    enter(chapter.coordinates["a", 0], "0")
    enter(chapter.coordinates["a", 1], "0")
    assert "undefined" in said(course)


def test_a_word_is_chosen_and_forms_are_typed(course, settle):
    click(course.chapter.view, ("stage", 2, 0))
    click(course.chapter.view, ("word", course.classroom.lesson.words.index("rug"), 0))
    assert "x(rug)" in said(course)
    press(Key.Key_Right)
    course.chapter.typed.setText("Geese, goose walked")
    settle()
    assert "3 forms → 3 stems or 2 lemmas" in said(course)
    course.chapter.typed.clear()
    settle()
    assert "Type a few" in course.chapter.problem.text()


def test_the_window_slides_and_widens(course):
    press(Key.Key_2)
    click(course.chapter.strip.view, ("place", 3, 0))
    enter(course.settings.numbers["window"], "2")
    assert "p(on | cat, sat, the, mat)" in said(course)
    for _ in range(3):
        click(course.chapter.strip.later)
    assert "p(the | puppy, played)" in said(course)
    assert course.chapter.examples.rows[6] == (2, "puppy played", "the")


def test_arithmetic_by_pointing_and_by_keyboard(course):
    press(Key.Key_3)
    view = course.chapter.view
    plain = view.grab().toImage()
    QTest.mouseMove(view, view.rect_of(("h", 0, 1)).center().toPoint())
    assert view.picture.explain(view.pointed).text.startswith("h[2] = (")
    assert view.grab().toImage() != plain

    press(Key.Key_Return, Key.Key_Right, Key.Key_Right, Key.Key_Down)
    assert (view.pointed, course.chapter.stage) == (("W", 1, 0), 0)
    press(Key.Key_Escape, Key.Key_Right)
    assert (view.pointed, course.chapter.stage) == (None, 1)


def test_skipping_undoing_and_resetting(course):
    lesson = course.classroom.lesson
    start = lesson.weights().input
    press(Key.Key_4)
    click(course.chapter.strip.skip)
    wait_until(lambda: lesson.steps == HEAD_START_STEPS + 1000)
    trained = lesson.weights().input
    press(Key.Key_PageDown, Key.Key_PageUp)
    assert lesson.weights().input is trained
    click(course.reset)
    assert np.array_equal(lesson.weights().input, start)
    assert not course.back.isEnabled()
    course.menu.from_scratch.trigger()
    assert (lesson.steps, lesson.weights().output.any()) == (0, False)
    course.menu.part_trained.trigger()
    assert np.array_equal(lesson.weights().input, start)


def test_a_rate_that_is_too_high_stops_play_and_offers_the_cure(course, session):
    notices = []
    session.noticed.connect(notices.append)
    press(Key.Key_5)
    enter(course.settings.numbers["learning_rate"], "10")
    click(course.play)
    wait_until(lambda: not course.player.playing)
    (notice,) = notices
    assert "too high" in notice.text
    notice.button[1]()
    draw()
    assert (course.classroom.lesson.steps, course.settings.numbers["learning_rate"].number) == (
        HEAD_START_STEPS,
        0.1,
    )


def test_own_sentences_are_checked_used_and_remembered(course, session, settle):
    dialog = type_sentences(course, settle, "")
    for text, advice in (
        ("", "no words"),
        ("cat", "one other word"),
        (" ".join("abcdefghijklmnopqrstuv"), "22 different"),
    ):
        dialog.editor.setPlainText(text)
        settle()
        assert advice in dialog.verdict.text()
        assert not dialog.use.isEnabled()
    dialog.editor.setPlainText("Fish, swim!")
    settle()
    click(dialog.use)
    assert course.classroom.lesson.words == ("fish", "swim")
    assert session.preferences.value("learn/sentences") == "Fish, swim!"
    for place in range(5):
        course.open_chapter(place)
        click(course.step)
    assert "three different words" in course.chapter.analogy.view.accessibleDescription()


def test_leaving_pauses_and_gives_the_status_line_back(window, course, session):
    press(Key.Key_5, Key.Key_Space)
    assert "Space plays" in window.status.text()
    window.show_workspace("explore")
    assert not course.player.playing
    assert "Space plays" not in window.status.text()


def test_every_picture_exports(course, settle, save_as, tmp_path):
    course.classroom.advance()
    for place in range(6):
        course.open_chapter(place)
        settle()
        for number, export in enumerate([course.export, *course.chapter.findChildren(FigureExportButton)]):
            path = save_as(tmp_path / f"{place}-{number}.svg")
            export.export().save()
            settle()
            assert "<text" in path.read_text(encoding="utf-8")
    course.open_chapter(2)
    for name in ("step.png", "step.pdf"):
        save_as(tmp_path / name)
        course.export.export().save()
        settle()
    assert ">kitten</text>" in (tmp_path / "2-0.svg").read_text(encoding="utf-8")
    assert QImage(str(tmp_path / "step.png")).width() > 4000
    assert (tmp_path / "step.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("size", "theme"), [((1280, 720), "dark"), ((1920, 1080), "light")])
def test_controls_are_named_and_nothing_is_squeezed(window, course, settle, size, theme):
    use_theme(theme)
    window.resize(*size)
    for place in range(6):
        course.open_chapter(place)
        settle()
        for kind in (QAbstractButton, QAbstractSpinBox, QComboBox, PictureView):
            for control in (each for each in course.findChildren(kind) if each.isVisible()):
                assert control.accessibleName() or control.text()
                assert control.visibleRegion().boundingRect() == control.rect()
                if kind is QAbstractButton and control.text():
                    assert control.width() >= control.sizeHint().width(), control.text()


def test_random_keys_and_settings_break_nothing(course, settle):
    chance = random.Random(6)
    keys = [Key.Key_Right] * 6 + [
        Key.Key_Left,
        Key.Key_Up,
        Key.Key_Down,
        Key.Key_Return,
        Key.Key_Escape,
        Key.Key_Space,
    ]
    keys += [Key.Key_1, Key.Key_2, Key.Key_3, Key.Key_4, Key.Key_5, Key.Key_N, Key.Key_A, Key.Key_O]
    keys += [Key.Key_PageDown] * 5 + [Key.Key_PageUp]
    segments = [each for choice in course.settings.choices.values() for each in choice.buttons.values()]
    for _ in range(25):
        box = chance.choice(list(course.settings.numbers.values()))
        box.setValue(chance.uniform(box.minimum(), box.maximum()))
        click(chance.choice(segments))
        press(*chance.choices(keys, k=3))
    course.player.pause()
    settle()
    assert np.isfinite(course.classroom.lesson.weights().input).all()


def test_the_keys_drive_the_lesson_after_any_use_of_the_mouse(course, window):
    press(Key.Key_3)
    box = course.settings.numbers["window"]
    arrow, bare = QPoint(box.width() - 10, 8), window.top_bar.rect().topLeft()
    for use in (
        lambda: QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=arrow),
        lambda: (box.setFocus(), press(Key.Key_Return)),
        lambda: QTest.mouseClick(window.top_bar, Qt.MouseButton.LeftButton, pos=bare + QPoint(2, 2)),
        lambda: window.show_workspace("learn"),
    ):
        use()
        stage = course.chapter.stage
        press(Key.Key_Right)
        assert course.chapter.stage == stage + 1
    assert course.classroom.lesson.settings.window == 2
