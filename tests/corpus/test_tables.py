import io
import json
import zipfile

import pytest

from tests.corpus.makers import counts, load, of_text, sentences, write, xlsx, zipped
from wordscope.core.errors import WordscopeError
from wordscope.corpus.sources.stop_lists import read_stop_list, read_word_list
from wordscope.io.tables.headers import below_title
from wordscope.io.tables.small import read_rows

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
    "twice.csv": f'Id,Year,Letter\n1,1890,"{BAD}"\nId,Year,Letter\n2,1921,{GOOD}\n',
    "open quote.csv": f'Id,Year,Letter\n1,1890,"{BAD}\n2,1921,{GOOD}\n3,1922,\n',
    "open quotes.csv": f'Letter,Year,Id\n"{BAD},1890,1\n"{GOOD}",1921,2\n,1922,3\n',
    "escaped.csv": f'Id,Year,Letter\n1,1890,"{BAD}_x000D_\n"\n2,1921,{GOOD}\n3,1922,NA\n',
    "row names.tsv": f'"Letter"\t"Year"\n"1"\t"{BAD}"\t1890\n"2"\t"{GOOD}"\t1921\n',
    "qualtrics.csv": "ResponseId,Year,Letter\nResponse ID,Which year was it?,Please copy out your letter\n"
    + ",".join(['"{""ImportId"":""QID1""}"'] * 3)
    + f'\nR_1a,1890,"{BAD}"\nR_2b,1921,{GOOD}\n',
    "qualtrics.xlsx": xlsx(
        A=[["ResponseId", "Year", "Letter"], ["Response ID", "Year", "Copy it"], *ROWS[1:]]
    ),
    "monkey.csv": "Respondent ID,Year,Which crops?,,Letter\n,Response,Oats,Rye,Open-Ended Response\n"
    f'11,1890,Oats,Rye,"{BAD}"\n12,1921,,Rye,{GOOD}\n',
    "tabs.txt": "\n".join("\t".join(map(str, row)) for row in ROWS),
    "commas.txt": f'Id,Year,Letter\n1,1890,"{BAD}"\n2,1921,{GOOD}\n',
    "lines.txt": "\n".join(map(json.dumps, RECORDS)),
    "list.txt": json.dumps(RECORDS, indent=1),
    "tweets.js": "window.YTD.tweets.part0 = " + json.dumps(RECORDS, indent=1),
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
        "good\train then frost\ngood\tsun at last\n",
        "day_1,rain then frost\nday_2,sun at last\n",
        "wet,rain then frost.\ndry,sun at last.\n",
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


def test_an_unclosed_quotation_mark_is_named_and_a_cell_of_several_lines_is_left_whole(tmp_path):
    text = 'year,text\n1850,"one\nhe said "two" and\n1851,"three\n1852,four\n1853,"five\nsix"\n'
    corpus = load(write(tmp_path / "a.csv", text), where="year>1850")
    assert sentences(corpus) == ["three", "four", "five", "six"]
    assert len(corpus.documents) == 4
    assert "a quotation mark in row 3 is not closed" in corpus.notices[0]


def test_a_survey_with_one_answer_loses_only_its_questions(tmp_path):
    text = "V1,Q1,Q2\nResponseID,This is a multiple choice question.,Say more.\nR_2Y,2,Hello world\n"
    assert sentences(load(write(tmp_path / "a.csv", text))) == ["hello world"]


def test_values_that_repeat_the_names_of_their_columns_are_still_a_row(tmp_path):
    text = "id,prose,verse,text\n1,prose,verse,rain\n2,,verse,sun\n"
    assert sentences(load(write(tmp_path / "a.csv", text))) == ["rain", "sun"]


def test_rows_with_no_text_are_counted(tmp_path):
    corpus = load(write(tmp_path / "a.csv", "id,text\n1,rain\n2,\n3,[deleted]\n"))
    assert corpus.notices[0] == "Left out of a.csv: rows with no text (2)."


def test_a_mark_of_no_text_is_left_out_of_each_of_several_columns(tmp_path):
    path = write(tmp_path / "a.csv", "title,selftext\nMoss,[removed]\nNA,It grows\nNULL,[deleted]\n")
    corpus = load(path, text_column="title+selftext")
    assert sentences(corpus) == ["moss", "it grows"]
    assert corpus.notices == ("Left out of a.csv: rows with no text (1).",)


def test_a_survey_keeps_its_three_header_rows_beside_a_column_that_was_filled_down(tmp_path):
    ids = '"{""ImportId"":""QID1""}"'
    rows = f"Id,Q1,Wave\nResponse,How was it?,one\n{ids},{ids},one\nR_1a,The bus was late,one\n"
    assert sentences(load(write(tmp_path / "a.csv", rows))) == ["the bus was late"]


