"""Words as one-hot vectors: how far apart they are, and what multiplying W by one does."""

from typing import Final

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wordscope.core.arrays import Doubles
from wordscope.core.wording import counted
from wordscope.figures.fonts import SEMIBOLD
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.formula import EQUALS, Letter, Result, vector
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.number_tables import (
    ROWS_TOP,
    Rows,
    draw_heading,
    draw_matrix,
    draw_names,
    draw_one_hot,
    draw_strip,
    heat_limit,
    least_rows_height,
)
from wordscope.learn.pictures.numbers import number, quoted, term
from wordscope.learn.pictures.picture import Picture, Working
from wordscope.learn.pictures.sheet import CENTRE, RIGHT, Key, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT, draw_stages

PARTS: Final = ("One-hot and dense", "Length and angle", "Looking up a row", "Stems and lemmas")
DISTANCES, PLANE, LOOK_UP, FORMS = range(len(PARTS))
WORD: Final = "word"
_NAMES = 76
_HINT = "Click a word to choose it, and point at a number for its arithmetic."


def _distances(matrix: Doubles, chosen: int) -> Doubles:
    distances: Doubles = np.linalg.norm(matrix - matrix[chosen], axis=1)
    return distances


def _size(width: float, rows: int, enlarged: bool) -> tuple[float, float]:
    """Only on a projector does a narrow table grow to fill the width."""
    return max(width + 32, 0 if enlarged else 1100), ROWS_TOP + least_rows_height(rows) + 8


def _heading(sheet: Sheet, left: float, width: float, symbol: str, name: str, detail: str) -> None:
    draw_heading(sheet, QRectF(left, STAGE_BAR_HEIGHT, width, 1), symbol, name, detail)


def _one_hot_working(lesson: Lesson, word: int, place: int) -> Working:
    name, other = quoted([lesson.words[word]]), quoted([lesson.words[place]])
    return Working(
        f"Place {place + 1} stands for {other}, so the one-hot vector of {name} has {int(word == place)} "
        "there."
    )


def distances_picture(lesson: Lesson, chosen: int, *, enlarged: bool = False) -> Picture:
    words, dense = lesson.words, lesson.weights().input
    tables = {"one-hot": np.eye(len(words)), "dense": dense}
    digit, cell, bar_width, gap, between = (16, 36, 120, 12, 4) if enlarged else (22, 44, 170, 28, 56)
    widths = {"one-hot": max(digit * len(words), 180), "dense": max(cell * dense.shape[1], 180)}
    whole = sum(widths.values()) + 2 * (_NAMES + gap + bar_width) + between

    def draw(sheet: Sheet) -> None:
        draw_stages(sheet, PARTS, DISTANCES)
        theme, left = sheet.theme, (sheet.width - whole) / 2
        rows = Rows.within(ROWS_TOP, sheet.height - 8, len(words))
        for kind, matrix in tables.items():
            draw_names(sheet, rows, left, _NAMES, words, [chosen], theme.accent, f"{WORD} {kind}")
            left, width = left + _NAMES, widths[kind]
            if kind == "dense":
                _heading(sheet, left, width, "W", "dense vectors", f"{matrix.shape[1]} numbers for each word")
                draw_matrix(sheet, rows, left, width, matrix, heat_limit(matrix), "W", [chosen], theme.accent)
            else:
                _heading(
                    sheet, left, width, "x", "one-hot vectors", f"{len(words)} places, one for each word"
                )
                for row, place in np.ndindex(len(words), len(words)):
                    box = rows.rect(row, left + place * width / len(words), width / len(words))
                    draw_one_hot(sheet, box, row == place, row, place, lit=row == chosen)
            left += width + gap
            distances = _distances(matrix, chosen)
            _heading(
                sheet,
                left,
                bar_width,
                "",
                f"Distance from {quoted([words[chosen]])}",
                "Near and far" if kind == "dense" else "All the same",
            )
            for row, distance in enumerate(distances):
                sheet.bar(
                    rows.bar(row, left, bar_width - 46),
                    distance / (distances.max() or 1),
                    theme.accent if kind == "dense" else None,
                )
                sheet.text(
                    rows.rect(row, left + bar_width - 42, 42),
                    number(distance),
                    12,
                    align=RIGHT,
                    key=(kind, row, 0),
                )
            left += bar_width + between

    def explain(key: Key) -> Working | None:
        kind, row, column = key
        if kind == "x":
            return _one_hot_working(lesson, row, column)
        if kind not in tables:
            return WorkedStep.of(lesson).explain(key)
        matrix, places = tables[kind], 3 if kind == "dense" else 0
        differing = np.flatnonzero(matrix[row] != matrix[chosen])
        squares = " + ".join(
            f"({number(matrix[row, at], places)} − {term(matrix[chosen, at], places)})²" for at in differing
        )
        sources = tuple(
            ("W" if kind == "dense" else "x", each, int(at)) for each in (row, chosen) for at in differing
        )
        distance = number(_distances(matrix, chosen)[row], 3)
        return Working(f"From {words[chosen]} to {words[row]} = √({squares or 0}) = {distance}", sources)

    description = f"The distance from {words[chosen]} to every word, as one-hot vectors and as dense vectors"
    return Picture(description, *_size(whole, len(words), enlarged), draw, explain, _HINT)


