"""Chapter 2: the window, the examples that it gives, and the words that are skipped before it."""

from wordscope.core.options import Option
from wordscope.learn.pictures.subsampling import FIRST_THRESHOLD, subsampling_note, subsampling_picture
from wordscope.learn.pictures.window import window_note, window_picture
from wordscope.ui.learn.chapter import MAIN, NOTES, STRIP, Chapter, SentenceStrip, shared_out, show_parts
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.learn.controls import NumberChoice
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

WINDOW, SUBSAMPLING = "window", "subsampling"
_THRESHOLD = Option(
    "Threshold t", "Words with a larger share than this may be skipped.", float, 0.0, (0.01, 1)
)


class WindowChapter(Chapter):
    """Its pages are the words of the sentence in hand, and then subsampling."""

    title = "Window"
    keys = ("Space plays",)

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.threshold, self._draw = FIRST_THRESHOLD, 0
        self.views = Segmented("View", {WINDOW: "Examples", SUBSAMPLING: "Subsampling"})
        self.views.changed.connect(classroom.changed)
        self.strip = SentenceStrip(classroom, self.views, training=False)
        self.examples = Table(
            "Training examples",
            [Column("Sentence", numeric=True, width=72), Column("Given"), Column("Guess")],
        )
        self.examples.row_chosen.connect(self._move_to)
        self._listed: object = None
        header = row(Text("Every example in one epoch", "title"), STRETCH, TableExportButton(self.examples))
        self._listing = panel(column(header, self.examples, spacing=2, margins=(16, 8, 12, 0)))
        self.threshold_box = NumberChoice(_THRESHOLD, self._set_threshold)
        self.threshold_box.show_number(self.threshold)
        again = button("Draw again", lambda: self.shift(1))
        choices = row(Text(_THRESHOLD.label, "label"), self.threshold_box, again, STRETCH)
        advice = Text("A lower threshold skips more. The up and down keys draw again too.", "hint")
        self._tools = panel(
            column(Text("Try it", "title"), choices, advice, STRETCH, margins=(16, 14, 16, 8))
        )
        notes = shared_out(row(), (self.note, 1), (self._listing, 1), (self._tools, 1))
        self.stack((self.strip, STRIP), (self.view, MAIN), (notes, NOTES))

    def refresh(self) -> None:
        lesson, enlarged = self.classroom.lesson.snapshot(), self.classroom.presenting
        self._find_page()
        if skipping := self.views.value == SUBSAMPLING:
            picture = subsampling_picture(lesson, self.threshold, self._draw)
            self.display(picture, subsampling_note(lesson, self.threshold))
        else:
            self.display(window_picture(lesson, enlarged=enlarged), window_note(lesson))
        show_parts({self._listing: not (enlarged or skipping), self._tools: skipping and not enlarged})
        if lesson.examples is not self._listed:
            self._listed = lesson.examples
            sentences = [[lesson.words[word] for word in sentence] for sentence in lesson.text.sentences]
            self.examples.set_rows(
                [
                    (
                        each.sentence + 1,
                        " ".join(sentences[each.sentence][place] for place in each.inputs),
                        sentences[each.sentence][each.target],
                    )
                    for each in lesson.examples
                ]
            )
        self.examples.mark_row(lesson.position)
        self.examples.scrollTo(self.examples.index_of(lesson.position))

    def show_page(self, page: int) -> None:
        lesson = self.classroom.lesson
        if page < len(lesson.sentence):
            self.views.set_value(WINDOW)
            lesson.move_to(lesson.example.sentence, page)
        else:
            self.views.set_value(SUBSAMPLING)
            # The next chapter starts from the lesson's own example.
            lesson.move_to(*lesson.opening.place)
        self._find_page()
        self.classroom.changed.emit()

    def arrive(self, by: int) -> None:
        self._find_page()
        super().arrive(by)

    def turn(self, by: int) -> bool:
        self._find_page()
        return super().turn(by)

    @property
    def can_go_on(self) -> bool:
        return self.views.value == WINDOW

    @property
    def can_go_back(self) -> bool:
        return self.views.value == SUBSAMPLING or self.classroom.lesson.example.centre > 0

    def go_on(self) -> bool:
        return self.turn(1)

    def play_on(self) -> bool:
        self.shift(1)
        return True

    def go_back(self) -> None:
        self.turn(-1)

    def shift(self, by: int) -> None:
        if self.views.value == WINDOW:
            super().shift(by)
        else:
            self._draw += 1
            self.classroom.changed.emit()

    def _find_page(self) -> None:
        """The window can also be moved by hand, to a sentence of another length."""
        lesson = self.classroom.lesson
        self.pages = len(lesson.sentence) + 1
        self.page = lesson.example.centre if self.views.value == WINDOW else self.pages - 1

    def _set_threshold(self, threshold: float) -> None:
        self.threshold = threshold
        self.classroom.changed.emit()

    def _move_to(self, position: int) -> None:
        self.classroom.lesson.position = position
        self.classroom.changed.emit()
