"""All that one window asks the network to guess: the centre in CBOW, and each context word in skip-gram."""

from typing import Final

from PySide6.QtCore import QPointF, QRectF

from wordscope.core.wording import counted
from wordscope.figures.fonts import SEMIBOLD
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.number_tables import HEADING_HEIGHT, draw_heading
from wordscope.learn.pictures.numbers import number
from wordscope.learn.pictures.picture import Working
from wordscope.learn.pictures.sentence import draw_word
from wordscope.learn.pictures.sheet import RIGHT, Sheet
from wordscope.learn.pictures.tree import leaf_chance, leaf_working
from wordscope.training.settings import CBOW, HIERARCHICAL_SOFTMAX

GUESS: Final = "guess"
_CHIP = 66


def _target_places(lesson: Lesson) -> tuple[int, ...]:
    return (lesson.example.target,) if lesson.settings.architecture == CBOW else lesson.example.context


def window_targets(lesson: Lesson) -> list[int]:
    return [lesson.sentence[place] for place in _target_places(lesson)]


def _chance(lesson: Lesson, word: int) -> float:
    if lesson.settings.objective == HIERARCHICAL_SOFTMAX:
        return leaf_chance(lesson, word)
    step = lesson.step(target=word)
    return float(step.probabilities[step.labels == 1][0])


def guess_working(lesson: Lesson, place: int) -> Working:
    word = lesson.sentence[place]
    if lesson.settings.objective == HIERARCHICAL_SOFTMAX:
        return leaf_working(lesson, word)
    return WorkedStep(lesson.words, lesson.weights(), lesson.step(target=word), "").probability(word)


def draw_guesses(sheet: Sheet, area: QRectF, lesson: Lesson, *, with_chances: bool, with_loss: bool) -> None:
    theme, example, places = sheet.theme, lesson.example, _target_places(lesson)
    is_cbow = lesson.settings.architecture == CBOW
    sheet.line(area.topLeft() - QPointF(8, 0), area.bottomLeft() - QPointF(8, 0), colour=theme.gutter)
    title = "One context, one output" if is_cbow else f"One centre, {counted(len(places), 'output')}"
    detail = "The inputs share one h" if is_cbow else "Same h and W′, and a step for each"
    draw_heading(sheet, area, "", title, detail)
    room = area.adjusted(0, HEADING_HEIGHT + 6, 0, -42)
    pitch = min(40.0, room.height() / max(len(places), len(example.inputs)))

    def chips(left: float, count: int) -> list[QRectF]:
        height = min(28.0, pitch - 3)
        tops = (room.center().y() + (at - (count - 1) / 2) * pitch - height / 2 for at in range(count))
        return [QRectF(left, top, _CHIP, height) for top in tops]

    givens = chips(room.x(), len(example.inputs))
    for chip, place in zip(givens, example.inputs, strict=True):
        draw_word(sheet, chip, lesson.sentence_words[place], "input", 13)
    for chip, place in zip(chips(room.right() - _CHIP - 44, len(places)), places, strict=True):
        word, is_now = lesson.sentence[place], place == example.target
        draw_word(sheet, chip, lesson.words[word], "target" if is_now else "other", 13)
        for given in givens:
            ends = QPointF(given.right() + 2, given.center().y()), QPointF(chip.x() - 2, chip.center().y())
            sheet.arrow(*ends, theme.accent if is_now else theme.hint)
        if with_chances:
            cell = QRectF(chip.right() + 2, chip.y(), 42, chip.height())
            sheet.text(cell, number(_chance(lesson, word), 3), 12, align=RIGHT, key=(GUESS, place, 0))
    if with_loss:
        line = QRectF(area.x(), room.bottom() + 6, area.width(), 28)
        sheet.text(line.adjusted(0, 0, -70, 0), "Loss of this step", 12, theme.secondary)
        value = line.adjusted(line.width() - 66, 0, 0, 0)
        sheet.text(value, number(lesson.step().loss), 22, theme.accent, SEMIBOLD, RIGHT, ("L", 0, 0))
