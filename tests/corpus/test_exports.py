"""Text among labels: subtitles, annotated corpora, mail, chats, news and citations."""

import pytest

from tests.corpus.makers import counts, docx, read, sentences
from wordscope.io import compressed


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.txt",
            "1\n00:00:01,000 --> 00:00:02,000\n<i>We lost</i>\n\n"
            "2\n00:00:03,000 --> 00:00:04,000\n{\\an8}12 sheep.",
        ),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nWe lost\n2\n00:00:03,000 --> 00:00:04,000\n12 sheep."),
        (
            "a.vtt",
            "WEBVTT\nKind: captions\n\nNOTE mine\n\nab-1\n00:01.000 --> 00:02.000 align:start\n<v Ann>We"
            "<00:01.500><c> lost</c>\n\nab-2\n00:02.000 --> 00:03.000\nWe lost\n12 sheep.\n",
        ),
        (
            "a.ass",
            "[Events]\nFormat: Layer\nDialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{\\i1}We lost,\\N12 sheep",
        ),
        ("a.sbv", "0:00:01.000,0:00:02.000\nWe lost 12 sheep\n"),
    ],
)
def test_subtitles_give_what_is_said(tmp_path, name, content):
    assert sentences(read(tmp_path, name, content)) == ["we lost 12 sheep"]


def test_a_treebank_gives_its_text_or_its_tokens(tmp_path):
    words = [("1", "Loin"), ("2-3", "du"), ("2", "de"), ("3", "le"), ("3.1", "est"), ("4", "port")]
    sentence = "".join(f"{number}\t{word}" + "\t_" * 8 + "\n" for number, word in words) + "\n"
    content = f"# newdoc id = a\n# text = Loin du port\n{sentence}{sentence}# newdoc id = b\n{sentence}"
    assert sentences(read(tmp_path, "a.conllu", content, where="id=a")) == ["loin du port"] * 2
    assert sentences(read(tmp_path, "a.txt", content, pretokenised=True)) == ["Loin de le port"] * 3


@pytest.mark.parametrize(
    "content",
    [
        '<text id="a">\n'
        + "<s>\nBees\tNNS\tbee\nma\tX\tx\n<g/>\nke\tX\tx\nwax\tNN\twax\n</s>\n" * 3
        + "</text>\n",
        "-DOCSTART- -X- O\n\n" + "Bees NNS B-NP O\nmake VBP B-VP O\nwax NN B-NP O\n\n" * 3,
        "Bees/nns make/vb wax/nn ./.\n" * 3,
        "( (S (NP (NNS Bees)) (VP (-NONE- *) (VBP make)\n  (NN wax))))\n" * 3,
    ],
)
def test_annotation_is_not_text(tmp_path, content):
    assert sentences(read(tmp_path, "a.txt", content)) == ["bees make wax"] * 3


@pytest.mark.parametrize(
    "form",
    [
        '<doc id="{0}" title="A > B">\n{1} & more\n</doc>\n',
        "<DOC>\n<ID>{0}</ID>\n<TEXT>\n{1}\nmore</TEXT>\n</DOC>\n",
    ],
)
def test_documents_between_tags(tmp_path, form):
    assert sentences(
        read(tmp_path, "wiki_00", form.format(1, "peat") + form.format(2, "moss"), where="id=2")
    ) == ["moss more"]


MESSAGE = """From: =?iso-8859-1?q?Ren=E9?= <rene@example.org>
Subject: Hay
Date: Fri, 5 Mar 1999 10:00:00 +0100
Content-Type: multipart/mixed; boundary=a

--a
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

Come to the caf=E9 to=
day.

On Monday, Ann wrote:
> Where?
--b
Content-Type: text/html

<p>Come to the caf&eacute; today.
--b--
--a
Content-Type: image/png
Content-Transfer-Encoding: base64

AAECAwQF
--a--
"""


