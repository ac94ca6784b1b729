"""Every analysis is in the window, the commands and Python, and all three give one answer."""

import csv
import io
import shlex
import sys
from operator import itemgetter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import wordscope as python
from tests.comparison.samples import model_of, random_matrix, turned, word, write_dated_table
from tests.journeys.test_projects import continue_in, launch
from tests.ui.fixtures import wait_until
from tests.ui.gestures import enter
from tests.vectors.models import royal_embedding
from wordscope.analyses import ANALYSES
from wordscope.analyses.command import command_for, command_name
from wordscope.core.tasks import finish
from wordscope.training.model import Model
from wordscope.ui import registry
from wordscope.ui.generic.panel import JobPanel
from wordscope.ui.queries.analogy_panel import AnalogyPanel
from wordscope.ui.queries.neighbours_panel import NeighboursPanel
from wordscope.ui.queries.sentences_tab import SentencesTab
from wordscope.ui.scores.scores_tab import ScoresTab
from wordscope.vectors.evaluation_files import read_set


@pytest.fixture
def open_saved(session, window, settle, tmp_path):
    def open_(model, name):
        python.save_model(model, path := tmp_path / f"{name} model.wordscope")
        session.model_requested.emit(path)
        settle()
        return path

    return open_


@pytest.fixture
def copied_command(wordscope, notices):
    """Copy a panel's command, run it, and give the lines that it prints."""

    def run(menu):
        menu.copy_command()
        assert "Save" not in notices[-1].text
        line = QApplication.clipboard().text()
        words = [each.strip('"') for each in shlex.split(line, posix=sys.platform != "win32")]
        status, rows, said = wordscope(*words[1:])
        assert (words[0], status) == ("wordscope", 0), said
        assert rows
        return rows

    return run


def assert_same(shown, printed, returned):
    """Each gives a word or name, then a number."""
    for other in (printed, returned):
        assert [row[0] for row in other] == [row[0] for row in shown]
        assert [float(row[1]) for row in other] == pytest.approx([row[1] for row in shown], abs=1e-5)


def generic_panel(window, name):
    return next((each for each in window.findChildren(JobPanel) if each.name == name), None)


def test_no_analysis_is_missing_from_an_interface(window, session, settle, wordscope):
    assert registry.PANELS.keys() <= ANALYSES.keys()
    actions = {each.id for each in session.actions.items}
    for name in ANALYSES:
        assert callable(getattr(python, name))
        with pytest.raises(SystemExit) as ending:
            sys.exit(wordscope(command_name(name), "--help")[0])
        assert ending.value.code == 0
        if name in registry.PANELS:
            assert registry.PANELS[name][0] in actions
        else:
            assert session.actions.run(f"analysis:{name}")
            assert generic_panel(window, name).run_button.isVisible()
            generic_panel(window, name).close()
    settle()


def test_neighbours_a_pair_and_an_analogy(window, session, settle, open_saved, copied_command):
    path = open_saved(Model("Royal", royal_embedding()), "royal")
    near, sums = window.findChild(NeighboursPanel), window.findChild(AnalogyPanel)
    session.selection.select("king")
    session.selection.select_second("queen")
    near.floor.choose(100)
    sums.ask("king - man + woman = queen")
    sums.method.buttons["multiply"].click()
    settle()
    assert len(near.table.rows) == 3
    assert_same(near.table.rows, copied_command(near.export), python.neighbours(path, "king", min_count=100))
    returned = python.analogy(path, "king - man + woman", k=20, method="multiply")
    assert_same(sums.table.rows, copied_command(sums.export), returned)
    cosines = float(copied_command(near.pair.export)[0][0]), python.similarity(path, "king", "queen")
    assert cosines == pytest.approx([near.pair.view.scene.cosine] * 2, abs=1e-5)


