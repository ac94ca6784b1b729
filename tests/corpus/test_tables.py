import json

import pytest

from tests.corpus.makers import counts, load, sentences, write, xlsx
from wordscope.corpus.sources.stop_lists import read_stop_list
from wordscope.corpus.sources.tables import read_table
from wordscope.errors import WordscopeError

ROWS = [
    ["Id", "Year", "Letter"],
    [1, 1890, "Rain, then frost; no crop"],
    [2, 1921, "A good harvest at last"],
    [3, 1922, ""],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
BAD, GOOD = "Rain, then frost; no crop", "A good harvest at last"
SAVED = {
    "commas.csv": f'Id,Year,Letter\n1,1890,"{BAD}"\n2,1921,{GOOD}\n3,1922,\n',
    "spaced.csv": f'Id, Year, Letter\n1, 1890, "{BAD}"\n2, 1921, {GOOD}\n3, 1922',
    "unquoted.csv": f"Id,Year,Letter\n1,1890,{BAD}\n2,1921,{GOOD}\n3,1922,\n",
    "excel.csv": "\ufeffsep=;\r\nLetters;;\r\nSaved;1 May;\r\n\r\n"
    f'Id;Year;Letter\r\n1;1890;"{BAD}"\r\n;;\r\n2;1921;{GOOD}\r\n3;1922;\r\n',
    "titled.csv": f"Letters received, by year\nId|Year|Letter\n1|1890|{BAD}\n2|1921|{GOOD}\n",
    "indexed.csv": f',Year,Letter\n0,1890,"{BAD}"\n1,1921,{GOOD}\n',
    "stray quote.tsv": f'Id\tYear\tLetter\n1\t1890\t"{BAD}\n2\t1921\t{GOOD}\n3\t1922\t\n',
    "unicode.csv": "\n".join("\t".join(map(str, row)) for row in ROWS).encode("utf-16"),
    "book.xlsx": xlsx(Notes=[["About"], ["typed up"]], Data=[["Letters"], [], *ROWS]),
    "lines.jsonl": "\n\n".join(map(json.dumps, [*RECORDS, {"Letter": None}])),
    "array.jsonl": json.dumps(RECORDS),
    "lines.json": ",\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps({"version": 1, "items": RECORDS}, indent=1),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    path = write(tmp_path / name, SAVED[name])
    assert sentences(load(path)) == ["rain then frost no crop", "a good harvest at last"]
    early = load(path, where="YEAR<1900", text_column="letter")
    assert (sentences(early), early.documents.metadata(0)["Year"]) == (["rain then frost no crop"], "1890")


@pytest.mark.parametrize(
    "text",
    [
        "text\nrain, then frost\nsun, at last\n",
        'Diary\n\nEntry\n"rain, then frost"\nsun at last\n',
        'How was the weather?\n"rain, then frost"\nsun at last\n',
        "rain then frost\nsun at last\n",
        "1,rain then frost\n2,sun at last\n",
        "link,note\nhttps://example.org/a/very/long/address/1,rain then frost\n"
        "https://example.org/a/very/long/address/2,sun at last",
    ],
)
def test_the_text_is_found_with_one_column_no_header_or_long_addresses(tmp_path, text):
    assert sentences(load(write(tmp_path / "a.csv", text))) == ["rain then frost", "sun at last"]


def test_the_proposed_column_is_named_and_can_be_changed(tmp_path):
    path = write(tmp_path / "a.csv", "title,story\nRain,It rained for a week\n")
    assert load(path).notices == ("The text was taken from the column “story”.",)
    assert counts(load(path, text_column="TITLE")) == {"rain": 1}
    with pytest.raises(WordscopeError, match="no column “body”; its columns are title, story"):
        load(path, text_column="body")


def test_a_cell_may_be_huge_and_hold_lines(tmp_path):
    cell = "river bank\n" * 150_000
    assert counts(load(write(tmp_path / "a.csv", f'id,text\n1,"{cell}"\n2,river\n')))["river"] == 150_001


def test_json_lines_split_at_line_feeds_alone_and_name_a_broken_line(tmp_path):
    text = '{"text": "calm\u2028sea \\ud83d", "by": {"name": "Ann"}}\n{"text": \n{"text": ["calm", "sky"]}\n'
    corpus = load(write(tmp_path / "a.jsonl", text))
    assert counts(corpus) == {"calm": 2, "sea": 1, "sky": 1}
    assert (corpus.documents.name(1), corpus.documents.metadata(0)) == ("a.jsonl, row 3", {"by.name": "Ann"})
    assert "line 2 is not valid JSON" in corpus.notices[0]


def test_sheets_with_the_same_text_column_are_all_read(tmp_path):
    book = xlsx(
        North=[["Answer"], ["more buses"]], Codes=[["Code"], ["x"]], South=[["answer"], ["fewer cars please"]]
    )
    corpus = load(write(tmp_path / "a.xlsx", book), where="sheet=north")
    assert sentences(corpus) == ["more buses"]
    assert "the sheet “Codes” was left out" in corpus.notices[0]


@pytest.mark.parametrize(
    "text", ["cat\tchat\ndog\tchien\n", "Pairs\n\ncat;chat\n;\ndog;chien", "cat  chat\r\ndog chien\r\n"]
)
def test_small_tables_for_other_readers(tmp_path, text):
    assert read_table(write(tmp_path / "pairs.txt", text)) == [["cat", "chat"], ["dog", "chien"]]


def test_a_stop_list_keeps_no_order_and_no_comments(tmp_path):
    assert (
        read_stop_list(write(tmp_path / "stop.txt", "# mine\nthou, art\r\nthe | article\n")) == "art the thou"
    )


@pytest.mark.parametrize(
    "table",
    [
        "Word,Fate,Count\nthou,kept,9\nart,kept,7\n",
        "Mine\n\nnote;stop word\nold;thou\nverb;art\n",
        "thou,art",
    ],
)
def test_a_stop_list_in_a_table_is_its_column_of_words(tmp_path, table):
    assert read_stop_list(write(tmp_path / "stop.csv", table)) == "art thou"
