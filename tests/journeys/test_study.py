"""From a hunch to a finding, in a text where two words trade places in 1920."""

import csv
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

import wordscope as python
from tests.comparison.samples import word, write_dated_table
from tests.journeys.test_projects import launch
from tests.ui.fixtures import wait_until
from wordscope.figures.charts.chart import Point
from wordscope.text.word_lists import WordList
from wordscope.ui.text.reader import Reader
from wordscope.ui.text.sentence_card import SentenceCard
from wordscope.ui.widgets.style import use_theme

MOVED, OLD_FRIEND = word(0, 3), word(0, 1)
Key = Qt.Key


def topic(number, first=6, last=10):
    return ", ".join(word(number, each) for each in range(first, last))


@pytest.fixture
def table(tmp_path):
    return write_dated_table(tmp_path / "dated.csv", (MOVED, word(6, 5)))


@pytest.fixture
def model(table):
    return python.train(table, epochs=3, dimensions=16, runs=1, threads=1)


@pytest.fixture
def user(window, settle):
    """What a user does in Study."""
    window.show_workspace("study")
    settle()

    def keys(widget, *pressed):
        for key in pressed:
            QTest.keyClick(widget, key)
        settle()

    def enter(control, text):
        field = getattr(control, "field", control)
        field.setText(text)
        keys(field, Key.Key_Return)

    def press(part, label):
        (found,) = (
            each for each in part.findChildren(QPushButton) if each.isVisible() and each.text() == label
        )
        found.click()
        settle()

    def click_point(chart, series, place):
        QTest.mouseClick(
            chart, Qt.MouseButton.LeftButton, pos=chart.scene.notes.spot(Point(series, place)).toPoint()
        )
        settle()

    def read(listing, row=0):
        listing.setCurrentIndex(listing.index_of(row))
        keys(listing, Key.Key_Return)
        (reader,) = (each for each in window.findChildren(Reader) if each.isVisible())
        return reader

    workspace = window.workspaces["study"].content
    return SimpleNamespace(
        keys=keys, enter=enter, press=press, click_point=click_point, read=read, workspace=workspace
    )


@pytest.fixture
def study(user, session, settle, model):
    """The model is opened without its text, which Study finds."""
    session.add_model(model, saved=False)
    settle()
    return user.workspace


def years_of(sentences):
    return {int(row[3]) for row in sentences.table.rows}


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
    while len(page.near.chosen) > 2:
        page.near.chips.buttons[0].click()
        settle()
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


def test_a_scale_places_tests_and_follows_words(study, user, session, settle):
    page = study.show_page("scale")
    settle()
    assert page.pane.message.title.text() == "Two lists make a scale"
    for key, words in {
        "low": topic(0),
        "high": topic(6),
        "words": f"{topic(6, 0, 5)}, {MOVED}, nonesuch",
    }.items():
        user.enter(page.pickers[key], words)
    assert "nonesuch" in page.pane.notes.caveats.text()
    assert page.check.verdict.text().startswith("The scale holds")
    assert page.chart.chart.y.names[-1].startswith(f"{MOVED} (")
    user.click_point(page.chart, 0, 5)
    assert (session.selection.word, page.pickers["follow"].field.text()) == (MOVED, MOVED)
    assert (page.quotes.about.text(), MOVED in page.quotes.table.rows[0][0].lower()) == (MOVED, True)
    leanings = page.tracks_chart.chart.series[0].y
    assert max(leanings[:4]) < 0 < min(leanings[4:])
    user.click_point(page.tracks_chart, 0, 0)
    assert (page.quotes.title.text().split()[-1], max(years_of(page.quotes))) == (word(0, 6), 1904)

    user.enter(page.pickers["against"], f"{topic(0, 0, 3)}, {topic(0, 10, 12)}")
    assert page.finding.headline.text() == f"The first list leans more to “{word(6, 6)}”"
    assert page.query.answer.p < 0.01
    user.enter(page.pickers["low"], f"{topic(0)}, {word(6, 11)}")
    assert [row[0] for row in page.check.table.rows if not row[3]] == [word(6, 11)]


