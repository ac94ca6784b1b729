"""Editions, recognised pages, wikis, feeds and records."""

import pytest

from tests.corpus.makers import counts, load, sentences, write
from wordscope.core.errors import WordscopeError
from wordscope.io import compressed

HEADER = (
    "<teiHeader><fileDesc><titleStmt><title>Marsh Tales</title><author sex='F'><persName><forename>Ada"
    "</forename><surname>Reed</surname></persName><idno>Q1</idno></author></titleStmt><publicationStmt>"
    "<date>2019</date><p>Open licence</p></publicationStmt><sourceDesc><bibl><date when='1861-05'/></bibl>"
    "</sourceDesc></fileDesc><profileDesc><textDesc><size key='short'/></textDesc></profileDesc></teiHeader>"
)


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text><body>{body}</body></text></TEI>'


def read(tmp_path, content, name="a.xml"):
    return load(write(tmp_path / name, content))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>the <choice>\n<sic>mlil</sic>\n<corr>mill</corr>\n</choice>s</p>", ["the mills"]),
        ("<p><choice><abbr>Dr</abbr><expan>doctor</expan></choice></p>", ["doctor"]),
        ("<p>a <app><rdg>red</rdg><lem>grey</lem></app> <del>old</del> <add>mare</add></p>", ["a grey mare"]),
        ("<lg><l>low tide</l><l>high wind</l></lg><p>end</p>", ["low tide high wind", "end"]),
        ('<p>wind-\n<pb break="no"/><fw>12</fw>mill on<lb/>high</p>', ["windmill on high"]),
        ('<p>wind¬<lb/>mill and water<g ref="char:EOLhyphen"/>mill</p>', ["windmill and watermill"]),
        ("<p>the mill<note>Now gone.</note> turned</p>", ["the mill turned", "now gone"]),
        ('<p><hi>T</hi>he mill<hi rend="sup">3</hi> turned</p>', ["the mill turned"]),
        ("<s><w>we</w><w>ca</w><w join='left'>me</w><pc>.</pc></s>", ["we came"]),
        ("<p>end</p><listOrg><org><orgName>Guild</orgName><idno>Q5</idno></org></listOrg>", ["end"]),
        ("<p>caf&eacute;&mdash;salt & pepper</p>", ["café salt pepper"]),
    ],
)
def test_an_edition_is_read_as_its_editors_meant(tmp_path, body, expected):
    corpus = read(tmp_path, tei(body))
    assert (sentences(corpus), corpus.notices) == (expected, ())


def test_each_header_in_a_tei_corpus_gives_columns(tmp_path):
    corpus = read(tmp_path, f"<teiCorpus>{HEADER}{tei('<p>one</p>')}{tei('<p>two</p>')}</teiCorpus>")
    assert sentences(corpus) == ["one", "two"]
    assert corpus.documents.metadata(1) == {
        "title": "Marsh Tales",
        "author": "Ada Reed",
        "author's gender": "F",
        "date": "1861-05",
        "year": "1861",
        "size": "short",
    }


@pytest.mark.parametrize(("declared", "encoding"), [("ISO-8859-2", "latin2"), ("UTF-8", "utf-16")])
def test_the_charset_of_xml(tmp_path, declared, encoding):
    content = f'<?xml version="1.0" encoding="{declared}"?>{tei("<p>żółć</p>")}'.encode(encoding)
    assert counts(read(tmp_path, content)) == {"żółć": 1}


def test_broken_xml_gives_what_it_can_and_names_the_line(tmp_path):
    corpus = read(tmp_path, "<story>\n<p>first <b>part</p>\n<p>second part</p></story>")
    assert counts(corpus)["part"] == 2
    assert "line 2 is not valid XML" in corpus.notices[0]


def test_an_entity_is_never_read_from_another_file(tmp_path):
    other = write(tmp_path / "other.txt", "private")
    entities = f'<!DOCTYPE a [<!ENTITY who "miller"><!ENTITY other SYSTEM "{other.as_uri()}">]>'
    assert counts(read(tmp_path, f"{entities}<a>the &who; &other;</a>")) == {"the": 1, "miller": 1}


def test_alto_joins_hyphenated_words_and_leaves_the_margins(tmp_path):
    page = (
        "<alto><Description><fileName>scan</fileName></Description><TopMargin><TextBlock><TextLine>"
        '<String CONTENT="GAZETTE"/></TextLine></TextBlock></TopMargin><TextBlock><TextLine>'
        '<String CONTENT="The"/><SP/><String CONTENT="har" SUBS_TYPE="HypPart1" SUBS_CONTENT="harvest"/>'
        '<HYP CONTENT="-"/></TextLine><TextLine><String CONTENT="vest" SUBS_TYPE="HypPart2" '
        'SUBS_CONTENT="harvest"/><String CONTENT="failed"/></TextLine></TextBlock></alto>'
    )
    assert sentences(read(tmp_path, page)) == ["the harvest failed"]


