"""The examples that each architecture takes from the window."""

from PySide6.QtCore import QPointF, QRectF

from wordscope.core.wording import counted
from wordscope.figures.fonts import SEMIBOLD
from wordscope.learn.lesson.examples import examples_at, examples_of
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sentence import draw_word
from wordscope.learn.pictures.sheet import CENTRE, Sheet
from wordscope.training.settings import CBOW, SKIP_GRAM

_CHIP_WIDTH, _ARROW = 120, 130
_TOP = 84
_WORDING = {
    CBOW: ("CBOW", "The whole context, together, predicts the centre"),
    SKIP_GRAM: ("Skip-gram", "The centre predicts each context word in turn"),
}


def window_picture(lesson: Lesson, *, enlarged: bool = False) -> Picture:
    def draw(sheet: Sheet) -> None:
        middle = sheet.width / 2
        sheet.line(QPointF(middle, 0), QPointF(middle, sheet.height), colour=sheet.theme.gutter)
        for side, architecture in enumerate(_WORDING):
            _draw_examples(sheet, QRectF(side * middle, 0, middle, sheet.height), lesson, architecture)

    words = lesson.sentence_words
    centre, context = (
        words[lesson.example.centre],
        ", ".join(words[place] for place in lesson.example.context),
    )
    description = f"CBOW predicts {centre} from {context}. Skip-gram predicts each of those from {centre}."
    return Picture(description, 820 if enlarged else 1100, 310, draw)


def window_note(lesson: Lesson) -> Note:
    words, example = lesson.sentence_words, lesson.example
    centre, context = words[example.centre], ", ".join(words[place] for place in example.context)
    return Note(
        "The window",
        f"{counted(lesson.settings.window, 'word')} on each side",
        "Nobody has to label this data. A window slides along the text, and the model is asked to guess "
        "some of its words from the others. Words with the same company end up with similar vectors.",
        (
            f"CBOW:  p({centre} | {context})        Skip-gram:  p({words[example.context[0]]} | {centre})",
            ", …" * (len(example.context) > 1),
        ),
        "Click a word to move the window. Its size is a setting, and it stops at the ends of a sentence.",
    )


def _draw_examples(sheet: Sheet, area: QRectF, lesson: Lesson, architecture: str) -> None:
    theme, here, window = sheet.theme, lesson.example, lesson.settings.window
    words = lesson.sentence_words
    examples = examples_at(here.sentence, len(words), here.centre, window, architecture)
    name, detail = _WORDING[architecture]
    sheet.text(QRectF(area.x(), 12, area.width(), 22), name, 15, weight=SEMIBOLD, align=CENTRE)
    sheet.text(QRectF(area.x(), 34, area.width(), 18), detail, 12, theme.secondary, align=CENTRE)
    in_all = len(examples_of(lesson.text.sentences, window, architecture))
    tally = f"{counted(len(examples), 'example')} here · {in_all:,} in one pass over the text"
    sheet.text(
        QRectF(area.x(), area.bottom() - 30, area.width(), 18), tally, 12, theme.secondary, align=CENTRE
    )

    room = area.height() - _TOP - 38
    pitch = min(56.0, room / len(here.context))
    top = _TOP + (room - pitch * len(here.context)) / 2
    lefts = area.center().x() - _ARROW / 2 - _CHIP_WIDTH, area.center().x() + _ARROW / 2
    for left, heading in zip(lefts, ("Given", "Guess"), strict=True):
        sheet.text(QRectF(left, top - 20, _CHIP_WIDTH, 18), heading, 11, theme.hint, align=CENTRE)

    def chip(column: int, line: float) -> QRectF:
        height = min(36.0, pitch - 4)
        return QRectF(lefts[column], top + (line + 0.5) * pitch - height / 2, _CHIP_WIDTH, height)

    line = 0
    for example in examples:
        target = chip(1, line + (len(example.inputs) - 1) / 2)
        draw_word(sheet, target, words[example.target], "target", 16)
        for place in example.inputs:
            given = chip(0, line)
            draw_word(sheet, given, words[place], "input", 16)
            sheet.arrow(
                QPointF(given.right() + 5, given.center().y()),
                QPointF(target.x() - 5, target.center().y()),
                theme.accent,
                1.5,
            )
            line += 1
