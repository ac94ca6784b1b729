"""The two bars over a lesson: where it is and how it moves, and the settings of its model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from wordscope.core.options import options_of
from wordscope.learn.lesson.lesson import BOUNDS
from wordscope.learn.pictures.scoring import OBJECTIVE_NAMES
from wordscope.training.settings import CBOW, SKIP_GRAM, Settings
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.controls import NumberChoice
from wordscope.ui.learn.player import FASTEST
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import Text

ARCHITECTURE_NAMES = {CBOW: "CBOW", SKIP_GRAM: "Skip-gram"}
BAR_HEIGHT = 44
# In a narrower window the bars shorten their labels.
ROOMY = 1200
_SPEEDS = (0.5, 1, 2, 4, 10, 25, 50, 100, 250, 500, 1000, FASTEST)
_HELP = {"learning_rate": "The size of each step. Here it stays as you set it."}


class SettingsBar(QWidget):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom
        self.choices = {
            "architecture": Segmented("Architecture", ARCHITECTURE_NAMES),
            "objective": Segmented("Objective", OBJECTIVE_NAMES),
        }
        for name, choice in self.choices.items():
            choice.changed.connect(partial(self._change, name))
        layout = row(*self.choices.values(), STRETCH, spacing=10, margins=(16, 0, 16, 0))
        self.numbers, self._labels = {}, {}
        for name, bounds in BOUNDS.items():
            declared = options_of(Settings)[name]
            declared = replace(declared, bounds=bounds, help=_HELP.get(name, declared.help))
            self.numbers[name] = NumberChoice(declared, partial(self._change, name))
            self._labels[name] = Text(declared.label, "label")
            layout.addLayout(row(self._labels[name], self.numbers[name], spacing=6))
        self.setLayout(layout)
        self.setFixedHeight(BAR_HEIGHT - 4)
        follow(self, self._refresh, classroom.changed)

    def show_negatives(self, used: bool) -> None:
        for part in (self._labels["negatives"], self.numbers["negatives"]):
            part.setVisible(used)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._labels["learning_rate"].setText("Learning rate" if self.width() >= ROOMY else "Rate")
        for objective, segment in self.choices["objective"].buttons.items():
            name = OBJECTIVE_NAMES[objective]
            segment.setText(name if self.width() >= ROOMY else name.split()[0])

    def _change(self, name: str, value: object) -> None:
        self._classroom.change(**{name: value})

    def _refresh(self) -> None:
        settings = self._classroom.lesson.settings
        for name, choice in self.choices.items():
            choice.set_value(getattr(settings, name))
        for name, box in self.numbers.items():
            with QSignalBlocker(box):
                box.show_number(getattr(settings, name))


class SpeedSlider(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Speed")
        self.slider.setRange(0, len(_SPEEDS) - 1)
        self.slider.setPageStep(2)
        self.slider.setFixedWidth(72)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._name_speed)
        self._name = Text(role="label")
        self._name.setFixedWidth(48)
        self.setLayout(row(self.slider, self._name, spacing=6))
        self._name_speed()

    @property
    def speed(self) -> float:
        return _SPEEDS[self.slider.value()]

    def show_speed(self, speed: float) -> None:
        self.slider.setValue(_SPEEDS.index(speed))

    def _name_speed(self) -> None:
        self._name.setText("Fastest" if self.speed == FASTEST else f"{self.speed:,g}/s")


class PresenterBar(QWidget):
    """All that is left of the bars in presenter mode: where the course is, and its keys."""

    def __init__(self, end: Callable[[], object]) -> None:
        super().__init__()
        self.place, self.mode = Text(role="title"), Text(role="label")
        self.keys = Text(role="hint")
        self.end = button("End (Esc)", end, "link")
        self.setLayout(
            row(self.place, self.mode, STRETCH, self.keys, self.end, spacing=14, margins=(16, 0, 16, 0))
        )
        self.setFixedHeight(26)

    def show_place(self, place: str, settings: Settings | None, keys: Sequence[str]) -> None:
        mode = (
            (ARCHITECTURE_NAMES[settings.architecture], OBJECTIVE_NAMES[settings.objective])
            if settings
            else ()
        )
        self.place.setText(place)
        self.mode.setText("  ·  ".join(mode))
        self.keys.setText("  ·  ".join(keys))
