import json
import tarfile

import pandas as pd
import pytest

from tests.corpus.makers import counts, load, sentences, write, xlsx, zipped
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus.loading import corpus_from_texts, prepare_again
from wordscope.corpus.sources.name_metadata import described_by_names
from wordscope.corpus.texts import documents_of
from wordscope.text.recipe import Recipe

NOVELS = {"texts/007_Hale_Farming.txt": "the plough broke", "texts/012_Ives_Engines.txt": "the boiler burst"}


def folder_of(path, files):
    for name, content in files.items():
        write(path / name, content)
    return path


def catalogue(first, second):
    return f"name,title,sex\n{first},A Chronicle of Upland Farming,F\n{second},Memoirs of a Driver,M\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.csv", catalogue("007_Hale_Farming.txt", "012_Ives_Engines.txt")),
        ("list.csv", catalogue("007_hale_farming", "012_IVES_ENGINES")),
        ("list.csv", catalogue("007_Hale_Farming.pdf", "012_Ives_Engines.pdf")),
        ("list.csv", catalogue("C:\\me\\texts\\007_Hale_Farming.txt", "./texts/012_Ives_Engines.txt")),
        ("list.csv", catalogue("7 Hale Farming", "12-Ives-Engines")),
        ("list.csv", catalogue("7", "12")),
        ("texts/metadata.txt", catalogue("7", "12").replace(",", "\t")),
        ("list.xlsx", xlsx(Notes=[["typed up"]], Books=[["Books"], [], ["no", "sex"], [7, "F"], [12, "M"]])),
        ("list.json", json.dumps({"007_Hale_Farming": {"sex": "F"}, "012_Ives_Engines": {"sex": "M"}})),
    ],
)
def test_a_table_beside_the_texts_describes_them(tmp_path, name, content):
    corpus = load(folder_of(tmp_path, NOVELS | {name: content}), where="sex=F")
    assert (sentences(corpus), len(corpus.documents)) == (["the plough broke"], 2)
    assert len(corpus.notices) == 1
    assert corpus.notices[0].startswith(f"{name} describes all 2 documents")


def test_the_table_can_be_read_as_text_after_all(tmp_path):
    assert "chronicle" in counts(
        load(folder_of(tmp_path, NOVELS | {"list.csv": catalogue("7", "12")}), tables_as_text=True)
    )


def test_the_same_inside_archives(tmp_path):
    files = NOVELS | {"list.csv": catalogue("7", "12")}
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(folder_of(tmp_path / "books", files), "books")
    for path in (write(tmp_path / "a.zip", zipped(files)), tmp_path / "a.tar.gz"):
        assert sentences(load(path, where="sex=M")) == ["the boiler burst"]


def test_a_table_of_text_in_an_archive_is_still_read(tmp_path):
    files = {"a.csv": "id,text\n1,rain then frost\n", "b.txt": "sun"}
    with tarfile.open(tmp_path / "a.tgz", "w:gz") as archive:
        archive.add(folder_of(tmp_path / "books", files), "books")
    assert sentences(load(tmp_path / "a.tgz")) == ["rain then frost", "sun"]


def test_what_did_not_match_is_listed(tmp_path):
    table = "file,sex\none.txt,F\ntwo.txt,M\nlost.txt,F\n"
    corpus = load(folder_of(tmp_path, {"one.txt": "a", "two.txt": "b", "stray.txt": "c", "list.csv": table}))
    assert corpus.notices == (
        "list.csv describes 2 of 3 documents, matched by “file”.",
        "No row of list.csv matches stray.txt.",
        "Rows of list.csv that match no document, or repeat another: lost.txt.",
    )
    assert corpus.origin.tokenised.joins[0][2:] == (["stray.txt"], ["lost.txt"])


def test_files_of_one_name_are_told_apart_by_their_folder(tmp_path):
    table = "id,set,stars\n1,good,5\n1,bad,1\n"
    folder = folder_of(tmp_path, {"good/1.txt": "fine", "bad/1.txt": "poor", "metadata.csv": table})
    assert sentences(load(folder, where="stars>3")) == ["fine"]


