"""What the chapters share: the lesson, and the means to move it on."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wordscope.core.errors import WordscopeError
from wordscope.learn.lesson.file import lesson_bytes
from wordscope.learn.lesson.lesson import FIRST_SETTINGS, Lesson, Weights
from wordscope.learn.pictures.word_map import lay_out
from wordscope.projection.layout import Layout
from wordscope.training.model import INPUT
from wordscope.training.settings import HIERARCHICAL_SOFTMAX
from wordscope.ui.learn.player import FASTEST, Player
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.dialogs import confirm

SKIPPED_STEPS = 1000
# In the preferences: the lesson as it was when its weights were typed, for the next launch.
TYPED_LESSON_KEY = "learn/typed_lesson"


class Classroom(QObject):
    changed = Signal()
    # The lesson has other words, or its words in another order.
    text_changed = Signal()
    weights_typed = Signal()

    def __init__(self, session: Session, lesson: Lesson, parent: QWidget) -> None:
        super().__init__(parent)
        self._course = parent
        self.session, self.lesson = session, lesson
        # Which of W, W' and their mean stands for the words.
        self.space: str = INPUT
        self._layout: Layout | None = None
        # Whether a lesson file holds the typed weights too.
        self.in_file = False
        self._steps_to_skip = 0
        self._skipper = Player(self._skip_one, lambda: FASTEST, self)
        session.presenting.changed.connect(self.changed)

    @property
    def presenting(self) -> bool:
        return self.session.presenting.value

    def begin(self, lesson: Lesson, *, in_file: bool = False) -> bool:
        """False if the user would rather keep the weights that they typed."""
        if not ((in_file and self.in_file) or self._may_drop_weights()):
            return False
        self._stop_skipping()
        self.space = INPUT
        self.lesson, self._layout, self.in_file = lesson, None, in_file
        self._remember_weights()
        self.text_changed.emit()
        self.changed.emit()
        return True

    def change(self, **values: Any) -> None:
        if not self.lesson.restarts_with(values) or self._may_drop_weights():
            self.lesson.change(**values)
            self._remember_weights()
        if self.lesson.settings.objective == HIERARCHICAL_SOFTMAX:
            self.space = INPUT
        self.changed.emit()

    def set_space(self, space: str) -> None:
        self.space = space
        self.changed.emit()

    def reset(self) -> None:
        self._stop_skipping()
        self.lesson.reset()
        self.changed.emit()

    def start(self, *, trained: bool) -> None:
        if self._may_drop_weights():
            self._stop_skipping()
            self.lesson.start(trained=trained)
            self._remember_weights()
            self.changed.emit()

    def set_weights(self, typed: Weights, words: Sequence[str] = ()) -> None:
        self._stop_skipping()
        before = self.lesson.words
        self.lesson.set_weights(typed, words)
        if self.lesson.words != before:
            self._layout = None
            self.text_changed.emit()
        self.in_file = False
        self._remember_weights()
        self.weights_typed.emit()
        self.changed.emit()

    def slide(self, by: int) -> None:
        self.lesson.slide(by)
        self.changed.emit()

    def move_to(self, sentence: int, centre: int) -> None:
        self.lesson.move_to(sentence, centre)
        self.changed.emit()

    def advance(self) -> bool:
        """Train on the example. False if the step was refused, which the user is told."""
        try:
            self.lesson.advance()
        except WordscopeError as error:
            cure = f"Reset with a rate of {FIRST_SETTINGS.learning_rate:g}", self._reset_gently
            self.session.notify(str(error), problem=True, button=cure)
            return False
        self.changed.emit()
        return True

    def skip_ahead(self, steps: int = SKIPPED_STEPS) -> None:
        """Train on this many more examples, a slice at a time."""
        self._steps_to_skip += steps
        if not self._skipper.playing:
            self._skipper.toggle()

    def skip_back(self, steps: int) -> None:
        """Undo this many steps, counting those that were still to be skipped."""
        waiting, self._steps_to_skip = self._steps_to_skip, max(0, self._steps_to_skip - steps)
        if not self._steps_to_skip:
            self._skipper.pause()
        for _ in range(steps - waiting):
            if self.lesson.can_undo:
                self.lesson.undo()
        self.changed.emit()

    def undo(self) -> None:
        self.lesson.undo()
        self.changed.emit()

    def layout(self) -> Layout | None:
        """The words on a plane, facing the way that they last did."""
        self._layout = lay_out(self.lesson.vectors(self.space), self._layout)
        return self._layout

    def _may_drop_weights(self) -> bool:
        question = "This drops the typed weights. Lesson > Save this lesson keeps them in a file."
        return not self.lesson.opening.typed or bool(confirm(self._course, "Learn", question, "Drop them"))

    def _remember_weights(self) -> None:
        if self.lesson.opening.typed and not self.in_file:
            self.session.preferences.setValue(
                TYPED_LESSON_KEY, lesson_bytes(self.lesson.as_opened()).decode()
            )
        else:
            self.session.preferences.remove(TYPED_LESSON_KEY)

    def _skip_one(self) -> bool:
        self._steps_to_skip -= 1
        if not self.advance():
            self._steps_to_skip = 0
        return self._steps_to_skip > 0

    def _stop_skipping(self) -> None:
        self._steps_to_skip = 0
        self._skipper.pause()

    def _reset_gently(self) -> None:
        self.lesson.reset()
        self.change(learning_rate=FIRST_SETTINGS.learning_rate)
