import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog, QPushButton

from tests.corpus.makers import write
from tests.storage.samples import (
    MATRIX,
    ROWS,
    TEXT,
    WORDS,
    assert_holds,
    bare_model,
    full_model,
    opened,
    saved,
)
from tests.ui.fixtures import wait_until
from wordscope.core.tasks import Progress
from wordscope.ui.models import opener
from wordscope.ui.models.size_dialog import SizeDialog
from wordscope.ui.models.welcome_section import ModelsSection
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.progress import ProgressRow
from wordscope.vectors import quantised_index

pytestmark = pytest.mark.usefixtures("window")


def test_several_files_open_with_their_repairs_and_become_recent(
    session, window, settle, notices, tmp_path, monkeypatch
):
    paths = [
        write(tmp_path / "a&b.vec", TEXT + b"pad 0 0 0\n"),
        saved(full_model(), tmp_path / "m.wordscope"),
    ]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
    session.actions.run("model.open")
    settle()
    assert {(added.title, added.path) for added in session.models} == {
        ("a&b", None),
        ("m", paths[1]),
    }
    assert any("Left out 1 row" in notice.text for notice in notices)
    while session.models:
        session.actions.run("model.close")
    settle()
    chips = window.findChild(ModelsSection).findChildren(QPushButton)
    next(chip for chip in chips if chip.text() == "a&&b.vec" and chip.isVisible()).click()
    settle()
    assert_holds(session.model)
    assert session.actions.run(f"model.recent:{tmp_path / 'm.wordscope'}")
    settle()
    assert len(session.models) == 2


def test_a_large_file_shows_its_cost_and_its_first_words_are_never_saved_over_it(
    session, window, settle, save_as, tmp_path, monkeypatch
):
    monkeypatch.setattr(opener, "ASK_FROM", 100)
    monkeypatch.setattr(opener, "free_memory", lambda: 620)
    path = saved(bare_model(), tmp_path / "large.wordscope")
    session.paths_requested.emit((path,))
    settle()
    dialog = window.findChild(SizeDialog)
    assert (session.models, dialog.everything.isEnabled()) == ([], False)
    dialog.count.setValue(3)
    assert dialog.cost.text() == "486 bytes of memory"
    dialog.accept()
    settle()
    assert_holds(session.model, WORDS[:3], MATRIX[:3])
    save_as(tmp_path / "top.wordscope")
    session.actions.run("model.save")
    settle()
    assert_holds(opened(path).model)
    assert len(opened(tmp_path / "top.wordscope").model.embedding) == 3


def test_an_open_file_is_shown_again_unless_it_has_changed(session, settle, tmp_path):
    path = tmp_path / "v.vec"
    for content, count in ((TEXT, 1), (None, 1), (ROWS, 2)):
        session.model_requested.emit(write(path, content) if content else path)
        settle()
        assert len(session.models) == count


def test_the_example_opens_once_with_its_suggestions(session, window, settle):
    for _ in range(2):
        window.explore.welcome.tiles["general-english"].click()
    settle()
    session.example_requested.emit("general-english")
    settle()
    (added,) = session.models
    assert (added.model.name, added.saved, added.path) == ("General English", True, None)
    assert added.suggestions.analogies[0] == "king - man + woman"


def test_a_zip_of_several_asks_which(session, settle, monkeypatch, tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("2d.txt", b"a 1.5 2\nb 2.5 1\n")
        archive.writestr("3d.txt", ROWS)
    monkeypatch.setattr(QInputDialog, "getItem", lambda _parent, _title, _label, items, *_: (items[1], True))
    session.paths_requested.emit((tmp_path / "glove.zip",))
    settle()
    assert_holds(session.model)


def test_a_file_cut_short_offers_the_words_before_the_cut(session, settle, notices, tmp_path):
    session.model_requested.emit(write(tmp_path / "v.vec", TEXT[:-8]))
    settle()
    label, step = notices[-1].button
    assert (session.models, label) == ([], "Open 3 words")
    step()
    settle()
    assert_holds(session.model, WORDS[:3], MATRIX[:3])


def test_opening_shows_progress_and_can_be_cancelled_and_begun_again(
    session, window, settle, tmp_path, monkeypatch
):
    def endless(*_):
        while True:
            yield Progress("Opening", 1, 4, "words")

    path, activity = write(tmp_path / "v.vec", TEXT), window.findChild(Activity)
    with monkeypatch.context() as slowed:
        slowed.setattr(opener, "open_model", endless)
        session.model_requested.emit(path)
        wait_until(lambda: any(row.bar.value() == 250 for row in activity.findChildren(ProgressRow)))
        wait_until(activity.isVisible)
        activity.findChildren(ProgressRow)[-1].cancel_button.click()
        settle()
    assert (session.models, activity.isVisible()) == ([], False)
    session.model_requested.emit(path)
    settle()
    assert_holds(session.model)


def test_a_large_model_is_indexed_once_it_has_stopped_training(session, window, settle, monkeypatch):
    monkeypatch.setattr(quantised_index, "INDEXED_FROM", 1)
    added = session.add_model(full_model(), training=True)
    settle()
    assert quantised_index.index_of(added.model.embedding) is None
    session.set_training(added, False)
    settle()
    assert quantised_index.index_of(added.model.embedding) is not None