def test_sentences_and_scores(window, session, settle, open_saved, copied_command, tmp_path):
    text = write_dated_table(tmp_path / "dated.csv")
    path = open_saved(python.train(text, epochs=1, dimensions=8, runs=2), "dated")
    session.selection.select(word(1, 1))
    session.actions.run("analysis:sentences")
    settle()
    tab, near = window.findChild(SentencesTab), window.findChild(NeighboursPanel)
    shown = [[row[1], row[0]] for row in tab.table.rows]
    assert shown == copied_command(tab.export) == list(map(list, python.sentences(path, word(1, 1))))
    assert [row[3] for row in near.table.rows] == [int(row[3]) for row in copied_command(near.export)]

    (own := tmp_path / "own.csv").write_text("".join(f"{word(0, 0)},{word(n, 1)},{n}\n" for n in range(6)))
    session.own_sets.set((read_set(own),))
    session.actions.run("analysis:evaluate")
    settle()
    scores = window.findChild(ScoresTab)
    returned = python.evaluate(path, pairs=own)[-1]
    assert_same(
        scores.sets.rows[-1:], copied_command(scores.export_button)[-1:], [(returned.name, returned.score)]
    )


def test_a_comparison_is_repeated_kept_and_brought_back(window, session, settle, copied_command, tmp_path):
    table = write_dated_table(tmp_path / "dated.csv", (word(0, 3), word(6, 5)))
    session.paths_requested.emit((table,))
    session.actions.run("analysis:compare")
    settle()
    window.show_workspace("compare")
    mode = window.workspaces["compare"].content.change
    mode.compare()
    settle()
    shown = list(mode.ranking.table.rows)
    returned = python.compare(table, split="year<1920")
    assert_same(shown, copied_command(mode.ranking.export)[: len(shown)], returned[: len(shown)])

    mode.setup.split.sides[0].value.setCurrentText("1910")
    assert (mode.ranking.pane.banner.isVisible(), window.status.text()[:10]) == (True, "Old result")
    mode.ranking.pane.banner.button.click()
    settle()
    first, second = session.project.results
    assert (second.result is mode.query.answer, mode.query.old) == (True, False)
    first.result = None
    session.result_views["compare"][1](reopened := finish(first.reopen()), False)
    settle()
    assert (mode.query.answer, mode.query.old) == (reopened, False)
    assert (mode.setup.split.filters[0], list(mode.ranking.table.rows)) == ("year<1920", shown)
    assert mode.neighbours.table.rows
    assert all(view.table.rows for view in mode.sentences.views)


def test_an_alignment_is_repeated_goes_old_and_comes_back(
    window, session, settle, open_saved, copied_command
):
    matrix = random_matrix()
    paths = open_saved(model_of(turned(matrix)), "ours"), open_saved(model_of(matrix), "theirs")
    session.actions.run("analysis:align")
    settle()
    mode = window.workspaces["compare"].content.languages
    mode.align()
    session.selection.select(chosen := session.model.vocabulary.words[5])
    settle()
    aligned = python.align(*paths)
    assert mode.accuracy.figures[1].text() == f"{aligned.accuracy.precision(1):.1%}"
    assert_same(mode.query.answer.rows, copied_command(mode.accuracy.export), aligned.rows)
    shown = [(row[1], row[3]) for row in mode.translate.table.rows]
    assert_same(shown, copied_command(mode.translate.export), python.translate(aligned, chosen))

    mode.setup.parallel.click()
    assert (mode.accuracy.old.isVisible(), mode.setup.start.first.isVisible()) == (True, True)
    (kept,) = session.project.results
    kept.result = None
    session.result_views["align"][1](finish(kept.reopen()), False)
    settle()
    assert (mode.setup.rotate.isChecked(), mode.accuracy.old.isVisible()) == (True, False)
    assert [(row[1], row[3]) for row in mode.translate.table.rows] == shown