def test_a_list_grows_and_ranks_documents_and_passages(study, user, session, settle):
    page = study.show_page("documents")
    page.list.set_value(session.keep_word_list(WordList.typed(f"{topic(3, 0, 2)}, nonesuch", "Fourth")))
    page.list.changed.emit()
    settle()
    suggested = page.growing.table
    assert "nonesuch" in page.growing.pane.notes.caveats.text()
    suggested.setCurrentIndex(suggested.index_of(0))
    judged = []
    for key in (Key.Key_Return, Key.Key_Delete):
        judged.append(suggested.rows[0][0])
        user.keys(suggested, key)
    judged.append(suggested.rows[0][0])
    add = suggested.visualRect(suggested.index_of(0).siblingAtColumn(3)).center()
    QTest.mouseClick(suggested.viewport(), Qt.MouseButton.LeftButton, pos=add)
    settle()
    assert session.project.word_lists["Fourth"].entries[3:] == (judged[0], judged[2])
    assert page.pickers["rejected"].value.entries == (judged[1],)
    assert not {row[0] for row in suggested.rows} & set(judged)

    for rank, column in (("Meaning", 1), ("Count", 2)):
        user.press(page.rank, rank)
        scores = [row[column] for row in page.documents.rows]
        assert (len(scores), scores) == (40, sorted(scores, reverse=True))
    user.click_point(page.chart, 0, 1)
    assert sorted(int(row[5]) for row in page.documents.rows) == list(range(1905, 1910))
    assert {row[4] for row in page.passages_table.rows} <= {row[0] for row in page.documents.rows}
    reader = user.read(page.documents, 1)
    assert reader.windowTitle() == page.documents.rows[1][0]
    page.whole.click()
    user.enter(page.sentence, topic(9, 0, 8).replace(",", ""))
    best, *_, document = page.passages_table.rows[0]
    assert (page.passages_table.isVisible(), best.lower().count("jx") > 15) == (True, True)
    reader = user.read(page.passages_table)
    assert (reader.windowTitle(), best in reader.page.toPlainText()) == (document, True)
    reader.close()


def test_kept_results_and_the_controls_come_back_with_the_project(
    study, user, session, settle, save_as, tmp_path
):
    page = study.word
    user.enter(page.word, MOVED)
    user.enter(page.grouping.every.lineEdit(), "20")
    page.finding.keep.click()
    page.differences.query.update()
    settle()
    page.differences.export.keep()
    user.enter(page.word, topic(2))
    scale = study.show_page("scale")
    for key, words in {"low": topic(0), "high": topic(6), "words": topic(3), "follow": MOVED}.items():
        user.enter(scale.pickers[key], words)
    documents = study.show_page("documents")
    user.enter(documents.list, topic(4))
    for menu in (
        scale.export,
        scale.tracks_export,
        documents.export,
        documents.growing.export,
        documents.passages_export,
    ):
        menu.keep()
    tables = [[list(row) for row in each.result.rows] for each in session.project.results]
    assert len(tables) == 7
    user.enter(documents.list, topic(5))
    study.show_page("word")
    path = save_as(tmp_path / "study.wordscope-project")
    session.actions.run("project.save")
    settle()

    with launch() as again:

        def rest():
            for _ in range(6):
                QApplication.processEvents()
                wait_until(lambda: not again.session.jobs.busy)

        again.session.project_requested.emit(path)
        rest()
        study = again.workspaces["study"].content
        asked = study.word.query.answer.request
        assert (study.isVisible(), asked.words[0].text, asked.every) == (True, topic(2), 20)
        assert (study.word.differences.query.old, len(study.word.differences.table.rows)) == (False, 144)
        scale, documents = study.page("scale"), study.page("documents")
        assert documents.list.field.text() == topic(5)
        questions = study.word.query, study.word.differences.query, *scale.questions, *documents.questions
        for number, (question, rows) in enumerate(zip(questions, tables, strict=True)):
            study.kept.table.row_chosen.emit(6 - number)
            rest()
            assert (question.answer, question.old) == (again.session.project.results[number].result, False)
            assert [list(row) for row in question.answer.rows] == rows

        again.session.add_model(python.train(tmp_path / "dated.csv", epochs=1, dimensions=8, runs=1))
        again.session.remove(again.session.models[0])
        study.kept.table.row_chosen.emit(6)
        rest()
        assert study.word.pane.banner.text.text().startswith("Old result")
        study.word.pane.banner.button.click()
        rest()
        assert (study.word.query.answer.request.model, study.word.query.old) == (again.session.model, False)


