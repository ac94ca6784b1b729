"""A historian opens a spreadsheet, prepares it, trains, and checks a word against its sentences."""

import csv
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from tests.corpus.makers import write
from tests.ui.fixtures import wait_until
from tests.ui.gestures import click_row, press
from wordscope.io.folders import cache_folder
from wordscope.training.model import Model
from wordscope.ui.corpus.panels import CorpusPanels
from wordscope.ui.corpus.pasting import PasteDialog
from wordscope.ui.queries.sentences_tab import SentencesTab
from wordscope.ui.text.sentence_card import SentenceCard

LEFT = Qt.MouseButton.LeftButton
LETTERS = [
    (
        "1850",
        "Whig",
        "Running the mill",
        "We were running the mill in New York. It runs <b & > well in 1850.",
    ),
    ("1870", "Tory", "A wet year", "The harvest failed near New York, and the mill stood still."),
    ("1921", "Whig", "Machines", "A tractor came from New York. " + " ".join(f"w{n}" for n in range(500))),
]


@pytest.fixture
def letters(tmp_path):
    rows = [("Year", "Party", "Title", "Letter"), *LETTERS]
    write(tmp_path / "letters" / "broken.pdf", "not a PDF")
    return write(tmp_path / "letters" / "all.csv", "\n".join(";".join(row) for row in rows)).parent


@pytest.fixture
def workspace(window, settle):
    window.show_workspace("corpus")
    settle()
    return window.workspaces["corpus"].content


@pytest.fixture
def opened(workspace, letters, session, settle):
    session.paths_requested.emit((letters,))
    settle()
    return workspace.findChild(CorpusPanels)


@pytest.fixture
def applied(opened, settle):
    def wait():
        wait_until(lambda: not opened.editor.busy)
        settle()

    return wait


def first_tokens(panels, session):
    words = session.corpus.corpus.origin.terms.words
    return " ".join(words[token.term] for token in panels.text.sheet.passages[0].tokens if token.row >= 0)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_every_option_shows_in_the_tokens_and_the_account(opened, session, applied, settle, qtbot):
    fields, vocabulary = opened.preparation.common.fields, opened.words.vocabulary
    assert opened.documents.table.rows[0] == ["all.csv, row 2", "1850", "Whig", "Running the mill", 14]
    assert opened.documents.show_notices.text() == "1 file skipped"
    assert "broken.pdf" in opened.documents.notices.toPlainText()
    assert "It runs <b & > well" in opened.text.sheet.toPlainText()
    assert first_tokens(opened, session) == "we were running the mill in new york"

    fields["phrases"].control.click()
    applied()
    assert opened.words.phrases.table.isVisible()
    assert first_tokens(opened, session) == "we were running the mill in new_york"
    click_row(opened.words.phrases.table, 0)
    applied()
    assert opened.words.phrases.table.rows[0] == ["new_york", pytest.approx(1), 3, "no"]

    press(fields["normalise"], "Stems")
    press(fields["numbers"], "Drop")
    own_words = opened.preparation.own_words.fields["drop_words"].control
    qtbot.keyClicks(own_words, "we were the in\r")
    applied()
    assert first_tokens(opened, session) == "run mill new york"
    account = {label: count for label, count, _share in opened.account.table.rows}
    assert (account["Stop words"], account["Numbers"]) == (7, 1)
    assert sum(account.values()) == session.corpus.corpus.tokens_read

    press(opened.words, "Vocabulary")
    qtbot.keyClicks(vocabulary.search, "Running")
    settle()
    qtbot.keyClick(vocabulary.search, Qt.Key.Key_Return)
    settle()
    assert (session.selection.word, sorted(vocabulary.forms.rows)) == ("run", [("running", 1), ("runs", 1)])

    fields["text_column"].control.setCurrentText("Title")
    applied()
    assert first_tokens(opened, session) == "run mill"
    press(opened.preparation, "Reset")
    applied()
    assert not session.corpus.corpus.recipe.arguments()


