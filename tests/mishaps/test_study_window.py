"""A user studies at random, while the model, the text and the filter change under the work."""

from functools import partial

from PySide6.QtWidgets import QApplication

from tests.comparison.samples import word, write_dated_table
from tests.corpus.makers import load
from tests.mishaps.random_user import ODD_WORDS, RandomUser, at_work
from tests.mishaps.seeds import rounds
from tests.mishaps.test_study_requests import answer_to, table_of
from tests.projects.samples import trained
from tests.storage.samples import bare_model
from wordscope.text.recipe import Recipe
from wordscope.text.word_lists import WordList
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.study.question import Question
from wordscope.ui.study.quotes_view import QuotesView

LISTS = [", ".join(word(topic, number) for number in range(size)) for topic in (0, 3, 6) for size in (1, 4)]
PAGES = ("word", "scale", "documents")


class RandomScholar(RandomUser):
    typed = (*LISTS * 2, *ODD_WORDS, "", "0", "20", "decades", "axm axn")

    def prepare(self):
        write_dated_table(self.table, (word(0, 0), word(6, 0)), 20, sentences=1000)
        self.text.write_text(self.table.read_text().partition("1920,")[2])
        own = trained(load(self.table))
        foreign = bare_model(own.vocabulary.words[20:], own.embedding.matrix[20:, :5].copy())
        self.models = own, foreign, trained(load(self.table, where="year<1920"))
        self.study = self.window.workspaces["study"].content

    @property
    def page(self):
        return self.study.page(self.study.tabs.value)

    @property
    def questions(self):
        found = [*self.page.questions, *(each._query for each in self.page.right.findChildren(ResultPane))]
        return [each for each in dict.fromkeys(found) if isinstance(each, Question)]

    def steps(self):
        return super().steps() | {self.command: 0, self.bring: 4, self.ask: 3, self.cancel: 1, self.keep: 2}

    def ask(self):
        for picker in self.page.pickers.values():
            if not picker.value.entries or self.random.random() < 0.3:
                picker.set_value(WordList.typed(self.random.choice(LISTS)))
        self.page.edited()
        self.random.choice(self.questions).update()

    def cancel(self):
        self.ask()
        for question in self.questions:
            if question.busy:
                question.stop()

    def keep(self):
        results = self.session.project.results
        if results and self.random.random() < 0.5:
            self.session.kept_result_requested.emit(self.random.choice(results))
        elif answer := self.random.choice(self.questions).answer:
            self.session.keep(answer)

    def bring(self):
        session, choose = self.session, self.random.choice
        recipe = Recipe(where=choose(["", "year<1920", "year>1930", "year=1900"]), min_count=choose([1, 30]))
        choose(
            [
                partial(session.corpus_requested.emit, (self.table,), recipe),
                partial(session.corpus_requested.emit, (choose([self.table, self.text]),), Recipe()),
                partial(session.add_model, choose(self.models)),
                lambda: session.set_current(choose(session.models)),
                lambda: session.models[1:] and session.remove(session.current),
                lambda: self.study.subject.prefer_open(not self.study.subject.prefers_open),
                lambda: session.selection.select(choose(session.model.vocabulary.words)),
            ]
        )()

    def check(self):
        """With all at rest, each answer in view is what its controls ask for now, or is marked as old."""
        checked = 0
        for pane in filter(ResultPane.isVisible, self.study.findChildren(ResultPane)):
            question = pane._query
            if not isinstance(question, Question) or question.answer is None or not pane.showing:
                continue
            if question.old:
                assert pane.banner.isVisible()
            else:
                assert self.study.subject.holds(question.answer)
                assert table_of(question.answer) == table_of(answer_to(question._request()))
                checked += 1
        for view in filter(QuotesView.isVisible, self.study.findChildren(QuotesView)):
            if view.query.answer and not any(each.old for each in self.questions):
                assert view.query.answer.text.source.fingerprint == self.study.subject.corpus.fingerprint
        return checked


def test_nothing_stale_is_shown_unmarked(window, session, settle, tmp_path, monkeypatch):
    window.show_workspace("study")
    with at_work(RandomScholar, window, tmp_path, monkeypatch) as user:
        session.paths_requested.emit((user.table,))
        session.add_model(user.models[0])
        checked = 0
        for number in rounds(24):
            user.study.show_page(PAGES[number // 2 % len(PAGES)])
            user.ask()
            for _ in range(user.random.randint(1, 8)):
                window.show_workspace("study")
                user.act()
            while user.front is not window:
                user.front.close()
                QApplication.processEvents()
            window.show_workspace("study")
            settle()
            checked += user.check()
    assert checked >= len(rounds(8))
