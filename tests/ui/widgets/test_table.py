import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from wordscope.ui.widgets.ranked_words import RankedWord, RankedWords

WORDS = [RankedWord("=SUM(A1)", 0.5, 1200), RankedWord("<b>a very long word</b>", -0.25, 3)]


@pytest.fixture
def table(session, qtbot):
    made = RankedWords(session, "Neighbours", "Cosine")
    qtbot.addWidget(made)
    made.set_words(WORDS)
    made.resize(400, 200)
    made.show()
    return made


def test_export_keeps_words_as_text_and_numbers_as_numbers(table, save_as, settle, tmp_path):
    save_as(tmp_path / "words")
    table.export_csv()
    settle()
    header, formula, markup = csv.reader((tmp_path / "words.csv").read_text("utf-8-sig").splitlines())
    assert header == ["Word", "Cosine", "Count"]
    assert formula == ["'=SUM(A1)", "0.5", "1200"]
    assert markup == [WORDS[1].word, "-0.25", "3"]


def test_copy_takes_the_selected_rows_or_else_all(table, qtbot):
    qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert len(QApplication.clipboard().text().splitlines()) == 3
    table.selectRow(1)
    table.copy()
    assert QApplication.clipboard().text().splitlines() == [f"{WORDS[1].word}\t-0.25\t3"]


def test_a_long_table_is_copied_on_a_worker(table, settle):
    QApplication.clipboard().clear()
    table.set_words(WORDS * 1000)
    table.selectAll()
    table.copy()
    assert QApplication.clipboard().text() == ""
    settle()
    assert len(QApplication.clipboard().text().splitlines()) == 2000


def test_a_click_selects_a_word_and_shift_pairs_it(table, session, qtbot):
    for row, keys in enumerate((Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier)):
        spot = table.visualRect(table.model().index(row, 0)).center()
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, keys, spot)
    assert (session.selection.word, session.selection.second) == (WORDS[0].word, WORDS[1].word)


def test_a_tip_shows_markup_as_text(table):
    assert "&lt;b&gt;a very" in table.model().index(1, 0).data(Qt.ItemDataRole.ToolTipRole)
