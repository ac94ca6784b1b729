"""Chapter 6: the same ideas in models of real text, and the way to them in the other workspaces."""

from functools import partial

from wordscope.figures.learn.formula import Result
from wordscope.figures.learn.note import Note
from wordscope.figures.learn.plots import analogy_picture, message_picture
from wordscope.storage.examples import GENERAL_ENGLISH, open_example
from wordscope.tasks import Task
from wordscope.training.lesson.analogies import REAL_ANALOGIES, AnsweredAnalogy, answer_analogy
from wordscope.ui.learn.chapter import MAIN, NOTES, STRIP, Card, Chapter, shared_out
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.layout import column, row

_SIZE = (330, 240)


class RealTextChapter(Chapter):
    title = "Real text"
    plays = can_go_on = can_go_back = False

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.answers: list[AnsweredAnalogy] = []
        self._asked = False
        self._question = ""
        self.cards = [Card(title) for title in REAL_ANALOGIES]
        self.buttons = []
        for card, (a, b, c) in zip(self.cards, REAL_ANALOGIES.values(), strict=True):
            question = f"{b} - {a} + {c}"
            card.detail.setText(f"{a} is to {b} as {c} is to ?")
            card.view.show_picture(message_picture(f"Opening {GENERAL_ENGLISH.title}…", _SIZE))
            self.buttons.append(
                button(f"Try {question.replace('-', '−')} in Explore", partial(self._ask, question))
            )
            card.body.addWidget(self.buttons[-1])
        self.languages = Card("Two languages")
        self.buttons.append(button("Open Chinese and English in Compare", self._compare, "primary"))
        self.languages.body.addWidget(self.buttons[-1])
        self.view = self.cards[0].view
        self.setFocusProxy(self.note)
        pictures = shared_out(row(), *((card, 1) for card in self.cards))
        notes = shared_out(row(), (self.note, 1), (self.languages, 1))
        self.setLayout(column(shared_out(column(), (pictures, STRIP + MAIN), (notes, NOTES))))
        classroom.session.current_changed.connect(self._ask_if_open)

    def refresh(self) -> None:
        self.note.show_picture(self._note().picture())
        if not self._asked:
            self._asked = True
            self.classroom.session.jobs.start(_answer_all, finished=self._show_answers, owner=self)

    def shift(self, by: int) -> None:
        """There is no window here to slide."""

    def _note(self) -> Note:
        size = "This one was trained the same way on real text"
        if self.answers:
            embedding = self.answers[0].embedding
            size = f"This one has {len(embedding):,} words and {embedding.dimensions} dimensions"
        return Note(
            "On to real text",
            GENERAL_ENGLISH.title,
            f"Nothing changes but the size. {size}, and nobody told it about plurals, categories or kings: "
            "the arrows come from context alone.",
            ("“a is to b as c is to ?”  is the word nearest to  ", Result("b − a + c")),
            "The three input words are left out of the answers. Many analogies fail: try your own.",
        )

    def _show_answers(self, answers: list[AnsweredAnalogy]) -> None:
        self.answers = answers
        for card, answered in zip(self.cards, answers, strict=True):
            card.view.show_picture(analogy_picture(answered, _SIZE))
        self.refresh()

    def _ask(self, question: str) -> None:
        self._question = question
        self.classroom.session.example_requested.emit(GENERAL_ENGLISH.key)
        self._ask_if_open()

    def _ask_if_open(self) -> None:
        session = self.classroom.session
        if self._question and session.model and session.model.name == GENERAL_ENGLISH.title:
            question, self._question = self._question, ""
            session.workspace_requested.emit("Explore")
            session.analogy_requested.emit(question)

    def _compare(self) -> None:
        self.classroom.session.example_requested.emit("chinese-english")


def _answer_all() -> Task[list[AnsweredAnalogy]]:
    model = yield from open_example(GENERAL_ENGLISH)
    return [answer_analogy(model.embedding, *words) for words in REAL_ANALOGIES.values()]
