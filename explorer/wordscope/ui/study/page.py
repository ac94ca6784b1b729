"""What the pages of Study have in common: a form at the left, the result in the centre, more at the right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from wordscope.analyses.corpora import TextNeeded
from wordscope.core.errors import WordscopeError
from wordscope.study.usage import TooLittleText
from wordscope.text.word_lists import WordList
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.finding import Finding
from wordscope.ui.study.grouping_form import GroupingForm
from wordscope.ui.study.question import Question
from wordscope.ui.study.subject import Subject
from wordscope.ui.text.documents import choose_documents
from wordscope.ui.widgets.containers import Item, column, panel
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.style import on_theme_change, set_role
from wordscope.ui.widgets.text import Text
from wordscope.ui.widgets.word_list_picker import WordListPicker


class Page(QObject):
    """A page builds its parts and then calls `start`. It asks only while it is in view."""

    form: QWidget
    centre: QWidget
    right: QWidget
    finding: Finding
    grouping: GroupingForm
    # The first is the page's main one.
    questions: list[Question[Any]]

    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(subject)
        self.session, self.subject = session, subject
        self.questions = []
        self.pickers: dict[str, WordListPicker] = {}
        # Until the user or a project has set the controls, an example may fill them.
        self.untouched = True

    def question(self, request: Callable[[], Any], stage: str) -> Question[Any]:
        self.questions.append(made := Question[Any](self.session, self, request, stage))
        return made

    def picker(self, key: str, name: str, placeholder: str) -> WordListPicker:
        self.pickers[key] = made = WordListPicker(self.session, name, placeholder)
        made.changed.connect(self.edited)
        made.field.textEdited.connect(self._note)
        return made

    def pane_for(self, question: Question[Any], content: QWidget, **more: Any) -> ResultPane:
        def choose_remedy() -> None:
            pane.remedy = self._remedy(question.error)

        # The pane reads its remedy when it hears of a change, so this must hear first.
        question.changed.connect(choose_remedy)
        pane = ResultPane(self.session, question, content, update=question.update, **more)
        set_role(pane.notes, "panel")
        pane.notes.setContentsMargins(0, 3, 0, 0)
        return pane

    def start(self) -> None:
        self._follower = follow(self.centre, self._refresh, self.subject.changed)
        self.subject.changed.connect(self._let_go)
        self.grouping.changed.connect(self.edited)
        on_theme_change(self.draw)

    def edited(self) -> None:
        self.untouched = False
        self._follower.request()

    def state(self) -> dict[str, Any]:
        lists = {key: picker.state() for key, picker in self.pickers.items()}
        return {} if self.untouched else lists | {"grouping": self.grouping.state()}

    def restore(self, state: dict[str, Any]) -> None:
        for key, picker in self.pickers.items():
            picker.restore(state.get(key))
        self.grouping.restore(state.get("grouping", {}))
        self.untouched = not state
        self._follower.request()

    def fill(self, **lists: WordList | str | None) -> None:
        for key, words in lists.items():
            self.pickers[key].set_value(words if isinstance(words, WordList) else WordList.typed(words or ""))

    def words(self, key: str) -> WordList | None:
        words = self.pickers[key].value
        return words if words.entries else None

    def select(self, typed: str) -> None:
        """Make it the one selected word, if it is a word of the model."""
        if (model := self.subject.model) and model.vocabulary.row_of(typed) is not None:
            self.session.selection.select(typed)

    def prepare(self) -> None:
        """Called before each round of questions, to fill in an example and say what is missing."""
        raise NotImplementedError

    def draw(self) -> None:
        """Show the answers, in the present theme."""
        raise NotImplementedError

    def show_kept(self, result: Any, fits: bool) -> None:
        raise NotImplementedError

    def reveal(self, job: str) -> None:
        """Bring into view the part that shows this job, where that is behind a tab."""

    def _refresh(self) -> None:
        model = self.subject.model
        for picker in self.pickers.values():
            picker.set_vocabulary(model.vocabulary if model else None)
        self.prepare()
        for question in self.questions:
            question.refresh()

    def _note(self) -> None:
        self.untouched = False
        for question in self.questions:
            question.note()

    def _let_go(self) -> None:
        """Out of sight, an answer would keep a closed model in memory."""
        for question in self.questions:
            question.note()
            if question.old and not self.centre.isVisible():
                question.forget()

    def _remedy(self, error: BaseException | None) -> Step | None:
        more: Step = "Open other documents…", partial(choose_documents, self.session, self.centre)
        if isinstance(error, TooLittleText):
            return self.grouping.remedy() or more
        if isinstance(error, TextNeeded) or "Too little to study" in str(error):
            return more
        if isinstance(error, WordscopeError):
            return "Change the words", next(iter(self.pickers.values())).setFocus
        return None


def labelled(label: str, *controls: Item) -> QWidget:
    return panel(column(Text(label, "label"), *controls, spacing=4), "")


def form_of(*parts: Item) -> QWidget:
    return panel(column(*parts, spacing=12, margins=(16, 4, 16, 14)), "")
