"""Neighbours and analogies, asked with the keyboard and the mouse."""

import csv
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tests.training import test_subwords
from tests.vectors.models import embedding_of, random_embedding, royal_embedding
from wordscope import from_vectors
from wordscope.projects.open_items import Suggestions
from wordscope.training.model import Model
from wordscope.ui.explore.tabs import BottomTabs
from wordscope.ui.queries.analogy_panel import AnalogyPanel
from wordscope.ui.queries.neighbours_panel import NeighboursPanel
from wordscope.ui.queries.sentences_tab import SentencesTab
from wordscope.ui.widgets.ranked_words import RankedWord, RankedWords
from wordscope.vectors.steadiness import Steadiness


@pytest.fixture
def royal(session, window, settle):
    embedding = royal_embedding()
    model = Model("Royal", embedding, embedding.matrix[::-1].copy())
    opened = session.add_model(
        model, suggestions=Suggestions(("king",), ("king - man + woman", "queen + man"))
    )
    settle()
    return opened


@pytest.fixture
def near(window, royal):
    return window.findChild(NeighboursPanel)


@pytest.fixture
def sums(window, royal):
    return window.findChild(AnalogyPanel)


@pytest.fixture
def enter(qtbot, settle):
    def type_over(field, text):
        field.setFocus()
        field.selectAll()
        qtbot.keyClicks(field, text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        settle()

    return type_over


@pytest.fixture
def press(settle):
    def click(target, label=None):
        shown = (each for each in target.findChildren(QPushButton) if each.isVisible())
        (next(each for each in shown if each.text() == label) if label else target).click()
        settle()

    return click


def listed(panel):
    return [each.word for each in panel.table.words] if panel.table.isVisible() else None


def test_from_word_to_word_and_back(qtbot, session, near, enter, press, settle):
    press(near.pane.message, "king")
    assert (listed(near)[:2], near.seen.text()) == (["prince", "queen"], "seen 500 times")
    assert list(session.neighbours.value) == listed(near)

    enter(near.field, "WOMAN")
    assert (session.selection.word, near.field.text(), listed(near)[0]) == ("woman", "woman", "queen")
    assert "“WOMAN”" in near.pane.notes.caveats.text()
    first = near.table.visualRect(near.table.model().index(0, 0)).center()
    qtbot.mouseClick(near.table.viewport(), Qt.MouseButton.LeftButton, pos=first)
    settle()
    assert (near.field.text(), near.pane.notes.isVisible()) == ("queen", False)
    press(near.back_button)
    press(near.back_button)
    assert (near.field.text(), near.back_button.isEnabled()) == ("king", False)
    press(near.forward_button)
    assert session.selection.word == "woman"


def test_a_word_is_completed_and_a_slip_is_corrected(qtbot, session, near, enter, press):
    qtbot.keyClicks(near.field, "w")
    offered = near.field.popup.model()
    assert [offered.index(row, 0).data() for row in range(offered.rowCount())] == ["woman", "well-known"]
    enter(near.field, "qeuen")
    assert (listed(near), session.selection.word) == (None, None)
    assert "“qeuen” is not in the vocabulary" in near.pane.message.detail.text()
    press(near.pane.message, "queen")
    assert (session.selection.word, listed(near)[0]) == ("queen", "king")


def test_the_floor_and_the_matrix_change_the_list(session, near, enter, press, settle):
    enter(near.field, "king")
    near.floor.choices.actions()[4].trigger()
    settle()
    assert (near.floor.text(), listed(near)) == ("Seen 100+ times", ["queen", "man", "woman"])
    press(near.spaces, "W′")
    assert (session.space, listed(near)) == ("output", ["queen", "man", "woman"])
    assert near.table.words[0].score == pytest.approx(4 / (5 * 4.04) ** 0.5)
    near.floor.choose(1000)
    settle()
    press(near.pane.message, "List all words")
    assert len(listed(near)) == 7


def test_a_file_without_counts_or_output_vectors_says_so(session, near, enter, settle):
    session.add_model(Model("Bare", embedding_of({"tea": [1, 0], "<b>": [1, 1]})))
    enter(near.field, "king")
    assert "“king” is not in the vocabulary" in near.pane.message.detail.text()
    enter(near.field, "tea")
    assert (listed(near), near.floor.isVisible()) == (["<b>"], False)
    assert not near.spaces.buttons["mean"].isEnabled()
    assert "only W" in near.spaces.buttons["mean"].toolTip()


def test_more_words_are_shown_and_exported(session, near, enter, press, save_as, settle, tmp_path):
    session.add_model(Model("Many", random_embedding(60, 8)))
    settle()
    enter(near.field, "w3")
    ten = listed(near)
    press(near.more_button)
    press(near.more_button)
    assert (len(ten), len(listed(near)), listed(near)[:10]) == (10, 59, ten)
    assert not near.more_button.isVisible()
    path = save_as(tmp_path / "near.csv")
    near.table.export_csv()
    settle()
    assert [row[0] for row in csv.reader(path.read_text("utf-8-sig").splitlines())] == ["Word", *listed(near)]


def test_a_second_word_makes_a_pair(session, near, enter, press):
    enter(near.field, "king")
    press(near.pair_button)
    enter(near.pair.field, "duke")
    assert ("“duke”" in near.pair.problem.text(), listed(near)[0]) == (True, "prince")
    enter(near.pair.field, "Queen")
    assert (session.selection.second, near.pair.view.isVisible()) == ("queen", True)
    press(near.pair.close_button)
    assert (session.selection.second, near.pair.isVisible()) == (None, False)


def test_both_panels_follow_snapshots_without_disturbing_typing(
    qtbot, session, royal, near, sums, enter, settle
):
    enter(near.field, "king")
    qtbot.keyClicks(near.field, "zz")
    moved = royal.model.embedding.matrix.copy()
    moved[[3, 6]] = moved[[6, 3]]
    session.update_model(royal, replace(royal.model, embedding=replace(royal.model.embedding, matrix=moved)))
    settle()
    assert (listed(near)[0], listed(sums)[0], near.field.text()) == ("queen", "prince", "zz")


def test_an_example_brings_its_analogies(session, sums, settle):
    assert (listed(sums)[0], sums.sentence.text()) == ("queen", "man is to king as woman is to ?")
    assert session.analogy.value == ("man", "king", "woman", "queen")
    sums.examples.actions()[1].trigger()
    settle()
    assert (sums.form.is_free, sums.plot.isVisible(), session.analogy.value) == (True, False, None)
    assert listed(sums)[0] == "king"


def test_three_words_a_method_the_inputs_and_an_expected_word(sums, enter, press):
    for field, word in ((sums.form.b, "queen"), (sums.form.a, "woman"), (sums.form.c, "man")):
        enter(field, word)
    assert sums.sentence.text() == "woman is to queen as man is to ?"
    assert set(listed(sums)[:2]) == {"king", "prince"}
    added = sums.table.words[0].score
    press(sums.method, "Multiply")
    assert sums.table.words[0].score != pytest.approx(added)
    enter(sums.expected, "prince")
    assert sums.rank.text() == f"rank {listed(sums).index('prince') + 1}"
    press(sums.leave_out)
    assert {"queen", "woman", "man"} < set(listed(sums))
    enter(sums.expected, "duke")
    assert (sums.rank.text(), "“duke”" in sums.pane.notes.caveats.text(), len(listed(sums))) == ("", True, 8)


def test_free_arithmetic_and_its_slips(sums, enter, press):
    press(sums.switch_button)
    assert sums.form.expression.text() == "king - man + woman"
    enter(sums.form.expression, '2 * "new york" -')
    assert "missing" in sums.pane.message.detail.text()
    enter(sums.form.expression, '2 * "new york" - 0.5 * kign = well-known')
    press(sums.pane.message, "king")
    assert sums.form.expression.text() == '2 * "new york" - 0.5 * king = well-known'
    assert sums.rank.text() == f"rank {listed(sums).index('well-known') + 1}"


def test_a_users_question_outlives_a_change_of_model(session, sums, enter, settle):
    enter(sums.form.c, "prince")
    session.add_model(
        Model("Other", royal_embedding()), suggestions=Suggestions((), ("queen - woman + man",))
    )
    settle()
    assert sums.sentence.text() == "man is to king as prince is to ?"


def test_opened_vectors_offer_the_classic_analogy(session, window, settle, press):
    session.add_model(Model("Opened", royal_embedding()))
    settle()
    sums = window.findChild(AnalogyPanel)
    press(sums.pane.message, "Try king − man + woman")
    assert listed(sums)[0] == "queen"


def test_a_click_beside_a_short_heading_starts_a_new_word(qtbot, session, settle, near):
    session.selection.select("man")
    settle()
    near.table.setFocus()
    qtbot.mouseClick(near, Qt.MouseButton.LeftButton, pos=near.seen.geometry().center())
    assert near.focusWidget() is near.field


def test_an_unseen_word_is_composed_and_marked_in_both_panels(session, window, enter, press, settle):
    session.add_model(test_subwords.train())
    settle()
    near, sums = window.findChild(NeighboursPanel), window.findChild(AnalogyPanel)
    enter(near.field, "karhunen")
    assert listed(near)[0].startswith("karhu")
    assert "composed" in near.pane.notes.caveats.text()
    press(near.pair_button)
    enter(near.pair.field, "lintuja")
    assert near.pair.view.isVisible()
    sums.ask("karhunen - karhussa + metsässa")
    settle()
    assert (listed(sums)[0][:5], sums.plot.isVisible()) == ("metsä", True)
    assert "composed" in sums.pane.notes.caveats.text()


def test_a_small_window_keeps_room_for_neighbours_and_sentences(window, session, near, settle):
    window.resize(1280, 720)
    session.tab_requested.emit("sentences")
    session.selection.select("king")
    session.selection.select_second("queen")
    for number in range(3):
        session.notify(f"Notice {number}")
    settle()
    assert near.table.viewport().height() >= 5 * near.table.rowHeight(0)
    tab = window.findChild(SentencesTab)
    top = tab.mapTo(window, tab.rect().topLeft()).y()
    assert [card.geometry().bottom() < top for card in window.notices.cards] == [True] * 3


def test_on_a_short_screen_the_options_fold_away_to_leave_the_plot_room(window, sums, settle, press):
    window.resize(1280, 690)
    settle()
    assert (sums.plot.height() >= 120, sums.expected.isVisible()) == (True, False)
    press(sums.more_button)
    assert (sums.expected.isVisible(), sums.more_button.isVisible()) == (True, False)


@pytest.mark.parametrize(("width", "hidden"), [(200, [2, 4]), (290, [2]), (400, [])])
def test_with_runs_the_words_and_bars_keep_their_room(session, qtbot, width, hidden):
    table = RankedWords(session, "Neighbours", "Cosine")
    qtbot.addWidget(table)
    table.resize(width + 24, 200)
    table.show()
    table.set_words([RankedWord("queen", 0.8, 700)], steadiness=[Steadiness(spread=0.03, agreeing=4, runs=5)])
    assert [column for column in range(5) if table.isColumnHidden(column)] == hidden
    assert (table.columnWidth(0) >= 88, table.columnWidth(1) >= 88) == (True, True)
    assert table.columns[1].title == "Cosine ±0.03"


@pytest.mark.parametrize("tab", ["scores", "themes"])
def test_in_the_smallest_window_no_tab_or_tool_is_squeezed(window, session, royal, settle, tab):
    window.resize(1024, 600)
    session.tab_requested.emit(tab)
    settle()
    shown = [each for each in window.findChild(BottomTabs).findChildren(QPushButton) if each.isVisible()]
    assert len(shown) > 4
    assert [each.text() for each in shown if each.text() and each.width() < each.sizeHint().width()] == []


def test_punctuation_is_not_offered_as_a_word_to_try(session, near, settle):
    words = [",", "the", "(", "12345", "said", "-----", "of", "people"]
    session.add_model(from_vectors(words, random_embedding(8, 4).matrix))
    settle()
    offered = [each.text() for each in near.pane.message.findChildren(QPushButton) if each.isVisible()]
    assert sorted(offered) == ["of", "people", "said"]


def test_an_analogy_too_long_for_its_line_is_given_as_a_proportion(session, window, sums, settle):
    window.resize(1280, 690)
    words = ["Portugal", "Lisbon", "Germany", "Berlin"]
    session.add_model(from_vectors(words, random_embedding(4, 4).matrix))
    sums.ask("Lisbon - Portugal + Germany")
    settle()
    assert sums.sentence.text() == "Portugal : Lisbon :: Germany : ?"
    assert sums.sentence.sizeHint().width() <= sums.sentence.width()
