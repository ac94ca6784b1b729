"""Chapter 1: from words to vectors, in four parts."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from wordscope.core.options import Option
from wordscope.learn.lesson.forms import FIRST_FORMS, WordForms, reduce_forms
from wordscope.learn.lesson.lesson import REACH
from wordscope.learn.pictures import one_hot
from wordscope.learn.pictures.forms import forms_note, forms_picture
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.one_hot import DISTANCES, FORMS, LOOK_UP, PARTS, PLANE, WORD
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.plane import TwoVectors, plane_note, plane_picture, vector_at
from wordscope.learn.pictures.sheet import Key
from wordscope.learn.pictures.stages import STAGE
from wordscope.ui.learn.chapter import MAIN, NOTES, STRIP, Chapter, shared_out, show_parts
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.controls import NumberChoice, WordChoice
from wordscope.ui.runtime.query import Query
from wordscope.ui.widgets.containers import STRETCH, Item, column, panel, row, stack
from wordscope.ui.widgets.text import Text

_WORD_KEYS = ("Up and Down choose a word",)


class VectorsChapter(Chapter):
    title = "Vectors"
    plays = False
    pages = len(PARTS)

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.keys = _WORD_KEYS
        self.forms: WordForms | None = None
        self._held = "a"
        self._reducing = Query[object](classroom.session.jobs, self)
        self.word = WordChoice("Word to follow", classroom, 0)
        self.word.activated.connect(classroom.changed)
        self.coordinates = {
            (name, axis): NumberChoice(
                Option(f"{'xy'[axis]} of {name}", "", float, 0.0, (-REACH[axis], REACH[axis])),
                partial(self._set_coordinate, name, axis),
            )
            for name in "ab"
            for axis in (0, 1)
        }
        self.typed = QLineEdit(FIRST_FORMS, maxLength=400)
        self.typed.setAccessibleName("Word forms")
        self.typed.setCursorPosition(0)
        self.typed.textChanged.connect(self._reduce)
        self.problem = Text(role="danger", wrap=True)

        pairs = [
            row(Text(f"{name} =", "title"), self.coordinates[name, 0], self.coordinates[name, 1], STRETCH)
            for name in "ab"
        ]
        word_tools = _tools(
            "Try another word", row(self.word, STRETCH), Text("The up and down keys choose it too.", "hint")
        )
        self._tools = {
            DISTANCES: word_tools,
            PLANE: _tools(
                "Try other vectors",
                *pairs,
                Text("Make one twice as long: the dot product doubles, and the cosine stays.", "hint"),
            ),
            LOOK_UP: word_tools,
            FORMS: _tools("Try your own English words", self.typed, self.problem),
        }
        self._shown_tools = stack(*dict.fromkeys(self._tools.values()))
        notes = shared_out(row(), (self.note, 3), (self._shown_tools, 2))
        self.stack((self.view, STRIP + MAIN), (notes, NOTES))
        self.view.chosen.connect(self._choose)
        self.view.dragged.connect(self._drag)

    def refresh(self) -> None:
        self.display(*self._shown())
        show_parts({self._shown_tools: not self.classroom.presenting})
        self._shown_tools.setCurrentWidget(self._tools[self.page])
        for (name, axis), box in self.coordinates.items():
            box.show_number(getattr(self.vectors, name)[axis])

    @property
    def vectors(self) -> TwoVectors:
        return TwoVectors(*self.classroom.lesson.two_vectors)

    @vectors.setter
    def vectors(self, vectors: TwoVectors) -> None:
        self.classroom.lesson.two_vectors = vectors.a, vectors.b

    @property
    def can_go_on(self) -> bool:
        return self.page < len(PARTS) - 1

    @property
    def can_go_back(self) -> bool:
        return self.page > 0

    def go_on(self) -> bool:
        self.show_page(self.page + 1)
        return True

    def go_back(self) -> None:
        self.show_page(self.page - 1)

    def shift(self, by: int) -> None:
        self.word.setCurrentIndex((self.word.currentIndex() + by) % self.word.count())
        self.classroom.changed.emit()

    def _shown(self) -> tuple[Picture, Note]:
        lesson, word = self.classroom.lesson.snapshot(), self.word.currentIndex()
        enlarged = self.classroom.presenting
        if self.page == DISTANCES:
            return one_hot.distances_picture(lesson, word, enlarged=enlarged), one_hot.distances_note(
                lesson, word
            )
        if self.page == PLANE:
            return plane_picture(self.vectors, enlarged=enlarged), plane_note(self.vectors)
        if self.page == LOOK_UP:
            return one_hot.look_up_picture(lesson, word, enlarged=enlarged), one_hot.look_up_note(
                lesson, word
            )
        return forms_picture(self.forms, enlarged=enlarged), forms_note(self.forms)

    def show_page(self, page: int) -> None:
        if page == FORMS and self.forms is None:
            self._reduce()
        self.keys = _WORD_KEYS if page in (DISTANCES, LOOK_UP) else ()
        super().show_page(page)

    def _choose(self, key: Key) -> None:
        kind, index, _ = key
        if kind == STAGE:
            self.show_page(index)
        elif kind.startswith(WORD):
            self.shift(index - self.word.currentIndex())

    def _drag(self, across: float, down: float, began: bool) -> None:
        tip = vector_at(across, down)
        if began:
            self._held = min("ab", key=lambda name: math.dist(getattr(self.vectors, name), tip))
        self.vectors = replace(self.vectors, **{self._held: tip})
        self.classroom.changed.emit()

    def _set_coordinate(self, name: str, axis: int, value: float) -> None:
        x, y = getattr(self.vectors, name)
        self.vectors = replace(self.vectors, **{name: (x, value) if axis else (value, y)})
        self.classroom.changed.emit()

    def _reduce(self) -> None:
        work = partial(reduce_forms, self.typed.text())
        self._reducing.run(work, finished=self._show_forms, failed=self.problem.setText)

    def _show_forms(self, forms: WordForms) -> None:
        self.forms = forms
        self.problem.setText("")
        self.classroom.changed.emit()


def _tools(title: str, *items: Item) -> QWidget:
    return panel(column(Text(title, "title"), *items, STRETCH, margins=(16, 14, 16, 8)))