def test_several_columns_can_be_read_as_one_text(tmp_path):
    path = write(tmp_path / "a.csv", "title,abstract\nMoss,It grows\nFern,\n")
    assert sentences(load(path, text_column="Title+abstract")) == ["moss", "it grows", "fern"]


def test_a_first_row_with_a_gap_is_not_taken_for_a_title(tmp_path):
    text = "1,,north,rain then frost\n2,Ann,south,sun at last\n3,Bo,east,wind all day\n"
    assert len(load(write(tmp_path / "a.csv", text)).documents) == 3


@pytest.mark.parametrize("dimension", ["", '<dimension ref="A1:XFD1048576"/>'])
@pytest.mark.parametrize("stray", ["XFD1048576", "XFD2", "A1048576"])
def test_a_stray_far_cell_changes_nothing(tmp_path, dimension, stray):
    cells = {"A1": "text", "B1": "party", "A2": "rain", "B2": "Whig", "A3": "sun", "B3": "Tory", stray: "."}
    corpus = load(write(tmp_path / "a.xlsx", sparse_xlsx(cells, dimension)), where="party=whig")
    assert (sentences(corpus), corpus.documents.name(0)) == (["rain"], "a.xlsx, row 2")


def sparse_xlsx(cells, dimension):
    rows = {}
    for place, text in cells.items():
        cell = f'<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>'
        rows.setdefault(place.lstrip("ABDFX"), []).append(cell)
    data = "".join(f'<row r="{number}">{"".join(row)}</row>' for number, row in rows.items())
    with zipfile.ZipFile(io.BytesIO(xlsx(Data=[]))) as book:
        members = {name: book.read(name).decode() for name in book.namelist()}
    name = "xl/worksheets/Data.xml"
    return zipped(members | {name: members[name].replace("<sheetData>", f"{dimension}<sheetData>{data}")})


def test_a_stray_far_cell_in_an_open_document(tmp_path):
    def row(text, before=""):
        cell = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        return f"<table:table-row>{before}{cell}</table:table-row>"

    void = '<table:table-cell table:number-columns-repeated="16000"/>'
    far = f'<table:table-row table:number-rows-repeated="1048000">{void}</table:table-row>{row(".", void)}'
    table = f'<table:table table:name="A">{row("text")}{row("rain")}{far}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{table}</office:document-content>",
    }
    assert sentences(load(write(tmp_path / "a.ods", zipped(members)))) == ["rain"]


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
    rows = below_title(iter(read_rows(write(tmp_path / "pairs.txt", text))))
    assert [cells for _number, cells in rows] == [["cat", "chat"], ["dog", "chien"]]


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


@pytest.mark.parametrize(
    "text",
    [
        "Dear Ann,\nwell, it rained all the week\nand, as ever, we stayed in\n",
        "Rain, rain\ngo away, come again another day\nall the children, they want to play\n",
        "\tIt rained all the week.\n\tWe stayed in by the fire.\n",
        "it rained all the week\til a plu toute la semaine\nwe stayed in all day\ton est resté ici\n",
        "rain\t12\nsun\t7\n",
        '{"It rained", she said} and left\n',
    ],
)
def test_text_that_only_starts_like_a_table_is_read_whole(tmp_path, text):
    assert counts(load(write(tmp_path / "a.txt", text))) == counts(of_text(text))


def test_a_phrase_in_a_column_of_words_stays_whole(tmp_path):
    assert len(read_word_list(write(tmp_path / "places.csv", "new york\nleeds\nnew delhi\n")).entries) == 3


@pytest.mark.parametrize(
    "content",
    [
        "word,count\nice age,12\ntotal,3\nTotal,15\n",
        "ice age,12\ntotal,3\n",
        "```csv\nword,count\nice\xa0age,12\ntotal,3\n```\n",
    ],
)
def test_a_word_list_holds_no_counts_totals_or_fences(tmp_path, content):
    assert read_word_list(write(tmp_path / "a.csv", content)).entries == ("ice age", "total")


def test_parquet(tmp_path):
    from arro3.core import Array, DataType, Table
    from arro3.io import write_parquet

    texts, days = Array(["rain", None, "sun"], DataType.string()), Array([0, 1, 20000], DataType.int32())
    content = io.BytesIO()
    write_parquet(Table.from_pydict({"body": texts, "day": days.cast(DataType.date32())}), content)
    corpus = load(write(tmp_path / "a.parquet", content.getvalue()), where="day>2000")
    assert (sentences(corpus), corpus.documents.name(1)) == (["sun"], "a.parquet, row 3")
    assert corpus.notices[0] == "Left out of a.parquet: rows with no text (1)."


@pytest.mark.parametrize("name", ["tags.txt", "tags.csv", "tags.tsv"])
def test_a_hashtag_in_a_word_list_is_no_comment(tmp_path, name):
    path = write(tmp_path / name, "# my tags\n#metoo\nfreedom\n")
    assert read_word_list(path).entries == ("#metoo", "freedom")
