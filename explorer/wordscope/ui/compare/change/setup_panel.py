"""What to compare, and what the comparison found."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Final

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.compare import CompareModels, CompareSides, Comparison
from wordscope.analyses.provenance import origin_lines
from wordscope.comparison.controlled_change import SplitOptions, own_settings
from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of
from wordscope.ui.compare.change.split_form import SplitForm
from wordscope.ui.compare.chosen_settings import about_training
from wordscope.ui.compare.model_pair import ModelPair, named_models
from wordscope.ui.results.menu import copy_command
from wordscope.ui.results.pane import fade
from wordscope.ui.results.start_button import StartButton
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.fold import Fold
from wordscope.ui.widgets.form import OptionsForm
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import Text, set_tip

SPLIT: Final = "split"
MODELS: Final = "models"
_PADDING = (16, 14, 16, 16)


class SetupPanel(QWidget):
    # `choice` may be another.
    changed = Signal()

    def __init__(
        self,
        session: Session,
        query: Query[Comparison],
        compare: Callable[[], object],
        open_sides: Callable[[], object],
    ) -> None:
        super().__init__()
        self._session, self._query = session, query
        self.source = Segmented("What to compare", {SPLIT: "Split a corpus", MODELS: "Two models"})
        self.split, self.models = SplitForm(session), ModelPair(session, ("First", "Second"))
        self.options = OptionsForm(SplitOptions, ("floor", "neighbours", "runs"))
        self._options_note = Text(role="hint")
        self.training = Text(role="hint", wrap=True)
        self.start = StartButton(query, "Compare", compare)
        self.figure, self.meaning = Text(role="key"), Text(role="label")
        self.summary, self.notes = Text(role="hint", wrap=True), Text(role="label", wrap=True)
        self.open_sides = button("Open both models", open_sides, "link")
        self.copy_command = button("Copy command", lambda: copy_command(session, query.answer), "link")
        choice = column(
            Text("Sides", "title"), self.source, self.split, self.models, spacing=12, margins=_PADDING
        )
        links = row(self.open_sides, STRETCH, self.copy_command)
        found = column(
            row(self.figure, self.meaning, STRETCH), self.notes, self.summary, links, margins=_PADDING
        )
        self._found = panel(column(rule(), found, spacing=0), role="")
        more = Fold("More options", self.options, self._options_note)
        measure = column(more, self.training, self.start, spacing=10, margins=(16, 8, 16, 16))
        self.setLayout(column(choice, rule(), measure, self._found, STRETCH, spacing=0))
        self.source.changed.connect(self.show_source)
        query.answered.connect(self._show_comparison)
        query.changed.connect(lambda: fade(self._found, query.old))
        for signal in (session.models_changed, session.corpus_changed):
            signal.connect(self._suggest_source)
            signal.connect(query.dismiss)
        for signal in (
            self.split.changed,
            self.models.changed,
            self.options.changed,
            session.models_changed,
            session.model_updated,
            session.chosen_settings.changed,
        ):
            signal.connect(self._follow_controls)
        self._suggest_source()
        self._show_comparison()

    @property
    def choice(self) -> tuple[object, ...]:
        """All that a result depends on. Unlike a request, it stays equal when a model is saved or renamed."""
        if self.source.value == SPLIT:
            return self.split.corpus, self.split.filters, self._measure, self._settings
        return *(opened.model.embedding for opened in self.models.chosen or ()), self._measure

    def request(self) -> CompareSides | CompareModels:
        corpus, chosen = self.split.corpus, self.models.chosen
        if self.source.value == MODELS:
            if chosen is None:
                raise WordscopeError("Choose two models first.")
            return CompareModels(*named_models(chosen), measure=self._measure)
        if corpus is None or not self.split.divisible:
            raise WordscopeError("Open a corpus of several documents first, or try the example.")
        sides = dict(zip(("split", "against"), self.split.filters, strict=True))
        return CompareSides(corpus, question=self._measure | sides, settings=self._settings)

    def show_request_of(self, found: Comparison) -> bool:
        """Set the controls from its request, and say whether they can stand for it."""
        request, usual = found.request, SplitOptions(**asdict(found.changes.usual_measure))
        asked = request.measure if isinstance(request, CompareModels) else request.question
        # What was only fitted to these sides must not be imposed on the next.
        self.options.set_chosen(
            {name: value for name, value in asked.items() if value != getattr(usual, name)}
        )
        if isinstance(request, CompareModels):
            self.show_source(MODELS)
            return self.models.choose_models(request.first, request.second)
        question = SplitOptions(**request.question)
        self.split.show_corpus(request.corpus)
        self.show_source(SPLIT)
        return self.split.show_filters(question.split, question.against)

    def show_source(self, source: str) -> None:
        self.source.set_value(source)
        self.split.setVisible(source == SPLIT)
        self.options.fields["runs"].setVisible(source == SPLIT)
        self.models.setVisible(source == MODELS)
        self._follow_controls()

    @property
    def _measure(self) -> dict[str, Any]:
        chosen = self.options.chosen()
        return chosen if self.source.value == SPLIT else {key: chosen[key] for key in chosen if key != "runs"}

    @property
    def _settings(self) -> dict[str, Any]:
        return own_settings(self._session.chosen_settings.value)

    def _follow_controls(self) -> None:
        self.training.setText(about_training(self._settings))
        self.training.setVisible(bool(self._settings) and self.source.value == SPLIT)
        labels = (f"{options_of(SplitOptions)[name].label}: {value}" for name, value in self._measure.items())
        self._options_note.setText(f"{len(self._measure)} set" if self._measure else "")
        set_tip(self._options_note, "\n".join(labels))
        self._query.expect(self.choice)
        self.changed.emit()

    def _suggest_source(self) -> None:
        """Only out of sight, and before any comparison: after that the choice is the user's."""
        if not (self.isVisible() or self._query.answer or self._query.busy):
            self.show_source(MODELS if len(self._session.models) > 1 and not self.split.divisible else SPLIT)

    def _show_comparison(self) -> None:
        found = self._query.answer
        self._found.setVisible(found is not None)
        if found is None:
            return
        changes, words = found.changes, len(found.changes.compared.words)
        self.figure.setText(f"{changes.noise.exceeded.sum() if changes.noise else words:,}")
        self.meaning.setText(f"of {words:,} moved beyond noise" if changes.noise else "words ranked")
        of_models = (caveat for caveat in found.caveats if caveat not in changes.notes)
        self.notes.setText("\n\n".join([changes.chance, *changes.notices, *of_models]))
        self.summary.setText(f"{changes.summary} {found.control}".strip())
        set_tip(self.summary, "\n".join(origin_lines(found.provenance)))
        self.open_sides.setVisible(found.controlled is not None)
