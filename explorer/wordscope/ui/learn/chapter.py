"""What every chapter has, and the parts that several are built from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.sentence import sentence_picture
from wordscope.learn.pictures.sheet import Key
from wordscope.ui.learn.classroom import SKIPPED_STEPS, Classroom
from wordscope.ui.learn.picture_view import PictureView
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import column, panel, row, rule
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.style import set_role

# Shares of the height.
STRIP, MAIN, NOTES = 66, 360, 176
# The notes' share in presenter mode, where they are one wide band.
_WIDE_NOTES = 110


class Chapter(QWidget):
    """A picture with a note under it. Unless a chapter says otherwise, a step trains on one example.

    A clicker does not step. It turns the chapter's pages, and goes on to the next chapter after the last.
    """

    title: str
    plays = True
    # The keys that presenter mode names.
    keys: tuple[str, ...] = ("A architecture", "O objective", "Space plays")
    # Steps a second. Each chapter remembers its own.
    speed = 1.0
    pages, page = 1, 0

    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self.classroom = classroom
        self.view = PictureView(self.title)
        self.note = PictureView("Explanation", interactive=False)
        self.setFocusProxy(self.view)
        self._parts: QBoxLayout | None = None
        follow(self, self.refresh, classroom.changed)

    def stack(self, *parts: tuple[QWidget, int]) -> None:
        """Lay the chapter out from top to bottom. The last part holds the note."""
        self._parts = column()
        self.setLayout(column(shared_out(self._parts, *parts)))

    def display(self, picture: Picture, note: Note, *, wide: bool = True) -> None:
        """In presenter mode a note is `wide` unless a card must stay beside it."""
        enlarged = self.classroom.presenting
        self.view.show_picture(replace(picture, enlarged=enlarged))
        self.note.show_picture(note.picture(enlarged=enlarged and wide))
        if self._parts is not None:
            self._parts.setStretch(self._parts.count() - 1, _WIDE_NOTES if enlarged and wide else NOTES)

    def show_page(self, page: int) -> None:
        self.page = page
        self.classroom.changed.emit()

    def arrive(self, by: int) -> None:
        """The clicker comes from the chapter before (1) or after (-1)."""
        self.show_page(0 if by > 0 else self.pages - 1)

    def turn(self, by: int) -> bool:
        """Show the next page or the one before, and say whether there was one."""
        if is_there := 0 <= self.page + by < self.pages:
            self.show_page(self.page + by)
        return is_there

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def can_go_on(self) -> bool:
        return True

    @property
    def can_go_back(self) -> bool:
        return self.classroom.lesson.can_undo

    def go_on(self) -> bool:
        """Take a step, and say whether it could be taken."""
        return self.classroom.advance()

    def play_on(self) -> bool:
        return self.go_on()

    def go_back(self) -> None:
        self.classroom.undo()

    def reset(self) -> None:
        self.classroom.reset()

    def shift(self, by: int) -> None:
        """What the up and down keys do."""
        self.classroom.slide(by)


def show_parts(shown: Mapping[QWidget, bool]) -> None:
    """Show or hide parts of `shared_out` boxes, each with the rule before it."""
    for part, is_shown in shown.items():
        part.setVisible(is_shown)
        whole = part.parentWidget()
        if whole and (box := whole.layout()) and (before := box.itemAt(box.indexOf(part) - 1)):
            cast(QWidget, before.widget()).setVisible(is_shown)


def shared_out(box: QBoxLayout, *parts: tuple[QWidget, int]) -> QWidget:
    """Parts with a rule between them, each with its exact share of the room whatever it holds."""
    vertical = box.direction() == QBoxLayout.Direction.TopToBottom
    box.setSpacing(0)
    for place, (part, share) in enumerate(parts):
        if place:
            box.addWidget(rule(vertical=not vertical))
        part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        box.addWidget(part, share)
    whole = QWidget()
    whole.setLayout(box)
    return whole


class SentenceStrip(QWidget):
    def __init__(self, classroom: Classroom, *tools: QWidget, training: bool = True) -> None:
        super().__init__()
        self._classroom, self._training = classroom, training
        self.view = PictureView("Sentence")
        self.view.chosen.connect(self._move_window)
        self.earlier = icon_button("back", "Slide the window left", lambda: classroom.slide(-1))
        self.later = icon_button("forward", "Slide the window right", lambda: classroom.slide(1))
        self.skip = button(f"Skip {SKIPPED_STEPS:,} steps", classroom.skip_ahead, "link")
        self._tools = panel(
            row(*tools, 8, self.skip, 8, self.earlier, self.later, spacing=4, margins=(0, 0, 12, 0)), ""
        )
        layout = row(self._tools, spacing=0)
        layout.insertWidget(0, self.view, 1)
        self.setLayout(layout)
        self.skip.setVisible(training)
        set_role(self, "canvas")
        follow(self, self._refresh, classroom.changed)

    def _refresh(self) -> None:
        self._tools.setVisible(not self._classroom.presenting)
        self.view.show_picture(sentence_picture(self._classroom.lesson.snapshot(), training=self._training))

    def _move_window(self, key: Key) -> None:
        _, place, sentence = key
        self._classroom.move_to(sentence, place)
