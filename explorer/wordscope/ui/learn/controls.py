"""The small inputs of a lesson."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox

from wordscope.options import Option
from wordscope.training.lesson.text import TOY_ANALOGY
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.widgets.form_fields import ChoiceBox, NumberBox
from wordscope.ui.widgets.text import set_tip


def number_box(option: Option, on_change: Callable[[float], object]) -> NumberBox:
    box = NumberBox(option)
    box.setAccessibleName(option.label)
    set_tip(box, option.help)
    # Otherwise typing "0.5" would try "0" first.
    box.setKeyboardTracking(False)
    if option.kind is float:
        box.setDecimals(2)
    box.setFixedWidth(68 if option.kind is float else 42 + 8 * len(str(round(box.maximum()))))
    box.valueChanged.connect(lambda: on_change(box.number or 0))
    return box


class WordChoice(ChoiceBox):
    """A word of the lesson: at first one of the toy analogy or, in other sentences, a common one."""

    def __init__(self, name: str, classroom: Classroom, place: int) -> None:
        super().__init__()
        self._classroom, self._place = classroom, place
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumWidth(84)
        self.setMaxVisibleItems(20)
        classroom.text_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        words = self._classroom.lesson.words
        self.clear()
        self.addItems(words)
        is_toy = set(TOY_ANALOGY) <= set(words)
        self.setCurrentIndex(
            words.index(TOY_ANALOGY[self._place]) if is_toy else (self._place + 1) % len(words)
        )
