"""A sweep beside the window, which stays usable: the form, and a chart that fills in as the models end."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from wordscope.analyses.charts import sweep_chart
from wordscope.analyses.evaluate import by_kind
from wordscope.analyses.sweep import Sweep, Swept
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress
from wordscope.training.seed_noise import BEST
from wordscope.training.settings import Settings
from wordscope.training.sweep import SweepProgress, Trial
from wordscope.ui.explore.sweep.form import SweepForm
from wordscope.ui.plots.chart_view import ChartView
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.pane import ResultPane
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.form_fields import ChoiceBox
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.progress import ProgressRow
from wordscope.ui.widgets.style import current_theme, on_theme_change, set_role
from wordscope.ui.widgets.text import Text


class SweepDialog(QDialog):
    """`adopt` makes a trial's settings those of the next training."""

    def __init__(self, session: Session, parent: QWidget, adopt: Callable[[Settings], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Sweep")
        self._session, self._adopt = session, adopt
        self.query = Query[Swept](session.jobs, self)
        # The answer, or the part of the next one that has been trained.
        self.shown: Swept | None = None
        self._asked: Sweep | None = None
        self._clicked: int | None = None
        self.form, self.cost, self.progress = SweepForm(), Text(role="hint", wrap=True), ProgressRow()
        self.start_button = button("Start", self.start, "primary", "play")
        self.measures, self.finding = ChoiceBox(), Text(role="title", wrap=True)
        self.measures.setAccessibleName("Measure")
        self.measures.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToContents)
        self.chart = ChartView("Sweep")
        self.use_button = button("", self._use, "link")
        self.menu = ResultMenu(session, "Sweep", lambda: self.shown, figure=self.chart.figure)
        self._lay_out()

        changes = session.corpus_changed, session.next_settings.changed, session.own_sets.changed
        follow(self, self._show_form, self.form.changed, self.query.changed, *changes)
        self.query.answered.connect(lambda: self._show(self.query.answer))
        self.progress.cancelled.connect(self._stop)
        self.measures.activated.connect(lambda: self._show(self.shown))
        self.chart.point_chosen.connect(self._choose)
        on_theme_change(self._draw)

    def _lay_out(self) -> None:
        head = row(self.finding, self.use_button, spacing=12, grows=self.finding)
        content = column(head, self.chart, margins=(16, 12, 16, 4), grows=self.chart)
        self.pane = ResultPane(self._session, self.query, panel(content, ""), update=self.start)
        self.pane.invite(
            "Which settings suit this text?", "Each choice is trained with several seeds, and scored."
        )
        steps = column(
            self.form, STRETCH, self.cost, self.progress, self.start_button, spacing=10, margins=16
        )
        left = panel(column(PanelHeader("Settings to try"), steps, spacing=0))
        left.setFixedWidth(272)
        right = column(PanelHeader("Scores", self.measures, self.menu), self.pane, spacing=0)
        self.setLayout(row(left, rule(vertical=True), panel(right), spacing=0))
        self.measures.hide()
        self.resize(940, 560)

    def start(self) -> None:
        if (request := self._request()) is not None and not self.query.busy:
            self._asked, self._clicked = request, None
            self.query.ask(request, "Preparing to train")

    def _request(self) -> Sweep | None:
        """None, with the reason under the form, where the form makes no request."""
        session = self._session
        analogies, pairs = by_kind(session.own_sets.value)
        try:
            if session.corpus is None:
                raise WordscopeError("A sweep needs text. Open some first.")
            request = Sweep(
                session.corpus.corpus,
                self._values(),
                analogies=analogies,
                pairs=pairs,
                **self.form.seeds.chosen(),
            )
            self.cost.setText(f"{request.cost}.")
        except WordscopeError as error:
            request = None
            self.cost.setText(str(error))
        set_role(self.cost, "hint" if request else "danger")
        return request

    def _values(self) -> Mapping[str, Any]:
        chosen = {name: each for name, each in self._session.chosen_settings.value.items() if name != "runs"}
        values = chosen | self.form.values
        # Set epochs would otherwise bring skip-gram with them, whatever the window shows.
        shown = {"architecture": self._session.next_settings.value.architecture} if "epochs" in values else {}
        return shown | values

    def _show_form(self) -> None:
        query = self.query
        self.form.show_usual(self._session.next_settings.value)
        self.form.setEnabled(not query.busy)
        self.start_button.setVisible(not query.busy)
        if query.progress is not None:
            self._show_progress(query.progress)
            return
        self.progress.hide()
        request = self._request()
        self.start_button.setEnabled(request is not None)
        query.expect(request)

    def _show_progress(self, progress: Progress) -> None:
        """The pane shows it until there is a chart to show instead."""
        trials = progress.trials if isinstance(progress, SweepProgress) else ()
        if self._asked is None or not any(trial.scores for trial in trials):
            return
        self.progress.show_progress(progress)
        if self.shown is None or self.shown.trials is not trials:
            self._show(self._asked.result(trials))
            self.pane.preview()

    def _stop(self) -> None:
        """What has been trained is kept, and says that it is a part."""
        self.query.show(self.shown, self._asked)

    def _show(self, result: Swept | None) -> None:
        self.shown, measure = result, self.measures.currentText()
        self.measures.clear()
        self.measures.addItems(result.measures if result else [])
        self.measures.setCurrentText(measure)
        self.measures.setVisible(result is not None)
        self._draw()

    def _choose(self, series: int, place: int) -> None:
        self._clicked = int(self.chart.chart.series[series].y[place])
        self._draw()

    @property
    def _trial(self) -> Trial | None:
        """The one that was clicked, or else the highest."""
        trials, measure = self.shown.trials if self.shown else (), self.measures.currentText()
        if self._clicked is not None and self._clicked < len(trials):
            return trials[self._clicked]
        scored = (each for each in trials if measure in each.scores)
        return next((each for each in scored if each.scores[measure].verdict == BEST), None)

    def _draw(self) -> None:
        if (result := self.shown) is None or (trial := self._trial) is None:
            return
        measure = self.measures.currentText()
        self.finding.setText(result.finding(measure))
        self.use_button.setText(f"Use {trial.label}")
        self.chart.show_chart(
            sweep_chart(result, measure, result.trials.index(trial), current_theme()), measure
        )

    def _use(self) -> None:
        if (trial := self._trial) is not None:
            self._adopt(trial.settings)
            self._session.notify(f"The next training will use {trial.label}.")
