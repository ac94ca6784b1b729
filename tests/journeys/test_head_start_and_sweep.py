"""From a small text to a head start, and to a choice of settings."""

import shlex
from pathlib import Path

import numpy as np
import pytest

from tests.ui.fixtures import wait_until
from wordscope.core.tasks import finish
from wordscope.figures.export import render_figure
from wordscope.storage.model_reader import open_model
from wordscope.training.sweep import AGREEMENT
from wordscope.ui.explore.left_panel import LeftPanel
from wordscope.ui.explore.moved_dialog import MovedDialog
from wordscope.ui.explore.sweep.dialog import SweepDialog
from wordscope.ui.explore.training_commands import SWEEP
from wordscope.ui.queries.pair_view import PairView

TOPICS = ["tea coffee milk sugar bread butter zorblat", "king queen prince crown throne castle planet"]


@pytest.fixture
def left(window, session, settle, tmp_path):
    random = np.random.default_rng(0)
    lines = (f"the {' and the '.join(random.choice(TOPICS[line % 2].split(), 5))}." for line in range(400))
    (path := tmp_path / "text.txt").write_text("\n".join(lines))
    session.paths_requested.emit((path,))
    settle()
    return window.findChild(LeftPanel)


def train(left, window, settle):
    left.run.train.click()
    wait_until(lambda: not window.explore.training.active)
    settle()


def test_a_head_start_is_offered_but_taken_only_when_asked_for(
    window, session, left, settle, wordscope, tmp_path, monkeypatch
):
    note, upcoming = left.settings.start_note, window.explore.training.next
    assert (left.settings.start_offer.isVisible(), note.isVisible()) == (True, False)
    train(left, window, settle)
    alone = session.current
    assert (alone.model.caveats, left.run.moved.isVisible()) == ((), False)

    left.settings.start_offer.link.click()
    assert note.isVisible()
    assert "not be evidence about this text alone" in note.text.text()
    upcoming.choose({"threads": 1, "runs": 2})
    train(left, window, settle)
    started = session.current
    assert "General English" in started.model.caveats[0]
    assert {"zorblat", "jupiter"} <= set(started.model)

    session.selection.select("tea")
    session.selection.select_second("milk")
    settle()
    figure = window.findChild(PairView).figure()
    assert b"started from General English" in render_figure(Path("pair.svg"), figure.paint, figure.size)

    left.run.moved.click()
    settle()
    dialog = window.findChild(MovedDialog)
    assert started.model.caveats[0] in dialog.table.notes
    dialog.table.row_chosen.emit(0)
    assert session.selection.word == dialog.table.rows[0][0]
    dialog.close()

    monkeypatch.chdir(tmp_path)
    arguments = shlex.split(left.repeat.command.replace("\\", "/"))[1:]
    assert wordscope(*arguments)[0] == 0
    repeated = finish(open_model(tmp_path / arguments[-1])).model
    np.testing.assert_array_equal(repeated.embedding.matrix, started.model.embedding.matrix)

    # Train again follows the model in view.
    session.set_current(alone)
    assert upcoming.start is None
    session.set_current(started)
    assert (upcoming.start.name, upcoming.settings.runs) == ("General English", 2)


def test_any_open_model_can_be_the_start(window, session, left, settle):
    train(left, window, settle)
    earlier, choice = session.model, left.settings.start
    left.settings.fold.button.click()
    settle()
    choice.box.activated.emit(2)
    settle()
    choice.movement.fields["movement"].control.setValue(0)
    assert not left.settings.common.fields["dimensions"].isEnabled()
    train(left, window, settle)
    np.testing.assert_array_equal(session.model["tea"], earlier["tea"])
    assert window.explore.training.next.start.embedding is earlier.embedding
    left.settings.reset.click()
    assert window.explore.training.next.start is None


@pytest.fixture
def sweep(window, session, left, settle):
    session.actions.run(SWEEP)
    settle()
    yield (dialog := window.findChild(SweepDialog))
    dialog.close()


def test_a_sweep_plots_intervals_and_its_choice_can_be_used(window, session, sweep, settle):
    sweep.form.lists["window"].setText("2, nine")
    settle()
    assert "whole number" in sweep.cost.text()
    assert not sweep.start_button.isEnabled()
    sweep.form.lists["window"].setText("2 7")
    sweep.form.lists["epochs"].setText("3")
    settle()
    assert sweep.cost.text().startswith("10 models")
    sweep.start_button.click()
    settle()
    chart, result = sweep.chart.chart, sweep.query.answer
    assert chart.y.names == ("window 2", "window 7")
    assert all((each.low <= each.x).all() and (each.x <= each.high).all() for each in chart.series)
    assert sweep.finding.text() == result.finding(AGREEMENT)

    series = next(place for place, each in enumerate(chart.series) if 1 in each.y)
    sweep.chart.point_chosen.emit(series, 0)
    sweep.use_button.click()
    settings = window.explore.training.next.settings
    assert vars(settings) == vars(result.trials[1].settings) | {"runs": 5}
    sweep.form.lists["window"].setText("3")
    settle()
    assert sweep.query.old


def test_cancel_keeps_the_choices_that_have_been_trained(sweep, settle):
    sweep.form.lists["window"].setText("2")
    sweep.form.lists["epochs"].setText("2, 100000")
    settle()
    sweep.start_button.click()
    wait_until(lambda: sweep.progress.isVisible())
    sweep.progress.cancelled.emit()
    settle()
    assert [trial.label for trial in sweep.query.answer.trials] == ["epochs 2"]
    assert "Only 1 of the 2" in sweep.pane.notes.caveats.text()
    assert sweep.start_button.isVisible()