def test_every_job_of_a_study(window, session, settle, open_saved, copied_command, tmp_path):
    moved = word(0, 3)
    text = write_dated_table(tmp_path / "dated.csv", (moved, word(6, 5)))
    path = open_saved(python.train(text, epochs=3, dimensions=16, runs=1), "dated")
    low, high, placed = (", ".join(word(topic, n) for n in range(6, 10)) for topic in (0, 6, 3))
    session.selection.select(moved)
    session.actions.run("analysis:differences")
    workspace = window.workspaces["study"].content

    def table_of(menu):
        """What its command prints is the start of its table, and never less than three lines."""
        printed = copied_command(menu)
        assert len(printed) > 2
        return printed, menu.result.rows[: len(printed)]

    def assert_equal(menu, returned, *columns):
        printed, shown = table_of(menu)
        pick = itemgetter(*columns)
        assert_same(*([pick(row) for row in rows[: len(shown)]] for rows in (shown, printed, returned)))

    page = workspace.word
    page.grouping.restore({"by": "year", "every": 10})
    enter(page.near.adding.field, word(6, 1))
    settle()
    page.differences.query.update()
    settle()
    assert_equal(
        page.evidence.export, python.uses(path, moved, by="year", every=10, near=word(6, 1)).rows, 1, 7
    )
    assert_equal(page.differences.export, python.differences(path, by="year", every=10), 0, 1)

    page = workspace.show_page("scale")
    page.fill(low=low, high=high, words=placed, follow=moved)
    page.edited()
    settle()
    assert_equal(page.export, python.scale(path, low=low, high=high, words=placed).rows, 0, 1)
    followed = python.scale(path, low=low, high=high, words=moved, by="year")
    assert_equal(page.tracks_export, followed.rows, 5, 1)

    page = workspace.show_page("documents")
    page.fill(words=low, rejected=word(0, 0))
    page.edited()
    settle()
    assert_equal(page.export, python.documents(path, words=low, by="year"), 0, 1)
    assert_equal(page.growing.export, python.grow(path, words=low, rejected=word(0, 0), k=30), 0, 1)
    assert_equal(page.passages_export, python.passages(path, words=low, k=100), 0, 1)


def test_a_job_with_no_panel_of_its_own_gets_one(
    window, session, settle, open_saved, copied_command, notices, qtbot
):
    path = open_saved(Model("Royal", royal_embedding()), "royal")
    session.actions.run("analysis:odd_one_out")
    panel = generic_panel(window, "odd_one_out")
    field = panel.form.inputs["words"].picker.field

    def enter(text):
        field.setText(text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        settle()

    enter("king, queen")
    assert "needs 3 different words" in panel.pane.message.detail.text()
    enter("king, queen, prince, woman, duke")
    assert "duke" in panel.pane.notes.caveats.text()
    assert "royal model" in panel.pane.notes.origin.text()
    returned = python.odd_one_out(path, "king, queen, prince, woman")
    assert panel.table.rows[0][0] == copied_command(panel.export)[0][0] == returned
    panel.export.copy_table()
    panel.export.keep()
    settle()
    first = next(csv.DictReader(io.StringIO(QApplication.clipboard().text()), delimiter="\t"))
    assert ("duke" in first["notes"], "odd-one-out" in first["command"]) == (True, True)
    assert [kept.job for kept in session.project.results] == ["odd_one_out"]

    session.add_model(Model("Unsaved", royal_embedding()))
    assert panel.pane.banner.text.text().startswith("Old result")
    panel.pane.banner.button.click()
    settle()
    panel.export.copy_command()
    assert (panel.pane.banner.isVisible(), "Save “Unsaved.wordscope”" in notices[-1].text) == (False, True)
    panel.close()


def test_the_panels_are_filled_again_after_quitting(window, session, settle, open_saved):
    matrix = random_matrix()
    open_saved(model_of(turned(matrix)), "ours")
    open_saved(model_of(matrix), "theirs")
    first, second = session.model.vocabulary.words[:2]
    window.findChild(AnalogyPanel).ask(f'"{first}" + "{second}"')
    window.findChild(NeighboursPanel).floor.choose(10)
    session.actions.run("analysis:compare")
    workspace = window.workspaces["compare"].content
    workspace.change.setup.show_source("models")
    workspace.change.compare()
    workspace.show_mode("languages").align()
    settle()
    assert window.close()

    with launch() as reopened:
        again = continue_in(reopened)
        wait_until(lambda: all(kept.result for kept in again.project.results))
        workspace = reopened.workspaces["compare"].content
        wait_until(lambda: workspace.languages.trials.table.rows and workspace.change.ranking.table.rows)
        assert workspace.modes.value == "languages"
        for mode in (workspace.change, workspace.languages):
            assert not mode.query.old
            assert command_for(mode.query.answer.request, again.model_files).to_save == []
        assert reopened.findChild(NeighboursPanel).floor.chosen == 10
        assert second in reopened.findChild(AnalogyPanel).form.question
