"""From a model's scores to its mistakes, and on to other sets and other models."""

import csv
import gc
import weakref

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui import gestures
from tests.vectors.models import pupil_embedding, royal_embedding
from wordscope.core.tasks import finish
from wordscope.training.model import Model
from wordscope.ui.queries.analogy_panel import AnalogyPanel
from wordscope.ui.scores.scores_tab import ScoresTab
from wordscope.vectors.evaluation import evaluate
from wordscope.vectors.evaluation_sets import standard_sets


@pytest.fixture
def scores_of(session, window, settle):
    def show(model):
        session.add_model(model)
        session.tab_requested.emit("scores")
        settle()
        return window.findChild(ScoresTab)

    return show


@pytest.fixture
def click_row(settle):
    def click(table, row):
        gestures.click_row(table, row)
        settle()

    return click


def test_from_a_section_to_a_mistake_to_the_analogy_panel(window, scores_of, click_row, settle):
    embedding = pupil_embedding()
    tab, expected = scores_of(Model("Pupil", embedding)), finish(evaluate(embedding))
    margins = [(each.interval[1] - each.interval[0]) / 2 for each in expected]
    assert list(tab.sets.rows) == [
        (each.name, each.score, margin, each.coverage) for each, margin in zip(expected, margins, strict=True)
    ]
    assert not tab.views.buttons["epochs"].isEnabled()
    family = expected[0].sections[4]
    interval = "{:.0f}–{:.0f}%".format(*(100 * end for end in family.interval))
    assert tab.details.sections.rows[4] == ("family", family.score, interval, family.answered, 506)

    click_row(tab.details.sections, 4)
    assert tab.details.mistakes.rows == family.mistakes()
    click_row(tab.details.mistakes, 0)
    a, b, c, wanted, _given = family.mistakes()[0]
    sums = window.findChild(AnalogyPanel)
    assert (sums.sentence.text(), sums.expected.text()) == (f"{a} is to {b} as {c} is to ?", wanted)
    assert sums.rank.text() not in ("", "rank 1")
    tab.details.back_button.click()
    settle()
    assert tab.details.sections.isVisible()


def test_a_pair_that_the_model_misjudges_becomes_the_selection(session, scores_of, click_row):
    tab = scores_of(Model("Pupil", pupil_embedding()))
    click_row(tab.sets, 1)
    click_row(tab.details.pairs, 0)
    assert (session.selection.word, session.selection.second) == tab.details.pairs.rows[0][:2]


def test_a_model_that_the_standard_sets_miss_is_scored_on_ones_own(
    session, scores_of, settle, tmp_path, monkeypatch
):
    tab = scores_of(Model("Royal", royal_embedding()))
    assert tab.pane.message.title.text() == "Too few words to score"
    good, bad = tmp_path / "mine.csv", tmp_path / "letter.txt"
    good.write_text("man,king,woman,queen\nman,king,woman,prince\n")
    bad.write_text("Dear Sir")
    notices = []
    session.noticed.connect(notices.append)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(good), str(bad)], ""))
    tab.add_button.click()
    settle()
    assert [row[1] for row in tab.sets.rows] == [None, None, None, 0.5]
    assert tab.details.sections.rows == [("all", 0.5, "8–92%", 2, 2)]
    assert ["letter.txt" in each.text for each in notices] == [True]
    tab.remove_button.click()
    settle()
    assert (session.own_sets.value, tab.pane.message.isVisible()) == ((), True)


def test_the_open_models_are_compared(session, scores_of, click_row, save_as, settle, tiny_model, tmp_path):
    scores_of(tiny_model)
    tab = scores_of(Model("=Pupil", pupil_embedding()))
    tab.views.buttons["models"].click()
    settle()
    path = save_as(tmp_path / "models.csv")
    menu = tab.models_export.choices
    menu.aboutToShow.emit()
    assert (tab.models_export.isVisible(), all(each.isEnabled() for each in menu.actions())) == (True, True)
    menu.actions()[0].trigger()
    settle()
    toy, pupil = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (toy["Google analogies"], toy["Window"]) == ("", str(tiny_model.run.settings.window))
    assert (pupil["Model"], pupil["Dimensions"], pupil["Window"]) == ("'=Pupil", "24", "")
    assert float(pupil["Google analogies"]) == finish(evaluate(session.embedding))[0].score
    click_row(tab.models, 0)
    assert session.model is tiny_model


def test_a_small_screen_shows_the_current_models_scores_beside_their_coverage(window, scores_of, settle):
    window.resize(1280, 690)
    embedding = pupil_embedding()
    tab = scores_of(Model("A model with a rather long name", embedding))
    tab.views.buttons["models"].click()
    for number in range(7):
        scores_of(Model(f"Pupil {number}", embedding))
    table = tab.models
    assert (table.marked_row, table.columns[9].title) == (7, "Covers")
    assert table.viewport().rect().contains(table.visualRect(table.index_of(7).siblingAtColumn(9)))


def test_scores_are_plotted_as_a_model_trains(session, window, settle, save_as, tmp_path):
    text = tmp_path / "questions.txt"
    text.write_text("\n".join(" ".join(words) for words in standard_sets()[0].questions[::4]))
    session.paths_requested.emit((text,))
    settle()
    session.tab_requested.emit("scores")
    session.training_requested.emit()
    settle()
    tab = window.findChild(ScoresTab)
    curve = tab.chart.chart.series[0]
    assert (tab.chart.isVisible(), curve.name) == (True, "Google analogies")
    assert len(curve.x) > 1
    assert (curve.x[-1], curve.y[-1]) == (session.model.run.settings.epochs, tab.sets.rows[0][1])
    path = save_as(tmp_path / "scores.svg")
    tab.export_button.export().save()
    settle()
    assert "Google analogies" in path.read_text("utf-8")


def test_a_closed_model_is_let_go(session, scores_of, settle):
    scores_of(Model("Pupil", pupil_embedding()))
    session.selection.select(session.model.vocabulary.words[0])
    settle()
    closed = weakref.ref(session.embedding)
    scores_of(Model("Royal", royal_embedding()))
    session.remove(session.models[0])
    settle()
    gc.collect()
    assert closed() is None