def test_a_table_of_authors_describes_all_their_files(tmp_path):
    files = {
        "Hale_One.txt": "a",
        "Hale_Two.txt": "b",
        "Ives_One.txt": "c",
        "who.csv": "who,sex\nHale,F\nIves,M",
    }
    assert sentences(load(folder_of(tmp_path, files), where="sex=F")) == ["a", "b"]


def test_a_table_of_text_is_not_taken_for_metadata_by_chance(tmp_path):
    files = {"1.txt": "one", "2.txt": "two", "posts.csv": "id,text\n1,rain then frost\n2,sun at last today\n"}
    assert len(load(folder_of(tmp_path, files)).documents) == 4


def test_a_table_that_calls_itself_metadata_is_never_text(tmp_path):
    corpus = load(folder_of(tmp_path, NOVELS | {"metadata.csv": catalogue("alpha", "beta")}))
    assert "chronicle" not in counts(corpus)
    assert "none of its columns holds the documents' file names" in corpus.notices[0]


def test_an_attached_table_wins_and_is_read_again_when_it_changes(tmp_path):
    folder = folder_of(tmp_path / "books", NOVELS | {"list.csv": catalogue("7", "12")})
    table = write(tmp_path / "mine.csv", "no,sex,year\n7,M,1850\n12,,1920\n")
    corpus = finish(prepare_again(load(folder), Recipe(metadata=str(table))))
    assert [corpus.documents.column("sex")[each] for each in (0, 1)] == ["M", "M"]
    assert corpus.documents.column("sex").values == ["", "M"]
    write(table, "no,year\n7,1999\n12,1899\n")
    assert sentences(load(folder, metadata=str(table), where="year<1900")) == ["the boiler burst"]
    with pytest.raises(WordscopeError, match=r"Cannot read .*gone\.csv"):
        load(folder, metadata=str(tmp_path / "gone.csv"))


def test_an_attached_table_joins_rows_by_a_shared_column(tmp_path):
    posts = write(tmp_path / "posts.csv", "user,text\nann,rain\nbo,sun\nann,frost\n")
    users = write(tmp_path / "users.csv", "User,town\nAnn,Leeds\nCy,York\n")
    corpus = load(posts, metadata=str(users), where="town=Leeds")
    assert sentences(corpus) == ["rain", "frost"]
    assert corpus.origin.tokenised.joins[0][2:] == (["bo"], ["Cy"])


def test_texts_can_bring_the_columns_of_a_data_frame():
    sent = pd.to_datetime(["1850-03-01", "1900-01-01", None, "1921-05-02"])
    frame = pd.DataFrame({"sent": sent, "stars": pd.array([1, 2, None, 4], "Int64")})
    texts, _ = documents_of(["rain", float("nan"), "wind", "sun"])
    corpus = finish(corpus_from_texts(texts, Recipe(where="sent>1900"), metadata=frame))
    assert (sentences(corpus), corpus.documents.metadata(2)) == (
        ["sun"],
        {"sent": "1921-05-02", "stars": "4"},
    )
    with pytest.raises(WordscopeError, match="“sent” has 4 values for 1 text"):
        finish(corpus_from_texts(["rain"], metadata=frame))


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("1850/scan_1905.txt", "1850"),
        ("1850/1905.txt", "1850"),
        ("1850/letters/letter-1905.txt", "1850"),
        ("Letters 1850/IMG_1905.txt", "1850"),
        ("1850/1851-01-02.txt", "1851"),
        ("1850s/1853 diary.txt", "1853"),
        ("corpus_2019/Austen_1815_Emma.txt", "1815"),
        ("corpus_2019/1850/a.txt", "1850"),
        ("1800-1899/a.txt", ""),
        ("pg1661.txt", ""),
        ("times_18950312.txt", "1895"),
    ],
)
def test_the_year_in_a_name(name, year):
    assert described_by_names([name])["year"] == [year]


def test_numbers_that_count_files_are_no_years():
    names = [f"letter_{number:04}.txt" for number in (12, 900, 1850)]
    assert described_by_names(names)["year"] == ["", "", ""]


def test_a_table_keeps_its_own_year_where_a_cell_is_empty(tmp_path):
    corpus = load(write(tmp_path / "survey 2020.csv", "year,text\n1990,rain\n,sun\n"))
    assert [corpus.documents.column("year")[each] for each in (0, 1)] == ["1990", ""]
