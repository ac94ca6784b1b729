"""Ties the panels of Change of use to one comparison."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from wordscope.analyses.compare import Comparison
from wordscope.analyses.maps.movement import movement_map
from wordscope.analyses.maps.word_map import Drawn
from wordscope.comparison.evidence import Neighbour, neighbour_lists
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.corpus.conditions import Condition
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.examples import STATE_OF_THE_UNION
from wordscope.corpus.loading import load_corpus
from wordscope.projection.methods import PCA
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.text.lookup import try_word
from wordscope.training.model import Model
from wordscope.ui.compare.change.neighbours_panel import NeighboursPanel
from wordscope.ui.compare.change.ranking_panel import RankingPanel
from wordscope.ui.compare.change.sentences_panel import SentencesPanel
from wordscope.ui.compare.change.setup_panel import MODELS, SPLIT, SetupPanel
from wordscope.ui.compare.sides_map import SidesMap
from wordscope.ui.results.menu import offer_methods
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import splitter
from wordscope.ui.widgets.follow import follow

_INVITATION = {
    SPLIT: "Split a corpus by year, author or any other column, or open two together. Wordscope trains both "
    "sides, ranks the words by how far they moved, and tests each move against chance.",
    MODELS: "Choose two models of one language. Wordscope ranks the words that they share by how many "
    "neighbours each one loses.",
}


class _Evidence(NamedTuple):
    place: int
    lists: tuple[list[Neighbour], list[Neighbour]]
    joint: Drawn


class ChangeMode(QObject):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.query = Query[Comparison](session.jobs, self)
        self._evidence = Query[_Evidence](session.jobs, self, live=True)
        # The models that were opened from the comparison on view.
        self._sides: list[OpenModel] = []
        self.left = self.setup = SetupPanel(session, self.query, self.compare, self.open_sides)
        self.map, self.sentences = SidesMap("Change of use"), SentencesPanel(session)
        self.map.toolbar.lasso.hide()
        self.map.method.set_value(PCA)
        self.ranking = RankingPanel(session, self.query, self.compare)
        self.neighbours = NeighboursPanel(session, self._evidence)
        self.centre = splitter(
            "compare-change-centre", self.map, self.sentences, vertical=True, sizes=(6000, 4000)
        )
        self.right = splitter(
            "compare-change", self.ranking, self.neighbours, vertical=True, sizes=(5200, 4800)
        )

        self._follower = follow(
            self.centre, self._show_word, session.selection.changed, self.map.method.changed
        )
        for part in (self.map, self.neighbours):
            offer_methods(session, part.export, self.query)
        self.query.answered.connect(self._show_comparison)
        self.query.changed.connect(self._mark_old)
        self._evidence.answered.connect(self._show_evidence)
        self._evidence.changed.connect(self._show_map_problem)
        for signal in (self.query.changed, self.setup.changed):
            signal.connect(self._invite)
        session.texts_closed.connect(self._close_texts)
        session.project_opened.connect(self.query.clear)
        self.ranking.word_chosen.connect(self._select)
        self.neighbours.word_chosen.connect(self._select)
        self.map.word_clicked.connect(self._select_place)
        self._show_word()

    @property
    def status(self) -> str:
        return " against ".join(self.query.answer.titles) if self.query.answer else ""

    def compare(self) -> None:
        choice = self.setup.choice
        self.query.expect(choice)
        try:
            request = self.setup.request()
        except WordscopeError as error:
            self.query.refuse(str(error))
        else:
            self.query.run(request.run, stage="Comparing", finished=partial(self._keep, choice))

    def show_kept(self, comparison: Comparison) -> None:
        fits = self.setup.show_request_of(comparison)
        self.query.show(comparison, self.setup.choice if fits else comparison.request)
        self.query.expect(self.setup.choice)

    def open_example(self) -> None:
        work = partial(load_corpus, [STATE_OF_THE_UNION.path])
        self.query.run(work, stage=f"Reading the {STATE_OF_THE_UNION.title}", finished=self._compare_example)

    def open_sides(self) -> None:
        """Open a model of each side, to explore or save."""
        found = self.query.answer
        if (
            found is None
            or found.controlled is None
            or any(each in self._session.models for each in self._sides)
        ):
            self._session.workspace_requested.emit("explore")
        else:
            self.query.run(found.sides_with_text, stage="Opening both models", finished=self._add_sides)

    def _keep(self, choice: object, comparison: Comparison) -> None:
        self.query.show(comparison, choice)
        self.query.expect(self.setup.choice)
        self._session.keep(comparison)

    def _close_texts(self, is_unwanted: Callable[[tuple[str, ...]], bool]) -> None:
        found = self.query.answer
        if found and any(is_unwanted(each.vocabulary.provenance.paths) for each in found.corpora):
            self.query.clear()
        self._follower.request()

    def _add_sides(self, sides: list[tuple[Model, Corpus | None]]) -> None:
        self._sides = [
            self._session.add_model(model, saved=False, corpus=OpenCorpus.of(corpus) if corpus else None)
            for model, corpus in sides
        ]
        self._session.workspace_requested.emit("explore")

    def _compare_example(self, corpus: Corpus) -> None:
        self.setup.show_source(SPLIT)
        self.setup.split.show_corpus(corpus)
        self.setup.split.set_conditions(Condition("year", "<", "1900"))
        self.compare()

    def _invite(self) -> None:
        setup, progress = self.setup, self.query.progress
        if self.query.answer is not None:
            return
        if progress:
            self.map.show_message("Comparing the two sides…", progress.stage)
            return
        steps = [("State of the Union, before and after 1900", self.open_example)]
        if setup.source.value == SPLIT and setup.split.divisible:
            steps.insert(0, ("Compare my text", self.compare))
        elif setup.source.value != SPLIT and setup.models.chosen:
            steps.insert(0, ("Compare my models", self.compare))
        self.map.show_message("Which words changed their use?", _INVITATION[setup.source.value], *steps)

    def _mark_old(self) -> None:
        self.map.mark_old(self.query.old)
        for part in (self.neighbours.pane, *self.sentences.views):
            fade(part, self.query.old)

    def _show_comparison(self) -> None:
        self._sides = []
        self._evidence.clear()
        self._follower.request()
        # A run that ends out of sight must not take the selection from under other work.
        if self.centre.isVisible():
            self._select_first()

    def _select_first(self) -> None:
        if self.query.answer:
            self._select_place(0, int(self.query.answer.changes.listing[0]))

    def _select_place(self, _side: int, place: int) -> None:
        if self.query.answer:
            self._select(self.query.answer.changes.compared.words[place])

    def _select(self, typed: str) -> None:
        match = self.query.answer and try_word(self.query.answer.changes.models[0].vocabulary, typed)
        self._session.selection.select(match.word if match else typed or None)

    def _show_word(self) -> None:
        found, word = self.query.answer, self._session.selection.word
        place = found.changes.places.get(word or "") if found else None
        self.ranking.mark(place)
        self.sentences.show_word(found, word)
        if found is not None and place is not None:
            self._evidence.run(partial(_evidence, found, place, self.map.method.value), stage="Laying out")
            return
        self._evidence.clear()
        if found is None:
            self._invite()
            self.neighbours.pane.invite(
                "No word yet", "A word’s neighbours on each side will be listed here."
            )
            return
        title, detail = "Choose a word", "Click one in the ranking to see its move, neighbours and sentences."
        if word is not None:
            title, detail = f"“{word}” is not ranked", found.why_unranked(word)
        self.map.show_message(title, detail, ("Show the most changed word", self._select_first))
        self.neighbours.pane.invite(title)

    def _show_evidence(self) -> None:
        found, evidence = self.query.answer, self._evidence.answer
        if found is None or evidence is None:
            self.neighbours.clear()
            return
        self.neighbours.show_lists(found, evidence.place, evidence.lists)
        self.map.notes = tuple(dict.fromkeys([*found.notes_on(evidence.place), *found.notes]))
        self.map.show_map(evidence.joint, glide=False)

    def _show_map_problem(self) -> None:
        if self._evidence.can_retry:
            self.map.show_message("No map", self._evidence.problem, ("Try again", self._evidence.retry))


def _evidence(found: Comparison, place: int, method: str) -> Task[_Evidence]:
    lists, aligned = (yield from neighbour_lists(found.changes, place)), (yield from found.in_one_space())
    words = found.changes.compared.words
    joint = yield from movement_map(words, aligned, found.public_titles, place, lists, method)
    return _Evidence(place, lists, joint)
