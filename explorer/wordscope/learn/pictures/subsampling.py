"""Subsampling: which words are skipped before the window sees them."""

from typing import Final

import numpy as np
from PySide6.QtCore import QRectF

from wordscope.figures.fonts import REGULAR, SEMIBOLD
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.formula import EQUALS, Letter, Over, Result
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.number_tables import (
    COLUMN_NAMES_HEIGHT,
    HEADING_HEIGHT,
    Rows,
    draw_heading,
    draw_names,
    least_rows_height,
)
from wordscope.learn.pictures.numbers import number, quoted
from wordscope.learn.pictures.picture import POINTING_HINT, Picture, Working
from wordscope.learn.pictures.sheet import CENTRE, RIGHT, Key, Sheet, text_width
from wordscope.training.sampling import keep_probabilities
from wordscope.training.settings import Settings

# Among so few words every one is common, and the usual threshold would skip nearly all of them.
FIRST_THRESHOLD: Final = 0.02
_TOP = HEADING_HEIGHT + COLUMN_NAMES_HEIGHT
_NAMES, _TABLE, _SENTENCES = 70, 380, 380


def kept_words(lesson: Lesson, threshold: float, draw: int) -> list[list[bool]]:
    """For each word of each sentence, whether this pass over the text keeps it."""
    chances = keep_probabilities(lesson.text.counts, threshold)
    random = np.random.default_rng([lesson.settings.seed, draw])
    return [(random.random(len(each)) < chances[list(each)]).tolist() for each in lesson.text.sentences]


def subsampling_picture(lesson: Lesson, threshold: float, draw: int) -> Picture:
    counts, kept = lesson.text.counts, kept_words(lesson, threshold, draw)
    chances, total = keep_probabilities(counts, threshold), int(counts.sum())
    tally = f"{sum(map(sum, kept)):,} of {sum(map(len, kept)):,} words are kept. Each pass draws afresh"

    def paint(sheet: Sheet) -> None:
        theme, spare = sheet.theme, (sheet.width - _TABLE - _SENTENCES) / 3
        rows, left = Rows.within(_TOP, sheet.height - 8, len(counts)), spare + _NAMES
        draw_heading(
            sheet, QRectF(left, 0, 300, 1), "", "The commoner, the less often kept", f"With t = {threshold:g}"
        )
        draw_names(sheet, rows, spare, _NAMES, lesson.words, np.flatnonzero(chances < 1).tolist())
        for offset, width, name in (
            (0, 40, "count"),
            (44, 52, "share f"),
            (112, 198, "chance of being kept"),
        ):
            sheet.text(rows.above(left + offset, width), name, 11, theme.hint, align=RIGHT)
        for row, (count, chance) in enumerate(zip(counts, chances, strict=True)):
            sheet.text(rows.rect(row, left, 40), str(count), 12, theme.secondary, align=RIGHT)
            share = number(count / total, 3)
            sheet.text(
                rows.rect(row, left + 44, 52), share, 12, theme.secondary, align=RIGHT, key=("f", row, 0)
            )
            sheet.bar(rows.bar(row, left + 112, 150), chance, theme.accent if chance < 1 else None)
            weight = SEMIBOLD if chance < 1 else REGULAR
            sheet.text(
                rows.rect(row, left + 268, 42), number(chance, 3), 12, None, weight, RIGHT, ("kept", row, 0)
            )
        area = QRectF(2 * spare + _TABLE, 0, _SENTENCES, sheet.height - 8)
        draw_heading(sheet, area, "", "One pass over the text", tally)
        _draw_sentences(sheet, area.adjusted(0, HEADING_HEIGHT + 6, 0, 0), lesson, kept)

    def explain(key: Key) -> Working:
        kind, row, _ = key
        share = number(counts[row] / total, 4)
        if kind == "f":
            return Working(f"f({lesson.words[row]}) = {counts[row]} / {total} = {share}")
        sum_ = f"min(1, (√({share} / {threshold:g}) + 1) × {threshold:g} / {share})"
        return Working(f"kept({lesson.words[row]}) = {sum_} = {number(chances[row], 3)}", (("f", row, 0),))

    height = _TOP + max(least_rows_height(len(counts)), 220) + 8
    return Picture(f"Subsampling: {tally}", _TABLE + _SENTENCES + 60, height, paint, explain, POINTING_HINT)


def _draw_sentences(sheet: Sheet, area: QRectF, lesson: Lesson, kept: list[list[bool]]) -> None:
    """As much of the text as fits, with the skipped words struck out."""
    theme = sheet.theme
    rows = Rows.within(area.y(), area.bottom(), min(len(kept), int(area.height() // 18)))
    for line in range(rows.count):
        left = area.x()
        for row, is_kept in zip(lesson.text.sentences[line], kept[line], strict=True):
            cell = rows.rect(line, left, min(120.0, text_width(lesson.words[row], 14) + 8))
            if cell.right() > area.right() - 14:
                sheet.text(rows.rect(line, left, 14), "…", 14, theme.hint)
                break
            sheet.text(cell, lesson.words[row], 14, None if is_kept else theme.hint, align=CENTRE)
            if not is_kept:
                sheet.rule(cell.x() + 2, cell.right() - 2, cell.center().y() + 1, theme.danger)
            left = cell.right()


def subsampling_note(lesson: Lesson, threshold: float) -> Note:
    counts, f, t = lesson.text.counts, Letter("f"), Letter("t")
    commonest = int(counts.argmax())
    word, chance = lesson.words[commonest], keep_probabilities(counts, threshold)[commonest]
    return Note(
        "Subsampling",
        "Before the window",
        f"A word as common as {quoted([word])} says little about its neighbours, so it is often "
        "skipped. The gap closes: training is quicker, and the window reaches further.",
        (
            *(
                Letter("kept", word, italic=False),
                EQUALS,
                "min(1,  (√(",
                Over([f], [t]),
                ") + 1) ",
            ),
            *(Over([t], [f]), ")", EQUALS, Result(number(chance, 3))),
            *(",     ", f, f"  = {number(counts[commonest] / counts.sum(), 3)}"),
        ),
        f"Real text takes a t near {Settings().subsample:g}. The model in these chapters keeps every word.",
    )
