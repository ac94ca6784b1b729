"""A text size for the whole app. Qt scales controls and pictures with it, and fixes the scale at launch."""

import os
from typing import Final

from PySide6.QtCore import QObject, QSettings, QSize

from wordscope.ui.runtime.preferences import open_preferences

SMALLEST_WINDOW: Final = QSize(1024, 600)
# Per cent. At 120, the smallest window just fills a projector of 1280 by 720.
TEXT_SIZES: Final = (100, 110, 120, 135, 150, 175, 200)
TEXT_SIZE_KEY: Final = "text_size"
_QT_SCALE: Final = "QT_SCALE_FACTOR"


def chosen_text_size(preferences: QSettings) -> int:
    stored = str(preferences.value(TEXT_SIZE_KEY, ""))
    return next((size for size in TEXT_SIZES if str(size) == stored), TEXT_SIZES[0])


def apply_text_size() -> None:
    """Call it before the application is made."""
    owner = QObject()
    if (size := chosen_text_size(open_preferences(owner))) != TEXT_SIZES[0]:
        os.environ[_QT_SCALE] = str(size / 100)


def forget_text_size() -> None:
    """Otherwise a process that this one starts would inherit its scale."""
    os.environ.pop(_QT_SCALE, None)


def is_enlarged() -> bool:
    return _scale() > 1


def fits(size: int, screen: QSize) -> bool:
    """Whether the smallest window would fit a screen, which Qt measures at the present scale."""
    needed, room = SMALLEST_WINDOW * (size / 100), screen * _scale()
    return size == TEXT_SIZES[0] or needed.boundedTo(room) == needed


def _scale() -> float:
    try:
        return float(os.environ.get(_QT_SCALE, 1))
    except ValueError:
        return 1.0
