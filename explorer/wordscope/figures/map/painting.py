"""The one routine that paints a map, on the screen and into files alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from wordscope.core.arrays import Longs
from wordscope.figures.export import Details, Drawing, Figure
from wordscope.figures.map.atlas import Name, draw_name, place_names
from wordscope.figures.map.axes import draw_axes, draw_grid
from wordscope.figures.map.boxes import as_rect
from wordscope.figures.map.dots import Colours, DotLayer, Dots, draw_discs, packed
from wordscope.figures.map.frame import Frame
from wordscope.figures.map.highlights import draw_selection, tag_boxes
from wordscope.figures.map.labelling import choose_labels, draw_label, draw_leaders
from wordscope.figures.map.legend import draw_legend
from wordscope.figures.map.lines import draw_links
from wordscope.figures.map.page import page_in_view
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.plate import figure_of
from wordscope.figures.theme import Theme
from wordscope.projection.labels import Label

_MOST_FEATURED = 1_000
_MOST_WITH_SHORES = 12_000
# In pixels between dots. Closer in, each dot would have a ring of its own.
_SHORES_UNTIL = 45
_POINTER_REACH = 9
_LEAST_PRINTED = 300, 400
# While a larger map moves, it shows an even sample of its dots.
MOST_DOTS_IN_MOTION = 120_000


@dataclass(frozen=True, eq=False)
class Painted:
    """Where a picture put its words, in its own pixels."""

    frame: Frame
    labels: list[Label]
    tags: dict[int, QRectF]
    names: list[Name]

    def word_at(self, spot: QPointF) -> int | None:
        """The word whose tag or label is at this pixel, or else whose dot is nearest."""
        page = self.frame.page
        if not page.window.contains(spot) or (page.card and page.card.contains(spot)):
            return None
        if any(name.box.contains(spot) for name in self.names):
            return None
        boxes = [*self.tags.items(), *((label.point, as_rect(label.box)) for label in self.labels)]
        for point, box in boxes:
            if box.contains(spot):
                return point
        xs, ys = self.frame.pixels
        distances = (xs - spot.x()) ** 2 + (ys - spot.y()) ** 2
        # Among dots that all but touch, a named one is the one that was meant.
        distances[[point for point, _ in boxes]] -= 12
        return int(distances.argmin()) if distances.min(initial=np.inf) <= _POINTER_REACH**2 else None

    def members_at(self, spot: QPointF) -> Longs | None:
        """The words of the theme whose name is at this pixel, or of the legend's entry there."""
        for name in self.names:
            if name.box.contains(spot):
                return name.region.members
        colouring = self.frame.scene.colouring
        for entry in self.frame.page.entries:
            if colouring and entry.shade >= 0 and entry.cell.contains(spot):
                return np.flatnonzero(colouring.shades == entry.shade)
        return None

    def named(self) -> list[int]:
        """The words whose names can be read."""
        window = self.frame.window
        return [*self.tags, *(label.point for label in self.labels if window.holds(label.box))]


