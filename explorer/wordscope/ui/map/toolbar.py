"""The bar above a map: its method, the choices of its owner, and its tools."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QMenu, QSizePolicy, QWidget

from wordscope.projection.methods import AXES, PCA, TSNE
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.showing import pop_up_under
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import set_tip

_HEIGHT, _ICON_WIDTH = 39, 32
_METHODS = {
    TSNE: ("t-SNE", "Puts each word near its nearest neighbours."),
    PCA: ("PCA", "The two directions in which the words differ most."),
    AXES: ("Axes", "Two axes that you define with words."),
}


class MenuBox(QComboBox):
    """Looks like a choice, but opens a menu, whose items may be longer or lead to a dialog."""

    def __init__(self, name: str, width: int, fill: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedWidth(width)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self.menu.clear)
        self.menu.aboutToShow.connect(fill)
        self.addItem("")

    def showPopup(self) -> None:
        pop_up_under(self.menu, self)


def tool(name: str, icon: str, meaning: str, checkable: bool = False) -> QAbstractButton:
    made = button(name, kind="flat", icon=icon)
    made.setAccessibleName(name)
    made.setCheckable(checkable)
    set_tip(made, meaning)
    return made


class MapToolbar(QWidget):
    def __init__(
        self,
        methods: Sequence[str],
        choices: Sequence[QWidget],
        export: QAbstractButton,
        tools: Sequence[QAbstractButton] = (),
        shorter: Mapping[QAbstractButton | QLabel, str] | None = None,
    ) -> None:
        """`shorter` gives some of the choices a text for when room runs out."""
        super().__init__()
        self.method = Segmented("Map method", {method: _METHODS[method][0] for method in methods})
        for method in methods:
            set_tip(self.method.buttons[method], _METHODS[method][1])
        self.lasso = tool("Lasso", "lasso", "Draw round some words to map them alone.", checkable=True)
        self.fit = tool("Fit", "fit", "Show every word.")
        self._tools = (*tools, self.lasso, self.fit)
        self._texts = {widget: (widget.text(), short) for widget, short in (shorter or {}).items()}
        divider = rule(vertical=True)
        divider.setFixedHeight(16)
        self._export, self._export_text = export, export.text()
        self._widgets = [self.method, *choices, *self._tools, export]
        self._choices = panel(row(*choices, spacing=10), "")
        self._first = row(self.method, 6, self._choices, STRETCH, *self._tools, divider, export, spacing=4)
        self._second = row(STRETCH)
        self.setLayout(column(self._first, self._second, spacing=0, margins=(16, 0, 8, 0)))
        self._first.addStrut(_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # Without this the bar could never become narrow enough to shed its words.
        self.setMinimumWidth(340)
        set_role(self, "panel")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """As room runs short, the tools and choices lose their words. Then the choices take a second line."""
        for shed in range(4):
            for each in self._tools:
                each.setText("" if shed else each.accessibleName())
                each.setFixedWidth(_ICON_WIDTH if shed else each.sizeHint().width())
            for widget, (full, short) in self._texts.items():
                widget.setText(short if shed > 1 else full)
                widget.setVisible(bool(widget.text()))
            self._export.setText("" if shed > 2 else self._export_text)
            if fits := self._width_needed() <= self.width():
                break
        home, other = (self._first, self._second) if fits else (self._second, self._first)
        if other.indexOf(self._choices) >= 0:
            other.removeWidget(self._choices)
            home.insertWidget(2 if fits else 0, self._choices)
            self._second.setContentsMargins(0, 0, 0, 0 if fits else 6)

    def _width_needed(self) -> int:
        """A choice that is hidden for now counts too, or the bar would not fit once it shows."""
        shown = [each for each in self._widgets if each not in self._texts or not each.isHidden()]
        widths = (
            max(each.minimumWidth(), min(each.sizeHint().width(), each.maximumWidth())) for each in shown
        )
        return sum(widths) + 7 * len(shown) + 30
