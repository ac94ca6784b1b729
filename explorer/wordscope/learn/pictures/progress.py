"""The lesson as it stands after many steps: its matrices, and what they have come to."""

from PySide6.QtCore import QRectF

from wordscope.core.wording import counted
from wordscope.learn.lesson.analogies import AnsweredAnalogy
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.formula import Letter, Result
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.number_tables import (
    COLUMN_NAMES_HEIGHT,
    HEADING_HEIGHT,
    Rows,
    draw_heading,
    draw_matrix,
    draw_names,
    heat_limit,
    least_rows_height,
)
from wordscope.learn.pictures.numbers import number, products, quoted
from wordscope.learn.pictures.picture import Picture, Working
from wordscope.learn.pictures.sheet import MARGIN, RIGHT, Key, Sheet
from wordscope.training.model import MEAN, SPACE_NAMES
from wordscope.vectors.neighbours import neighbours

_TOP = HEADING_HEIGHT + COLUMN_NAMES_HEIGHT
_NAMES, _NEAREST = 62, 112


def matrices_picture(lesson: Lesson, space: str) -> Picture:
    worked, embedding = WorkedStep.of(lesson), lesson.vectors(space)
    weights, words = worked.weights, lesson.words
    nearest = [neighbours(embedding, row, 1) for row in range(len(words))]
    matrix_width = max(37 * lesson.settings.dimensions, 110)
    least = 2 * (_NAMES + matrix_width) + _NEAREST + 20 + MARGIN

    def draw(sheet: Sheet) -> None:
        theme, width = sheet.theme, matrix_width + (sheet.width - least) / 2
        rows, limit = (
            Rows.within(_TOP, sheet.height - 8, len(words)),
            heat_limit(weights.input, weights.output),
        )
        left = 4.0
        for symbol, name, names, matrix in (
            ("W", "input matrix", words, weights.input),
            ("W′", "output matrix", worked.outputs, weights.output),
        ):
            detail = f"After {counted(lesson.steps, 'step')}" if symbol == "W" else f"Epoch {lesson.epoch:,}"
            draw_heading(sheet, QRectF(left + _NAMES, 0, width, 1), symbol, name, detail)
            draw_names(sheet, rows, left, _NAMES, names)
            draw_matrix(sheet, rows, left + _NAMES, width, matrix, limit, symbol)
            left += _NAMES + width
            if symbol == "W":
                left += 16
                draw_heading(
                    sheet,
                    QRectF(left, 0, _NEAREST, 1),
                    "",
                    "Nearest word",
                    f"By cosine, in {space_phrase(space)}",
                )
                for row, found in enumerate(nearest):
                    for best in found:
                        sheet.text(rows.rect(row, left, _NEAREST - 46), best.word, 12)
                        cell = rows.rect(row, left + _NEAREST - 44, 36)
                        sheet.text(
                            cell, number(best.score), 12, theme.secondary, align=RIGHT, key=("cosine", row, 0)
                        )
                left += _NEAREST

    def explain(key: Key) -> Working | None:
        kind, row, _ = key
        if kind != "cosine":
            return worked.explain(key)
        best = nearest[row][0]
        first, second = embedding.matrix[row].tolist(), embedding.matrix[best.row].tolist()
        lengths = " × ".join(number(float(embedding.norms[each]), 3) for each in (row, best.row))
        return Working(
            f"cos({words[row]}, {best.word}) = ({products(first, second)}) / ({lengths}) = "
            f"{number(best.score, 3)}"
        )

    description = "The nearest words: " + ", ".join(
        f"{words[row]} and {best.word}" for row, found in enumerate(nearest) for best in found
    )
    height = _TOP + max(least_rows_height(len(words)), 200) + 8
    return Picture(
        description, least, height, draw, explain, "Point at any number for the arithmetic behind it."
    )


def progress_note(lesson: Lesson, space: str, answered: AnsweredAnalogy | None) -> Note:
    text = (
        "Words that keep the same company get the same small corrections, so they drift together. Pairs that "
        "differ in the same way end up about the same arrow apart."
    )
    place = f"{counted(lesson.steps, 'step')}, in {space_phrase(space)}"
    if answered is None:
        return Note(
            "Many steps",
            place,
            text,
            ("“a is to b as c is to ?”  is the word nearest to  b − a + c",),
            "Press Play.",
        )
    a, b, c, answer = (Letter(word, italic=False) for word in answered.words)
    aside = (
        f"The arrows from {quoted([a.name])} and from {quoted([c.name])} have a cosine of "
        f"{number(answered.offset_cosine)}. Picking the nearest word flatters it."
        if lesson.steps or lesson.opening.typed
        else "Nothing has been learnt yet, so this answer is chance. Press Play."
    )
    formula = (
        b,
        " − ",
        a,
        " + ",
        c,
        "  ≈  ",
        Result(answer.name),
        f"     (cosine {number(answered.cosine)})",
    )
    return Note("Many steps", place, text, formula, aside)


def space_phrase(space: str) -> str:
    return "the mean" if space == MEAN else SPACE_NAMES[space]
