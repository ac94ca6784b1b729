"""Chapter 5: many steps, until similar words meet."""

from itertools import chain

from wordscope.core.errors import WordscopeError
from wordscope.learn.lesson.analogies import answer_analogy
from wordscope.learn.pictures.arrows import arrows_picture
from wordscope.learn.pictures.plots import message_picture
from wordscope.learn.pictures.progress import matrices_picture, progress_note
from wordscope.training.model import MEAN, OUTPUT, SPACE_NAMES
from wordscope.training.settings import HIERARCHICAL_SOFTMAX
from wordscope.ui.learn.cards import Card, LossCard, MapCard, TreeCard
from wordscope.ui.learn.chapter import MAIN, NOTES, STRIP, Chapter, shared_out, show_parts
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.controls import WordChoice
from wordscope.ui.learn.picture_view import PictureView
from wordscope.ui.widgets.containers import column, row
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import Text

_ONLY_W = "Under hierarchical softmax the rows of W′ belong to tree nodes, not words."
STEPS_A_PAGE = 500


class TrainingChapter(Chapter):
    """Each page that the clicker turns trains a little more."""

    title = "Many steps"
    pages = 4
    speed = 250.0

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.space = Segmented("Vectors", SPACE_NAMES)
        self.space.changed.connect(classroom.set_space)
        self.map = MapCard(classroom, self.space, large=True)
        self.loss = LossCard(classroom)
        names = ("This word", "is to this", "as this is to the answer")
        self.words = [WordChoice(f"Analogy: {name}", classroom, place) for place, name in enumerate(names)]
        for choice in self.words:
            choice.activated.connect(classroom.changed)
        signs = (Text(sign, "title") for sign in (":", "::", ": ?"))
        question = row(*chain.from_iterable(zip(self.words, signs, strict=True)), spacing=5)
        self.analogy = Card("Analogy", heading=question)
        self.tree = TreeCard(classroom, with_path=False)
        self._beside = shared_out(column(), (self.map, 3), (self.tree, 2))
        # While presenting, the arrows stand beside the map, and leave the note the whole width.
        self.arrows = PictureView("Analogy", interactive=False)
        pictures = shared_out(row(), (self.view, 8), (self._beside, 6), (self.arrows, 5))
        notes = shared_out(row(), (self.note, 26), (self.analogy, 17), (self.loss, 13))
        self.stack((pictures, STRIP + MAIN), (notes, NOTES))

    def arrive(self, by: int) -> None:
        """Coming back from the next chapter neither trains nor undoes."""
        if by > 0:
            self.show_page(0)

    def turn(self, by: int) -> bool:
        if is_there := super().turn(by):
            (self.classroom.skip_ahead if by > 0 else self.classroom.skip_back)(STEPS_A_PAGE)
        return is_there

    def refresh(self) -> None:
        lesson, space = self.classroom.lesson.snapshot(), self.classroom.space
        self.space.set_value(space)
        for other in (OUTPUT, MEAN):
            self.space.set_available(
                other, _ONLY_W if lesson.settings.objective == HIERARCHICAL_SOFTMAX else None
            )
        answered = None
        try:
            answered = answer_analogy(lesson.vectors(space), *(choice.currentText() for choice in self.words))
            arrows = arrows_picture(answered)
        except WordscopeError as error:
            arrows = message_picture(str(error))
        for view in (self.analogy.view, self.arrows):
            view.show_picture(arrows)
        enlarged = self.classroom.presenting
        picture = self.map.picture() if enlarged else matrices_picture(lesson, space)
        self.display(picture, progress_note(lesson, space, answered))
        with_tree = lesson.settings.objective == HIERARCHICAL_SOFTMAX
        show_parts({self.tree: with_tree, self.arrows: enlarged})
        show_parts(dict.fromkeys((self._beside, self.analogy, self.loss), not enlarged))
