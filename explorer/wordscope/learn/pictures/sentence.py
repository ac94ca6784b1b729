"""The sentence in hand, with the window on it."""

from functools import partial
from typing import Final

from PySide6.QtCore import QRectF

from wordscope.figures.fonts import MEDIUM, SEMIBOLD
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.numbers import quoted
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sheet import CENTRE, MARGIN, Sheet, text_width
from wordscope.training.settings import CBOW

PLACE: Final = "place"
_CAPTION_WIDTH = 190
_GAP = 8


def draw_word(sheet: Sheet, rect: QRectF, word: str, role: str, size: int = 18) -> None:
    """A word as a chip: an "input" in the accent colour, a "target" in ink, and any other plain."""
    theme, ink = sheet.theme, sheet.theme.secondary
    if role == "input":
        sheet.box(rect, theme.selection, theme.accent, radius=6)
        ink = theme.accent
    elif role == "target":
        sheet.box(rect, theme.text, radius=6)
        ink = theme.canvas
    elif role:
        sheet.box(rect, theme.canvas, theme.border, radius=6)
    sheet.text(rect.adjusted(5, 0, -5, 0), word, size, ink, align=CENTRE)


def sentence_picture(lesson: Lesson, *, training: bool = True) -> Picture:
    """Without `training`, the window shows a centre and a context, and no one example."""
    words, example = lesson.sentence_words, lesson.example
    description = f"The window is on {quoted([words[example.centre]])} in: {' '.join(words)}"
    return Picture(description, 760, 66, partial(_draw, lesson, words, training))


def _role(lesson: Lesson, place: int, training: bool) -> tuple[str, str]:
    """How a word in the window is drawn, and its caption."""
    example = lesson.example
    if not training:
        return ("target", "centre") if place == example.centre else ("input", "context")
    if place == example.target:
        return "target", "target"
    if place in example.inputs:
        return "input", "context" if lesson.settings.architecture == CBOW else "centre"
    return "other", "context"


def _draw(lesson: Lesson, words: list[str], training: bool, sheet: Sheet) -> None:
    theme, example, middle = sheet.theme, lesson.example, sheet.height / 2
    caption = QRectF(MARGIN, middle - 19, _CAPTION_WIDTH - MARGIN, 19)
    sheet.text(
        caption, f"Sentence {example.sentence + 1} of {len(lesson.text.sentences)}", 13, weight=SEMIBOLD
    )
    detail = (
        f"Epoch {lesson.epoch:,} · step {lesson.steps + 1:,}"
        if training
        else f"Word {example.centre + 1} of {len(words)}"
    )
    sheet.text(caption.translated(0, 19), detail, 12, theme.hint)

    # A long sentence shows as much as fits around the window.
    room = sheet.width - _CAPTION_WIDTH - 48
    widest = max(72.0, *(text_width(word, 18) + 20 for word in words))
    pitch = min(116.0, room / (2 * lesson.settings.window + 1) - 1, widest + _GAP)
    shown = min(len(words), int(room // pitch))
    first = min(max(0, example.centre - shown // 2), len(words) - shown)
    left = _CAPTION_WIDTH + 24 + (room - shown * pitch) / 2

    def chip(place: int) -> QRectF:
        return QRectF(left + (place - first) * pitch + _GAP / 2, middle - 23, pitch - _GAP, 30)

    window = (*example.context, example.centre)
    frame = chip(min(window)).united(chip(max(window))).adjusted(-5, -5, 5, 21)
    sheet.box(frame, theme.panel, theme.border, radius=8)
    for place in range(first, first + shown):
        role, name = _role(lesson, place, training) if place in window else ("", "")
        draw_word(sheet, chip(place), words[place], role)
        sheet.spot((PLACE, place, example.sentence), chip(place), words[place])
        if name:
            ink = {"input": theme.accent, "target": theme.text}.get(role, theme.hint)
            sheet.text(chip(place).adjusted(0, 33, 0, 18), name, 11, ink, MEDIUM, CENTRE)
    for is_cut, x in ((first > 0, left - 22), (first + shown < len(words), left + shown * pitch + 2)):
        if is_cut:
            sheet.text(QRectF(x, middle - 23, 20, 30), "…", 18, theme.hint, align=CENTRE)
