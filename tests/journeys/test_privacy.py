"""A researcher trains on confidential notes, corrects them, passes a model on, and has the text forgotten."""

import shutil

import pytest
from PySide6.QtWidgets import QFileDialog, QPushButton

from tests.comparison.samples import write_dated_table
from tests.corpus.makers import write
from tests.corpus.test_forgetting import kept_of
from tests.ui.fixtures import wait_until
from wordscope.io.folders import cache_folder
from wordscope.text.recipe import Recipe
from wordscope.ui.corpus.forgetting import CLEAR, FORGET
from wordscope.ui.queries.sentences_tab import SentencesTab

NOTES = "ward,text\nEast,Quimby has a cough today.\nWest,The cough is better today.\n"


@pytest.fixture
def notes(tmp_path):
    return write(tmp_path / "Clinic.csv", NOTES)


@pytest.fixture
def sentences(window, session, settle, notes):
    session.corpus_requested.emit((notes,), Recipe(drop_words="Quimby"))
    settle()
    session.training_requested.emit()
    wait_until(lambda: session.current and not session.current.training)
    session.tab_requested.emit("sentences")
    session.selection.select("cough")
    settle()
    return window.findChild(SentencesTab)


def test_sentences_show_corrected_metadata(sentences, session, settle, notes):
    assert "East" in sentences.table.rows[0]
    write(notes, NOTES.replace("East", "North"))
    session.paths_requested.emit((notes,))
    settle()
    assert "North" in sentences.table.rows[0]


def test_a_model_is_not_saved_under_the_name_of_its_text(sentences, session, settle, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given: (str(tmp_path / given[2]), ""))
    session.actions.run("model.save")
    settle()
    assert (session.current.path.name, session.current.title) == ("Model 1.wordscope", "Model 1")
    assert b"Clinic" not in session.current.path.read_bytes()


@pytest.mark.parametrize(("command", "answer"), [(FORGET, "Forget"), (CLEAR, "Clear")])
def test_forgotten_text_stays_away_until_it_is_asked_for(
    sentences, window, session, settle, answers, home, notes, command, answer
):
    window.show_workspace("corpus")
    settle()
    answers("Cancel", answer)
    session.actions.run(command)
    assert kept_of(home, "has a cough")
    session.actions.run(command)
    settle()
    window.show_workspace("explore")
    session.selection.select("today")
    settle()
    assert (session.corpus, kept_of(home, "has a cough"), notes.exists()) == (None, [], True)
    assert "is not here" in sentences.message.title.text()
    sentences.message.findChild(QPushButton).click()
    settle()
    assert len(sentences.table.rows) == 2


def test_both_models_of_a_split_with_phrases_find_their_text(
    window, session, settle, save_as, tmp_path, answers
):
    table = write_dated_table(tmp_path / "dated.csv")
    # Neither side has this pair often enough to join it alone.
    write(table, table.read_text() + "\n1900,Ice age. Ice age.\n1939,Ice age. Ice age. Ice age.")
    session.corpus_requested.emit((table,), Recipe(phrases=True, min_count=2))
    settle()
    window.show_workspace("compare")
    settle()
    mode = window.workspaces["compare"].content.change
    mode.setup.start.first.click()
    settle()
    mode.setup.open_sides.click()
    settle()
    assert [opened.corpus is not None for opened in session.models] == [True, True]
    path = save_as(tmp_path / "side.wordscope")
    session.actions.run("model.save")
    settle()
    session.actions.run("model.close")
    shutil.rmtree(cache_folder("corpora"), ignore_errors=True)
    session.model_requested.emit(path)
    settle()
    session.tab_requested.emit("sentences")
    session.selection.select("ice_age")
    settle()
    assert (session.current.path, len(window.findChild(SentencesTab).table.rows) > 1) == (path, True)

    answers("Forget")
    session.actions.run(FORGET)
    settle()
    assert (mode.query.answer, [opened.corpus for opened in session.models]) == (None, [None, None])
