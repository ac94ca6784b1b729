import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

from wordscope.analyses.map import Map
from wordscope.core.tasks import finish
from wordscope.figures.charts.chart import Axis, Chart, Series, told_apart
from wordscope.figures.charts.figure import chart_figure
from wordscope.figures.theme import DARK, LIGHT
from wordscope.ui.widgets.export_dialog import ask_to_export_figure

LONG = "Leaning from a very long name of one end (−) to a yet longer name of the other end (+)"


def chart(kind="line"):
    x = np.arange(5.0)
    series = tuple(Series(f"series {n}", x, x * n + 1, DARK.clusters[n], kind) for n in range(3))
    return Chart(series, Axis(LONG), Axis(LONG), title="A title", caveats=("A caveat " * 30,))


@pytest.fixture
def saved(save_as, settle, tmp_path):
    def save(dialog, name="figure.svg"):
        path = save_as(tmp_path / name)
        dialog.save()
        settle()
        return path

    return save


def texts(path):
    return [each.text or "" for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_column_wide_chart_has_its_size_and_all_its_words(window, saved):
    dialog = ask_to_export_figure(window, "Chart", chart_figure(chart(), DARK))
    dialog.width_mm.show_number(85)
    dialog.height_mm.show_number(120)
    path = saved(dialog)
    root = ElementTree.parse(path).getroot()
    assert [round(float(root.get(side).removesuffix("mm"))) for side in ("width", "height")] == [85, 120]
    assert " ".join(texts(path)).count("A caveat") == 30
    assert set(LONG.split()) <= set(" ".join(texts(path)).split())
    assert max(map(len, texts(path))) < 70
    assert LIGHT.clusters[1].lower() in path.read_text(encoding="utf-8")


def test_a_png_has_print_resolution(window, saved):
    dialog = ask_to_export_figure(window, "Chart", chart_figure(chart(), LIGHT))
    dialog.width_mm.show_number(85)
    image = QImage(str(saved(dialog, "figure.png")))
    assert round(image.dotsPerMeterX() * 0.0254) == 600
    assert image.width() / image.dotsPerMeterX() == pytest.approx(0.085, abs=2e-4)


def test_the_title_legend_and_caption_can_be_left_out(window, saved):
    dialog = ask_to_export_figure(window, "Chart", chart_figure(chart(), LIGHT))
    dialog.title.setText("<b>Mine</b>")
    dialog.legend.setChecked(False)
    dialog.caption.setChecked(False)
    written = " ".join(texts(saved(dialog)))
    assert "<b>Mine</b>" in written
    assert not re.search("series|caveat|A title", written)


@pytest.mark.parametrize("kind", ["line", "points", "bars"])
def test_series_differ_by_more_than_colour(kind):
    assert len({each.marker for each in told_apart(chart(kind)).series}) == 3


def test_a_map_is_labelled_as_asked_and_its_model_named_in_one_step(window, session, tiny_model, saved):
    opened = session.add_model(replace(tiny_model, name="Clinic", named=False))
    result = finish(Map(model=opened.model, method="pca").run())

    def ask():
        return ask_to_export_figure(window, "Map", result.figure(LIGHT), result.notes, result.models)

    dialog = ask()
    dialog.labels.show_number(3)
    written = texts(saved(dialog))
    assert len(set(written) & set(tiny_model.vocabulary.words)) == 3
    assert "Unnamed model" in " ".join(written)
    assert "Clinic" not in " ".join(written)

    dialog = ask()
    dialog.names.fields[opened.model].setText("Letters")
    assert "Model: Letters (" in " ".join(texts(saved(dialog)))
    assert opened.model.public_name == "Letters"
    assert "Model: Letters (" in " ".join(texts(saved(ask())))
