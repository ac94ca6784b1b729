"""The lesson's words on a plane, drawn as any other map is."""

from contextlib import closing

import numpy as np

from wordscope.core.arrays import Floats
from wordscope.figures.map.colouring import Colouring, by_side
from wordscope.figures.map.painting import MapPainter
from wordscope.figures.map.scene import MapScene
from wordscope.figures.map.viewport import Viewport
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sheet import Sheet
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.pca import pca
from wordscope.vectors.embedding import Embedding

_MOST_STRETCH = 2
# Room for the outermost names, across and down.
_MARGINS = (96, 32)


def lay_out(embedding: Embedding, previous: Layout | None) -> Layout | None:
    """PCA, facing as it did before. None while the vectors are still zero."""
    if embedding.usable.sum() < 2:
        return None
    # The first frame is the whole layout. What follows only measures it.
    with closing(pca(embedding, np.arange(len(embedding)), previous=previous)) as task:
        return next(frame.layout for frame in task if isinstance(frame, LayoutFrame))


def map_picture(words: list[str], points: Floats, colouring: Colouring, size: tuple[float, float]) -> Picture:
    def draw(sheet: Sheet) -> None:
        scene = MapScene(words, _fitted(points, sheet.width, sheet.height), colouring)
        MapPainter().paint(sheet.painter, sheet.rect, scene, sheet.theme, Viewport.one_to_one(sheet.rect))

    return Picture(f"A map of {', '.join(words)}", *size, draw)


def languages_picture(pairs: Embedding, size: tuple[float, float]) -> Picture:
    """The first half of the rows are English words, and the second half Chinese."""
    layout = lay_out(pairs, None)
    assert layout is not None
    colouring = by_side(layout.rows < len(pairs) / 2, ("", ""))
    return map_picture(list(pairs.vocabulary.words), layout.points, colouring, size)


def _fitted(points: Floats, width: float, height: float) -> Floats:
    """In pixels from the middle. A wide picture is stretched a little, to leave room for the names."""
    low, high = points.min(axis=0), points.max(axis=0)
    scales = (np.array([width, height]) - _MARGINS) / np.maximum(high - low, 1e-3)
    fitted: Floats = (points - (low + high) / 2) * scales.clip(max=_MOST_STRETCH * scales.min())
    return fitted.astype(np.float32)
