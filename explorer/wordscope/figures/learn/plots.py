"""The app's map, loss chart and analogy plot as lesson pictures, so that they grow on a projector too."""

from contextlib import closing

import numpy as np
from PySide6.QtCore import QRectF, Qt

from wordscope.figures.analogy import AnalogyScene, paint_analogy
from wordscope.figures.curves import Chart, Curve
from wordscope.figures.curves_painting import paint_chart
from wordscope.figures.learn.numbers import number
from wordscope.figures.learn.picture import Picture
from wordscope.figures.learn.sheet import Sheet
from wordscope.figures.map.painting import MapPainter
from wordscope.figures.map.scene import MapScene
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.pca import pca
from wordscope.training.lesson.analogies import AnsweredAnalogy
from wordscope.training.lesson.lesson import Lesson
from wordscope.vectors.embedding import Embedding

SMALL = (290, 132)


def message_picture(message: str, size: tuple[float, float] = SMALL) -> Picture:
    def draw(sheet: Sheet) -> None:
        sheet.paragraph(
            _whole(sheet).adjusted(16, 4, -16, -4),
            message,
            12,
            sheet.theme.hint,
            Qt.AlignmentFlag.AlignCenter,
        )

    return Picture(message, *size, draw)


def lay_out(embedding: Embedding, previous: Layout | None) -> Layout | None:
    """PCA, facing as it did before. None while the vectors are still zero."""
    if embedding.usable.sum() < 2:
        return None
    # The first frame is the whole layout. What follows only measures it.
    with closing(pca(embedding, np.arange(len(embedding)), previous=previous)) as task:
        return next(frame.layout for frame in task if isinstance(frame, LayoutFrame))


def map_picture(embedding: Embedding, layout: Layout, size: tuple[float, float]) -> Picture:
    words = [embedding.vocabulary.words[row] for row in layout.rows]
    scene = MapScene(words, layout.points)

    def draw(sheet: Sheet) -> None:
        MapPainter().paint(sheet.painter, _whole(sheet), scene, sheet.theme)

    return Picture(f"A map of {', '.join(words)}", *size, draw)


def analogy_picture(answered: AnsweredAnalogy, size: tuple[float, float] = SMALL) -> Picture:
    scene = AnalogyScene.of(answered.embedding, *answered.rows)

    def draw(sheet: Sheet) -> None:
        paint_analogy(sheet.painter, _whole(sheet), scene, sheet.theme)

    return Picture("{} is to {} as {} is to {}".format(*scene.words), *size, draw)


def loss_picture(lesson: Lesson) -> Picture:
    if not lesson.steps:
        return message_picture("The loss of each step is plotted here. Press Step or Play.")
    history = lesson.losses[lesson.settings.objective]
    (steps, raw), (_, smooth) = history.means(), history.means(len(lesson.examples))
    ranges = (0, max(10, lesson.steps)), (0, 1.05 * float(raw.max()))

    def draw(sheet: Sheet) -> None:
        accent = sheet.theme.accent
        curves = (
            Curve("", steps, smooth, accent, dots=len(steps) == 1),
            Curve("", steps, raw, accent, 1, opacity=0.25),
        )
        chart = Chart(curves, "", "", *ranges, whole_x=True, end_label=number(smooth[-1]))
        paint_chart(sheet.painter, _whole(sheet), chart, sheet.theme)

    return Picture(f"The loss has gone from {number(raw[0])} to a mean of {number(smooth[-1])}", *SMALL, draw)


def _whole(sheet: Sheet) -> QRectF:
    return QRectF(0, 0, sheet.width, sheet.height)
