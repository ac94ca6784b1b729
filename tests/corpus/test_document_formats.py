"""What word processors, typesetters and archivers save."""

import gzip
import io
import os
import tarfile
import textwrap
import unicodedata

import pytest

from tests.corpus.makers import counts, docx, load, pdf, read, sentences, write, zipped
from tests.mishaps.documents import DOCUMENTS
from wordscope.core.errors import WordscopeError


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


RAISED = '<w:vertAlign w:val="superscript"/>'
BOX = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (
            f"<w:moveFrom>{run('late ')}</w:moveFrom>{run('we came ')}<w:moveTo>{run('late')}</w:moveTo>",
            ["we came late"],
        ),
        (
            f'{run("we ")}<w:r><m:AlternateContent xmlns:m="m"><m:Choice>{BOX}</m:Choice>'
            f"<m:Fallback>{BOX}</m:Fallback></m:AlternateContent></w:r>{run('came')}",
            ["we came", "boxed"],
        ),
        (run("mill") + run("12", RAISED) + run(" on the 4") + run("th", RAISED), ["mill on the 4th"]),
        (
            f"{run('far')}<w:r><w:noBreakHyphen/></w:r>{run('off')}{run(' unseen', '<w:vanish/>')}",
            ["far off"],
        ),
        (f'<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("O")}</w:p><w:p>{run("nce")}', ["once"]),
    ],
)
def test_word_counts_each_word_once_and_whole(tmp_path, paragraph, expected):
    assert sentences(read(tmp_path, "a.docx", docx(f"<w:p>{paragraph}</w:p>"))) == expected


def test_open_document_text(tmp_path):
    content = (
        '<o:document-content xmlns:o="o" xmlns:t="t"><o:style o:name="T1"><o:p o:text-position="super 58%"/>'
        "</o:style><o:body><t:tracked-changes><t:p>deleted</t:p></t:tracked-changes><t:p>Old<t:s/>"
        '<t:span>mi</t:span>ll<t:span t:style-name="T1">2</t:span> by<t:note><t:note-citation>1'
        "</t:note-citation><t:note-body><t:p>A note</t:p></t:note-body></t:note> night"
        "<o:annotation><t:p>comment</t:p></o:annotation></t:p></o:body></o:document-content>"
    )
    package = zipped({"META-INF/manifest.xml": "<m/>", "content.xml": content})
    assert sentences(read(tmp_path, "a.odt", package)) == ["old mill by night", "a note"]


@pytest.mark.parametrize("name", ["a.rtf", "a.doc", "a.txt"])
def test_rich_text_under_any_name(tmp_path, name):
    content = rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}\'e4\'ee\'ec{\super 1} {\b ca}f\u233?\par end}"
    assert sentences(read(tmp_path, name, content)) == ["дом café", "end"]


def test_a_book_is_read_in_the_order_of_its_spine(tmp_path):
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="in/book.opf"/></container>',
        "in/book.opf": "<package><metadata><creator>Ada Reed</creator></metadata>"
        '<item id="a" href="a%20b.html" media-type="text/html"/><item id="z" href="z.html" '
        'media-type="text/html"/><itemref idref="z"/><itemref idref="a"/></package>',
        "in/a b.html": "<html><head><title/></head><body>second</body></html>",
        "in/z.html": "<p>first</p>",
    }
    corpus = read(tmp_path, "a.epub", zipped(book))
    assert (sentences(corpus), corpus.documents.metadata(0)) == (["first", "second"], {"author": "Ada Reed"})
    book["META-INF/encryption.xml"] = '<e><CipherReference URI="in/z.html"/></e>'
    with pytest.raises(WordscopeError, match="protected"):
        read(tmp_path, "b.epub", zipped(book))


def test_html_loses_its_note_marks(tmp_path):
    page = '<p>mill<sup>1, 2</sup> weir<a href="#n3">[3]</a> 4<sup>th</sup> <a href="/1850">1850</a>'
    assert sentences(read(tmp_path, "a.html", page)) == ["mill weir 4th 1850"]


@pytest.mark.parametrize("before", [0, 3000])
def test_html_is_read_in_the_charset_that_it_declares(tmp_path, before):
    page = f'<head><!--{" " * before}--><meta charset="iso-8859-13"></head><p>Rīga'
    assert counts(read(tmp_path, "a.html", page.encode("iso8859-13"))) == {"rīga": 1}


def test_latex_gives_its_running_text(tmp_path):
    paper = r"""\documentclass{article} \usepackage{url}
\begin{document}\section{Tides}\label{tides} % a remark
The \emph{na\"ive} view~\citep[p.~3]{key} of $x^2$ seas\footnote{Or lakes.}
fails. \begin{equation} y = z \end{equation}
\begin{thebibliography}{9}\bibitem{key} Someone\end{thebibliography}\end{document}"""
    assert sentences(read(tmp_path, "a.tex", paper)) == ["tides", "the naïve view of seas fails", "or lakes"]


