"""The live loss plot."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from wordscope.analyses.provenance import describe_model
from wordscope.figures.charts.chart import Chart
from wordscope.projects.open_items import OpenModel
from wordscope.training.progress import TrainingProgress
from wordscope.ui.explore.loss_chart import MOST_EARLIER_RUNS, LossHistory, comparable, loss_chart, smoothed
from wordscope.ui.explore.training import Training
from wordscope.ui.plots.chart_view import ChartView
from wordscope.ui.plots.legend import Legend
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import panel, row
from wordscope.ui.widgets.csv_export import ask_to_export_csv
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.export import FigureExportButton
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.style import current_theme, on_theme_change


class LossTab(QStackedWidget):
    """It shows the current model's run, with the latest runs that can be compared with it behind it."""

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        self._session, self._training = session, training
        self.empty, self.legend = EmptyState(), Legend()
        self.view = ChartView("Loss by epoch", self.legend)
        self.addWidget(self.empty)
        self.addWidget(self.view)
        self.export = FigureExportButton("Loss", self.view.figure, extra=[("CSV table…", self.export_csv)])
        self.tools = panel(row(self.legend, self.export), role="")
        changes = session.current_changed, session.models_changed, session.corpus_changed
        follower = follow(self, self._refresh, *changes, training.state_changed, training.progressed)
        on_theme_change(follower.request)

    def export_csv(self) -> None:
        if histories := self._histories():
            rows = (
                (each.name, epoch, loss, mean)
                for each in histories
                for (epoch, loss), mean in zip(each.losses, smoothed(each), strict=True)
            )
            ask_to_export_csv(self, "Loss", lambda: (("run", "epoch", "loss", "smoothed"), rows))

    def _history(self, opened: OpenModel) -> LossHistory | None:
        run, progress = opened.model.run, self._training.progress
        if run is None:
            return None
        live = opened is self._training.opened
        losses = progress.losses if live and isinstance(progress, TrainingProgress) else run.losses
        return (
            LossHistory(opened.detail or opened.model.public_name, run.settings, losses)
            if len(losses)
            else None
        )

    def _histories(self) -> list[LossHistory]:
        current = self._session.current
        if current is None or (shown := self._history(current)) is None or current.model.run is None:
            return []
        alike = [
            self._history(opened)
            for opened in reversed(self._session.models)
            if opened is not current and opened.model.run and comparable(current.model.run, opened.model.run)
        ]
        return [shown, *(each for each in alike if each is not None)][: 1 + MOST_EARLIER_RUNS]

    def _refresh(self) -> None:
        histories = self._histories()
        chart = Chart()
        if histories and (model := self._session.model) and (run := model.run):
            runs = (opened.model.run for opened in self._session.models)
            left_out = sum(not comparable(run, other) for other in runs if other)
            chart = loss_chart(histories[0], histories[1:], current_theme(), left_out)
            chart = replace(chart, caveats=(*chart.caveats, f"Model: {describe_model(model)}."))
        self.view.show_chart(chart, id(self._session.current))
        self.tools.setVisible(bool(histories))
        self.setCurrentWidget(self.view if histories else self.empty)
        if histories:
            return
        session = self._session
        step = ("Train" if session.corpus else "Open documents…", session.training_requested.emit)
        if self._training.active:
            self.empty.show_message("No loss yet", "The curve begins with the first steps of training.")
        elif session.model is None:
            self.empty.show_message("No loss yet", "It is drawn here while a model trains.", step)
        else:
            scores = "Show its scores", partial(session.tab_requested.emit, "scores")
            self.empty.show_message("No record of the loss", "This model came ready trained.", scores)
