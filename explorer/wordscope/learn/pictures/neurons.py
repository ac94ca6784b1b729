"""The same step as nodes and edges: an input layer, a hidden layer and an output layer."""

from typing import Final

from PySide6.QtCore import QPointF, QRectF

from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.guesses import GUESS, draw_guesses, guess_working
from wordscope.learn.pictures.neuron_layers import NAMES, NUMBERS, Layers
from wordscope.learn.pictures.number_tables import (
    HEADING_HEIGHT,
    least_rows_height,
)
from wordscope.learn.pictures.picture import WEIGHTS_HINT, Picture, Working
from wordscope.learn.pictures.plots import SMALL
from wordscope.learn.pictures.sheet import MARGIN, Key, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT, draw_stages
from wordscope.learn.pictures.step_notes import (
    LOSS,
    PROBABILITY,
    stage_names,
)

_TOP: Final = STAGE_BAR_HEIGHT + HEADING_HEIGHT + 4
_GUESSES: Final = 204


def neurons_picture(lesson: Lesson, stage: int, *, enlarged: bool = False) -> Picture:
    worked, names = WorkedStep.of(lesson), stage_names(lesson.settings)

    def draw(sheet: Sheet) -> None:
        draw_stages(sheet, names, stage)
        guesses = QRectF(
            sheet.width - _GUESSES - MARGIN, STAGE_BAR_HEIGHT, _GUESSES, sheet.height - STAGE_BAR_HEIGHT
        )
        area = QRectF(
            QPointF(MARGIN + NAMES, _TOP), QPointF(guesses.x() - 20 - NUMBERS - NAMES, sheet.height - 6)
        )
        layers = Layers(sheet, area, lesson, worked, stage)
        layers.draw()
        layers.label()
        draw_guesses(sheet, guesses, lesson, with_chances=stage >= PROBABILITY, with_loss=stage >= LOSS)

    def explain(key: Key) -> Working | None:
        return guess_working(lesson, key[1]) if key[0] == GUESS else worked.explain(key)

    rows = max(least_rows_height(len(lesson.words)), 36 * lesson.settings.dimensions, 200)
    return Picture(
        _description(lesson, stage), 840 if enlarged else 1040, _TOP + rows + 6, draw, explain, WEIGHTS_HINT
    )


def small_neurons_picture(lesson: Lesson, stage: int) -> Picture:
    """Without its numbers, to stand beside the matrices."""

    def draw(sheet: Sheet) -> None:
        area = QRectF(NAMES, 6, sheet.width - 2 * NAMES, sheet.height - 12)
        layers = Layers(sheet, area, lesson, WorkedStep.of(lesson), stage)
        layers.draw()
        layers.name_the_example()

    return Picture(_description(lesson, stage), *SMALL, draw)


def _description(lesson: Lesson, stage: int) -> str:
    outputs, hidden = lesson.weights().output.shape
    return (
        f"A network of {len(lesson.words)} input, {hidden} hidden and {outputs} output nodes, at stage "
        f"{stage + 1}: {stage_names(lesson.settings)[stage]}"
    )
