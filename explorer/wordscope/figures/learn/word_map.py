"""The lesson's words on a plane. Unlike a large map, it names every word, however close they come."""

from collections.abc import Mapping
from contextlib import closing

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wordscope.arrays import Floats
from wordscope.figures.fonts import REGULAR, SEMIBOLD
from wordscope.figures.learn.picture import Picture
from wordscope.figures.learn.sheet import CENTRE, Sheet, text_width
from wordscope.figures.map.frame import as_rect
from wordscope.projection.callouts import Tag, place_tags
from wordscope.projection.labels import ABOVE, BELOW, LEFT, RIGHT, Box, LabelRules, place_labels
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.pca import pca
from wordscope.vectors.embedding import Embedding

_SIZE, _LINE, _WIDEST = 12, 13, 64
_DOT = 3
_MOST_STRETCH = 2


def lay_out(embedding: Embedding, previous: Layout | None) -> Layout | None:
    """PCA, facing as it did before. None while the vectors are still zero."""
    if embedding.usable.sum() < 2:
        return None
    # The first frame is the whole layout. What follows only measures it.
    with closing(pca(embedding, np.arange(len(embedding)), previous=previous)) as task:
        return next(frame.layout for frame in task if isinstance(frame, LayoutFrame))


def map_picture(
    words: list[str], points: Floats, roles: Mapping[str, str], size: tuple[float, float]
) -> Picture:
    """`roles` marks words as the "input" or "target" of an example, or as "english" or "chinese"."""

    def draw(sheet: Sheet) -> None:
        theme = sheet.theme
        xs, ys = _fitted(points, sheet.width, sheet.height)
        spots = [QPointF(x, y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
        boxes, on_leaders = _label_boxes(words, xs, ys, Box(2, 2, sheet.width - 2, sheet.height - 2))
        inks = {"input": theme.accent, "target": theme.text, "chinese": theme.source, "english": theme.target}
        for point in on_leaders:
            box, spot = boxes[point], spots[point]
            end = QPointF(
                min(max(spot.x(), box.left()), box.right()), min(max(spot.y(), box.top()), box.bottom())
            )
            sheet.line(spot, end, colour=theme.border)
        for point in sorted(range(len(words)), key=lambda point: words[point] in roles):
            ink = inks.get(roles.get(words[point], ""))
            sheet.dot(spots[point], _DOT + 0.5, ink or theme.hint, theme.canvas)
            if point in boxes:
                sheet.text(
                    boxes[point],
                    words[point],
                    _SIZE,
                    ink or theme.secondary,
                    SEMIBOLD if ink else REGULAR,
                    CENTRE,
                )

    return Picture(f"A map of {', '.join(words)}", *size, draw)


def languages_picture(pairs: Embedding, size: tuple[float, float]) -> Picture:
    """The first half of the rows are English words, and the second half Chinese."""
    words, layout = list(pairs.vocabulary.words), lay_out(pairs, None)
    assert layout is not None
    roles = {word: "english" if 2 * row < len(words) else "chinese" for row, word in enumerate(words)}
    return map_picture(words, layout.points, roles, size)


def _fitted(points: Floats, width: float, height: float) -> tuple[Floats, Floats]:
    """A wide picture is stretched a little, to leave room for the names."""
    low, high = points.min(axis=0), points.max(axis=0)
    scales = np.array([width - 96, height - 32]) / np.maximum(high - low, 1e-3)
    offsets = ((points - (low + high) / 2) * scales.clip(max=_MOST_STRETCH * scales.min())).astype(np.float32)
    return width / 2 + offsets[:, 0], height / 2 - offsets[:, 1]


def _label_boxes(
    words: list[str], xs: Floats, ys: Floats, window: Box
) -> tuple[dict[int, QRectF], list[int]]:
    """Where each name goes, and which of them found no room beside their dots."""
    sizes = [(min(_WIDEST, text_width(word, _SIZE, SEMIBOLD) + 1), _LINE) for word in words]
    rules = LabelRules(
        lambda point, _: sizes[point], _DOT + 1, sides=(RIGHT, LEFT, ABOVE, BELOW), landmarks=False
    )
    labels = place_labels(xs, ys, np.arange(len(words)), window, rules)
    boxes = {label.point: label.box for label in labels if window.holds(label.box)}
    dots = [Box.around(x, y, 2 * _DOT, 2 * _DOT) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
    on_leaders = []
    for point in [point for point in range(len(words)) if point not in boxes]:
        tag = Tag(float(xs[point]), float(ys[point]), *sizes[point])
        if box := place_tags([], [tag], window, [*dots, *boxes.values()])[0]:
            boxes[point] = box
            on_leaders.append(point)
    return {point: as_rect(box) for point, box in boxes.items()}, on_leaders
