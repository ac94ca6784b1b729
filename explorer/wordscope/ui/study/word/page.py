"""The Word page: one word, phrase or list through periods or groups."""

from functools import partial
from typing import Any

from wordscope.analyses.differences import DifferingWords
from wordscope.analyses.uses import Uses, WordUses
from wordscope.projects.word_files import list_record, read_list
from wordscope.text.lookup import try_word
from wordscope.text.word_lists import WordList, find_words
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.finding import Finding
from wordscope.ui.study.grouping_form import GroupingForm
from wordscope.ui.study.page import Page, form_of, labelled
from wordscope.ui.study.subject import Subject
from wordscope.ui.study.word.differences import DifferencesPanel
from wordscope.ui.study.word.evidence import Evidence
from wordscope.ui.study.word.near_words import NearWords
from wordscope.ui.study.word.senses import SensesPanel
from wordscope.ui.widgets.containers import STRETCH, column, panel
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.tabs import Tab, Tabs

_SENSES, _DIFFERENCES = "senses", "differences"
_SUGGESTED_LINES = 3
_EXAMPLE, _EXAMPLE_NEAR = "economy", ("prudence", "efficiency", "jobs")


class WordPage(Page):
    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(session, subject)
        self.query = self.question(self._request, "Studying the word")
        self.word = self.picker("words", "Word or list", "A word, a phrase, or a list")
        self.grouping = GroupingForm(subject, Uses, ("min_uses", "uncorrected"))
        self.near = NearWords(session)
        self.evidence = Evidence(session, self.query)
        self.finding = Finding(self.query, self.evidence.export)
        asking = form_of(labelled("Word or list", self.word), self.grouping, self.near, self.grouping.more)
        self.form = panel(column(asking, self.finding, spacing=0), "")
        self.centre = self.pane = self.pane_for(
            self.query, self.evidence, correct=self._correct, main=True, origin=False
        )

        self.senses = SensesPanel(session, self.query)
        self.differences = DifferencesPanel(session, subject, self.grouping)
        tabs = {
            _SENSES: Tab("Senses", self.senses, self.senses.tools),
            _DIFFERENCES: Tab("Words that differ", self.differences, self.differences.export),
        }
        self.tabs = Tabs("Beside the word", tabs)
        self.right = panel(
            column(HeaderBar(self.tabs, STRETCH, self.tabs.tools), self.tabs.pages, spacing=0), ""
        )
        self.start()

        self.near.changed.connect(self.edited)
        self.word.changed.connect(self._take_typed)
        self.query.answered.connect(self._take_answer)
        self.senses.chosen.connect(self.evidence.show_sense)
        for part in (self.evidence, self.differences):
            part.word_chosen.connect(self.study)
        self._selected: str | None = None
        session.selection.changed.connect(self._follow_selection)
        self._follow_selection()

    def study(self, word: str) -> None:
        self.fill(words=WordList((word,)))
        self._take_typed()

    def take_selection(self) -> None:
        if word := self.session.selection.word:
            self.fill(words=WordList((word,)))
            self._follow_words()
        elif (
            (model := self.session.model)
            and (words := self.words("words"))
            and not find_words(model.vocabulary, words).rows
        ):
            self.fill(words="")
            self.near.restore([], False)
            self._follow_words()

    def reveal(self, job: str) -> None:
        self.tabs.set_value(_DIFFERENCES if job == _DIFFERENCES else _SENSES)

    def prepare(self) -> None:
        subject = self.subject
        self.near.adding.set_vocabulary(subject.model.vocabulary if subject.model else None)
        if self.untouched:
            self.fill(words=_EXAMPLE if subject.is_example and subject.model else "")
        self.differences.prepare()
        opened = (self.session.current and self.session.current.corpus) or self.session.corpus
        offers = [
            (word, partial(self.study, word)) for word in (opened.suggestions.words[:3] if opened else ())
        ]
        detail = (
            "See what it is close to in each period or group, and whether that differs by more than chance."
        )
        start = "Type a word", self.word.setFocus
        self.pane.invite(*subject.why_not_ready() or ("Which word?", detail, start, *offers))

    def draw(self) -> None:
        found: WordUses | None = self.query.answer
        self.evidence.draw()
        self.senses.draw()
        if found is None:
            self.near.show_lines((), (), False)
        else:
            study = found.studies[0]
            self.near.show_lines(study.near, study.suggestions, len(study.groups) > 1, found.request.picked)

    def show_kept(self, result: WordUses | DifferingWords, fits: bool) -> None:
        self.grouping.show_request(result.request)
        if isinstance(result, DifferingWords):
            self.differences.query.hold(result, fits)
            return
        request = result.request
        self.fill(words=request.words[0])
        self._select_typed()
        singles = request.near.entries if request.near else ()
        self.near.restore([*(WordList((word,)) for word in singles), *request.near_list], request.picked)
        self.query.hold(result, fits)

    def state(self) -> dict[str, Any]:
        near = list(map(list_record, self.near.chosen))
        views = {
            "near": near,
            "picked": self.near.has_picked,
            "chart": self.evidence.views.value,
            "beside": self.tabs.value,
        }
        return state | views if (state := super().state()) else {}

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.near.restore(list(map(read_list, state.get("near", ()))), bool(state.get("picked")))
        self.evidence.show_view(state.get("chart", "closeness"))
        self.reveal(state.get("beside", _SENSES))
        # The project's selected word must not take the place of the list that was being studied.
        self._selected = self.session.selection.word
        if not state:
            self.take_selection()

    def _request(self) -> Uses | None:
        model, corpus, words = self.subject.model, self.subject.corpus, self.words("words")
        if model is None or corpus is None or words is None:
            return None
        near: dict[str, Any] = self.near.values() | {"suggest": _SUGGESTED_LINES}
        if not self.near.chosen and self.subject.is_example and words.text == _EXAMPLE:
            near = {"near": WordList(_EXAMPLE_NEAR)}
        return Uses(model, (words,), corpus, **near, **self.grouping.values())

    def _take_answer(self) -> None:
        self.draw()
        if found := self.query.answer:
            study = found.studies[0]
            verdict = study.verdict
            details = study.extent, verdict.explanation, verdict.comparison
            numbers = study.about_closeness(0) if study.near else ""
            self.finding.say(verdict.headline, verdict.evidence, *details, numbers=numbers)
            self.grouping.show_grouping(found.grouping)
            self.differences.mark(study.word)

    def _follow_selection(self) -> None:
        word = self.session.selection.word
        if word != self._selected:
            self._selected = word
            self.take_selection()

    def _take_typed(self) -> None:
        self._select_typed()
        self._follow_words()

    def _follow_words(self) -> None:
        if (found := self.query.answer) and found.request.words[0].entries != self.word.value.entries:
            self.near.drop_picked()
        self.edited()

    def _select_typed(self) -> None:
        model, entries = self.subject.model, self.word.value.entries
        if model and len(entries) == 1 and (match := try_word(model.vocabulary, entries[0])):
            self._selected = match.word
            self.session.selection.select(match.word)

    def _correct(self, _typed: str, word: str) -> None:
        self.study(word)
