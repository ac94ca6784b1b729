from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QColor

from wordscope.figures.theme import LIGHT
from wordscope.training.settings import Settings
from wordscope.ui.explore.loss_chart import LossHistory, loss_chart, smoothed
from wordscope.ui.explore.loss_tab import LossTab

EPOCHS = np.linspace(0.01, 10, 1000)


def history(losses, name="run 1", **settings):
    return LossHistory(
        name, Settings(epochs=10, **settings), np.column_stack([EPOCHS[: len(losses)], losses])
    )


def test_smoothing_takes_out_noise_and_keeps_the_steep_start():
    truth = 2 + np.exp(-3 * EPOCHS)
    means = smoothed(history(truth + np.random.default_rng(0).normal(0, 0.05, 1000)))
    assert np.abs(means - truth)[100:].max() < 0.03
    assert np.abs(means - truth)[:20].max() < 0.06


def test_an_earlier_run_is_named_by_what_differs():
    earlier = [history([3.0], dimensions=25), history([3.0], "run 2", seed=1234567890)]
    chart = loss_chart(history([2.5], "run 3"), earlier, LIGHT)
    assert [each.name for each in chart.series] == [
        "Smoothed",
        "Raw",
        "Run 1 (dimensions 25)",
        "Run 2 (seed 1234567890)",
    ]
    assert (chart.x.range, chart.flag) == ((0, 10), "2.500")


@pytest.fixture
def tab(window, session, tiny_model, settle):
    session.add_model(replace(tiny_model, name="<b>&"))
    session.add_model(tiny_model)
    settle()
    return window.findChild(LossTab)


def test_the_curve_is_drawn_across_the_plot(tab):
    image = tab.view.grab().toImage()
    accent = QColor(LIGHT.accent)
    for x in (image.width() // 3, image.width() * 2 // 3):
        assert any(image.pixelColor(x, y) == accent for y in range(image.height()))


def test_the_plot_exports_with_its_legend_and_its_numbers(tab, tiny_model, save_as, settle, tmp_path):
    save_as(tmp_path / "loss")
    dialog = tab.export.export()
    dialog.format.set_value("SVG drawing")
    dialog.save()
    tab.export_csv()
    settle()
    texts = {each.text for each in ElementTree.parse(tmp_path / "loss.svg").iterfind(".//{*}text")}
    assert {"Smoothed", "Raw", "<b>&", "Epoch", "Mean loss per prediction"} <= texts
    assert len((tmp_path / "loss.csv").read_text().splitlines()) == 1 + 2 * len(tiny_model.run.losses)


def variant(model, name, fingerprint=None, **settings):
    run = replace(model.run, settings=replace(model.run.settings, **settings))
    return replace(
        model, name=name, run=replace(run, corpus_fingerprint=fingerprint or run.corpus_fingerprint)
    )


def test_only_runs_whose_loss_measures_the_same_task_are_laid_over(window, session, tiny_model, settle):
    others = {
        "architecture": "cbow",
        "objective": "softmax",
        "negatives": 17,
        "window": 17,
        "fixed_window": not tiny_model.run.settings.fixed_window,
        "subsample": 0.017,
        "fingerprint": "the same files, prepared another way",
    }
    session.add_model(variant(tiny_model, "wider", dimensions=17))
    for field, value in others.items():
        session.add_model(variant(tiny_model, field, **{field: value}))
    session.add_model(tiny_model)
    settle()
    names = [each.name for each in window.findChild(LossTab).view.chart.series]
    assert names == ["Smoothed", "Raw", "Wider (dimensions 17)"]


@pytest.mark.parametrize("width", [1100, 1900])
def test_every_curve_is_named_and_has_a_dash_of_its_own(window, session, tiny_model, settle, width):
    window.resize(width, 720)
    for dimensions in (17, 18, 19, 20):
        session.add_model(variant(tiny_model, "letters and diaries", dimensions=dimensions))
    settle()
    tab = window.findChild(LossTab)
    tab.view.grab()
    shown = tab.legend.entries if tab.legend.fits else tab.view.scene.legend
    assert tab.legend.fits == (width == 1900)
    assert [each.name[-3:-1] for each in shown[2:]] == ["19", "18", "17"]
    assert len({each.series.dash for each in shown[2:]} - {"solid"}) == 3


def test_what_is_left_out_cannot_be_taken_for_runs_of_the_average():
    chart = loss_chart(history([2.5], "model 3"), [], LIGHT, left_out=2)
    assert chart.y.label.endswith("2 other models left out as not comparable")
