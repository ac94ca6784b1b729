"""How good the models are: by epoch, by section, and against each other."""

from dataclasses import astuple, replace

from PySide6.QtWidgets import QWidget

from wordscope.analyses.evaluate import Scores
from wordscope.figures.export import Figure
from wordscope.projects.open_items import OpenModel
from wordscope.training.model import INPUT
from wordscope.ui.plots.chart_view import ChartView
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane, get_a_model
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.session import Session
from wordscope.ui.scores.details import Details
from wordscope.ui.scores.epoch_chart import epoch_chart
from wordscope.ui.scores.models_table import ModelsTable
from wordscope.ui.scores.own_sets import ask_for_sets, remove_set
from wordscope.ui.scores.score_table import SetsTable
from wordscope.ui.scores.scoring import Scoring
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import column, panel, row, rule, stack
from wordscope.ui.widgets.csv_export import ask_to_export_csv
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.style import current_theme, on_theme_change
from wordscope.vectors.scores import Score, too_few

EPOCHS, DETAILS, MODELS = "epochs", "details", "models"


class ScoresTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._scoring = Scoring(session, self)
        self.query = self._scoring.query
        self._scores: list[Score] = []
        self._chosen = ""
        self._wanted_view = EPOCHS

        self.views = Segmented("Scores view", {EPOCHS: "By epoch", DETAILS: "Details", MODELS: "All models"})
        self.add_button = button("Add a set", self._add_sets, "flat", "plus")
        self.remove_button = icon_button("trash", "Remove this set", self._remove_set)
        self.sets = SetsTable()
        self.chart = ChartView("Scores by epoch")
        self.details = Details(session)
        self.models = ModelsTable(session)
        self.no_curves = EmptyState()
        tables = (
            ("The table in view as CSV…", self._export_table),
            ("Scores by epoch as CSV…", self._export_points),
        )
        self.export_button = ResultMenu(session, "Scores", self.query, figure=self._figure, extra=tables)
        self.models_export = TableExportButton(self.models)
        self.tools = panel(
            row(
                self.remove_button,
                self.add_button,
                self.views,
                self.export_button,
                self.models_export,
                spacing=6,
            ),
            "",
        )
        self._lay_out()

        changes = (
            session.vectors_changed,
            session.models_changed,
            session.own_sets.changed,
            self._scoring.changed,
        )
        self._follower = follow(self, self._refresh, *changes, session.model_updated, session.corpus_changed)
        on_theme_change(self._follower.request)
        self.views.changed.connect(self._choose_view)
        self.sets.row_chosen.connect(self._choose_set)
        self.details.browsed.connect(self._follower.request)
        self.query.answered.connect(self._forget_scores)
        session.actions.add(
            Action("scores.add_set", "Score with your own file…", self._add_sets, "Model", group=5)
        )

    def _lay_out(self) -> None:
        self._right = stack(self.chart, self.details, self.no_curves)
        self._left = panel(row(self.sets, rule(vertical=True)), "")
        self._left.setFixedWidth(312)
        one_model = panel(row(self._left, self._right, margins=(10, 0, 8, 0)), "")
        self.pane = ResultPane(self._session, self.query, one_model, origin=False)
        self._all_models = panel(row(self.models, margins=(10, 0, 8, 0)), "")
        self._pages = stack(self.pane, self._all_models)
        self.models_export.hide()
        self.remove_button.hide()
        self.setLayout(column(self._pages))

    def _choose_view(self, view: str) -> None:
        self._wanted_view = view
        self._follower.request()

    def _choose_set(self, row: int) -> None:
        self._chosen = self._scores[row].name
        self._choose_view(DETAILS)

    def _add_sets(self) -> None:
        ask_for_sets(self._session, self, self._show_new_set)

    def _show_new_set(self, name: str) -> None:
        self._chosen = name
        self._session.workspace_requested.emit("explore")
        self._session.tab_requested.emit("scores")
        self._choose_view(DETAILS)

    def _remove_set(self) -> None:
        remove_set(self._session, self._chosen)

    def _refresh(self) -> None:
        session, opened = self._session, self._session.current
        self.views.setEnabled(opened is not None)
        self.remove_button.hide()
        if opened is None:
            promise = "Its scores on published tests of word vectors will be shown here."
            self.pane.invite("No model yet", promise, get_a_model(session))
            self._scoring.clear()
            self.models.show_models({})
        else:
            has_curves = opened.training or bool(opened.model.run and opened.model.run.scores)
            why_not = None if has_curves else "This model has no record of scores by epoch."
            self.views.set_available(EPOCHS, why_not)
            self.views.set_value(DETAILS if self._wanted_view == EPOCHS and why_not else self._wanted_view)
            self.pane.invite("")
        all_models = opened is not None and self.views.value == MODELS
        self._pages.setCurrentWidget(self._all_models if all_models else self.pane)
        self.export_button.setVisible(not all_models)
        self.models_export.setVisible(all_models)
        if all_models:
            self._show_all_models()
        elif opened is not None:
            # Training scores W, so the table beside its curves does too.
            self._scoring.show(opened, INPUT if self.views.value == EPOCHS else session.space)
            if (found := self.query.answer) and not self.query.old:
                self._show_scores(opened, found)

    def _forget_scores(self) -> None:
        if self.query.answer is None:
            self._scores = []
            self.details.forget()

    def _show_all_models(self) -> None:
        models = self._session.models
        self._scoring.bring_up_to_date((opened, INPUT) for opened in models)
        known = {opened: self._scoring.known(opened, INPUT) for opened in models}
        self.models.show_models({opened: found.scores if found else [] for opened, found in known.items()})
        self.models.notes = [
            f"{opened.title}: {caveat}"
            for opened, found in known.items()
            if found
            for caveat in found.caveats
        ]

    def _show_scores(self, opened: OpenModel, found: Scores) -> None:
        scores = found.scores
        own = [each.name for each in self._session.own_sets.value]
        if not own and all(too_few(score.answered, score.total) for score in scores):
            detail = "The standard sets are in English, and this model knows too few of their words."
            self.pane.explain("Too few words to score", detail, ("Add your own set…", self._add_sets))
            return
        self._scores, names = scores, [score.name for score in scores]
        place = names.index(self._chosen) if self._chosen in names else 0
        by_epoch, run = self.views.value == EPOCHS, opened.model.run
        self.sets.show_scores(scores, found.request.space)
        self.sets.mark_row(None if by_epoch else place)
        self.remove_button.setVisible(names[place] in own)
        if not by_epoch:
            self.details.show_score(scores[place])
            self._right.setCurrentWidget(self.details)
        elif run and run.scores:
            chart = epoch_chart(run, names, names[place], current_theme())
            self.chart.show_chart(replace(chart, caveats=chart.caveats + opened.model.caveats), id(opened))
            self._right.setCurrentWidget(self.chart)
        else:
            self.no_curves.show_message("No epoch has ended yet", "The curves begin when the first one does.")
            self._right.setCurrentWidget(self.no_curves)
        # Five words a line need the whole width.
        self._left.setVisible(by_epoch or self.details.table is not self.details.mistakes)
        for table in (self.sets, self.details.table):
            table.notes = notes_of(found)

    def _figure(self) -> Figure | None:
        return self.chart.figure() if self.chart.isVisible() else None

    def _export_table(self) -> None:
        tables = {EPOCHS: self.sets, DETAILS: self.details.table, MODELS: self.models}
        tables[self.views.value].export_csv()

    def _export_points(self) -> None:
        model = self._session.model
        rows = [astuple(point) for point in model.run.scores] if model and model.run else []
        ask_to_export_csv(
            self, "Scores by epoch", lambda: (("Epoch", "Set", "Score", "Answered", "Of"), rows)
        )