def test_a_filter_is_made_in_the_form_and_a_dead_end_has_a_way_back(opened, session, applied, qtbot):
    form = opened.documents.form
    press(opened.documents, "Filter")
    form.boxes.test.setCurrentText("is below")
    form.boxes.value.lineEdit().selectAll()
    qtbot.keyClicks(form.boxes.value, "1900\r")
    applied()
    assert (session.corpus.recipe.where, opened.documents.count.text()) == ("Year<1900", "2 of 3")
    assert session.corpus.corpus.vocabulary.row_of("tractor") is None

    minimum = opened.preparation.common.fields["min_count"].control
    minimum.setValue(99)
    applied()
    assert "under the minimum count" in opened.preparation.problem.text()
    press(opened.preparation, "Go back to what worked")
    press(opened.documents, "Year is below 1900")
    minimum.setValue(2)
    applied()
    assert len(opened.documents.table.rows) == 3
    chart = opened.zipf.view.chart
    assert (chart.marks[0].y, chart.series[0].name, chart.series[-1].name) == (2, "Kept", "Too rare")


def test_paging_clicking_a_token_and_exporting(opened, session, settle, qtbot, save_as, tmp_path):
    sheet = opened.text.sheet
    sheet.moveCursor(QTextCursor.MoveOperation.Start)
    assert sheet.find("mill")
    qtbot.mouseClick(sheet.viewport(), LEFT, pos=sheet.cursorRect().center())
    settle()
    assert session.selection.word == opened.words.vocabulary.word.text() == "mill"
    press(opened.text, "Sentences")
    settle()
    assert opened.text.sentences.count.text() == "2 uses of “mill”"

    click_row(opened.documents.table, 1)
    settle()
    assert first_tokens(opened, session).startswith("the harvest failed")
    listed = save_as(tmp_path / "words.csv")
    opened.words.vocabulary.table.export_csv()
    plot = save_as(tmp_path / "zipf.svg")
    opened.zipf.findChild(QPushButton).export().save()
    settle()
    assert read_csv(listed)[:3] == [
        ["Word", "Fate", "Count", "Spellings"],
        ["new", "kept", "3", "New"],
        ["the", "kept", "3", "the The"],
    ]
    assert "Minimum count 1" in plot.read_text(encoding="utf-8")


def test_pasted_text_is_a_corpus(workspace, session, settle):
    press(workspace.empty, "Paste text…")
    dialog = workspace.findChild(PasteDialog)
    dialog.text.setPlainText("我们喜欢北京。\n" + "The sea. " * 300)
    dialog.use.click()
    settle()
    panels = workspace.findChild(CorpusPanels)
    assert (session.corpus.corpus.name, first_tokens(panels, session)) == ("Pasted text", "我们 喜欢 北京")
    panels.text.forward.click()
    settle()
    assert panels.text.place.text().endswith("part 2 of 2")
    assert first_tokens(panels, session) == "the sea"


def test_sentences_follow_the_selection_and_come_back_for_a_reopened_model(
    opened, window, session, settle, letters, qtbot, save_as, tmp_path, monkeypatch, answers
):
    press(opened.preparation, "Train on this text")
    wait_until(lambda: session.current and not session.current.training)
    session.tab_requested.emit("sentences")
    session.selection.select("mill")
    session.selection.select_second("harvest")
    settle()
    tab = window.findChild(SentencesTab)
    sentence = [LETTERS[1][3], "all.csv, row 3", *LETTERS[1][:3]]
    assert list(tab.table.rows) == [sentence]
    exported = save_as(tmp_path / "sentences.csv")
    tab.table.export_csv()
    click_row(tab.table, 0)
    card = tab.findChild(SentenceCard)
    assert "Party: Tory" in card.facts.text()
    card.copy.click()
    assert QApplication.clipboard().text() == f"{LETTERS[1][3]} (all.csv, row 3)"
    session.selection.select_second("tractor")
    settle()
    assert [line[:-1] for line in read_csv(exported)[1:]] == [sentence]
    assert "never meet" in tab.message.title.text()
    press(tab, "Show “mill” alone")

    model = session.model
    session.set_corpus(None)
    session.add_model(model)
    settle()
    assert len(tab.table.rows) == 2

    session.add_model(Model("Imported", model.embedding))
    settle()
    assert "without their text" in tab.message.title.text()

    shutil.rmtree(cache_folder("corpora"), ignore_errors=True)
    moved = letters.rename(tmp_path / "moved")
    session.add_model(model)
    settle()
    answers("Choose a folder…")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(moved))
    press(tab, "Find the documents…")
    settle()
    assert tab.table.rows[1] == sentence
