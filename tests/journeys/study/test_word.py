"""From a hunch to a finding, in a text where two words trade places in 1920."""

import csv

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import wordscope as python
from tests.comparison.samples import word
from tests.journeys.study.conftest import MOVED, OLD_FRIEND, Key, topic, years_of
from wordscope.core.tasks import finish
from wordscope.ui.study.word.nearest import HEAD_ROWS
from wordscope.ui.text.metadata_columns import document_column, short_name
from wordscope.ui.widgets.style import use_theme


def test_a_word_is_followed_to_its_sentences_and_exported(study, user, session, settle, save_as, tmp_path):
    session.selection.select(MOVED)
    settle()
    page, evidence = study.word, study.word.evidence
    assert (page.word.field.text(), page.finding.headline.text()) == (MOVED, "Its use differs by period")
    assert "picked as differing most" in page.pane.notes.caveats.text()
    user.enter(page.grouping.every.lineEdit(), "decades")
    assert page.grouping.every.currentText() == "every 10 years"
    user.enter(page.near.adding, OLD_FRIEND)
    user.enter(page.near.adding, topic(6))
    old, new = (each.y for each in evidence.chart.chart.series)
    assert min(old[:2]) > max(old[2:]) + 0.5
    assert min(new[2:]) > max(new[:2]) + 0.5
    assert [each[0] for each in evidence.nearest.cells.rows[2]] == ["a", "a", "g", "g"]

    user.click_point(evidence.chart, 1, 2)
    assert years_of(evidence.quotes) <= set(range(1920, 1930))
    scores = evidence.quotes.query.answer.scores
    assert scores[0] == scores.max() > scores[-1]
    sentence, _, document, _ = evidence.quotes.table.rows[0]
    reader = user.read(evidence.quotes.table)
    shown = reader.page.toPlainText()
    source = (tmp_path / "dated.csv").read_text(encoding="utf-8")
    assert (reader.windowTitle(), sentence in shown, shown.strip("… ") in source) == (document, True, True)
    (reader.later if reader.later.isEnabled() else reader.earlier).click()
    settle()
    assert shown.strip("… ") in reader.page.toPlainText() != shown
    reader.close()

    assert page.senses.count.text() == "2 found"
    spans = []
    for card in page.senses.cards[:2]:
        card.read.click()
        settle()
        spans.append(sorted(int(row[3]) for row in evidence.quotes.table.rows))
    assert sorted(years[len(years) // 2] // 20 for years in spans) == [95, 96]

    user.press(evidence, "Contrast")
    assert {name[0] for name in evidence.chart.chart.y.names[:3]} == {"a"}
    user.click_point(evidence.chart, 1, 0)
    assert (evidence.quotes.about.text(), min(years_of(evidence.quotes))) == (
        "1930–1939, unlike 1900–1909",
        1930,
    )
    for view in ("Rate", "Path", "Closeness"):
        user.press(evidence, view)
        path = save_as(tmp_path / f"{view}.svg")
        evidence.export.export().save()
        settle()
        assert "1920–1929" in path.read_text(encoding="utf-8")
    path = save_as(tmp_path / "uses.csv")
    evidence.export.export_csv()
    page.finding.copy_methods.click()
    settle()
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row[f"{OLD_FRIEND} cosine"]) for row in rows] == pytest.approx(old, abs=1e-4)
    assert "shuffles of whole documents" in QApplication.clipboard().text()
    before = evidence.chart.chart.series[0].colour
    use_theme("dark")
    assert evidence.chart.chart.series[0].colour != before


def test_the_words_that_differ_lead_to_their_studies_and_go_old(study, user, session):
    page, panel = study.word, study.word.differences
    user.press(page.right, "Words that differ")
    user.press(panel, "Test every word by year")
    assert {row[0] for row in panel.table.rows[:2]} == {MOVED, word(6, 5)}
    panel.table.setCurrentIndex(panel.table.index_of(0))
    user.keys(panel.table, Key.Key_Return)
    assert session.selection.word == page.query.answer.studies[0].word == panel.table.rows[0][0]
    assert not panel.pane.banner.isVisible()
    user.enter(page.grouping.every.lineEdit(), "20")
    assert panel.pane.banner.text.text().startswith("Old result")
    user.press(panel, "Update")
    assert (panel.query.answer.grouping.every, panel.query.old) == (20, False)


