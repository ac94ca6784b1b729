"""Every kind of file, as people save it."""

import bz2
import gzip
import lzma
import os
import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpus.makers import counts, docx, load, pdf, sentences, write, zipped
from wordscope.core.errors import WordscopeError
from wordscope.corpus.sources import unwrap_lines
from wordscope.io import compressed
from wordscope.io.decoding import read_text, utf8_blocks

FRENCH = (
    "Le garçon a bu un café très tôt, près de la fenêtre.\nL’été, le café est fermé à côté de l’église.\n"
)
RUSSIAN = "Мы долго шли по дороге и наконец увидели большой старый дом.\nВ окнах горел свет.\n"
CHINESE = "我们喜欢北京。北京是中国的首都，我们住在北京。\n今天的天气很好，我们一起去公园。\n"
PROSE = (
    "The harvest came in late that year, and the roads were too wet for the carts to reach the mill. "
    "Nobody in the valley could remember a worse autumn, though the old men claimed that they did. "
    "By the first frost the barns were only half full."
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        (RUSSIAN, "cp1251"),
        (CHINESE, "gb18030"),
    ],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(tmp_path, text, encoding, line_end):
    saved = write(tmp_path / "saved.txt", text.replace("\n", line_end).encode(encoding))
    corpus = load(saved)
    assert corpus.fingerprint == load(write(tmp_path / "clean.txt", text)).fingerprint
    assert read_text(saved) == text
    assert bool(corpus.notices) == (not encoding.startswith("utf"))


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_a_pound_sign_or_a_polish_letter_is_shown_and_can_be_set(tmp_path, name):
    polish = write(tmp_path / "polish" / name, "Łódź ma 5 żab.".encode("cp1250"))
    assert set(counts(load(polish))) == {"łódź", "ma", "5", "żab"}
    british = write(tmp_path / name, "It cost £5, or £ 6.".encode("cp1252"))
    (guess,) = load(british).origin.tokenised.encoding_guesses
    assert guess.alternatives()["cp1252"] == "£5 £"
    assert set(counts(load(british, encoding="cp1252"))) == {"it", "cost", "5", "or", "6"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("quoted", ["utf-8", "iso-8859-1", "koi8-r"])
def test_a_charset_that_the_text_only_quotes_is_not_obeyed(tmp_path, encoding, quoted):
    text = f"page,text\n1,<meta charset={quoted}>{FRENCH}"
    assert read_text(write(tmp_path / "pages.csv", text.encode(encoding))) == text


def test_a_given_encoding_is_obeyed(tmp_path):
    assert counts(load(write(tmp_path / "a.txt", "żółć".encode("iso8859-2")), encoding="latin2")) == {
        "żółć": 1
    }


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_after_megabytes_of_ascii(tmp_path, encoding):
    text = "river bank " * 250_000 + "un café très tôt"
    found = counts(load(write(tmp_path / "late.txt.gz", gzip.compress(text.encode(encoding), 1))))
    assert (found["river"], found["café"], len(found)) == (250_000, 1, 6)


def test_a_given_encoding_spares_the_utf8_files_beside_it(tmp_path):
    write(tmp_path / "old.txt", "fenêtre".encode("mac_roman"))
    write(tmp_path / "new.txt", "fenêtre")
    assert counts(load(tmp_path, encoding="mac_roman")) == {"fenêtre": 2}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [FRENCH, RUSSIAN])
def test_wide_text_that_is_not_recognised_is_named_and_can_be_read(tmp_path, text, encoding):
    path = write(tmp_path / "a.txt", text.encode(encoding))
    with pytest.raises(WordscopeError, match="set the encoding"):
        load(path)
    assert read_text(path, encoding) == text


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_bytes_that_are_not_text_are_never_read_as_words(tmp_path, encoding):
    with pytest.raises(WordscopeError, match="not text"):
        load(write(tmp_path / "a.txt", random.Random(1).randbytes(300)), encoding=encoding)