def test_each_lack_is_named_with_its_next_step(user, session, settle, model, table, tmp_path, window):
    page = user.workspace.word
    message = page.pane.message
    assert message.title.text() == "A study needs a text and a model"
    vectors = python.from_vectors(list(model.vocabulary.words), model.embedding.matrix)
    imported = session.add_model(vectors)
    settle()
    assert message.title.text() == "This study needs a text"
    session.remove(imported)
    lines = [line.partition(",")[2] for line in table.read_text(encoding="utf-8").splitlines()[1:]]
    (plain := tmp_path / "plain.txt").write_text(
        "\n".join([*lines, f"{OLD_FRIEND} rarity."]), encoding="utf-8"
    )
    session.paths_requested.emit((plain,))
    settle()
    assert message.title.text() == "A study needs a model"

    session.add_model(vectors)
    user.enter(page.word, MOVED)
    assert (page.pane.showing, page.grouping.add_metadata.isVisible()) == (True, True)
    assert not page.evidence.views.buttons["path"].isEnabled()
    user.enter(page.word, "rarity")
    assert (page.pane.showing, page.finding.isVisible()) == (False, False)
    assert message.detail.text().startswith("Too little text: “rarity” has 1 use")
    user.enter(page.word, f"{MOVED}z")
    user.press(message, MOVED)
    session.paths_requested.emit((table,))
    settle()
    assert page.finding.headline.text() == "Its use differs by period"
    page.grouping.restore({"by": "year", "every": 1, "min_uses": 100})
    page.edited()
    settle()
    user.press(message, "Choose the periods for me")
    user.press(message, "Take the text as a whole")
    assert page.query.answer.grouping.names == ("all",)
    session.close_texts(lambda _paths: True, forget=True)
    settle()
    assert (page.query.answer, page.evidence.quotes.table.rows, message.title.text()) == (
        None,
        (),
        "This study needs a text",
    )


def test_a_changed_word_in_compare_has_typical_sentences_and_opens_in_study(
    window, session, settle, table, model
):
    session.paths_requested.emit((table,))
    session.add_model(model)
    window.show_workspace("compare")
    settle()
    mode = window.workspaces["compare"].content.change
    mode.compare()
    settle()
    session.selection.select(MOVED)
    settle()
    for view, letter in zip(mode.sentences.views, "ag", strict=True):
        own = [row[0].lower().replace(MOVED, "").count(f"{letter}x") for row in view.table.rows]
        assert view.count.text().endswith("the most typical first")
        assert sum(own[:20]) > 2 * sum(own[-20:])
    view.table.row_chosen.emit(0)
    view.findChild(SentenceCard).read.click()
    settle()
    assert view.table.rows[0][0] in window.findChild(Reader).page.toPlainText()
    window.findChild(Reader).close()
    mode.neighbours.study.click()
    settle()
    page = window.workspaces["study"].content.word
    assert (page.pane.isVisible(), page.query.answer.studies[0].word) == (True, MOVED)
