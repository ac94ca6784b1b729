"""Chapters 3 and 4: one step stage by stage, and the three ways to score it."""

from PySide6.QtWidgets import QWidget

from wordscope.learn.lesson.lesson import OBJECTIVES
from wordscope.learn.pictures.derivation import derivation_note, derivation_picture
from wordscope.learn.pictures.network import network_picture
from wordscope.learn.pictures.neurons import neurons_picture, small_neurons_picture
from wordscope.learn.pictures.scoring import scoring_picture
from wordscope.learn.pictures.scoring_notes import losses_note, scoring_note
from wordscope.learn.pictures.sheet import Key
from wordscope.learn.pictures.stages import STAGE
from wordscope.learn.pictures.step_notes import LOOK_UP, ONE_HOT, STAGES, UPDATE, step_note
from wordscope.training.settings import HIERARCHICAL_SOFTMAX
from wordscope.ui.learn.cards import Card, LossCard, MapCard, TreeCard
from wordscope.ui.learn.chapter import MAIN, NOTES, STRIP, Chapter, SentenceStrip, shared_out, show_parts
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.widgets.containers import row
from wordscope.ui.widgets.segmented import Segmented

# Above this speed nobody could read a stage, so Play takes whole steps.
_FASTEST_BY_STAGE = 4
NETWORK, MATRICES, DERIVATION = "network", "matrices", "derivation"
# In the order of the pages.
_VIEWS = {NETWORK: "Network", MATRICES: "Matrices", DERIVATION: "Why p − target"}


class StepChapter(Chapter):
    """Its pages are the stages as a network, the same stages as matrices, and the derivation."""

    title = "One step"
    pages = 2 * STAGES + 1
    page = STAGES
    keys = ("N network or matrices", *Chapter.keys)

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.stage = ONE_HOT
        self.views = Segmented("View", _VIEWS)
        self.views.set_value(MATRICES)
        self.views.changed.connect(self._show_view)
        self.strip = SentenceStrip(classroom, self.views)
        self.network, self.tree = Card("The network"), TreeCard(classroom)
        self.map, self.loss = MapCard(classroom), LossCard(classroom)
        cards = (self.network, 1), (self.map, 1), (self.loss, 1), (self.tree, 2)
        self.stack((self.strip, STRIP), (self.view, MAIN), (shared_out(row(), (self.note, 2), *cards), NOTES))
        self.view.chosen.connect(self._choose)
        classroom.weights_typed.connect(self._show_typed_weights)

    def refresh(self) -> None:
        lesson, view, enlarged = self.classroom.lesson.snapshot(), self.views.value, self.classroom.presenting
        with_tree = lesson.settings.objective == HIERARCHICAL_SOFTMAX
        if view == DERIVATION:
            self.display(derivation_picture(lesson), derivation_note(lesson), wide=not with_tree)
        else:
            draw = neurons_picture if view == NETWORK else network_picture
            self.display(
                draw(lesson, self.stage, enlarged=enlarged), step_note(lesson, self.stage), wide=not with_tree
            )
        cards: tuple[QWidget, ...] = (self.network, self.map) if view == MATRICES else (self.map, self.loss)
        if with_tree:
            cards = (self.tree,)
        elif enlarged:
            cards = ()
        show_parts({card: card in cards for card in (self.network, self.map, self.loss, self.tree)})
        self.network.view.show_picture(small_neurons_picture(lesson, self.stage))

    def show_page(self, page: int) -> None:
        view, stage = divmod(page, STAGES)
        self.views.set_value(list(_VIEWS)[view])
        if self.views.value != DERIVATION:
            self.stage = stage
        super().show_page(page)

    @property
    def can_go_back(self) -> bool:
        return self.views.value == DERIVATION or self.stage > ONE_HOT or super().can_go_back

    def go_on(self) -> bool:
        if self.views.value == DERIVATION:
            self._show_view(MATRICES)
            return True
        if self.stage == UPDATE and not super().go_on():
            return False
        self._show_stage(ONE_HOT if self.stage == UPDATE else self.stage + 1)
        return True

    def play_on(self) -> bool:
        if self.speed <= _FASTEST_BY_STAGE:
            return self.go_on()
        self._show_stage(UPDATE)
        return super().go_on()

    def go_back(self) -> None:
        if self.views.value == DERIVATION:
            self._show_view(MATRICES)
            return
        if self.stage == ONE_HOT:
            super().go_back()
        self._show_stage(UPDATE if self.stage == ONE_HOT else self.stage - 1)

    def reset(self) -> None:
        self._show_stage(ONE_HOT)
        super().reset()

    def switch_view(self) -> None:
        self._show_view(MATRICES if self.views.value == NETWORK else NETWORK)

    def _choose(self, key: Key) -> None:
        if key[0] == STAGE:
            self._show_stage(key[1])

    def _show_typed_weights(self) -> None:
        """The derivation would not show them, and the last stage would show them already changed."""
        if self.views.value == DERIVATION:
            self.show_page(STAGES + LOOK_UP)
        else:
            self._show_stage(min(self.stage, UPDATE - 1))

    def _show_view(self, view: str) -> None:
        self.show_page(min(list(_VIEWS).index(view) * STAGES + self.stage, self.pages - 1))

    def _show_stage(self, stage: int) -> None:
        self.stage = stage
        self._show_view(self.views.value)


class ScoringChapter(Chapter):
    """A page for each objective, and one on their losses. The clicker leaves the objective as it found it."""

    title = "Scoring"
    pages = len(OBJECTIVES) + 1

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        # The objective that the user chose, and the one that the pages last showed.
        self._found = self._shown = classroom.lesson.settings.objective
        self.page = OBJECTIVES.index(self._shown)
        self.strip, self.map, self.loss = SentenceStrip(classroom), MapCard(classroom), LossCard(classroom)
        notes = shared_out(row(), (self.note, 2), (self.map, 1), (self.loss, 1))
        self.stack((self.strip, STRIP), (self.view, MAIN), (notes, NOTES))
        self.view.chosen.connect(self._choose)

    def refresh(self) -> None:
        lesson, enlarged = self.classroom.lesson.snapshot(), self.classroom.presenting
        self._notice_choice()
        if self.page == len(OBJECTIVES):
            self.display(scoring_picture(lesson), losses_note(lesson))
        else:
            self.display(scoring_picture(lesson, enlarged=enlarged), scoring_note(lesson))
        show_parts({self.map: not enlarged, self.loss: not enlarged})

    def show_page(self, page: int) -> None:
        self.page, self._shown = page, (*OBJECTIVES, self._found)[page]
        self.classroom.change(objective=self._shown)

    def arrive(self, by: int) -> None:
        self._found = self.classroom.lesson.settings.objective
        super().arrive(by)

    def turn(self, by: int) -> bool:
        self._notice_choice()
        if not (is_there := super().turn(by)):
            self.classroom.change(objective=self._found)
        return is_there

    def _notice_choice(self) -> None:
        if (objective := self.classroom.lesson.settings.objective) != self._shown:
            self._found = self._shown = objective
            self.page = OBJECTIVES.index(objective)

    def _choose(self, key: Key) -> None:
        if key[0] == STAGE:
            self._found = OBJECTIVES[key[1]]
            self.show_page(key[1])
        elif key[0] == "L":
            self._found = self._shown
            self.show_page(len(OBJECTIVES))
