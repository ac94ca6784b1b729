"""Between Qt's rectangles and the plain boxes that labels are placed with."""

from PySide6.QtCore import QRectF

from wordscope.projection.labels import Box


def as_box(rect: QRectF) -> Box:
    return Box(rect.left(), rect.top(), rect.right(), rect.bottom())


def as_rect(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.right - box.left, box.bottom - box.top)
