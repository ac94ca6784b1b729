"""Compare's change of use, driven as a person would."""

import re
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

import wordscope as api
from tests.comparison.samples import (
    model_of,
    random_matrix,
    topical_sentences,
    word,
    write_dated_table,
)
from tests.corpus.makers import write
from tests.journeys.compare.helpers import read_csv, selected
from tests.ui.gestures import click_row, enter
from wordscope.analyses.command import Command
from wordscope.analyses.compare import CompareModels, CompareSides
from wordscope.core.tasks import finish
from wordscope.corpus.examples import STATE_OF_THE_UNION
from wordscope.storage.model_writer import save_model
from wordscope.ui.compare.change import mode as change_mode
from wordscope.ui.text import documents

SWAPPED = word(0, 3), word(6, 5)


def test_splitting_a_corpus_leads_to_the_evidence(window, compare, session, settle, qtbot, save_as, tmp_path):
    mode = compare.change
    mode.setup.start.first.click()
    assert "Open a corpus" in mode.setup.start.problem.text()
    session.paths_requested.emit((write_dated_table(tmp_path / "dated.csv", SWAPPED),))
    settle()
    window.show_workspace("compare")
    assert mode.setup.split.filters == ("year<1920", "")
    mode.setup.start.first.click()
    mode.setup.start.progress.cancel_button.click()
    settle()
    assert mode.query.answer is None
    mode.map.empty.findChild(QPushButton).click()
    settle()
    assert {cells[0] for cells in mode.ranking.table.rows[:2]} == set(SWAPPED)

    enter(mode.ranking.field, SWAPPED[0].upper())
    settle()
    assert selected(mode.map) == [SWAPPED[0]] * 2
    assert "Every run passed" in mode.neighbours.verdict.text()
    first = mode.neighbours.table.rows[0]
    assert (first[0][0], first[1:3], first[3][0]) == ("a", (3, "distinctive"), "g")
    years = [[int(cells[2]) for cells in view.table.rows] for view in mode.sentences.views]
    assert [(min(each), max(each)) for each in years] == [(1900, 1919), (1920, 1939)]
    click_row(mode.neighbours.table, 0, 3)
    assert session.selection.word == first[3]

    mode.ranking.which.buttons["beyond"].click()
    assert 2 <= len(mode.ranking.table.rows) < 10
    save_as(tmp_path / "ranking.csv")
    mode.ranking.export.export_csv()
    settle()
    table = read_csv(tmp_path / "ranking.csv")
    assert (len(table), table[0]["beyond noise"], table[0]["seeds"]) == (144, "yes", "1 2 3")
    mode.ranking.table.header.column_clicked.emit(0)
    mode.ranking.table.export_csv()
    settle()
    shown = sorted(cells[0] for cells in mode.ranking.table.rows)
    resorted = read_csv(tmp_path / "ranking.csv")
    assert [line["word"] for line in resorted] == shown
    session.selection.select("absent")
    settle()
    assert "is not ranked" in mode.map.empty.title.text()

    mode.setup.open_sides.click()
    settle()
    assert [opened.model.name for opened in session.models] == ["dated, year<1920", "dated, year>=1920"]
    session.selection.select(word(1, 1))
    settle()

    window.show_workspace("compare")
    mode.setup.source.buttons["models"].click()
    mode.setup.start.first.click()
    settle()
    assert session.selection.word in SWAPPED
    assert not mode.ranking.which.buttons["beyond"].isEnabled()
    assert all(view.table.rows for view in mode.sentences.views)


def test_the_chosen_settings_are_used_and_caveats_reach_every_export(
    window, compare, session, settle, save_as, tmp_path
):
    mode = compare.change
    session.paths_requested.emit((write_dated_table(tmp_path / "dated.csv"),))
    settle()
    window.explore.training.next.choose({"dimensions": 12, "epochs": 3})
    window.show_workspace("compare")
    assert "dimensions 12, epochs 3" in mode.setup.training.text()
    mode.setup.start.first.click()
    settle()
    changes = mode.query.answer.changes
    assert (changes.models[0].embedding.dimensions, changes.models[1].run.settings.epochs) == (12, 3)
    assert "would pass by chance" in mode.setup.notes.text()
    session.selection.select(changes.compared.words[changes.listing[-1]])
    settle()
    assert "25 nearest of the 144 ranked words" in mode.neighbours.key.text()
    exports = {
        "map.svg": lambda: mode.map.export.export().save(),
        "map.csv": mode.map.export_coordinates,
        "neighbours.csv": mode.neighbours.table.export_csv,
    }
    for name, export in exports.items():
        path = save_as(tmp_path / name)
        export()
        settle()
        text = " ".join(re.sub("<[^>]*>", " ", path.read_text(encoding="utf-8")).split())
        for caveat in ("This may be noise.", "of the 144 ranked words", changes.chance, *changes.notices):
            assert caveat in text
    mode.ranking.table.copy_all()
    assert "beyond noise\tnotes" in QApplication.clipboard().text()