@pytest.mark.parametrize("name", ["a.eml", "17"])
def test_a_message_gives_its_own_words_once(tmp_path, name):
    corpus = read(tmp_path, name, MESSAGE.replace("\n", "\r\n"))
    assert sentences(corpus) == ["come to the café today"]
    expected = {"from": "René <rene@example.org>", "subject": "Hay", "year": "1999"}
    assert expected.items() <= corpus.documents.metadata(0).items()
    assert [notice.partition(": ")[2] for notice in corpus.notices] == [
        "attachments (1).",
        "passages quoted from earlier messages (1).",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_mailbox_is_split_wherever_its_blocks_end(tmp_path, monkeypatch, line_end):
    monkeypatch.setattr(compressed, "BLOCK", 97)
    box = f"From rene@example.org Fri Mar  5 10:00:00 1999\n{MESSAGE}\n" * 7
    assert sentences(read(tmp_path, "a.mbox", box.replace("\n", line_end))) == ["come to the café today"] * 7


@pytest.mark.parametrize(
    "stamp",
    ["3/14/21, 9:02\u202fPM - ", "[14.03.21, 21:02:11] ", "14.03.21 um 21:02 - ", "2021-03-14, 9:02 p.m. - "],
)
def test_a_chat_gives_a_document_for_each_message(tmp_path, stamp):
    lines = [
        "Ann joined",
        "Ann: Tent?\n10:30 start",
        "Bo: <Medien ausgeschlossen>",
        "Bo: \u200eimage omitted",
        "Bo: Shed",
    ]
    content = "".join(f"{stamp}{line}\n" for line in lines)
    corpus = read(tmp_path, "a.txt", content)
    assert sentences(corpus) == ["tent", "10 30 start", "shed"]
    assert "(3)" in corpus.notices[0]
    assert counts(read(tmp_path, "a.txt", content, where="speaker=Bo")) == {"shed": 1}


@pytest.mark.parametrize(
    "text",
    [
        "12/03/1921 10:30 Rain all morning\n13/03/1921 09:15 Sun at last\n",
        "From: the hills we came\nand to the hills we go\n\n",
        "Part one\n\n" + "_" * 60 + "\n\nPart two\n",
        "and/or his/her this/that on/off are pairs that people write with a stroke\n",
    ],
)
def test_text_that_only_looks_like_an_export_keeps_every_word(tmp_path, text):
    assert counts(read(tmp_path, "a.txt", text)) == counts(read(tmp_path, "a.md", text))


NEWS = {
    "nexis": "{0} of 2 DOCUMENTS|The Post|May {0}, 2004 Monday|Pit shuts|BYLINE: Staff|LENGTH: 4 words|"
    "MR LEE: It closed.|LOAD-DATE: May 9, 2004|Copyright 2004 The Post|",
    "nexis uni": "Pit shuts|The Post|May {0}, 2004|Copyright 2004|Length: 4 words|Body|MR LEE: It closed.|"
    "Load-Date: May 9, 2004|End of Document|",
    "proquest": "_" * 60 + "|Pit shuts|Abstract: None|Full text: MR LEE: It closed.|Title: Pit shuts|"
    "Publication title: The Post|Publication date: May {0}, 2004|",
    "proquest mail": "Pit shuts|Lee, A. The Post, 2004|Author: Lee, A|Abstract:|A pit.|Full text:|"
    "MR LEE: It closed.|Company / organization: Coal Board|Publication title: The Post|"
    "Publication date: May {0}, 2004|Last updated: 2017-11-07|Database: Dailies|",
    "factiva": "Pit shuts|4 words|May {0}, 2004|The Post|English|(c) 2004 The Post|MR LEE: It closed.|"
    "Document POST000020040501e0510000{0}|",
}


@pytest.mark.parametrize(
    ("service", "name"),
    [
        *((service, name) for service in NEWS for name in ("a.docx", "a.html")),
        *((service, "a.eml" if "mail" in service else "a.txt") for service in NEWS),
    ],
)
def test_a_news_export_gives_articles_with_their_labels(tmp_path, service, name):
    parts = (
        "Your search|" * (service != "factiva") + NEWS[service].format(1) + NEWS[service].format(2)
    ).split("|")
    as_word = docx("".join(f"<w:p><w:r><w:t>{part}</w:t></w:r></w:p>" for part in parts))
    page = "".join(f"<p>{part}</p>" for part in parts)
    mail = f"From: noreply@proquest.com\nContent-Type: text/html\n\n{page}"
    content = {"a.docx": as_word, "a.html": page, "a.eml": mail}.get(name, "\n\n".join(parts))
    corpus = read(tmp_path, name, content)
    assert sentences(corpus) == ["pit shuts", "mr lee it closed"] * 2
    assert {"publication": "The Post", "date": "May 2, 2004"}.items() <= corpus.documents.metadata(1).items()


@pytest.mark.parametrize(
    "entry",
    [
        "TY  - JOUR\nAU  - Orr, K\nTI  - Moss\nAB  - It grows slowly\nPY  - {}\nER  - \n\n",
        "PMID- 1\nDP  - {} Jan\nTI  - Moss\nAB  - It grows\n      slowly\n\n",
        "FN Web of Science\nVR 1.0\nPT J\nTI Moss\nAB It grows\n   slowly\nPY {}\nER\n\n",
    ],
)
def test_citations_give_titles_and_abstracts(tmp_path, entry):
    corpus = read(tmp_path, "a.txt", entry.format(1999) + entry.format(2005), where="year<2000")
    assert sentences(corpus) == ["moss", "it grows slowly"]
