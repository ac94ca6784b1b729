import numpy as np
import pytest

from tests.storage.samples import MATRIX, assert_holds, bare_model, full_model, opened, saved
from wordscope.training.model import OUTPUT

pytestmark = pytest.mark.usefixtures("window")


def test_save_asks_where_once_and_save_as_always(session, settle, save_as, tmp_path):
    added = session.add_model(bare_model(), saved=False)
    first = save_as(tmp_path / "first.wordscope")
    session.actions.run("model.save")
    settle()
    assert (added.saved, added.path) == (True, first)
    second = save_as(tmp_path / "second.wordscope")
    session.update_model(added, bare_model(matrix=-MATRIX))
    session.actions.run("model.save")
    settle()
    np.testing.assert_array_equal(opened(first).model.embedding.matrix, -MATRIX)
    session.actions.run("model.save_as")
    settle()
    assert (added.path, second.exists()) == (second, True)


def test_a_model_whose_file_is_replaced_by_another_is_unsaved_again(session, settle, save_as, tmp_path):
    earlier = session.add_model(full_model(), path=save_as(tmp_path / "m.wordscope"))
    session.add_model(bare_model(), saved=False)
    session.actions.run("model.save")
    settle()
    assert (earlier.saved, earlier.path) == (False, None)


def test_export_writes_the_space_shown_and_does_not_count_as_saving(session, settle, save_as, tmp_path):
    added = session.add_model(full_model(), saved=False)
    session.set_space(OUTPUT)
    path = save_as(tmp_path / "v.tsv")
    session.actions.run("model.export")
    settle()
    assert_holds(opened(path).model, added.model.vocabulary.words, -MATRIX)
    assert not added.saved


def test_closing_an_unsaved_model_asks_first(session, settle, answers, save_as, tmp_path):
    session.add_model(bare_model(), saved=False)
    path = save_as(tmp_path / "m.wordscope")
    answers("Cancel", "Save")
    session.actions.run("model.close")
    assert session.models
    session.actions.run("model.close")
    settle()
    assert not session.models
    assert_holds(opened(path).model)


def test_quitting_waits_for_a_save(session, window, settle, save_as, tmp_path):
    session.add_model(bare_model(), saved=False)
    path = save_as(tmp_path / "m.wordscope")
    session.actions.run("model.save")
    assert not window.close()
    settle()
    assert not window.isVisible()
    assert_holds(opened(path).model)


def test_a_failed_save_keeps_the_window_and_the_model(
    session, window, settle, answers, notices, save_as, tmp_path
):
    added = session.add_model(bare_model(), saved=False)
    save_as(tmp_path / "gone" / "m.wordscope")
    session.actions.run("model.save")
    window.close()
    settle()
    assert (window.isVisible(), added.saved) == (True, False)
    save_as(tmp_path / "m.wordscope")
    notices[-1].button[1]()
    settle()
    assert (window.isVisible(), added.saved) == (True, True)


@pytest.fixture
def replaced(session, settle, tmp_path):
    """An open model, over whose file another has been written."""
    session.model_requested.emit(saved(bare_model(), tmp_path / "m.wordscope"))
    settle()
    saved(bare_model(matrix=-MATRIX), tmp_path / "m.wordscope")
    return session.current


def test_save_asks_before_it_replaces_what_something_else_wrote(
    session, settle, answers, save_as, tmp_path, replaced
):
    theirs, mine = replaced.path, save_as(tmp_path / "mine.wordscope")
    for answer in ("Cancel", "Save elsewhere…"):
        answers(answer)
        session.actions.run("model.save")
        settle()
        assert_holds(opened(theirs).model, matrix=-MATRIX)
    assert_holds(opened(mine).model)
    mine.write_text("notes")
    answers("Replace it")
    session.actions.run("model.save")
    settle()
    assert_holds(opened(mine).model)


def test_a_model_whose_file_was_replaced_is_not_closed_unasked(session, window, answers, replaced):
    answers("Cancel")
    session.actions.run("model.close")
    assert session.models == [replaced]


def test_a_file_that_was_only_touched_is_saved_over_unasked(session, settle, answers, tmp_path):
    session.model_requested.emit(path := saved(bare_model(), tmp_path / "m.wordscope"))
    settle()
    path.write_bytes(path.read_bytes())
    session.update_model(session.current, bare_model(matrix=-MATRIX))
    session.actions.run("model.save")
    settle()
    assert_holds(opened(path).model, matrix=-MATRIX)


def test_a_suffix_added_after_the_dialog_replaces_nothing_unasked(
    session, settle, answers, save_as, tmp_path
):
    (theirs := tmp_path / "m.wordscope").write_text("notes")
    session.add_model(bare_model(), saved=False)
    save_as(tmp_path / "m")
    answers("Cancel")
    session.actions.run("model.save")
    settle()
    assert theirs.read_text() == "notes"