@given(st.sampled_from([b"", b'<meta charset="utf-8">']), st.binary(max_size=12))
@settings(derandomize=True, max_examples=300)
def test_any_bytes_become_sound_utf8(start, damage):
    content = start + FRENCH.encode() * 9 + damage
    assert b"".join(utf8_blocks(iter([content]), None)).decode()


def test_a_damaged_file_shows_its_words_and_the_encoding_that_mends_them(tmp_path):
    lines = "une fenêtre fermée\n".encode() * 400
    path = write(tmp_path / "a.txt", lines + b"\xe9\n" + lines)
    corpus = load(path)
    (guess,) = corpus.origin.tokenised.encoding_guesses
    assert corpus.notices == (guess.notice,)
    assert "“fenÃªtre fermÃ©e”" in guess.notice
    assert next(iter(guess.alternatives().items())) == ("utf-8", "fenêtre fermée")
    mended = load(path, encoding="utf-8")
    assert (counts(mended)["fenêtre"], mended.notices) == (800, ())


@pytest.mark.parametrize(
    ("first", "last", "encoding"), [("\0", FRENCH, "utf-8"), ("", "今日はいい天気です。\n", "iso2022_jp")]
)
def test_the_letters_that_show_an_encoding_may_come_late(tmp_path, first, last, encoding):
    text = first + f"{PROSE}\n" * 400 + last
    assert read_text(write(tmp_path / "a.txt", text.encode(encoding))) == text


@pytest.mark.parametrize("plain_lines", [60, 65, 200])
def test_an_older_encoding_after_a_long_english_preface(tmp_path, plain_lines):
    text = f"{PROSE}\n" * plain_lines + RUSSIAN * 20
    assert read_text(write(tmp_path / "a.txt", text.encode("cp1251"))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("block", [101, 128, 257])
def test_blocks_may_end_anywhere(tmp_path, monkeypatch, encoding, block):
    path = write(tmp_path / "a.txt", ((FRENCH + CHINESE + "\n") * 9).replace("\n", "\r\n").encode(encoding))
    whole = load(path, aligned=True)
    monkeypatch.setattr(compressed, "BLOCK", block)
    monkeypatch.setattr(unwrap_lines, "BLOCK", block)
    assert sentences(load(write(tmp_path / "b.txt", path.read_bytes()), aligned=True)) == sentences(whole)


@pytest.mark.parametrize(
    ("name", "pack"), [("a.txt.gz", gzip.compress), ("a.bz2", bz2.compress), ("lying.txt", lzma.compress)]
)
def test_compression_changes_nothing(tmp_path, name, pack):
    assert counts(load(write(tmp_path / name, pack(b"sea and ") + pack(b"sea")))) == {"sea": 2, "and": 1}


@pytest.mark.parametrize("width", [40, 72])
def test_hard_wrapping_changes_nothing(tmp_path, width):
    wrapped = "\n\n".join(textwrap.fill(PROSE.rstrip("."), width) for _ in range(3))
    unwrapped = "\n".join([PROSE.rstrip(".")] * 3)
    assert sentences(load(write(tmp_path / "a.txt", wrapped))) == sentences(
        load(write(tmp_path / "b.txt", unwrapped))
    )


def test_one_passage_a_line_is_not_taken_for_wrapping(tmp_path):
    lines = [" ".join(f"word{(line + place) % 10}" for place in range(12)) for line in range(30)]
    assert sentences(load(write(tmp_path / "a.txt", "\n".join(lines)))) == lines


def test_aligned_text_has_exactly_one_sentence_a_line(tmp_path):
    path = write(tmp_path / "a.txt", "\nOne. Two!\n...\n\n" + "long " * 1500 + "\nlast\u2028line")
    assert sentences(load(path, aligned=True)) == [
        "",
        "one two",
        "",
        "",
        " ".join(["long"] * 1500),
        "last line",
    ]


def test_a_pdf_loses_its_running_heads_and_page_numbers(tmp_path):
    def page(number, name):
        body = [f"{name} wrote line {letter} of a page about the harvest and the mill" for letter in "abcdef"]
        stamp = f"Downloaded from the archive, leaf {number}"
        return [
            "PARISH RECORDS",
            f"ment of {name} met",
            *body,
            f"and {name} blamed the govern-",
            stamp,
            number,
        ]

    names = ("ann", "bob", "cat", "dan", "eve")
    found = counts(
        load(write(tmp_path / "a.pdf", pdf(*(page(101 + n, name) for n, name in enumerate(names)))))
    )
    assert (found["harvest"], found["government"], found["eve"]) == (30, 4, 8)
    assert not {"parish", "downloaded", "103"} & set(found)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("govern", "ment", {"government": 1}),
        ("har", "vest", {"harvest": 2}),
        ("old", "men", {"old": 2, "men": 2}),
        ("mother-in", "law", {"mother": 1, "law": 1}),
        ("plum", "tree, a plum-tree", {"plum": 2, "tree": 2}),
    ],
)
def test_wrapped_text_is_mended_where_a_hyphen_broke_a_word(tmp_path, first, second, expected):
    text = f"{textwrap.fill(PROSE, 40)}\nThey talked all night about the {first}-\n{second} too."
    assert expected.items() <= counts(load(write(tmp_path / "a.txt", text))).items()