def test_a_word_is_studied_by_keyboard(study, user, session, window, settle):
    page, evidence = study.word, study.word.evidence
    QTest.keyClicks(page.word.field, MOVED.upper())
    user.keys(page.word.field, Key.Key_Return)
    assert session.selection.word == MOVED
    window.activateWindow()
    page.word.field.setFocus()
    settle()
    stops = []
    for _ in range(60):
        stops.append(QApplication.focusWidget())
        QTest.keyClick(stops[-1], Key.Key_Tab)
    wanted = [page.word.field, page.grouping.by, page.near.chips.buttons[0], page.near.adding.field]
    wanted += [page.near.suggestions.buttons[0], page.finding.keep, evidence.chart, evidence.nearest]
    places = [stops.index(each) for each in (*wanted, evidence.quotes.table, page.senses.cards[0].read)]
    assert places == sorted(places)

    user.keys(evidence.chart, Key.Key_Right, Key.Key_Right, Key.Key_Return)
    assert evidence.quotes.about.text() == "1905–1909"
    evidence.nearest.setCurrentIndex(evidence.nearest.cells.index(2, 1))
    user.keys(evidence.nearest, Key.Key_Right)
    assert evidence.quotes.about.text() == "1910–1914"
    nearest = evidence.nearest.currentIndex().data()
    user.keys(evidence.nearest, Key.Key_Return)
    assert session.selection.word == page.query.answer.studies[0].word == nearest
    QTest.keyClicks(page.word.field, ",")
    QTest.keyClicks(page.word.field, "q")
    assert (page.pane.banner.isVisible(), window.status.text()[:10]) == (True, "Old result")
    page.word.field.popup.hide()
    session.selection.back()
    settle()
    assert (page.query.answer.studies[0].word, page.query.old) == (MOVED, False)


def test_words_that_were_picked_say_so_and_stay_with_their_word(study, user, session, settle):
    page = study.word

    def is_picked():
        return "picked as differing most" in page.pane.notes.caveats.text()

    user.enter(page.word, MOVED)
    lines = page.query.answer.studies[0].near
    assert page.finding.numbers.text().startswith(f"Closeness to “{lines[0]}” is ")
    page.near.chips.buttons[0].click()
    settle()
    assert (page.query.answer.studies[0].near, is_picked()) == (lines[1:], True)
    assert any("picked" in each for each in finish(page.query.answer.request.run()).caveats)
    user.enter(page.word, word(3, 1))
    assert page.near.chosen == []
    user.enter(page.near.adding, "nonesuch")
    assert (len(page.query.answer.studies[0].near), len(page.near.chips.buttons), is_picked()) == (3, 4, True)
    user.enter(page.near.adding, OLD_FRIEND)
    user.enter(page.word, MOVED)
    assert (page.query.answer.studies[0].near, is_picked()) == ((OLD_FRIEND,), False)


def test_a_word_of_the_last_text_does_not_greet_the_next_model(study, user, session, settle):
    user.enter(study.word.word, MOVED)
    user.enter(study.word.near.adding, OLD_FRIEND)
    assert "Model: dated" in study.window().status.text()
    session.add_model(python.from_vectors(["a", "b"], [[1, 0], [0, 1]]))
    settle()
    assert (session.selection.word, study.word.word.field.text(), study.word.near.chosen) == (None, "", [])


def test_the_nearest_words_have_room_in_a_small_window(study, user, window, settle):
    window.resize(1280, 690)
    user.enter(study.word.word, MOVED)
    user.enter(study.word.grouping.every.lineEdit(), "10")
    grid = study.word.evidence.nearest
    last = grid.rowAt(grid.viewport().height() - 1)
    assert last >= HEAD_ROWS + 5
    assert grid.rowViewportPosition(last) + grid.rowHeight(last) == grid.viewport().height()


def test_names_that_are_given_later_reach_the_result_in_view(study, user, session, settle, table, window):
    session.paths_requested.emit((table,))
    settle()
    user.enter(study.word.word, MOVED)
    session.rename_model(session.current, "Mill model")
    session.set_corpus(session.corpus, "Mill letters")
    settle()
    assert "Model: Mill model  ·  Text: Mill letters" in window.status.text()
    menu = study.word.evidence.export
    for copy in (menu.copy_methods, menu.copy_table):
        copy()
        settle()
        copied = QApplication.clipboard().text()
        assert ("Mill model" in copied, "Mill letters" in copied) == (True, True)


def test_the_rows_of_a_spreadsheet_are_told_apart_in_a_narrow_column(tmp_path):
    rows = [
        f"A long title {number},{1870 + number},The mill ran day and night for {number} long weeks."
        for number in range(9)
    ]
    (path := tmp_path / "stories.csv").write_text("\n".join(["title,year,text", *rows]), encoding="utf-8")
    documents = python.load_corpus(path).documents
    assert short_name(documents, 1) == "1871, A long title 1, row 3"
    assert document_column(documents).text(documents.name(1)) == "row 3"
