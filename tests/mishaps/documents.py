"""A small file for every reader of documents, and for every way of describing or packing them."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
from contextlib import suppress

from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

from tests.corpus.makers import counts, docx, load, pdf, write, xlsx, zipped
from tests.mishaps.readers import Sample
from wordscope.core.errors import WordscopeError
from wordscope.corpus.passages import passages_in
from wordscope.io.archives import archive_suffix

ROWS = [
    ["id", "date", "text"],
    [1, "1890-05-01", "Rain, then frost"],
    [2, "1921-06-02", "A good year at last"],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) | {"by": {"names": ["Ann"]}} for row in ROWS[1:]]
CSV = 'Letters,,\nid,date,text\n1,1/5/1890,"Rain, then frost"\n2,22/6/1921,A good year at last\n'
MAIL = (
    "From: =?iso-8859-1?q?Ren=E9?= <rene@example.org>\nSubject: Hay\nDate: Fri, 5 Mar 1999 10:00:00 +0100\n"
    "Content-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: text/plain; charset=iso-8859-1\n"
    "Content-Transfer-Encoding: quoted-printable\n\nTo the caf=E9.\n\n> Where?\n--a\n"
    "Content-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+SGF5\n--a--\n"
)
SOUND = {"0.txt": "aardvark", "zz.txt": "zebra"}
LETTERS = {"letters/1850_ann.txt": "the plough broke", "letters/1862_bo.txt": "the boiler burst"}
CATALOGUE = [["file", "year", "sex"], ["1850_ann.txt", 1850, "F"], ["1862_bo.txt", 1862, "M"]]


def delimited(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def _parquet(column, texts):
    texts, days = Array(texts, DataType.string()), Array([0, 1, 20000], DataType.int32())
    content = io.BytesIO()
    write_parquet(Table.from_pydict({column: texts, "day": days.cast(DataType.date32())}), content)
    return content.getvalue()


def _tar(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, text in members.items():
            about = tarfile.TarInfo(name)
            about.size = len(text)
            archive.addfile(about, io.BytesIO(text.encode()))
    # Without most of its padding, where damage would change nothing.
    return packed.getvalue()[: 1024 * len(members) + 512]


def _ods():
    cell = '<table:table-cell table:number-columns-repeated="1" office:value-type="string"><text:p>{}'
    cells = ["".join(f"{cell.format(each)}</text:p></table:table-cell>" for each in row) for row in ROWS]
    rows = "".join(
        f'<table:table-row table:number-rows-repeated="1">{row}</table:table-row>' for row in cells
    )
    table = f'<table:table table:name="A">{rows}</table:table>'
    return zipped(
        {
            "content.xml": f"<office:document-content>{table}</office:document-content>",
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
        }
    )


_SAID = "<TextEquiv><Unicode>first words</Unicode></TextEquiv>"
_DESCRIBED = LETTERS | {"list.csv": delimited(CATALOGUE)}
DOCUMENTS = {
    "plain.txt": "The barge came slowly down the\nevening tide. Nobody knew why.\n\nCafé 12 ½.",
    "utf-16.txt": "Żółć and tea.\r\nMore tea.".encode("utf-16"),
    "a.pdf": pdf(["Some words that are bro-", "ken in two."], ["A second page"]),
    "a.docx": docx('<w:p><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>mill</w:t></w:r></w:p>'),
    "a.odt": zipped(
        {
            "content.xml": '<o:c xmlns:o="o" xmlns:t="t"><o:body><t:p>Old<t:s/>mill</t:p></o:body></o:c>',
            "META-INF/manifest.xml": "<m/>",
        }
    ),
    "a.rtf": rb"{\rtf1\ansi\ansicpg1251\uc1{\fonttbl}\'e4{\super 1} caf\u233?\par\trowd\cellx9 a\cell\row}",
    "a.epub": zipped(
        {
            "b.opf": '<package><metadata><date>1861</date></metadata><item id="a" href="a.html" '
            'media-type="text/html"/><itemref idref="a"/></package>',
            "META-INF/container.xml": '<container><rootfile full-path="b.opf"/></container>',
            "a.html": "<p>first</p>",
        }
    ),
    "a.html": '<meta charset="iso-8859-13"><nav>A</nav><p>Fish &amp; <b>chips</b><sup>1</sup><ul><li>1</ul>',
    "a.md": "---\ntitle: Fens\n---\n# Head\n\nSee **the**\n[map](a.png)\n\n> 1. one\n\n| a |\n|---|\n| b |\n",
    "a.tex": r"\documentclass{book}\begin{document}\section{Tides} The \emph{na\"ive} $x^2$ \footnote{Or.}",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>Lost</i>\n\n2\n00:00:03,000 --> 00:00:04,000\n12 sheep.",
    "a.conllu": "# newdoc id = a\n"
    + "".join(f"{n}\tword" + "\t_" * 8 + "\n" for n in ("1", "2-3", "2", "3")),
    "a.vrt": '<text id="a" year="1900">\n<s>\nBees\tNNS\tbee\n<g/>\nwax\tNN\twax\n</s>\n</text>\n',
    "tagged.txt": "Bees/nns make/vb wax/nn ./.\n" * 2,
    "a.mrg": "( (S (NP (NNS Bees)) (VP (-NONE- *) (VBP make)\n  (NN wax))))\n",
    "a.sgm": '<doc id="1">\n<DATE>1987</DATE>\n<TEXT>\npeat & moss</TEXT>\n</doc>\n' * 2,
    "tei.xml": '<?xml version="1.0" encoding="UTF-8"?><TEI><teiHeader><fileDesc><titleStmt>'
    '<author>Ada</author></titleStmt><sourceDesc><date when="1861-05"/></sourceDesc></fileDesc></teiHeader>'
    '<text><body><p>the <choice><sic>mlil</sic><corr>mill</corr></choice><lb break="no"/>s<note>Gone.</note>'
    "</p></body></text></TEI>",
    "alto.xml": "<alto><TextBlock><TextLine>"
    '<String CONTENT="har" SUBS_TYPE="HypPart1" SUBS_CONTENT="harvest"/>'
    '<SP/><String CONTENT="failed"/></TextLine></TextBlock></alto>',
    "page.xml": '<PcGts><Page><RegionRefIndexed index="0" regionRef="a"/>'
    f'<TextRegion id="a"><TextLine>{_SAID}</TextLine>{_SAID}</TextRegion></Page></PcGts>',
    "wiki.xml": "<mediawiki><page><title>Hemp</title><ns>0</ns><revision><text>{{a={{b}}}}'''Hemp''' is a "
    "[[Plant|herb]]&lt;ref&gt;A&lt;/ref&gt;.\n== Uses ==\n{|\n|}</text></revision></page></mediawiki>",
    "a.rss": "<rss><channel><item><title>Weir</title><pubDate>Fri, 5 Mar 1999</pubDate>"
    "<description><![CDATA[<p>Otters swim</p>]]></description></item></channel></rss>",
    "records.xml": "<all>"
    + '<letter year="1800"><to>Bo</to><text>the coach came</text></letter>' * 3
    + "</all>",
    "a.eml": MAIL,
    "a.mbox": f"From rene@example.org Fri Mar  5 10:00:00 1999\n{MAIL}\n" * 2,
    "chat.txt": "3/14/21, 9:02 PM - Ann: Tent?\n10:30 start\n3/15/21, 9:03 PM - Bo: Shed\n" * 2,
    "a.ris": "TY  - JOUR\nAU  - Orr, K\nTI  - Moss\nAB  - It grows slowly\nPY  - 1999\nER  - \n\n" * 2,
    "news.txt": "1 of 2 DOCUMENTS\n\nThe Post\n\nMay 1, 2004\n\nPit shuts\n\nLENGTH: 4 words\n\nShut.\n\n"
    * 2,
    "a.xlsx": xlsx(Notes=[["About"]], Data=ROWS),
    "a.ods": _ods(),
    "a.csv": CSV,
    "table.txt": delimited(ROWS, "\t"),
    "a.json": json.dumps({"items": RECORDS}),
    "a.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "json.txt": json.dumps(RECORDS),
    "a.js": f"window.posts = {json.dumps(RECORDS)}",
    "a.parquet": _parquet("body", ["rain", None, "sun"]),
    "a.csv.gz": gzip.compress(CSV.encode(), mtime=0),
    "a.txt.bz2": bz2.compress(b"some words"),
    "a.txt.xz": lzma.compress(b"some words"),
    "a.zip": zipped(_DESCRIBED),
    "a.tar": _tar(_DESCRIBED),
    "a.tgz": gzip.compress(_tar(_DESCRIBED), mtime=0),
}
# Each describes LETTERS.
CATALOGUES = {
    "list.csv": delimited(CATALOGUE),
    "list.xlsx": xlsx(Books=CATALOGUE),
    "list.parquet": _parquet("file", ["1850_ann.txt", "1862_bo.txt", None]),
    "list.json": json.dumps({name: {"year": year, "sex": sex} for name, year, sex in CATALOGUE[1:]}),
}


def samples(folder):
    """Each lies between two sound files."""
    for name, content in (DOCUMENTS | CATALOGUES).items():
        for other, text in (SOUND | (LETTERS if name in CATALOGUES else {})).items():
            write(folder / name / other, text)
        yield Sample(write(folder / name / name, content), read_with_its_folder, 6)
    for name, content in CATALOGUES.items():
        yield Sample(write(folder / f"attached {name}", content), read_as_metadata)


def read_with_its_folder(path):
    """One bad file costs only itself, and is named."""
    try:
        corpus = load(path.parent)
    except WordscopeError as error:
        raise AssertionError("The whole folder was refused.") from error
    assert [counts(corpus).get(word) for word in SOUND.values()] == [1, 1]
    show(corpus)
    stem = path.name.removesuffix(archive_suffix(path.name))
    told = [*corpus.notices, *(source.name for source in corpus.sources)]
    assert any(each.count(path.name) or each.count(f"{stem}/") for each in told), told
    for name, reason in corpus.origin.tokenised.skipped:
        if name == path.name:
            raise WordscopeError(f"{name}: {reason}")


def read_as_metadata(path):
    show(load(path.with_name("list.csv") / "letters", metadata=str(path)))


def show(corpus):
    """All that the window shows of a corpus must be text that can be printed."""
    documents = corpus.documents
    shown = [*corpus.notices, *corpus.vocabulary.words, *corpus.summary, *documents.dividing_columns]
    for document in range(min(len(documents), 20)):
        shown += [documents.name(document), *documents.metadata(document).values()]
    for column in documents.columns.values():
        # It may say that its dates are in doubt.
        with suppress(WordscopeError):
            shown += column.groups().names
    passages = passages_in(corpus.origin, range(min(len(corpus.sentence_starts) - 1, 20)))
    "".join([*shown, *(passage.text for passage in passages)]).encode()
