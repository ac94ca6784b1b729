"""The bar over every workspace: where you are, the menus, the current model and the search field."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from wordscope.projects.open_items import OpenModel
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.shell.command_search import CommandSearch
from wordscope.ui.shell.menus import MenuBar, add_to_menu
from wordscope.ui.widgets.buttons import Button
from wordscope.ui.widgets.containers import STRETCH, row
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.style import current_theme, set_role
from wordscope.ui.widgets.text import Text, set_tip

_CHOOSER_MARGINS, _GAP, _LEAST_NAME = 38, 8, 36
# In a narrower window, the product's name gives way to the workspaces.
_ROOM_FOR_NAME = 1120


class Logo(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(22, 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, top = current_theme(), QPointF(11, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for centre, radius, colour in (
                (QPointF(4, 18), 2.4, theme.hint),
                (QPointF(18.5, 16), 2.9, theme.secondary),
                (top, 4.2, theme.accent),
            ):
                painter.setPen(QPen(QColor(theme.hint), 1.2))
                painter.drawLine(QLineF(centre, top))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colour))
                painter.drawEllipse(centre, radius, radius)


def model_choices(session: Session) -> list[Action]:
    """One action for each open model, which makes it the current one."""

    def choice(opened: OpenModel) -> Action:
        state = " (training)" if opened.training else " (not saved)" if session.is_unsaved(opened) else ""
        choose = partial(session.set_current, opened)
        return Action(
            opened.id,
            opened.title + state,
            choose,
            checked=lambda: opened is session.current,
        )

    return [choice(opened) for opened in session.models]


class ModelChooser(Button):
    def __init__(self, session: Session) -> None:
        super().__init__("", None, "field")
        self._session = session
        self.name, self.detail = Text(role="title"), Text(role="label")
        self._label = Text("Model", "hint")
        self.setLayout(row(self._label, self.name, self.detail, STRETCH, margins=(12, 0, 26, 0)))
        self.choices = QMenu(self)
        self.setMenu(self.choices)
        self.choices.aboutToShow.connect(self._offer)
        session.models_changed.connect(self._refresh)
        session.current_changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        """What tells a model from its namesakes has first call on the room. A name loses its middle."""
        opened = self._session.current
        name, detail = (opened.model.name, opened.detail) if opened else ("", "None open")
        room = self.width() - _CHOOSER_MARGINS
        for text, whole, spared in ((self.detail, detail, _LEAST_NAME + _GAP), (self.name, name, 0)):
            text.setText(
                text.fontMetrics().elidedText(whole, Qt.TextElideMode.ElideMiddle, room - spared - 2)
            )
            text.setVisible(bool(whole))
            room -= text.sizeHint().width() + _GAP if whole else 0
        self._label.setVisible(room >= self._label.sizeHint().width())
        set_tip(self, opened.title if opened else "")
        self.setAccessibleName(f"Model: {opened.title if opened else 'none open'}")

    def _offer(self) -> None:
        self.choices.clear()
        self.choices.setMinimumWidth(self.width())
        for action in model_choices(self._session):
            add_to_menu(self.choices, action)
        self.choices.addSeparator()
        for action in self._session.actions.available():
            if action.id in ("model.open", "model.rename", "model.save", "model.close"):
                add_to_menu(self.choices, action)


class TopBar(QWidget):
    def __init__(self, session: Session, workspaces: Mapping[str, str], window: QWidget) -> None:
        super().__init__()
        set_role(self, "panel")
        self.setFixedHeight(47)
        self.workspaces = Segmented("Workspace", workspaces, "workspace")
        self.menu_bar = MenuBar(session.actions, window)
        self.chooser = ModelChooser(session)
        self.search = CommandSearch(session, window)
        self._brand = brand = Text("Wordscope", "name")
        brand.setFixedWidth(brand.sizeHint().width())
        line = row(Logo(), brand, 8, self.workspaces, STRETCH, self.menu_bar, margins=(16, 0, 16, 0))
        for field, least, most in ((self.chooser, 190, 320), (self.search, 150, 304)):
            field.setMinimumWidth(least)
            field.setMaximumWidth(most)
            line.addWidget(field, 100)
        self.setLayout(line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._brand.setHidden(self.width() < _ROOM_FOR_NAME)
