import csv

from PySide6.QtWidgets import QFileDialog, QInputDialog

from tests.storage.samples import bare_model
from tests.ui.gestures import press
from wordscope.analyses.odd_one_out import OddOneOut
from wordscope.analyses.similarity import Similarity
from wordscope.core.tasks import finish
from wordscope.text.word_lists import WordList
from wordscope.ui.generic.panel import JobPanel
from wordscope.ui.projects.results_dialog import ResultsDialog
from wordscope.ui.projects.word_lists_dialog import WordListsDialog
from wordscope.ui.widgets.word_list_picker import WordListPicker


def test_kept_results_are_renamed_exported_reopened_and_removed(
    session, window, settle, save_as, answers, tmp_path, monkeypatch
):
    model, shown = bare_model(), []
    request = Similarity(model, *model.vocabulary.words[:2])
    first, second = (session.keep(finish(request.run())) for _ in range(2))
    assert second.name == f"{first.name} (2)"
    session.show_results("similarity", "learn", lambda result, _: shown.append(result))
    session.actions.run("results.show")
    dialog = window.findChild(ResultsDialog)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Close pair", True))
    press(dialog, "Rename…")
    path = save_as(tmp_path / "pair.csv")
    press(dialog, "Export as CSV…")
    settle()
    header, line = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert (second.name, "command" in header, len(line)) == ("Close pair", True, len(header))
    answers("Remove")
    press(dialog, "Remove")
    first.result = None
    press(dialog, "Open")
    settle()
    assert (session.project.results, window.top_bar.workspaces.value) == ([first], "learn")
    assert shown[0].rows == first.table.rows


def test_a_kept_result_with_no_workspace_opens_beside_its_form(session, window, settle):
    model = bare_model()
    session.add_model(model)
    words = WordList.of(model.vocabulary.words[:3])
    kept = session.keep(finish(OddOneOut(model, words).run()))
    kept.result = None
    session.actions.run("results.show")
    press(window.findChild(ResultsDialog), "Open")
    settle()
    panel = window.findChild(JobPanel)
    assert (panel.query.answer.rows, panel.query.old) == (kept.table.rows, False)
    assert panel.form.values["words"].entries == words.entries


def test_a_list_is_kept_edited_exported_and_imported(session, window, settle, save_as, tmp_path, monkeypatch):
    picker, changes = WordListPicker(session, "Words"), []
    picker.setParent(window)
    picker.changed.connect(lambda: changes.append(picker.value))
    picker.field.setText("oak, ice age")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Trees", True))
    picker.keep_as_list()
    session.actions.run("lists.edit")
    dialog = window.findChild(WordListsDialog)
    dialog.words.appendPlainText("#metoo\n-ish\n国王")
    path = save_as(tmp_path / "Trees.txt")
    press(dialog, "Export…")
    settle()
    entries = ("oak", "ice age", "#metoo", "-ish", "国王")
    assert changes[-1] == WordList(entries, "Trees")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    press(dialog, "Import…")
    settle()
    dialog.name.setText("Copy")
    dialog.accept()
    assert list(session.project.word_lists.values()) == [
        WordList(entries, name) for name in ("Trees", "Copy")
    ]
