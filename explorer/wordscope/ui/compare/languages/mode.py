"""Ties the panels of Two languages to one alignment."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from wordscope.analyses.align import Align, Aligned
from wordscope.analyses.parallel_run import ParallelRun
from wordscope.analyses.translate import Translations
from wordscope.comparison.alignment import ON_SHARED_WORDS
from wordscope.comparison.dictionary import Dictionary
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.projects.open_items import OpenModel, Suggestions
from wordscope.storage.examples import CHINESE, ENGLISH, example_pairs, open_example
from wordscope.training.model import Model
from wordscope.ui.compare.languages.accuracy_panel import AccuracyPanel
from wordscope.ui.compare.languages.exports import export_dictionary, export_vectors
from wordscope.ui.compare.languages.map_panel import LanguagesMap
from wordscope.ui.compare.languages.pairs_box import PairsBox
from wordscope.ui.compare.languages.parallel_text import ParallelDialog
from wordscope.ui.compare.languages.setup_panel import SetupPanel
from wordscope.ui.compare.languages.translate_panel import TranslatePanel
from wordscope.ui.compare.languages.trials_panel import TrialsPanel
from wordscope.ui.compare.model_pair import named_models
from wordscope.ui.results.menu import offer_methods
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column, panel, rule, splitter

_INVITATION = (
    "Line up two models by word pairs, or train both from a text and its translation. "
    "Words that mean the same then lie side by side."
)


class LanguagesMode(QObject):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._aligned: tuple[OpenModel, ...] = ()
        self._example: tuple[OpenModel, OpenModel, Dictionary] | None = None
        self._texts = "", ""
        self.query = Query[Aligned](session.jobs, self)
        self.setup = setup = SetupPanel(session, self.query, self.align, self.ask_for_parallel_text)
        self.test_pairs = PairsBox(session, "Test pairs", "Hold some out", lambda: setup.models.chosen)
        exports = (
            ("Induced dictionary as CSV…", self.export_dictionary),
            ("Aligned vectors…", self.export_vectors),
        )
        self.accuracy = AccuracyPanel(session, self.query, self.test_pairs, exports)
        self.centre = LanguagesMap(session, exports)
        self.translate, self.trials = TranslatePanel(session), TrialsPanel(session, self.query, self.align)
        self.left = panel(column(setup, rule(), self.accuracy, setup.notes, STRETCH, spacing=0), role="")
        self.right = splitter(
            "compare-languages", self.translate, self.trials, vertical=True, sizes=(4300, 3900)
        )

        for part in (self.centre, self.trials):
            offer_methods(session, part.export, self.query)
        self.query.answered.connect(self._show_alignment)
        self.query.changed.connect(self._show_state)
        self.test_pairs.changed.connect(self._align_again)
        setup.models.changed.connect(self._align_again)
        self.translate.query.answered.connect(self._show_translation)
        self.trials.word_chosen.connect(partial(self.translate.select, 0))
        self.centre.word_clicked.connect(self._select_row)
        session.models_changed.connect(self._forget_closed)
        session.project_opened.connect(self.query.clear)
        for signal in (
            setup.rotate.toggled,
            setup.refine.toggled,
            setup.pairs.changed,
            session.dictionaries.changed,
            session.models_changed,
            session.model_updated,
        ):
            signal.connect(self._follow_controls)
        self._show_alignment()

    @property
    def status(self) -> str:
        if (aligned := self.query.answer) is None:
            return ""
        pairs = len(aligned.alignment.fitted)
        how = f"rotated on {counted(pairs, 'pair')}" if pairs else "in one space"
        return f"{' and '.join(aligned.alignment.names)}  ·  {how}"

    def align(self) -> None:
        chosen, choice = self.setup.models.chosen, self._choice
        self.query.expect(choice)
        if chosen is None:
            self.query.refuse("Choose a source and a target model first.")
            return
        self._aligned = chosen
        request = Align(*named_models(chosen), **self._method)
        self.query.run(request.run, stage="Aligning", finished=partial(self._keep, choice))

    def show_kept(self, result: Aligned | Translations) -> None:
        aligned = result.request.alignment if isinstance(result, Translations) else result
        request, setup = aligned.request, self.setup
        source, target = (
            self._session.project.find_model(model) for model in (request.source, request.target)
        )
        self._aligned = (source, target) if source and target else ()
        if source and target:
            setup.choose(source, target, rotate=aligned.rotation is not None)
        setup.pairs.choose(request.dictionary)
        setup.refine.setChecked(request.refine)
        self.test_pairs.choose(request.test)
        self.query.show(aligned, self._choice if self._aligned else request)
        self._follow_controls()
        if isinstance(result, Translations):
            self.translate.measure.set_value(result.request.measure)
            self.translate.select(result.side, result.match.word)

    def export_dictionary(self) -> None:
        export_dictionary(self.centre, self.query.answer)

    def export_vectors(self) -> None:
        export_vectors(self._session, self.centre, self.query.answer)

    def open_example(self) -> None:
        if self._example:
            self._show_example(*self._example)
        else:
            self.query.run(_load_example, stage="Opening the example", finished=self._add_example)

    def ask_for_parallel_text(self) -> None:
        dialog = ParallelDialog(self.centre, self._texts, self._session.chosen_settings.value)
        dialog.chosen.connect(self.train_parallel)
        dialog.open()

    def train_parallel(self, source: Path, target: Path) -> None:
        self._texts = str(source), str(target)
        run = ParallelRun(source, target, self._session.chosen_settings.value)
        keep = partial(self._add_trained, run)
        self.setup.parallel.setChecked(True)
        # With nothing on view, no choice of models or pairs starts an alignment that would stop the run.
        self._aligned = ()
        self.query.clear()
        self.query.run(run.train, stage="Reading the texts", finished=lambda _: keep(), stopped=keep)

    @property
    def _method(self) -> dict[str, Any]:
        rotate = self.setup.rotate.isChecked()
        dictionary, test = self.setup.pairs.dictionary if rotate else None, self.test_pairs.dictionary
        return {
            "dictionary": dictionary,
            # Pairs cannot both fit and test, so some of them are held out.
            "test": None if test is dictionary else test,
            "as_is": not rotate,
            "refine": rotate and self.setup.refine.isChecked(),
        }

    @property
    def _choice(self) -> tuple[object, ...]:
        """All that a result depends on. Unlike a request, it stays equal when a model is saved or renamed."""
        return *(opened.model.embedding for opened in self.setup.models.chosen or ()), self._method

    def _follow_controls(self) -> None:
        self.query.expect(self._choice)
        self._invite()

    def _keep(self, choice: object, aligned: Aligned) -> None:
        self.query.show(aligned, choice)
        self._follow_controls()
        self._session.keep(aligned)

    def _add_example(self, loaded: tuple[Model, Model, Dictionary]) -> None:
        chinese, english = (
            self._session.add_model(
                model,
                note="example",
                suggestions=Suggestions(example.words),
                make_current=example is CHINESE,
            )
            for model, example in zip(loaded[:2], (CHINESE, ENGLISH), strict=True)
        )
        self._example = chinese, english, loaded[2]
        self._show_example(*self._example)

    def _show_example(self, chinese: OpenModel, english: OpenModel, pairs: Dictionary) -> None:
        setup = self.setup
        setup.pairs.offer(pairs)
        setup.pairs.choose(pairs)
        setup.refine.setChecked(True)
        self.test_pairs.choose(None)
        self._session.set_current(chinese)
        self.translate.select(0, CHINESE.words[0])
        setup.choose(chinese, english, rotate=True)
        self.align()

    def _add_trained(self, run: ParallelRun) -> None:
        for notice in run.notices:
            self._session.notify(notice)
        if run.models:
            source, target = (
                self._session.add_model(each, saved=False, note="parallel") for each in run.models
            )
            # A run that gave way to other work only leaves its models.
            if not self.query.busy:
                self._drop_example_pairs()
                self._align_as_is(source, target)

    def _align_as_is(self, source: OpenModel, target: OpenModel) -> None:
        self.setup.choose(source, target, rotate=False)
        self.align()

    def _align_again(self) -> None:
        """What is on view must not seem to belong to the new choice."""
        if self.query.answer is not None:
            self.query.clear()
            self.align()
        else:
            self._follow_controls()

    def _forget_closed(self) -> None:
        if any(opened not in self._session.models for opened in self._aligned):
            self._aligned = ()
            self.query.clear()
        if self._example and any(opened not in self._session.models for opened in self._example[:2]):
            self._drop_example_pairs()
            self._example = None

    def _drop_example_pairs(self) -> None:
        for box in (self.setup.pairs, self.test_pairs):
            if self._example and box.dictionary is self._example[2]:
                box.choose(None)

    def _show_alignment(self) -> None:
        aligned = self.query.answer
        notices = [each for each in aligned.caveats if each != ON_SHARED_WORDS] if aligned else []
        self.setup.notes.show_text("\n\n".join(notices))
        self.centre.notes = notes_of(aligned)
        self.translate.set_alignment(aligned)
        self.centre.set_alignment(aligned.alignment if aligned else None)
        self._invite()

    def _show_state(self) -> None:
        self.centre.mark_old(self.query.old)
        for part in (self.setup.notes, self.translate.pane):
            fade(part, self.query.old)
        self._invite()

    def _invite(self) -> None:
        if self.query.answer is None and self.query.progress:
            self.centre.show_message("Putting two languages on one map…", self.query.progress.stage)
        elif self.query.answer is None:
            steps: list[Step] = [("Align my models", self.align)] if self.setup.models.chosen else []
            steps.append(("Open Chinese and English", self.open_example))
            steps.append(("Train on two files…", self.ask_for_parallel_text))
            self.centre.show_message("Two languages on one map", _INVITATION, *steps)

    def _show_translation(self) -> None:
        found = self.translate.query.answer
        best = [(1 - found.side, each.row) for each in found.best[:1]] if found else []
        self.centre.set_selected([(found.side, found.match.row), *best] if found else [])

    def _select_row(self, side: int, row: int) -> None:
        if aligned := self.query.answer:
            model = aligned.alignment.target if side else aligned.alignment.source
            self.translate.select(side, model.vocabulary.words[row])


def _load_example() -> Task[tuple[Model, Model, Dictionary]]:
    return (yield from open_example(CHINESE)), (yield from open_example(ENGLISH)), example_pairs()