def test_the_copied_command_names_the_files_that_were_opened(window, compare, session, settle, tmp_path):
    paths = [tmp_path / "old.bin", tmp_path / "new one.vec"]
    for seed, path in enumerate(paths):
        finish(save_model(model_of(random_matrix(seed=seed)), path))
        session.model_requested.emit(path)
        settle()
    window.show_workspace("compare")
    setup = compare.change.setup
    setup.source.buttons["models"].click()
    setup.start.first.click()
    settle()
    setup.copy_command.click()
    assert Command(["compare", *map(str, paths)], []).line in QApplication.clipboard().text()


def test_a_side_whose_text_has_moved_asks_for_it(compare, session, settle, tmp_path, monkeypatch):
    text = write(tmp_path / "text.txt", "\n\n".join(map(" ".join, topical_sentences(400, 0))))
    trained = api.train(text, dimensions=8, epochs=1)
    finish(save_model(trained, tmp_path / "own.wordscope"))
    api.forget(text)
    moved = text.rename(tmp_path / "moved.txt")
    session.add_model(api.open_model(tmp_path / "own.wordscope"))
    session.add_model(api.from_vectors(list(trained), trained.embedding.matrix[::-1]))
    compare.change.setup.source.buttons["models"].click()
    compare.change.setup.start.first.click()
    settle()
    own, ready_made = compare.change.sentences.views
    find = own.message.findChild(QPushButton)
    assert (find.text(), ready_made.isVisible()) == ("Find the documents…", False)
    monkeypatch.setattr(documents, "confirm", lambda *given: given[3])
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(moved)], ""))
    find.click()
    settle()
    assert own.table.rows[0][1] == "moved.txt"


@pytest.mark.parametrize("chosen", [{}, {"floor": 3}, {"neighbours": 7}])
def test_a_kept_comparison_sets_only_the_options_that_were_chosen(compare, session, tmp_path, chosen):
    corpus = api.load_corpus(write_dated_table(tmp_path / "dated.csv"))
    sides = finish(
        CompareSides(corpus, question={"split": "year<1920", **chosen}, settings={"epochs": 1}).run()
    )
    for found in (sides, finish(CompareModels(*sides.changes.models, measure=chosen).run())):
        compare.change.show_kept(found)
        assert compare.change.setup.options.chosen() == chosen


def test_two_groups_are_offered_before_a_column_of_row_numbers(compare, session, settle, tmp_path):
    rows = (f"{n},{'good' if n % 2 else 'bad'},a film to talk about" for n in range(20))
    (tmp_path / "reviews.csv").write_text("\n".join(["id,verdict,text", *rows]))
    session.paths_requested.emit((tmp_path / "reviews.csv",))
    settle()
    assert compare.change.setup.split.filters == ("verdict=bad", "verdict=good")


def test_the_one_click_example_splits_at_1900(compare, settle, tmp_path, monkeypatch):
    table = write_dated_table(tmp_path / "speeches.csv", SWAPPED)
    table.write_text(table.read_text().replace("\n190", "\n180").replace("\n191", "\n181"))
    monkeypatch.setattr(change_mode, "STATE_OF_THE_UNION", replace(STATE_OF_THE_UNION, path=str(table)))
    compare.change.map.empty.findChild(QPushButton).click()
    settle()
    assert compare.change.map.canvas.scene.colouring.names == ("Before 1900", "From 1900")
    assert selected(compare.change.map)[0] in SWAPPED


def test_two_corpora_are_the_sides_and_all_of_an_old_comparison_fades(compare, session, settle, tmp_path):
    for number, name in enumerate(("ours/a.txt", "ours/more/b.txt", "theirs/c.txt")):
        write(tmp_path / name, "\n\n".join(map(" ".join, topical_sentences(400, number))))
    session.chosen_settings.set({"epochs": 2, "dimensions": 8})
    session.paths_requested.emit((tmp_path / "ours", tmp_path / "theirs"))
    settle()
    mode = compare.change
    assert mode.setup.split.filters == ("corpus=ours", "corpus=theirs")
    mode.compare()
    settle()
    parts = mode.map.canvas, mode.neighbours.pane, *mode.sentences.views
    assert [part.graphicsEffect() for part in parts] == [None] * 4
    for button in (mode.map.export, mode.neighbours.export):
        QApplication.clipboard().clear()
        button.choices.actions()[-1].trigger()
        assert QApplication.clipboard().text() == mode.query.answer.methods
    mode.setup.split.column.setCurrentText("file")
    settle()
    assert all(part.graphicsEffect() for part in parts)
