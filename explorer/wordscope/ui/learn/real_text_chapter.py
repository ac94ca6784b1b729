"""Chapter 6: the same ideas in models of real text, and the way to them in the other workspaces."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wordscope.core.tasks import Task
from wordscope.figures.fonts import SEMIBOLD, font
from wordscope.learn.lesson.analogies import REAL_ANALOGIES, about_expected, answer_analogy
from wordscope.learn.lesson.languages import with_translations
from wordscope.learn.pictures.formula import Result
from wordscope.learn.pictures.note import Note
from wordscope.learn.pictures.picture import Picture
from wordscope.learn.pictures.plots import analogy_picture, message_picture
from wordscope.learn.pictures.word_map import languages_picture
from wordscope.storage.examples import CHINESE, ENGLISH, GENERAL_ENGLISH, example_pairs, open_example
from wordscope.ui.learn.cards import Card
from wordscope.ui.learn.chapter import MAIN, NOTES, STRIP, Chapter, shared_out, show_parts
from wordscope.ui.learn.classroom import Classroom
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import row
from wordscope.ui.widgets.text import Text

_SIZE = (270, 240)
_ONE_LANGUAGE = (
    "The step is the same, but the text is far longer, and so are the vectors. Nobody told these models "
    "about plurals, kinds or kings."
)
_NOTE = Note(
    "On to real text",
    "Ready-made models, trained by Wordscope",
    f"{_ONE_LANGUAGE} Two languages can take the same shape, and then one rotation puts them on one map.",
    ("“a is to b as c is to …”  is the word nearest to  ", Result("b − a + c")),
    "The three input words are left out of the answers. The expected word often comes near the top "
    "rather than first: try your own.",
)
_LAST_NOTE = Note(
    "Two languages",
    "The end of the course",
    "Two models were trained apart, on English passages and on their Chinese translations. Their words take "
    "much the same shape, so one rotation, fitted on a short dictionary, lays one over the other.",
    ("Chinese vector × rotation  ≈  ", Result("its English vector")),
    "That is the end of the course.",
)


class RealTextChapter(Chapter):
    title = "Real text"
    plays = can_go_on = can_go_back = False
    keys = ()

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.cards: list[_ModelCard] = []
        self._opened = False
        self._question = ""
        for title, (a, b, c, _) in REAL_ANALOGIES.items():
            ask = partial(self._ask, f"{b} - {a} + {c}")
            self.cards.append(
                _ModelCard(title, f"“{a}” is to “{b}” as “{c}” is to …", "Try it in Explore", ask)
            )
        compare = partial(classroom.session.example_requested.emit, "chinese-english")
        about = "Six words and their nearest Chinese"
        self.cards.append(_ModelCard("Two languages", about, "See the whole map in Compare", compare))
        self.setFocusProxy(self.note)
        self.view.deleteLater()
        self.view = self.cards[0].view
        pictures = shared_out(row(), *((card, 1) for card in self.cards))
        self.stack((pictures, STRIP + MAIN), (self.note, NOTES))
        classroom.session.current_changed.connect(self._ask_if_open)

    def refresh(self) -> None:
        self._count_pages()
        alone = self.classroom.presenting
        show_parts({card: page == self.page or not alone for page, card in enumerate(self.cards)})
        self.display(self.view.picture, self._page_note() if alone else _NOTE)
        for card in self.cards:
            card.enlarge(alone)
        if not self._opened:
            self._opened = True
            self._say("Opening the models…")
            self.classroom.session.jobs.start(_pictures, finished=self._show, failed=self._say, owner=self)

    def shift(self, by: int) -> None:
        """There is no window here to slide."""

    def turn(self, by: int) -> bool:
        self._count_pages()
        return super().turn(by)

    def _page_note(self) -> Note:
        if self.page == len(REAL_ANALOGIES):
            return _LAST_NOTE
        a, b, c, _ = list(REAL_ANALOGIES.values())[self.page]
        question = f"“{a}” is to “{b}” as “{c}” is to the word nearest to  ", Result(f"{b} − {a} + {c}")
        return replace(_NOTE, text=_ONE_LANGUAGE, formula=question)

    def _count_pages(self) -> None:
        """In presenter mode each card is a page."""
        self.pages = len(self.cards) if self.classroom.presenting else 1
        self.page = min(self.page, self.pages - 1)

    def _say(self, message: str) -> None:
        self._show([(message_picture(message, _SIZE), "")] * len(self.cards))

    def _show(self, pictures: list[tuple[Picture, str]]) -> None:
        for card, (picture, outcome) in zip(self.cards, pictures, strict=True):
            card.view.show_picture(picture)
            card.outcome.setText(outcome)

    def _ask(self, question: str) -> None:
        self._question = question
        self.classroom.session.example_requested.emit(GENERAL_ENGLISH.key)
        self._ask_if_open()

    def _ask_if_open(self) -> None:
        session = self.classroom.session
        if self._question and session.model and session.model.name == GENERAL_ENGLISH.title:
            question, self._question = self._question, ""
            session.workspace_requested.emit("explore")
            session.analogy_requested.emit(question)


class _ModelCard(Card):
    """A picture from a real model, with a button that opens that model."""

    def __init__(self, title: str, about: str, invitation: str, go: Callable[[], object]) -> None:
        super().__init__(title)
        self.go = button(invitation, go)
        self.go.setAccessibleName(f"{title}: {invitation}")
        self.about, self.outcome = Text(about, "label"), Text(role="label")
        self.body.insertWidget(1, self.about)
        self.body.addWidget(self.outcome)
        self.body.addSpacing(4)
        self.body.addWidget(self.go)

    def enlarge(self, presenting: bool) -> None:
        """The question, and how the model fared, must be legible from the back of the hall."""
        for line in (self.about, self.outcome):
            line.setFont(font(22, SEMIBOLD) if presenting else font(12))
        self.go.setVisible(not presenting)


def _pictures() -> Task[list[tuple[Picture, str]]]:
    from wordscope.comparison.alignment import align

    general = (yield from open_example(GENERAL_ENGLISH)).embedding
    analogies = [
        (analogy_picture(answer_analogy(general, *words[:3]), _SIZE), about_expected(general, *words))
        for words in REAL_ANALOGIES.values()
    ]
    chinese, english = (yield from open_example(CHINESE)), (yield from open_example(ENGLISH))
    both = yield from align(chinese, english, example_pairs(), refine=True)
    picture = languages_picture(with_translations(both.forward.target, both.forward.source), _SIZE)
    return [*analogies, (picture, f"After a rotation fitted on {len(both.fitted):,} word pairs")]
