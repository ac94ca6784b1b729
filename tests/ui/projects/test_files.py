import errno
import os

import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog

from tests.corpus.test_forgetting import kept_of
from tests.projects.samples import opened, saved, study_in
from tests.storage.samples import bare_model
from tests.ui.fixtures import wait_until
from wordscope.io.folders import data_folder
from wordscope.projects.autosave import earlier_work
from wordscope.projects.project import Project
from wordscope.text.word_lists import WordList

pytestmark = pytest.mark.usefixtures("window")
PETS = WordList(("cat", "dog"), "Pets")


def kept_models():
    return list(data_folder("unsaved").glob("*/*.wordscope"))


@pytest.fixture
def path(session, settle, save_as, tmp_path):
    """A saved project with an otherwise unsaved model."""
    session.add_model(bare_model(), saved=False)
    path = save_as(tmp_path / "Plants.wordscope-project")
    session.actions.run("project.save")
    settle()
    return path


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", refuse)


def test_an_unsaved_model_is_kept_until_it_is_closed(session, settle, answers):
    session.add_model(bare_model(), saved=False)
    wait_until(kept_models)
    answers("Don’t save")
    session.actions.run("model.close")
    settle()
    assert kept_models() == []


def test_the_title_tells_of_changes_but_not_of_the_view(session, window, settle, path):
    session.selection.select("oak")
    session.models_changed.emit()
    settle()
    assert (window.windowTitle(), kept_models()) == ("Plants – plants – Wordscope", [])
    session.keep_word_list(PETS)
    settle()
    assert window.windowTitle().startswith("Plants (not saved)")
    session.actions.run("project.save")
    settle()
    assert (opened(path).project.word_lists, session.modified.value) == ({"Pets": PETS}, False)


def test_save_asks_before_it_replaces_what_something_else_wrote(session, settle, answers, path):
    theirs = saved(Project(), path).read_bytes()
    answers("Cancel", "Replace it")
    session.actions.run("project.save")
    settle()
    assert path.read_bytes() == theirs
    session.actions.run("project.save")
    settle()
    assert len(opened(path).project.models) == 1


def test_a_project_whose_file_was_replaced_is_kept_at_quitting(window, path):
    saved(Project(), path)
    assert window.close()
    assert earlier_work()[0].detail == "unsaved changes, 1 model"


def test_work_kept_for_later_is_offered_with_its_project(session, settle, answers, notices, path):
    session.keep_word_list(PETS)
    answers("Keep for later")
    session.actions.run("project.new")
    settle()
    assert (session.models, session.project.word_lists) == ([], {})
    session.paths_requested.emit((path,))
    settle()
    assert (len(session.models), session.project.word_lists, session.modified.value) == (1, {}, False)
    notices[-1].button[1]()
    settle()
    assert (session.project.path, list(session.project.word_lists)) == (path, ["Pets"])


def test_a_damaged_project_leaves_the_open_one_alone(session, settle, answers, notices, path):
    (damaged := path.with_stem("Cut")).write_bytes(path.read_bytes()[:300])
    session.keep_word_list(PETS)
    answers("Don’t save")
    session.paths_requested.emit((damaged,))
    settle()
    assert "Cut.wordscope-project is damaged" in notices[-1].text
    assert (session.project.path, list(session.project.word_lists)) == (path, ["Pets"])


def test_a_full_disk_loses_nothing(session, window, settle, answers, notices, path, full_disk):
    before = path.read_bytes()
    full_disk()
    session.keep_word_list(PETS)
    settle()
    assert "not being kept" in notices[-1].text
    answers("Cancel", "Save project", "Keep for later")
    assert not window.close()
    assert not window.close()
    settle()
    assert os.strerror(errno.ENOSPC) in notices[-1].text
    session.actions.run("project.new")
    settle()
    assert (window.isVisible(), list(session.project.word_lists)) == (True, ["Pets"])
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_it_asks_for_documents_that_have_gone(session, settle, notices, save_as, tmp_path, monkeypatch):
    (text := tmp_path / "notes.txt").write_text("The cat sat on the mat. " * 9)
    session.paths_requested.emit((text,))
    settle()
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("My notes", True))
    session.actions.run("text.corpora:rename")
    path = save_as(tmp_path / "p.wordscope-project")
    session.actions.run("project.save")
    settle()
    moved = text.rename(tmp_path / "moved.txt")
    session.project_requested.emit(path)
    settle()
    assert f"cannot find {text}" in notices[-1].text
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(moved)], ""))
    notices[-1].button[1]()
    settle()
    assert (session.corpus.paths, session.corpus.corpus.public_name) == ((moved,), "My notes")
    assert (session.project.path, session.modified.value) == (path, True)


def test_the_chooser_shows_what_tells_models_apart(session, window, settle):
    window.resize(1280, 720)
    for run in (1, 2):
        session.add_model(bare_model(), note=f"year<1900, run {run}")
        session.rename_model(session.current, "Letters of the borough council and its many committees")
    settle()
    chooser = window.top_bar.chooser
    assert (chooser.detail.text(), "…" in chooser.name.text()) == ("no. 2", True)
    assert chooser.detail.width() >= chooser.detail.sizeHint().width()


def test_forgetting_the_text_of_an_open_project_leaves_no_trace(session, settle, answers, home, tmp_path):
    session.project_requested.emit(saved(study_in(tmp_path / "work"), tmp_path / "p.wordscope-project"))
    settle()
    questions = answers("Forget")
    session.actions.run("text.forget")
    settle()
    assert "4 kept results" in questions[0]
    assert [kept_of(home, private) for private in ("dated", "quimby", "year>1800")] == [[], [], []]
    assert (len(kept_models()), session.project.results) == (1, [])
