"""The six chapters under their two bars, and the keys that drive them."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from wordscope.core.wording import counted
from wordscope.learn.lesson.lesson import OBJECTIVES, Lesson
from wordscope.training.settings import NEGATIVE_SAMPLING
from wordscope.ui.learn.chapter import Chapter
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.lesson_menu import LessonMenu
from wordscope.ui.learn.player import Player
from wordscope.ui.learn.real_text_chapter import RealTextChapter
from wordscope.ui.learn.step_chapters import ScoringChapter, StepChapter
from wordscope.ui.learn.toolbars import (
    ARCHITECTURE_NAMES,
    BAR_HEIGHT,
    ROOMY,
    PresenterBar,
    SettingsBar,
    SpeedSlider,
)
from wordscope.ui.learn.training_chapter import TrainingChapter
from wordscope.ui.learn.vectors_chapter import VectorsChapter
from wordscope.ui.learn.window_chapter import WindowChapter
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.export import FigureExportButton
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.icons import set_icon
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.showing import pop_up_under

CHAPTERS = (VectorsChapter, WindowChapter, StepChapter, ScoringChapter, TrainingChapter, RealTextChapter)
_KEYS = "Right arrow steps, Left arrow steps back, Space plays, Page Down walks the whole course, F5 presents"


class Course(QWidget):
    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__()
        self.classroom = Classroom(session, lesson, self)
        self.menu = LessonMenu(self.classroom, self)
        # Each is built when it is first opened: all at once, they would hold up the window.
        self._chapters: dict[int, Chapter] = {}
        self._pages = QStackedWidget()
        self.chapter = self._chapter_at(0)
        self.player = Player(lambda: self.chapter.play_on(), lambda: self.chapter.speed, self)

        titles = {str(place): kind.title for place, kind in enumerate(CHAPTERS)}
        self.tabs = Segmented("Chapter", titles, "flat")
        self.tabs.changed.connect(lambda place: self.open_chapter(int(place)))
        self.menu.aboutToShow.connect(self.player.pause)
        self.menu.triggered.connect(self.player.pause)
        self.lesson_button = button("Lesson", self._show_menu, "flat", "down")
        self.present = button("Present", self.toggle_presenting, "flat")
        self.export = FigureExportButton("Lesson picture", lambda: self.chapter.view.figure())
        self.speed = SpeedSlider()
        self.speed.slider.valueChanged.connect(self._keep_speed)
        self.reset = button("Reset", self._reset)
        self.back = button("Step back", self._go_back, icon="step-back")
        self.step = button("Step", self._go_on, "primary", "step-forward")
        self.play = button("Play", self.player.toggle, icon="play")
        self.play.setMinimumWidth(88)
        moves = (self.reset, self.back, self.step, self.play, self.speed)
        top = panel(
            row(
                self.tabs,
                STRETCH,
                self.lesson_button,
                self.present,
                self.export,
                *moves,
                spacing=6,
                margins=(12, 0, 8, 0),
            )
        )
        top.setFixedHeight(BAR_HEIGHT)
        self.settings = SettingsBar(self.classroom)
        self._bars = panel(column(top, rule(), self.settings, spacing=0), "")
        self.presenter_bar = PresenterBar(self.toggle_presenting)
        self.presenter_bar.hide()
        self.setLayout(column(self._bars, self.presenter_bar, rule(), self._pages, spacing=0))
        # Clickers send these. As shortcuts they work even while a number box or the table has the focus.
        QShortcut(QKeySequence("PgDown"), self, partial(self.turn, 1))
        QShortcut(QKeySequence("PgUp"), self, partial(self.turn, -1))
        for key in ("F5", "Shift+F5"):
            QShortcut(QKeySequence(key), self, self.toggle_presenting)
        follow(self, self._refresh, self.classroom.changed, self.player.toggled)
        self.open_chapter(0)
        application = cast(QApplication, QApplication.instance())
        application.focusChanged.connect(self._take_idle_focus)

    def open_chapter(self, place: int) -> None:
        self.player.pause()
        self.chapter = self._chapter_at(place)
        self.tabs.set_value(str(place))
        self.speed.show_speed(self.chapter.speed)
        self._pages.setCurrentWidget(self.chapter)
        if not self.tabs.isAncestorOf(self.focusWidget()):
            self.chapter.setFocus()
        self._refresh()

    def open_lesson(self, lesson: Lesson) -> None:
        """One with typed weights is a worked step, so it opens where the step is worked."""
        self.player.pause()
        if self.classroom.begin(lesson, in_file=True) and lesson.opening.typed:
            self.open_chapter(CHAPTERS.index(StepChapter))
            self.chapter.reset()

    def turn(self, by: int) -> None:
        """The next page of the whole course, or the one before."""
        self.player.pause()
        if not self.chapter.turn(by):
            self._cross(by)

    def toggle_presenting(self) -> None:
        self.classroom.session.presenting.set(not self.classroom.presenting)
        self.chapter.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.chapter.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()
        # The system hides a window for a moment on its way to the full screen.
        if not event.spontaneous():
            self.classroom.session.presenting.set(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Right: self._go_on,
            Qt.Key.Key_Left: self._go_back,
            Qt.Key.Key_A: partial(self._choose_next, "architecture", tuple(ARCHITECTURE_NAMES)),
            Qt.Key.Key_O: partial(self._choose_next, "objective", OBJECTIVES),
            Qt.Key.Key_Space: self.play.click,
            Qt.Key.Key_Down: partial(self.chapter.shift, 1),
            Qt.Key.Key_Up: partial(self.chapter.shift, -1),
            **{Qt.Key.Key_1 + place: partial(self.open_chapter, place) for place in range(len(CHAPTERS))},
        }
        if isinstance(self.chapter, StepChapter):
            keys[Qt.Key.Key_N] = self.chapter.switch_view
        if self.classroom.presenting:
            # Some clickers send the arrow keys.
            keys[Qt.Key.Key_Right], keys[Qt.Key.Key_Left] = partial(self.turn, 1), partial(self.turn, -1)
            keys[Qt.Key.Key_Escape] = self.toggle_presenting
        if event.matches(QKeySequence.StandardKey.Undo):
            self._go_back()
        elif event.key() in keys:
            keys[event.key()]()
        else:
            event.ignore()

    def _take_idle_focus(self) -> None:
        """The keys drive the lesson whenever no control wants them."""
        holder = self.window().focusWidget()
        if self.isVisible() and (holder is None or holder.isAncestorOf(self)):
            self.chapter.setFocus()

    def _chapter_at(self, place: int) -> Chapter:
        if place not in self._chapters:
            self._chapters[place] = CHAPTERS[place](self.classroom)
            self._pages.addWidget(self._chapters[place])
            self._chapters[place].view.weight_double_clicked.connect(self.menu.weights.trigger)
        return self._chapters[place]

    def _go_on(self) -> None:
        self.player.pause()
        if self.chapter.can_go_on:
            self.chapter.go_on()
        else:
            self._cross(1)

    def _cross(self, by: int) -> None:
        if 0 <= (place := int(self.tabs.value) + by) < len(CHAPTERS):
            self.open_chapter(place)
            self.chapter.arrive(by)

    def _choose_next(self, name: str, choices: tuple[str, ...]) -> None:
        place = choices.index(getattr(self.classroom.lesson.settings, name))
        self.classroom.change(**{name: choices[(place + 1) % len(choices)]})

    def _show_menu(self) -> None:
        pop_up_under(self.menu, self.lesson_button)

    def _go_back(self) -> None:
        self.player.pause()
        if self.chapter.can_go_back:
            self.chapter.go_back()

    def _reset(self) -> None:
        self.player.pause()
        self.chapter.reset()

    def _keep_speed(self) -> None:
        self.chapter.speed = self.speed.speed

    def _refresh(self) -> None:
        chapter, lesson, playing = self.chapter, self.classroom.lesson, self.player.playing
        self._bars.setVisible(not self.classroom.presenting)
        self.presenter_bar.setVisible(self.classroom.presenting)
        steps = f": {lesson.steps:,}" if isinstance(chapter, TrainingChapter) else ""
        has_toy_model = not isinstance(chapter, RealTextChapter)
        self.presenter_bar.show_place(
            f"{int(self.tabs.value) + 1}  {chapter.title}{steps}",
            lesson.settings if has_toy_model else None,
            chapter.keys,
        )
        self.settings.show_negatives(
            lesson.settings.objective == NEGATIVE_SAMPLING or isinstance(chapter, ScoringChapter)
        )
        for about_the_toy_model in (self.step, self.reset, self.settings):
            about_the_toy_model.setEnabled(has_toy_model)
        for place, (each, tab) in enumerate(zip(CHAPTERS, self.tabs.buttons.values(), strict=True)):
            named = isinstance(chapter, each) or self.width() >= ROOMY
            tab.setText(f"{place + 1}  {each.title}" if named else str(place + 1))
        self.back.setEnabled(chapter.can_go_back)
        for control in (self.play, self.speed):
            control.setEnabled(chapter.plays)
        if (label := "Pause" if playing else "Play") != self.play.text():
            self.play.setText(label)
            set_icon(self.play, label.lower(), "text")
        sizes = f"{counted(len(lesson.text.sentences), 'sentence')}  ·  {len(lesson.words)} words"
        self.classroom.session.set_status(f"{sizes}  ·  {_KEYS}", "learn")
