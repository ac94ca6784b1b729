"""The small pictures that stand beside a chapter's main one."""

import numpy as np
from PySide6.QtWidgets import QWidget

from wordscope.figures.map.colouring import by_role
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.plots import SMALL, loss_picture, loss_summary, message_picture
from wordscope.learn.pictures.progress import space_phrase
from wordscope.learn.pictures.tree import tree_picture
from wordscope.learn.pictures.word_map import map_picture
from wordscope.training.settings import HIERARCHICAL_SOFTMAX
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.picture_view import PictureView
from wordscope.ui.widgets.containers import STRETCH, Item, column, row
from wordscope.ui.widgets.export import FigureExportButton
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text


class Card(QWidget):
    """A small picture with its title, its tools and its export button."""

    def __init__(self, title: str, *tools: Item, heading: Item | None = None) -> None:
        super().__init__()
        self.view = PictureView(title, interactive=False, framed=True)
        self.detail = Text(role="label")
        self.export = FigureExportButton(title, self.view.figure)
        name = Text(title, "title")
        # In a narrow card the detail gives way first.
        name.setMinimumWidth(name.sizeHint().width())
        header = row(heading or name, self.detail, STRETCH, *tools, self.export)
        self.body = column(header, spacing=6, margins=(14, 8, 12, 10))
        self.body.addWidget(self.view, 1)
        self.setLayout(self.body)
        set_role(self, "panel")


class MapCard(Card):
    def __init__(self, classroom: Classroom, *tools: Item, large: bool = False) -> None:
        """The small one stands beside an example, and marks its words."""
        super().__init__("The words", *tools)
        self._classroom, self._large = classroom, large
        follow(self, self._refresh, classroom.changed)

    def _refresh(self) -> None:
        self.detail.setText(f"Rows of {space_phrase(self._classroom.space)}, by PCA")
        self.view.show_picture(self.picture())

    def picture(self) -> Picture:
        lesson, size = self._classroom.lesson, (400, 290) if self._large else SMALL
        if (
            self._large
            and lesson.settings.objective == HIERARCHICAL_SOFTMAX
            and not self._classroom.presenting
        ):
            # The tree has the rest of the height.
            size = (400, 180)
        if (layout := self._classroom.layout()) is None:
            return message_picture("W′ starts at zero. Press Step or Play, and its rows will appear.", size)
        sentence, example = lesson.sentence, lesson.example
        inputs = [] if self._large else [sentence[place] for place in example.inputs]
        target = [] if self._large else [sentence[example.target]]
        colouring = by_role(np.isin(layout.rows, inputs), np.isin(layout.rows, target))
        return map_picture([lesson.words[word] for word in layout.rows], layout.points, colouring, size)


class LossCard(Card):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__("Loss by step")
        self._classroom = classroom
        follow(self, self._refresh, classroom.changed)

    def _refresh(self) -> None:
        self.detail.setText(loss_summary(self._classroom.lesson))
        self.view.show_picture(loss_picture(self._classroom.lesson))


class TreeCard(Card):
    def __init__(self, classroom: Classroom, *, with_path: bool = True) -> None:
        super().__init__("The tree")
        self._classroom, self._with_path = classroom, with_path
        self.detail.setText("Each node has a row of W′. Its first branch goes left")
        follow(self, self._refresh, classroom.changed)

    def _refresh(self) -> None:
        self.view.show_picture(tree_picture(self._classroom.lesson, with_path=self._with_path))