def test_pdf_mends_hyphens_and_joins_lines_and_pages(tmp_path):
    lines = [
        "The people of the town asked that their own govern-",
        "ment should build a bridge. It was not until the",
    ]
    corpus = load(
        write(tmp_path / "a.PDF", pdf(lines, ["spring of the next year that the work on it was", "begun."]))
    )
    assert sentences(corpus) == [
        "the people of the town asked that their own government should build a bridge",
        "it was not until the spring of the next year that the work on it was begun",
    ]


def test_word_accepts_tracked_changes_and_hides_addresses(tmp_path):
    body = (
        '<w:p><w:r><w:t xml:space="preserve">A </w:t></w:r>'
        "<w:del><w:r><w:delText>purple</w:delText></w:r></w:del>"
        '<w:ins><w:r><w:t xml:space="preserve">green mea</w:t></w:r></w:ins><w:r><w:t>dow</w:t></w:r></w:p>'
        '<w:tbl><w:tr><w:tc><w:p><w:hyperlink r:id="rId1"><w:r><w:t>birds</w:t></w:r></w:hyperlink>'
        "</w:p></w:tc></w:tr></w:tbl>"
    )
    assert sentences(load(write(tmp_path / "a.docx", docx(body)))) == ["a green meadow", "birds"]


def test_word_keeps_what_stands_between_dashes_and_drops_its_own_marks(tmp_path):
    drawing = "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
    body = (
        "<w:p><w:r><w:t>Lord ---- rode from ---- today</w:t></w:r>"
        '<w:r><w:footnoteReference w:id="2"/></w:r>'
        f'<w:r><w:drawing><wp:docPr xmlns:wp="{drawing}" descr="A picture of text"/></w:drawing></w:r>'
        '</w:p><w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'
        "<w:r><w:t>oats</w:t></w:r></w:p>"
    )
    assert sentences(load(write(tmp_path / "a.docx", docx(body)))) == ["lord rode from today", "oats"]


def test_html_gives_what_a_browser_shows(tmp_path):
    page = (
        "<title>Tab</title><style>p{color:red}</style><nav>Home</nav><!-- note --><h1>Fish &amp; chips</h1>"
        "<p><b>C</b>af&eacute;\nopen<br>now<script>var tracker</script></p><ul><li>one<li>two</ul>"
    )
    assert sentences(load(write(tmp_path / "a.html", page))) == ["fish chips", "café open now", "one", "two"]


def test_markdown_loses_its_markup(tmp_path):
    text = "---\ntitle: Hidden\n---\n# Head\n\nSee **the**\n[map](https://example.org/a) ![alt](b.png)\n"
    assert sentences(load(write(tmp_path / "a.md", text))) == ["head", "see the map"]