def test_page_xml_is_read_once_and_in_reading_order(tmp_path):
    def region(name, text, kind="paragraph"):
        said = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>"
        line = f"<TextLine><Word>{said}</Word>{said}</TextLine>"
        return f'<TextRegion id="{name}" type="{kind}">{line}{said}</TextRegion>'

    order = '<RegionRefIndexed index="0" regionRef="b"/><RegionRefIndexed index="1" regionRef="a"/>'
    regions = region("a", "second") + region("b", "first") + region("c", "17", "page-number")
    assert sentences(read(tmp_path, f"<PcGts><Page>{order}{regions}</Page></PcGts>")) == ["first", "second"]


def test_a_wiki_dump_gives_the_text_of_its_articles(tmp_path):
    def page(title, text, space=0):
        return f"<page><title>{title}</title><ns>{space}</ns><revision><text>{text}</text></revision></page>"

    article = (
        "{{Box|a={{b}}}}'''Hemp''' is a [[Plant|herb]]&lt;ref&gt;Source&lt;/ref&gt; with [[seed]]s.\n"
        "[[Datei:A.jpg|thumb|A [[field]]]]\n== Uses ==\n{|\n| cell\n|}\n[https://a.example Rope] [[de:Hanf]]"
    )
    pages = page("Hemp", article) + page("Talk:Hemp", "Hello", 1) + page("Hamp", "#REDIRECT [[Hemp]]")
    spaces = '<siteinfo><namespace key="6">Datei</namespace></siteinfo>'
    corpus = read(tmp_path, f'<mediawiki xmlns="x">{spaces}{pages}</mediawiki>', "pages.xml-p1p9")
    assert sentences(corpus) == ["hemp is a herb with seeds", "uses", "rope"]
    assert corpus.documents.metadata(0) == {"title": "Hemp"}
    assert any("not articles (2)" in notice for notice in corpus.notices)


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><title>Blog</title><item><title>Weir</title><pubDate>2020-05-01</pubDate>"
        "<description><![CDATA[<p>Otters <img src='a.png'>swim</p>]]></description></item></channel></rss>",
        "<feed><entry><title>Weir</title><published>2020-05-01</published><summary>Short</summary>"
        "<content type='html'>&lt;p&gt;Otters swim&lt;/p&gt;</content></entry></feed>",
    ],
)
def test_a_feed_gives_its_posts(tmp_path, feed):
    corpus = read(tmp_path, feed)
    assert sentences(corpus) == ["otters swim"]
    assert {"title": "Weir", "date": "2020-05-01"}.items() <= corpus.documents.metadata(0).items()


@pytest.mark.parametrize(
    "record",
    [
        "<letter><year>{0}</year><message>the {1} came late</message></letter>",
        '<letter year="{0}">the <i>{1}</i> came late</letter>',
        '<row year="{0}" Body="the {1} came late"/>',
        "<letter><head><year>{0}</year></head><text><p>the {1} came late</p></text></letter>",
    ],
)
def test_records_are_documents_however_the_blocks_fall(tmp_path, monkeypatch, record):
    monkeypatch.setattr(compressed, "BLOCK", 400)
    rows = "\n".join(record.format(1800 + n, "coach" if n < 30 else "train") for n in range(40))
    path = write(tmp_path / "a.xml", f"<export><about>Mine</about><all>{rows}</all></export>")
    assert counts(load(path, where="year>=1830")) == {"the": 10, "train": 10, "came": 10, "late": 10}


def test_fields_around_a_single_text_describe_it(tmp_path):
    corpus = read(tmp_path, "<doc><desk>Farm</desk><text><p>Hay is in.</p><p>Oats are not.</p></text></doc>")
    assert (sentences(corpus), corpus.documents.metadata(0)) == (
        ["hay is in", "oats are not"],
        {"desk": "Farm"},
    )


def test_xml_that_only_describes_files_is_named(tmp_path):
    with pytest.raises(WordscopeError, match="mets"):
        read(tmp_path, "<mets><name>Library</name></mets>")


def test_an_article_from_factiva_has_its_headline_lead_and_body(tmp_path):
    fields = {"headline": "Pit shuts", "leadParagraph": "It closed.", "tailParagraphs": "Men left."}
    article = "".join(f"<{name}><paragraph>{text}</paragraph></{name}>" for name, text in fields.items())
    article += "<publicationDate><date>2004-05-01</date></publicationDate>"
    article += "<newsSubject><name>Coal mining and other heavy industry of the north</name></newsSubject>"
    corpus = read(
        tmp_path, f"<PPSResponse><ppsarticle><article>{article}</article></ppsarticle></PPSResponse>"
    )
    assert sentences(corpus) == ["pit shuts", "it closed", "men left"]
    assert corpus.documents.metadata(0)["date"] == "2004-05-01"


def test_a_feed_of_videos_gives_their_descriptions(tmp_path):
    entry = "<entry><title>Pit</title><m:group><m:description>It closed.</m:description></m:group></entry>"
    assert sentences(read(tmp_path, f'<feed xmlns:m="media">{entry}</feed>')) == ["it closed"]