class MapPainter:
    """Paints frame after frame, and remembers each one's labels so that the next can keep them."""

    def __init__(self) -> None:
        self._labelled: Frame | None = None
        self._labels: list[Label] = []
        self._layer = DotLayer()

    def paint(
        self,
        painter: QPainter,
        rect: QRectF,
        scene: MapScene,
        theme: Theme,
        viewport: Viewport | None = None,
        *,
        moving: bool = False,
    ) -> Painted:
        """With no viewport, every word is in view. A picture at rest leaves out labels that its edge cuts."""
        viewport = viewport or scene.whole
        frame = Frame(scene, theme, page_in_view(rect, scene, viewport), viewport)
        fixtures = [frame.page.card] if frame.page.card else []
        tags = tag_boxes(frame, fixtures)
        obstacles = [box.adjusted(-2, -2, 2, 2) for box in (*tags.values(), *fixtures)]
        obstacles += [QRectF(frame.spot(point), frame.spot(point)).adjusted(-6, -6, 6, 6) for point in tags]
        names = place_names(frame, obstacles)
        obstacles += [name.box.adjusted(-3, -2, 3, 2) for name in names]
        names = [name for name in names if moving or frame.page.window.contains(name.box)]
        headings = {name.lines[0][0] for name in names}
        self._labels = choose_labels(frame, tags, headings, obstacles, *self._earlier_labels(frame), moving)
        self._labelled = frame
        window = frame.window.grown(120, 24) if moving else frame.window
        shown = [label for label in self._labels if window.holds(label.box)]
        shown = _most_wanted(shown, scene)
        labelled = np.array([label.point for label in shown], np.int64)
        # A scale or a list already says which words matter, and must stay readable.
        dimmed = bool(scene.neighbours) and frame.scheme not in ("scale", "poles", "lists")

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(rect, QColor(theme.canvas))
        painter.save()
        painter.setClipRect(frame.page.window, Qt.ClipOperation.IntersectClip)
        self._draw_ground(painter, frame, dimmed, moving)
        if scene.axes:
            draw_grid(painter, frame.area, viewport, scene.axes, theme)
        draw_leaders(painter, frame, shown)
        draw_links(painter, frame, {*labelled.tolist(), *tags})
        draw_discs(painter, _dots(frame, labelled, 0.75 if dimmed else 1, max(1.9, frame.radius)))
        featured = np.array(scene.featured[:_MOST_FEATURED], np.int64)
        draw_discs(painter, _dots(frame, featured, 1, max(2.6 + scene.shaped, frame.radius)))
        for label in shown:
            draw_label(painter, frame, label, dimmed and label.point not in scene.neighbours)
        for name in names:
            draw_name(painter, frame, name, dimmed)
        draw_selection(painter, frame, tags)
        painter.restore()
        if scene.axes and frame.page.around_axes:
            draw_axes(painter, frame.page.around_axes, frame.area, viewport, scene.axes, theme)
        draw_legend(painter, rect, frame.page, scene, theme)
        painter.restore()
        return Painted(frame, shown, tags, names)

    def copy(self) -> "MapPainter":
        """Another painter that will choose the same labels, for an export of the view."""
        other = MapPainter()
        other._labelled, other._labels = self._labelled, self._labels
        return other

    def _earlier_labels(self, frame: Frame) -> tuple[list[Label], bool]:
        """The last frame's labels that still name the same words, and whether those stand where they did."""
        before, scene = self._labelled, frame.scene
        if before is None:
            return [], False
        labels = [
            label
            for label in self._labels
            if label.point < len(scene) and scene.label(label.point) == before.scene.label(label.point)
        ]
        if scene.label_order is not before.scene.label_order and scene.label_order is not None:
            allowed = np.isin([label.point for label in labels], scene.label_order)
            labels = list(compress(labels, allowed))
        points = [label.point for label in labels]
        same_scale = frame.viewport.scale(frame.area) == before.viewport.scale(before.area)
        return labels, same_scale and np.array_equal(scene.points[points], before.scene.points[points])

    def _draw_ground(self, painter: QPainter, frame: Frame, dimmed: bool, moving: bool) -> None:
        seen = frame.in_view(margin=6)
        if moving and len(seen) > MOST_DOTS_IN_MOTION:
            seen = seen[:: -(-len(seen) // MOST_DOTS_IN_MOTION)]
        opacity = min(0.9, 0.56 + frame.spacing / 50) * (0.7 if dimmed else 1)
        if frame.scene.lines is not None:
            opacity *= 0.5
        dots = _dots(frame, seen, opacity, frame.radius * 0.8)
        if frame.scheme == "themes" and frame.spacing < _SHORES_UNTIL and len(seen) <= _MOST_WITH_SHORES:
            both: Iterable[Any] = zip(dots[:4], _shores(frame, seen, dimmed)[:4], strict=True)
            dots = Dots(*[np.concatenate(each) for each in both])
        self._layer.draw(painter, frame.page.window, frame.theme.canvas, dots)


def map_figure(
    scene: MapScene,
    theme: Theme,
    size: tuple[float, float],
    viewport: Viewport | None = None,
    notes: Sequence[str] = (),
    labelled: MapPainter | None = None,
) -> Figure:
    """With no viewport, the whole map. `labelled` has the labels to keep. It needs no display."""

    def paint(painter: QPainter, rect: QRectF, details: Details) -> None:
        shown = replace(
            scene, caption="", for_print=True, legend=details.legend, most_labels=details.most_labels
        )
        (labelled or MapPainter()).copy().paint(painter, rect, shown, details.theme, viewport)

    least = min(size[0], _LEAST_PRINTED[0]), min(size[1], _LEAST_PRINTED[1])
    drawing = Drawing(
        paint,
        size,
        least,
        "",
        scene.caption,
        tuple(notes),
        keeps_shape=True,
        has_legend=True,
        has_labels=True,
    )
    return figure_of(drawing, theme)


def _most_wanted(labels: list[Label], scene: MapScene) -> list[Label]:
    if scene.most_labels is None:
        return labels
    turns = np.arange(len(scene))
    if scene.label_order is not None:
        turns[scene.label_order] = np.arange(len(scene.label_order))
    turns[[*scene.featured, *scene.neighbours]] = -1
    return sorted(labels, key=lambda label: turns[label.point])[: scene.most_labels]


def _dots(frame: Frame, points: Longs, opacity: float, radius: float) -> Dots:
    scene, (xs, ys) = frame.scene, frame.pixels
    sizes = np.full(len(points), 0.4, np.float32) if scene.sizes is None else scene.sizes[points]
    radii = (sizes * 0.75 + 0.75) * radius
    shapes = (
        scene.colouring.shapes[scene.colouring.shades[points]] if scene.shaped and scene.colouring else None
    )
    return Dots(xs[points], ys[points], radii.astype(np.float32), _colours(frame, points, opacity), shapes)


def _shores(frame: Frame, points: Longs, dimmed: bool) -> Dots:
    """A wide, faint disc under each word of a theme. Together they tint its island."""
    assert frame.scene.colouring is not None
    (xs, ys), shades = frame.pixels, frame.scene.colouring.shades
    points = points[shades[points] < frame.scene.colouring.faint.start]
    radii = np.full(len(points), min(0.75 * frame.spacing + 2, 4 * frame.radius), np.float32)
    return Dots(
        xs[points],
        ys[points],
        radii,
        packed(frame.palette, (0.03 if dimmed else 0.05) * min(1, 16 / frame.spacing)).take(shades[points]),
    )


def _colours(frame: Frame, points: Longs, opacity: float) -> Colours:
    colouring, palette = frame.scene.colouring, packed(frame.palette, opacity)
    if colouring is None:
        return np.full(len(points), palette[0])
    if colouring.scheme in ("lists", "themes"):
        palette = packed(frame.palette, 1 if colouring.scheme == "lists" else min(1, 1.2 * opacity))
    palette[colouring.faint] = packed(frame.palette[colouring.faint], opacity * 0.45)
    return palette.take(colouring.shades[points])