def test_leftover_markup_makes_no_words(tmp_path):
    text = 'A <b>f</b>ine<br /><br />caf&eacute;&nbsp;<a href="x.org">\x1b[32mAT&T\x1b[0m</a> if a<b'
    assert sentences(load(write(tmp_path / "a.csv", f"text\n{text}"))) == ["a fine café at t if a b"]


FOLDER = {
    "a.txt": b"apples plums",
    "1850s/letter 1851.TXT.gz": gzip.compress(b"apples"),
    "broken.pdf": b"%PDF-1.4 obj",
    "scan.pdf": pdf([]),
    "cut.docx": docx("")[:90],
    "old.doc": b"junk",
    "photo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "empty.txt": b"",
    "._a.txt": b"litter",
    "~$a.docx": b"litter",
    "__MACOSX/a.txt": b"litter",
    ".git/config": b"litter",
}


@pytest.mark.parametrize("packed", [False, True])
def test_a_bad_file_costs_only_itself(tmp_path, packed):
    for name, content in FOLDER.items():
        write(tmp_path / "letters" / name, content)
    corpus = load(write(tmp_path / "letters.zip", zipped(FOLDER)) if packed else tmp_path / "letters")
    assert (corpus.name, sentences(corpus)) == ("letters", ["apples", "apples plums"])
    assert (corpus.documents.name(0), corpus.documents.metadata(0)) == (
        "1850s/letter 1851.TXT.gz",
        {"year": "1851"},
    )
    reasons = {
        "broken.pdf": "damaged",
        "cut.docx": "damaged",
        "empty.txt": "no text",
        "old.doc": "damaged",
        "photo.png": "OCR",
        "scan.pdf": "OCR",
    }
    assert len(corpus.notices) == len(reasons)
    assert all(
        name in notice and why in notice
        for (name, why), notice in zip(reasons.items(), corpus.notices, strict=True)
    )


def test_names_of_files_and_folders_filter_documents(tmp_path):
    for name in ("north/a-1850.txt", "north/b-1950.txt", "south/c-1850.txt"):
        write(tmp_path / name, name[6])
    assert counts(load(tmp_path, where="folder=north and year<1900")) == {"a": 1}
    assert counts(load(tmp_path / "north", tmp_path / "south", where="folder=South")) == {"c": 1}
    assert counts(load(tmp_path, where="file~1950")) == {"b": 1}


def test_a_file_is_read_once_however_often_it_is_reached(tmp_path):
    path = write(tmp_path / "a.txt", "once")
    if os.name == "posix":
        (tmp_path / "circle").symlink_to(tmp_path)
        (tmp_path / "link.txt").symlink_to(path)
    assert counts(load(tmp_path, path)) == {"once": 1}


def test_an_archive_that_is_cut_short_says_so(tmp_path):
    packed = gzip.compress(b"river bank\n" * 400_000, 1)
    corpus = load(write(tmp_path / "a.gz", packed[: len(packed) * 9 // 10]))
    assert corpus.notices == ("Only the first part of a.gz was read: it is cut short.",)
    assert set(counts(corpus)) == {"river", "bank"}


@pytest.mark.parametrize("name", ["bomb.gz", "bomb.zip", "bomb.docx"])
def test_filler_that_unpacks_without_end_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(compressed, "_TRUSTED_SIZE", 3_000_000)
    filler = b"a " * 4_000_000
    content = gzip.compress(filler) if name == "bomb.gz" else zipped({"document.xml": filler})
    with pytest.raises(WordscopeError, match=f"Cannot read {name}: it unpacks to over 500 times"):
        load(write(tmp_path / name, content))


def test_nothing_to_read_is_explained(tmp_path):
    with pytest.raises(WordscopeError, match="no such file"):
        load(tmp_path / "absent.txt")
    with pytest.raises(WordscopeError, match="no text"):
        load(tmp_path)
    with pytest.raises(WordscopeError, match=r"empty\.txt: it has no text"):
        load(write(tmp_path / "empty.txt", "\ufeff\n"))