def test_a_pdf_from_tex_has_whole_accents_and_no_note_marks(tmp_path):
    line = r"caf\302e \301a la rivi\301ere, \301a word' its mill) Tj 4 Ts (2) Tj 0 Ts ( and b12 mp3"
    assert sentences(read(tmp_path, "a.pdf", pdf([line])))[0].split() == [
        *("café", "à", "la", "rivière", "a", "word", "its", "mill", "and", "b12", "mp3")
    ]


@pytest.mark.parametrize("sign", ["¬\n", "⸗\n", "\u00ad\n", "¬ ", "¬\n\n"])
def test_the_signs_of_ocr_break_no_words(tmp_path, sign):
    assert sentences(read(tmp_path, "a.txt", f"the har{sign}bour wall")) == ["the harbour wall"]


@pytest.mark.parametrize("case", [str.title, str.capitalize])
def test_titles_of_one_length_are_not_wrapped_prose(tmp_path, case):
    titles = [
        case(f"notes on the {bird} of the fens and meres {n}") for n, bird in enumerate(["rail", "teal"] * 9)
    ]
    assert len(sentences(read(tmp_path, "a.txt", "\n".join(titles) + "?"))) == 18


def test_posts_of_uneven_length_are_not_wrapped_prose(tmp_path):
    posts = ["so tired today! " + "and then it rained " * (3 + n % 4) + "lol" for n in range(40)]
    found = sentences(read(tmp_path, "a.txt", "\n".join(posts)))
    assert all(each.endswith(("lol", "today")) for each in found)


def test_wrapped_capitals_and_verse_still_flow(tmp_path):
    capitals = textwrap.fill("THE BARGE WAS LATE AGAIN AND NOBODY ON THE QUAY KNEW WHY. " * 9, 40)
    assert len(sentences(read(tmp_path, "a.txt", capitals))) == 1
    verse = "The barge came slowly down the evening tide,\nAnd no one standing on the quay could say\n" * 4
    assert len(sentences(read(tmp_path, "b.txt", verse + "Why."))) == 1


@pytest.mark.parametrize(
    ("name", "pack"), [("a.tar", bytes), ("a.tgz", gzip.compress), ("a.tar.gz", gzip.compress)]
)
def test_a_tar_archive_reads_like_its_folder(tmp_path, name, pack):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for member, content in {
            "./kind/a.txt": b"fine film",
            "kind/._a.txt": b"x",
            "harsh/b.txt": b"dull",
        }.items():
            about = tarfile.TarInfo(member)
            about.size = len(content)
            archive.addfile(about, io.BytesIO(content))
    assert counts(read(tmp_path, name, pack(packed.getvalue()), where="folder=kind")) == {
        "fine": 1,
        "film": 1,
    }


def test_a_damaged_header_in_a_tar_archive_is_not_taken_for_its_end(tmp_path):
    content = bytearray(DOCUMENTS["a.tar"])
    content[1030] ^= 1
    corpus = read(tmp_path, "a.tar", bytes(content))
    assert sentences(corpus) == ["the plough broke"]
    assert corpus.notices == ("Only the first part of a.tar was read: it is damaged or cut short.",)


def test_names_in_a_zip_from_finder(tmp_path):
    name = unicodedata.normalize("NFD", "Köln").encode()
    content = zipped({"XXXXXX/a.txt": "dom", "Bonn/b.txt": "amt"}).replace(b"XXXXXX", name)
    assert counts(read(tmp_path, "a.zip", content, where="folder=Köln")) == {"dom": 1}


@pytest.mark.skipif(os.name != "posix", reason="links need special rights on Windows")
def test_a_broken_link_is_named(tmp_path):
    write(tmp_path / "a.txt", "here")
    (tmp_path / "gone.txt").symlink_to(tmp_path / "moved")
    (tmp_path / "loop.txt").symlink_to(tmp_path / "loop.txt")
    gone, loop = load(tmp_path).notices
    assert gone == "Skipped gone.txt: it is a link to something that is no longer there."
    assert loop.startswith("Skipped loop.txt")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("vectors.txt", "2 3\ntea 0.1 -0.2 1.0e-05\njam 0.3 0.4 0.5\n"),
        ("glove", "the" + " 0.123456" * 3000 + "\n"),
        ("vectors.csv", "word,a,b,c\ntea,0.1,0.2,0.3\njam,0.3,0.4,0.5\n"),
        ("a.vec", "anything"),
    ],
    ids=lambda each: each[:12],
)
def test_vectors_in_a_corpus_folder_are_named_and_not_read(tmp_path, name, content):
    write(tmp_path / "a.txt", "prices rose 0.1 0.2 0.3\nand fell 0.3 0.2 0.1\n")
    write(tmp_path / name, content)
    corpus = load(tmp_path)
    assert [stamp.name for stamp in corpus.sources] == ["a.txt"]
    assert "open it as a model" in corpus.notices[0]
