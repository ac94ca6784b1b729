"""A scene as it falls on the pixels of one picture."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wordscope.core.arrays import Floats, Longs
from wordscope.figures.map.boxes import as_box
from wordscope.figures.map.colouring import Scheme
from wordscope.figures.map.page import Page
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport
from wordscope.figures.theme import Theme
from wordscope.projection.labels import Box


@dataclass(frozen=True, eq=False)
class Frame:
    scene: MapScene
    theme: Theme
    page: Page
    viewport: Viewport

    @property
    def area(self) -> QRectF:
        return self.page.area

    @cached_property
    def pixels(self) -> tuple[Floats, Floats]:
        return self.viewport.pixels(self.scene.points, self.area)

    @cached_property
    def zoom(self) -> float:
        return self.viewport.scale(self.area) / self.scene.whole.scale(self.area)

    @cached_property
    def spacing(self) -> float:
        """About how many pixels lie between one dot and the next. A pan does not change it."""
        extent = math.sqrt(self.scene.whole.width * self.scene.whole.height) * self.viewport.scale(self.area)
        return extent / math.sqrt(max(1, len(self.scene)))

    @property
    def radius(self) -> float:
        """The radius of a dot of middling size, in pixels."""
        return min(3.4, max(0.7, 0.72 * math.sqrt(self.spacing)))

    @property
    def window(self) -> Box:
        return as_box(self.page.window)

    @cached_property
    def palette(self) -> tuple[str, ...]:
        colouring = self.scene.colouring
        return colouring.palette(self.theme) if colouring else (self.theme.accent,)

    @property
    def scheme(self) -> Scheme | None:
        return self.scene.colouring.scheme if self.scene.colouring else None

    def in_view(self, margin: float = 0) -> Longs:
        return np.flatnonzero(self.window.grown(margin, margin).covers(*self.pixels))

    def spot(self, point: int) -> QPointF:
        xs, ys = self.pixels
        return QPointF(float(xs[point]), float(ys[point]))

    def colour(self, point: int) -> str:
        colouring = self.scene.colouring
        return self.palette[colouring.shades[point] if colouring else 0]
