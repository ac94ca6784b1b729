"""The Scale and Documents pages of Study."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import wordscope as python
from tests.comparison.samples import word
from tests.journeys.study.conftest import MOVED, Key, topic, years_of
from wordscope.text.word_lists import WordList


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


def test_ranked_documents_show_their_row_and_their_group_in_a_small_window(
    study, user, session, settle, table, tmp_path, window
):
    lines = table.read_text(encoding="utf-8").splitlines()[1:]
    rows = [
        f"The long title of story {at},Stories of the kind {at % 3},{line}" for at, line in enumerate(lines)
    ]
    (path := tmp_path / "stories.csv").write_text(
        "\n".join(["title,genre,ano,text", *rows]), encoding="utf-8"
    )
    session.add_model(python.train(path, epochs=1, dimensions=8, runs=1, threads=1))
    window.resize(1280, 690)
    page = study.show_page("documents")
    settle()
    user.enter(page.list, topic(4))
    listing = page.documents
    shown = [each.title for at, each in enumerate(listing.columns) if not listing.isColumnHidden(at)]
    assert (shown[-2:], listing.columnWidth(0) > 90) == (["title", "ano"], True)
