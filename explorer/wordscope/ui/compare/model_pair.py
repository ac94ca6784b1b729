"""Chooses two of the open models, each marked with the colour of its side."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wordscope.core.wording import counted
from wordscope.projects.open_items import OpenModel
from wordscope.training.model import Model
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.text import Text


def side_colour(side: int) -> str:
    theme = current_theme()
    return theme.target if side else theme.source


def named_models(models: tuple[OpenModel, OpenModel]) -> tuple[Model, Model]:
    """Two runs on one corpus have one name, and are told apart by their titles."""
    first, second = models
    if first.model.name != second.model.name:
        return first.model, second.model
    return replace(first.model, name=first.title), replace(second.model, name=second.title)


class SideDot(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.side = side
        self.setFixedSize(QSize(8, 12))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(side_colour(self.side)))
            painter.drawEllipse(QPointF(4, 6), 4, 4)


class ModelPair(QWidget):
    """A side with no model takes the next one that is opened."""

    changed = Signal()

    def __init__(self, session: Session, labels: tuple[str, str]) -> None:
        super().__init__()
        self._session = session
        self._models: list[OpenModel | None] = [None, None]
        self.boxes = [narrow_box(f"{label} model") for label in labels]
        self._sizes = [Text(role="hint"), Text(role="hint")]
        sides = []
        for side, box in enumerate(self.boxes):
            box.setPlaceholderText("Choose a model")
            box.activated.connect(partial(self._choose, side))
            heading = row(SideDot(side), Text(labels[side], "label"), STRETCH, self._sizes[side], spacing=6)
            sides.append(column(heading, box, spacing=5))
        self.setLayout(column(*sides, spacing=12))
        session.models_changed.connect(self._refresh)
        self._refresh()

    @property
    def chosen(self) -> tuple[OpenModel, OpenModel] | None:
        first, second = self._models
        return (first, second) if first and second else None

    def choose(self, first: OpenModel | None, second: OpenModel | None) -> None:
        self._models = [first, second]
        self._refresh()

    def choose_models(self, first: Model, second: Model) -> bool:
        """Says whether both are open."""
        models = self._session.project.find_model(first), self._session.project.find_model(second)
        if all(models):
            self.choose(*models)
        return all(models)

    def swap(self) -> None:
        self.choose(self._models[1], self._models[0])
        self.changed.emit()

    def _choose(self, side: int, index: int) -> None:
        if index < len(self._session.models):
            self._models[side] = self._session.models[index]
            self._refresh()
            self.changed.emit()
        else:
            self._refresh()
            self._session.actions.run("model.open")

    def _refresh(self) -> None:
        models = self._session.models
        for side, box in enumerate(self.boxes):
            if self._models[side] not in models:
                self._models[side] = next((each for each in models if each not in self._models), None)
            opened = self._models[side]
            box.clear()
            box.addItems([*(each.title for each in models), "Open a model…"])
            box.setCurrentIndex(models.index(opened) if opened else -1)
            self._sizes[side].show_text(_size(opened) if opened else "")


def _size(opened: OpenModel) -> str:
    embedding = opened.model.embedding
    return f"{counted(len(embedding), 'word')} · {counted(embedding.dimensions, 'dimension')}"
