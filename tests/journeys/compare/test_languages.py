"""Compare's two languages, driven as a person would."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.comparison.samples import (
    model_of,
    random_matrix,
    turned,
    word,
    write_parallel_text,
)
from tests.journeys.compare.helpers import pick, read_csv, selected
from tests.ui.fixtures import wait_until
from tests.ui.gestures import click_row, enter
from wordscope.core.tasks import finish
from wordscope.storage.model_reader import open_model
from wordscope.ui.compare.languages.pairs_box import EDIT, OPEN_FILE
from wordscope.ui.compare.languages.pairs_dialog import PairsDialog
from wordscope.ui.compare.languages.parallel_text import ParallelDialog


@pytest.fixture
def languages(compare):
    compare.modes.buttons["languages"].click()
    return compare.languages


def test_the_example_translates_both_ways_from_the_welcome_screen(
    window, session, settle, qtbot, save_as, tmp_path
):
    window.explore.welcome.tiles["chinese-english"].click()
    settle()
    mode = window.workspaces["compare"].content.languages
    translate, scene = mode.translate, mode.centre.canvas.scene
    assert mode.centre.isVisible()
    assert translate.table.rows[0][1] == "king"
    assert mode.query.answer.rotation is not None
    assert (selected(mode.centre), scene.colouring.names) == (["国王", "king"], ("Chinese", "English"))
    assert len(scene.lines) > 15
    assert float(mode.accuracy.figures[1].text().rstrip("%")) > 70
    low, high = mode.query.answer.accuracy.interval(10)
    assert mode.accuracy.intervals[10].text() == f"{round(100 * low)}–{round(100 * high)}%"
    window.resize(1280, 690)
    settle()
    last = mode.accuracy.figures[10]
    assert last.visibleRegion().boundingRect() == last.rect()
    window.resize(1440, 900)

    enter(translate.field, "Coffee")
    settle()
    assert (session.selection.word, translate.table.rows[0][1]) == ("coffee", "咖啡")
    translate.reverse.click()
    settle()
    assert selected(mode.centre) == ["咖啡", "coffee"]
    enter(translate.field, "<b>zzz")
    settle()
    assert (translate.pane.message.title.text(), selected(mode.centre)) == ("Unknown word", [])

    mode.trials.which.buttons["misses"].click()
    click_row(mode.trials.table, 0)
    settle()
    assert mode.trials.table.rows[0][2] == translate.table.rows[0][1]
    assert mode.trials.table.rows[0][3] != 1

    rare = mode.query.answer.alignment.source.vocabulary.words[-1]
    session.selection.select(rare)
    mode.centre.joined.click()
    settle()
    scene = mode.centre.canvas.scene
    assert (scene.words[scene.guests[0]], scene.lines) == (rare, None)
    figure = save_as(tmp_path / "map.svg")
    mode.centre.export.export().save()
    settle()
    assert rare in figure.read_text(encoding="utf-8")

    session.example_requested.emit("chinese-english")
    settle()
    assert len(session.models) == 2
    session.remove(session.models[0])
    settle()
    assert mode.centre.empty.isVisible()


def test_a_rotation_from_typed_or_opened_pairs(
    languages, session, settle, qtbot, save_as, tmp_path, monkeypatch
):
    setup, matrix = languages.setup, random_matrix()
    setup.start.first.click()
    assert "Choose a source" in setup.start.problem.text()
    session.add_model(model_of(turned(matrix), "s", "Ours"))
    session.add_model(model_of(matrix, "t", "Theirs"))
    setup.start.first.click()
    settle()
    assert "share 0 words" in setup.start.problem.text()

    pick(setup.pairs.box, EDIT)
    dialog = setup.findChild(PairsDialog)
    QApplication.clipboard().setText("ice cream, helado\nto go, ir\n")
    qtbot.keyClick(dialog.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert dialog.table.cells.pairs[:2] == [("ice cream", "helado"), ("to go", "ir")]
    dialog.table.cells.replace([])
    QApplication.clipboard().setText("".join(f"s{n}\tt{n}\n" for n in range(100)) + "nope\tt1\n")
    qtbot.keyClick(dialog.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert "not in the model" in dialog.table.cells.index(100, 0).data()
    dialog.table.cells.setData(dialog.table.cells.index(101, 0), "s200")
    dialog.table.cells.setData(dialog.table.cells.index(101, 1), "t200")
    dialog.use.click()
    setup.start.first.click()
    settle()
    assert (languages.accuracy.figures[1].text(), languages.accuracy.coverage.text()) == (
        "100.0%",
        "20 of 20 words",
    )
    assert "“nope”" in setup.notes.text()

    def span():
        scene = languages.centre.canvas.scene
        return abs(scene.points[scene.lines[:, 0]] - scene.points[scene.lines[:, 1]]).mean()

    after = span()
    languages.centre.stage.buttons["before"].click()
    settle()
    assert span() > 10 * after
    languages.centre.canvas.lassoed.emit([0, 1, 2, 400, 401])
    settle()
    assert list(languages.centre.canvas.scene.words) == ["s0", "s1", "s2", "t0", "t1"]

    (tmp_path / "test.tsv").write_text("".join(f"s{n}\tt{n}\n" for n in range(300, 450)))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "test.tsv")], ""))
    pick(languages.test_pairs.box, OPEN_FILE)
    settle()
    assert languages.accuracy.coverage.text() == "100 of 150 words"

    for name, export in (
        ("induced.csv", languages.export_dictionary),
        ("turned.bin", languages.export_vectors),
    ):
        save_as(tmp_path / name)
        export()
    setup.start.again.click()
    settle()
    assert [each["target"] for each in read_csv(tmp_path / "induced.csv")] == [f"t{n}" for n in range(400)]
    assert finish(open_model(tmp_path / "turned.bin")).model.embedding.matrix == pytest.approx(
        matrix, abs=1e-4
    )


def test_training_on_parallel_text(languages, session, settle, qtbot, tmp_path):
    ours, theirs, _ = write_parallel_text(tmp_path)
    (tmp_path / "short.txt").write_text("one line\nand another\n")

    def train(*paths):
        languages.setup.parallel.click()
        languages.setup.train.click()
        dialog = next(each for each in languages.centre.findChildren(ParallelDialog) if each.isVisible())
        for field, path in zip(dialog.fields, paths, strict=True):
            field.setText(str(path))
        qtbot.keyClick(field, Qt.Key.Key_Return)

    train(ours, tmp_path / "short.txt")
    settle()
    assert "1500 lines and short has 2" in languages.setup.start.problem.text()
    train(ours, theirs)
    settle()
    assert [(opened.model.name, opened.saved) for opened in session.models] == [
        ("ours", False),
        ("theirs", False),
    ]
    session.selection.select(word(2, 2))
    settle()
    assert word(2, 2)[::-1] in [cells[1] for cells in languages.translate.table.rows]
    assert languages.accuracy.title.text() == "Held-out accuracy"
    second = session.models[1]
    stranger = session.add_model(model_of(random_matrix()))
    for target, together in ((stranger, False), (second, True)):
        pick(languages.setup.models.boxes[1], target.title)
        assert languages.setup.parallel.isChecked() == together
    session.remove(stranger)

    ours.write_text(ours.read_text() * 20)
    theirs.write_text(theirs.read_text() * 20)
    train(ours, theirs)
    wait_until(lambda: languages.query.progress.stage.startswith("Epoch"))
    languages.setup.start.progress.cancel_button.click()
    settle()
    assert [opened.model.run.finished for opened in session.models] == [True, True, False, False]