def distances_note(lesson: Lesson, chosen: int) -> Note:
    order = np.argsort(_distances(lesson.weights().input, chosen), kind="stable")
    word, nearest = lesson.words[chosen], [lesson.words[row] for row in order if row != chosen][:3]
    other = nearest[0]
    return Note(
        PARTS[DISTANCES],
        "Part 1 of 4",
        "A one-hot vector says which word it is and nothing more: any two are equally far apart. A dense "
        "vector is a few free numbers, so some words can be closer than others.",
        ("| ", Letter("x", word), " − ", Letter("x", other), " |", EQUALS, "√2", EQUALS, Result("1.41")),
        f"Nearest to {quoted([word])}, after {counted(lesson.steps, 'step')} of training: {quoted(nearest)}."
        if lesson.steps or lesson.opening.typed
        else (
            "These dense vectors are still random. Come back after chapter 5, when distance follows meaning."
        ),
    )


def look_up_picture(lesson: Lesson, chosen: int, *, enlarged: bool = False) -> Picture:
    words, matrix = lesson.words, lesson.weights().input
    picked = np.eye(len(words))[chosen, :, None] * matrix
    cell, sign = (38, 32) if enlarged else (46, 56)
    width, limit = max(cell * matrix.shape[1], 160), heat_limit(matrix)
    whole = _NAMES + 44 + 3 * (sign + width)

    def draw(sheet: Sheet) -> None:
        draw_stages(sheet, PARTS, LOOK_UP)
        theme, left = sheet.theme, (sheet.width - whole) / 2
        rows = Rows.within(ROWS_TOP, sheet.height - 8, len(words))
        _heading(sheet, left + 20, _NAMES + 70, "x", "one-hot vector", f"Of {quoted([words[chosen]])}")
        draw_names(sheet, rows, left, _NAMES, words, [chosen], theme.accent, WORD)
        for row in range(len(words)):
            draw_one_hot(sheet, rows.rect(row, left + _NAMES, 44), row == chosen, row, 0)
        left += _NAMES + 44
        for kind, values, operator, heading in (
            ("W", matrix, "×", ("W", "input matrix", "One row for each word")),
            ("product", picked, "=", ("", "Each row times its 0 or 1", "Only one survives")),
        ):
            sheet.text(
                QRectF(left, rows.top, sign, rows.bottom - rows.top), operator, 20, theme.hint, align=CENTRE
            )
            _heading(sheet, left + sign, width, *heading)
            draw_matrix(sheet, rows, left + sign, width, values, limit, kind, [chosen], theme.accent)
            left += sign + width
        total = QRectF(left + sign, (rows.top + rows.bottom) / 2 - 14, width, 28)
        _heading(sheet, total.x(), width, "", "The columns added up", "A row of W, looked up")
        sheet.arrow(rows.point(chosen, left + 4), QPointF(total.x() - 4, total.center().y()), theme.accent)
        sheet.text(total.adjusted(0, -18, 0, -30), words[chosen], 12, theme.accent, SEMIBOLD)
        draw_strip(sheet, total, picked.sum(axis=0), limit, "sum", bold=True)
        sheet.box(total, outline=theme.accent, radius=3, width=1.4)

    def explain(key: Key) -> Working | None:
        kind, row, column = key
        if kind == "x":
            return _one_hot_working(lesson, chosen, row)
        if kind == "product":
            text = f"{int(row == chosen)} × {term(matrix[row, column])} = {number(picked[row, column], 3)}"
            return Working(text, (("x", row, 0), ("W", row, column)))
        if kind == "sum":
            terms = " + ".join(term(value) if value else "0" for value in picked[:, column])
            sources = tuple(("product", each, column) for each in range(len(words)))
            return Working(f"{terms} = {number(matrix[chosen, column], 3)}", sources)
        return WorkedStep.of(lesson).explain(key)

    description = f"W multiplied by the one-hot vector of {words[chosen]}"
    return Picture(description, *_size(whole, len(words), enlarged), draw, explain, _HINT)


def look_up_note(lesson: Lesson, chosen: int) -> Note:
    word = lesson.words[chosen]
    return Note(
        PARTS[LOOK_UP],
        "Part 3 of 4",
        "Stack the dense vectors, and you have the matrix W. Multiplying it by a one-hot vector keeps one "
        "row and zeroes the rest, so the first layer of the network is only a table of words.",
        (
            Letter("x", word),
            " · ",
            Letter("W"),
            EQUALS,
            Letter("W", word),
            EQUALS,
            vector(lesson.weights().input[chosen]),
        ),
        "Real programs skip the multiplication, and fetch the row by its number.",
    )
