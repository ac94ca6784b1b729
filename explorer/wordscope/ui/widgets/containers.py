"""Rows, columns and the surfaces that hold them."""

from collections.abc import Sequence
from typing import Final, TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from wordscope.ui.widgets.style import set_role

STRETCH: Final = -1
# The usual widths of the panels on either side of a workspace.
LEFT_WIDTH, RIGHT_WIDTH = 279, 319

# A number is a gap in pixels, or STRETCH.
Item: TypeAlias = QWidget | QLayout | int
# One for all sides, or left, top, right and bottom.
Margins: TypeAlias = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(
    *items: Item, spacing: int = 8, margins: Margins = 0, grows: QWidget | QLayout | None = None
) -> QHBoxLayout:
    """`grows` is the item that takes the spare room."""
    return _filled(QHBoxLayout(), items, spacing, margins, grows)


def column(
    *items: Item, spacing: int = 8, margins: Margins = 0, grows: QWidget | QLayout | None = None
) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins, grows)


def stack(*pages: QWidget) -> QStackedWidget:
    """One page at a time, beginning with the first."""
    made = QStackedWidget()
    for page in pages:
        made.addWidget(page)
    return made


def panel(layout: QLayout, role: str = "panel") -> QWidget:
    """A widget around a layout. With no role it has no background."""
    widget = QWidget()
    widget.setLayout(layout)
    if role:
        set_role(widget, role)
    return widget


def rule(vertical: bool = False) -> QWidget:
    line = QWidget()
    set_role(line, "rule")
    if vertical:
        line.setFixedWidth(1)
    else:
        line.setFixedHeight(1)
    return line


def scrolling(content: QWidget) -> QScrollArea:
    """Lets a tall panel scroll on a small screen."""
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidgetResizable(True)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    # The bar lies over the panel's margin, so that nothing moves when it comes.
    bar = area.verticalScrollBar()
    bar.rangeChanged.connect(
        lambda _, most: area.setViewportMargins(0, 0, -bar.sizeHint().width() if most else 0, 0)
    )
    return area


def splitter(
    name: str, *panes: QWidget, vertical: bool = False, sizes: Sequence[int] = (), grows: int | None = None
) -> QSplitter:
    """Panes with a gutter that drags. The window remembers its place by `name`. `grows` counts from 0."""
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setObjectName(name)
    made.setHandleWidth(1)
    made.setChildrenCollapsible(False)
    for pane in panes:
        made.addWidget(pane)
    if grows is not None:
        made.setStretchFactor(grows, 1)
    if sizes:
        made.setSizes(list(sizes))
    return made


def clear(layout: QLayout) -> None:
    """Delete everything in a layout."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def _filled(box: Box, items: tuple[Item, ...], spacing: int, margins: Margins, grows: object) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if isinstance(item, QWidget):
            box.addWidget(item, item is grows)
        elif isinstance(item, QLayout):
            box.addLayout(item, item is grows)
        elif item == STRETCH:
            box.addStretch(1)
        else:
            box.addSpacing(item)
    return box
