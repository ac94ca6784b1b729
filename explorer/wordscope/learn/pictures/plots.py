"""The app's loss chart and analogy plot as lesson pictures, so that they grow on a projector too."""

from PySide6.QtCore import Qt

from wordscope.figures.analogy import AnalogyScene, paint_analogy
from wordscope.figures.charts.chart import Axis, Chart, Series
from wordscope.figures.charts.figure import paint_chart
from wordscope.learn.lesson.analogies import AnsweredAnalogy
from wordscope.learn.lesson.lesson import Lesson
from wordscope.learn.pictures.numbers import number
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sheet import Sheet

SMALL = (290, 132)


def message_picture(message: str, size: tuple[float, float] = SMALL) -> Picture:
    def draw(sheet: Sheet) -> None:
        sheet.paragraph(
            sheet.rect.adjusted(16, 4, -16, -4), message, 12, sheet.theme.hint, Qt.AlignmentFlag.AlignCenter
        )

    return Picture(message, *size, draw)


def analogy_picture(answered: AnsweredAnalogy, size: tuple[float, float]) -> Picture:
    scene = AnalogyScene.of(answered.embedding, *answered.rows)

    def draw(sheet: Sheet) -> None:
        paint_analogy(sheet.painter, sheet.rect, scene, sheet.theme)

    return Picture("{} is to {} as {} is to {}".format(*scene.words), *size, draw)


def loss_summary(lesson: Lesson) -> str:
    _, smooth = lesson.losses[lesson.settings.objective].means(len(lesson.examples))
    return f"{number(smooth[-1])} over the last epoch" if lesson.steps else ""


def loss_picture(lesson: Lesson) -> Picture:
    if not lesson.steps:
        return message_picture("Press Step or Play to plot the loss.")
    history = lesson.losses[lesson.settings.objective]
    (steps, raw), (_, smooth) = history.means(), history.means(len(lesson.examples))
    ranges = (0, max(10, lesson.steps)), (0, 1.05 * float(raw.max()))

    def draw(sheet: Sheet) -> None:
        accent = sheet.theme.accent
        curves = (
            Series("", steps, smooth, accent, marker="circle" if len(steps) == 1 else ""),
            Series("", steps, raw, accent, width=1, opacity=0.25),
        )
        chart = Chart(curves, Axis(range=ranges[0], whole=True), Axis(range=ranges[1]))
        paint_chart(sheet.painter, sheet.rect, chart, sheet.theme)

    return Picture(f"The loss began at {number(raw[0])}, and is {loss_summary(lesson)}", *SMALL, draw)
