"""A scholar opens a collection as it came, sees what was made of it, and changes that with a click."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.comparison.samples import topical_sentences, word
from tests.corpus.makers import counts, write, xlsx
from tests.journeys.test_corpus import click_row, press
from tests.ui.fixtures import wait_until
from wordscope.ui.corpus.panels import CorpusPanels

SWAPPED = word(0, 3), word(6, 5)


@pytest.fixture
def open_folder(window, session, settle):
    def open_(folder):
        window.show_workspace("corpus")
        settle()
        session.paths_requested.emit((folder,))
        settle()
        return window.workspaces["corpus"].content.findChild(CorpusPanels)

    return open_


@pytest.fixture
def applied(settle):
    def wait(panels):
        wait_until(lambda: not panels.editor.busy)
        settle()

    return wait


@pytest.fixture
def choose_file(monkeypatch):
    return lambda path: monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))


def write_novels(folder):
    """In the novels by women, two words trade places. Nothing in a file's name says who wrote it."""
    rows = [["Novels of the collection"], [], ["Title", "File", "Author's gender", "Published"]]
    for number in range(40):
        gender = "FM"[number % 2]
        trade = dict(zip(SWAPPED, SWAPPED[::-1], strict=True)) if gender == "F" else {}
        lines = (" ".join(trade.get(each, each) for each in line) for line in topical_sentences(150, number))
        write(
            folder / "texts" / f"Novel {number:03}.txt", "".join(f"{line.capitalize()}.\n" for line in lines)
        )
        rows.append([f"The chronicle of a parish, volume {number}", f"novel_{number}", gender, 1840 + number])
    write(folder / "catalogue.xlsx", xlsx(Books=[*rows, ["A lost romance", "novel_99", "F", 1900]]))
    return folder


def test_novels_with_a_spreadsheet_are_compared_by_gender(open_folder, window, session, settle, tmp_path):
    documents = open_folder(write_novels(tmp_path / "novels")).documents
    assert documents.count.text() == "40 documents"
    assert documents.table.rows[1][2:4] == ["M", "1841"]
    assert "chronicle" not in counts(session.corpus.corpus)
    documents.show_metadata.click()
    assert documents.metadata.summary.text().startswith("catalogue.xlsx describes all 40 documents")
    assert [cells[0] for cells in documents.metadata.unmatched.rows] == ["novel_99"]

    window.show_workspace("compare")
    settle()
    mode = window.workspaces["compare"].content.change
    mode.setup.split.column.setCurrentText("Author's gender")
    assert [side.value.currentText() for side in mode.setup.split.sides] == ["F", "M"]
    mode.setup.start.first.click()
    settle()
    assert {cells[0] for cells in mode.ranking.table.rows[:2]} == set(SWAPPED)


def test_a_table_is_attached_and_filtered_by(open_folder, session, applied, choose_file, tmp_path):
    for name in ("rain", "frost", "sun"):
        write(tmp_path / "letters" / f"{name}.txt", name)
    panels = open_folder(tmp_path / "letters")
    documents = panels.documents
    choose_file(
        write(tmp_path / "dates.csv", "letter,sent\nrain,2 May 1850\nfrost,1 June 1861\nsun,9 May 1870")
    )
    documents.show_metadata.click()
    press(documents, "Attach a table…")
    applied(panels)
    assert documents.metadata.isVisible()

    documents.filter.click()
    form = documents.form
    assert (form.column.currentText(), form.boxes.value.currentText()) == ("sent", "1850-05-02")
    form.boxes.test.setCurrentText("is between")
    form.boxes.value.setCurrentText("1861-06")
    form.apply.click()
    applied(panels)
    assert set(counts(session.corpus.corpus)) == {"frost", "sun"}


def test_each_step_of_cleaning_is_seen_and_undone(
    open_folder, session, applied, choose_file, qtbot, tmp_path
):
    texts = ["we shew it https://t.co/a [Applause]", "frost came", "the sun rose", "frost came"]
    for number, text in enumerate(texts):
        write(tmp_path / "posts" / f"{number}.txt", f"Daily Bugle\n{text}")
    panels = open_folder(tmp_path / "posts")
    press(panels.words, "Cleaning")
    page = panels.words.cleaning
    assert page.fields["keep_links"].help.text() == "Left out 1 link: 4 tokens."
    assert (page.duplicates.rows[0], page.recurring.rows[0]) == (
        ["3.txt", "1.txt", "exact"],
        ["Daily Bugle", 3],
    )
    click_row(page.duplicates, 0)
    assert panels.text.place.text() == "3.txt"

    press(page.fields["drop_duplicates"], "Exact")
    press(page.fields["recurring_lines"], "Drop")
    qtbot.keyClicks(page.fields["ignore"].control, "[applause]\r")
    applied(panels)
    choose_file(write(tmp_path / "spellings.csv", "old,new\nshew,show\n"))
    page.load_table.click()
    wait_until(lambda: panels.editor.recipe.spellings)
    applied(panels)
    assert counts(session.corpus.corpus) == dict.fromkeys(
        ("we", "show", "it", "frost", "came", "the", "sun", "rose"), 1
    )
    account = {label: count for label, count, _share in panels.account.table.rows}
    assert account == {"Kept": 8, "Links": 4, "Ignored text": 1, "Duplicates": 4, "Recurring lines": 6}

    page.fields["keep_links"].control.click()
    press(page.fields["drop_duplicates"], "None")
    applied(panels)
    assert [counts(session.corpus.corpus)[each] for each in ("https", "frost")] == [1, 2]


def test_a_damaged_file_is_mended_with_one_click(open_folder, window, session, settle, applied, tmp_path):
    write(tmp_path / "texts" / "damaged.txt", "Le café est fermé ".encode() + b"\xff ici")
    write(tmp_path / "texts" / "sound.txt", "crème")
    panels = open_folder(tmp_path / "texts")
    assert "café" not in counts(session.corpus.corpus)
    press(window.notices.cards[-1], "Read as UTF-8")
    settle()
    assert {"café", "crème"} < set(counts(session.corpus.corpus))

    bar = panels.documents.encoding
    press(bar, "Detect it again")
    applied(panels)
    assert "damaged.txt" in bar.said.text()
    next(action for action in bar.menu.actions() if action.text().startswith("café")).trigger()
    applied(panels)
    assert "café" in counts(session.corpus.corpus)
