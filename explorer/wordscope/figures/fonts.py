"""The bundled typeface, so that the window and its figures look the same on every computer."""

import sys
from functools import cache
from typing import Final

from PySide6.QtCore import QLoggingCategory
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

from wordscope_resources import resource

REGULAR: Final = QFont.Weight.Normal
MEDIUM: Final = QFont.Weight.Medium
SEMIBOLD: Final = QFont.Weight.DemiBold


def ensure_application() -> None:
    """Qt cannot measure or draw text without an application. A command gets one that needs no display."""
    if QApplication.instance() is None:
        # Qt would say on standard error each time that another font stands in for a script.
        QLoggingCategory.setFilterRules("qt.text.font.db=false")
        # On Windows the offscreen platform has none of the system's fonts, and the usual one always starts.
        QApplication(["wordscope", "-platform", "windows" if sys.platform == "win32" else "offscreen"])


def font(size: int, weight: QFont.Weight = REGULAR, *, tabular: bool = False) -> QFont:
    """Inter at a size in pixels. Tabular digits line up, but widen hyphens: use them for numbers alone."""
    _load_inter()
    made = _sized(["Inter"], size, QFont.StyleHint.SansSerif)
    made.setWeight(weight)
    # Inter would otherwise redraw what people wrote: "->" as an arrow, and the x of "3x4" as a times sign.
    made.setFeature(QFont.Tag("calt"), 0)
    if tabular:
        made.setFeature(QFont.Tag("tnum"), 1)
    return made


def serif_font(size: int, italic: bool = False) -> QFont:
    """For formulas."""
    made = _sized(
        ["STIX Two Text", "Cambria", "Times New Roman", "DejaVu Serif"], size, QFont.StyleHint.Serif
    )
    made.setItalic(italic)
    return made


def mono_font(size: int) -> QFont:
    """For commands."""
    return _sized(["Menlo", "Consolas", "DejaVu Sans Mono"], size, QFont.StyleHint.Monospace)


def _sized(families: list[str], size: int, fallback: QFont.StyleHint) -> QFont:
    made = QFont(families)
    made.setStyleHint(fallback, QFont.StyleStrategy.NoSubpixelAntialias)
    made.setPixelSize(size)
    # Hinted widths do not scale, so an exported figure would be laid out differently from the screen.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


@cache
def _load_inter() -> None:
    ensure_application()
    for weight in ("Regular", "Medium", "SemiBold"):
        QFontDatabase.addApplicationFont(str(resource(f"fonts/Inter-{weight}.otf")))
