"""XML of any kind: a known format by its root element, else a list of records, else one document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from lxml import etree

from wordscope.core.errors import WordscopeError
from wordscope.corpus.sources import ocr, office, records, tei, web_pages, wikis
from wordscope.corpus.sources.markup import Element, Role, XmlFile, attribute, flow, name_of, plain
from wordscope.corpus.sources.reader import Document, Source, document

_BY_ROOT = {
    **dict.fromkeys(("TEI", "TEI.2", "teiCorpus", "teiCorpus.2", "bncDoc"), tei.documents),
    "alto": ocr.alto_documents,
    "PcGts": ocr.page_documents,
    "mediawiki": wikis.documents,
}
_FEED_ITEMS = {"rss": "item", "RDF": "item", "feed": "entry"}
_FACTIVA_FIELDS = {
    "headline": "headline",
    "publication": "sourceName",
    "date": "publicationDate",
    "byline": "byline",
    "section": "sectionName",
    "language": "baseLanguage",
}
_NOT_DOCUMENTS = {"mets", "svg", "stylesheet", "schema", "grammar", "container", "ncx", "urlset", "plist"}
# What a single text is divided into. However often these repeat, they are not records.
_DIVISIONS = {
    *("p", "para", "paragraph", "div", "div1", "sec", "sect1", "section", "chapter", "part", "page", "block"),
    *("act", "scene", "l", "line", "lg", "stanza", "s", "sentence", "w", "word", "token"),
}
_BODIES = ("text", "body", "content", "fulltext", "body.content")
_UNREAD = {"binary", "script", "style", "teiheader", "math", "tex-math", "ref-list", "xref"}
_LONGEST_LABEL = 200


def read_xml(source: Source) -> Iterable[Document]:
    file = XmlFile(source)
    start = file.start()
    root = name_of(start)
    if root in _BY_ROOT:
        return _BY_ROOT[root](file, source)
    if root in _NOT_DOCUMENTS:
        raise WordscopeError(f"it is XML that describes other files ({root}), not a document")
    if root.lower() == "html":
        return [document(web_pages.html_text(etree.tostring(file.whole(), encoding="unicode")))]
    if "opendocument" in str(start.tag):
        return [document(office.open_document_text(file.whole()))]
    if root in _FEED_ITEMS and start.find(f".//{{*}}{_FEED_ITEMS[root]}") is not None:
        return records.documents_of(enumerate(map(_post, file.each(_FEED_ITEMS[root])), 1), source)
    if start.find(".//{*}ppsarticle") is not None:
        return records.documents_of(enumerate(map(_factiva_article, file.each("ppsarticle")), 1), source)
    if name := _record_name(start):
        return records.documents_of(enumerate(map(_fields, file.each(name)), 1), source)
    return [_one_document(file.whole())]


def _rule(element: Element, name: str) -> Role | str:
    """Elements inside running text are part of it. All others stand alone."""
    name = name.lower()
    if name in _UNREAD:
        return ""
    if name in ("br", "lb", "w", "word", "token", "l", "line"):
        return Role.SPACED
    if name in ("note", "footnote", "fn"):
        return Role.ASIDE
    if name in _DIVISIONS or name in ("body", "title", "head", "item", "li", "speaker"):
        return Role.BLOCK
    parent, before = element.getparent(), element.getprevious()
    around = (element.tail, parent.text, None if before is None else before.tail)
    if any(text and not text.isspace() for text in around):
        return Role.INLINE
    return Role.SPACED if name_of(parent).lower() in ("p", "para", "s", "sentence") else Role.BLOCK


def _record_name(root: Element) -> str:
    """The name of the element that repeats near the root, has fields, and holds nearly all the text."""
    parent, size = root, _size(root)
    while len(parent):
        sizes: Counter[str] = Counter()
        for child in parent:
            sizes[name_of(child)] += _size(child)
        name, held = sizes.most_common(1)[0]
        if not name or 2 * held < size or name.lower() in _DIVISIONS:
            break
        alike = [child for child in parent if name_of(child) == name]
        if alike[1:] and name != "body":
            return name
        parent = alike[0]
    return ""


def _size(element: Element) -> int:
    """Some exports keep their text in attributes."""
    return len(plain(element)) + sum(
        len(value) for each in element.iter("*") for value in each.attrib.values()
    )


def _is_text(element: Element) -> bool:
    """Whether it holds running text, as against further fields."""
    own = (element.text, *(child.tail for child in element))
    return (
        not len(element)
        or any(text and not text.isspace() for text in own)
        or all(name_of(child).lower() in _DIVISIONS for child in element)
        or name_of(element).lower() in _BODIES
    )


def _labelled(element: Element, label: str, language: str = "") -> Iterator[tuple[str, str]]:
    """Each attribute and each piece of text below an element, with a name for its column."""
    language = attribute(element, "lang") or language
    if _is_text(element):
        yield (
            f"{label} {language}".strip(),
            flow(element, _rule) if len(element) else (element.text or "").strip(),
        )
        return
    for child in element:
        name = name_of(child)
        yield from ((f"{name}.{key}", value) for key, value in _attributes(child) if key != "lang")
        yield from _labelled(child, name, language)


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    return ((str(key).rpartition("}")[2], str(value)) for key, value in element.attrib.items())


def _fields(record: Element) -> dict[str, str]:
    values = defaultdict(list)
    for name, value in (*_attributes(record), *_labelled(record, "text")):
        if value:
            values[name].append(value)
    return {
        name: ("; " if max(map(len, each)) < _LONGEST_LABEL // 4 else "\n\n").join(each)
        for name, each in values.items()
    }


def _post(item: Element) -> dict[str, str]:
    """An item of an RSS or Atom feed. Its text is usually HTML inside the XML."""

    def first(*names: str) -> Element | None:
        return next((each for name in names for each in item.iterfind(f"{{*}}{name}") if plain(each)), None)

    body = first("encoded", "content", "description", "summary", "group/{*}description", "title")
    text = "" if body is None else flow(body, _rule) if len(body) else web_pages.html_text(body.text or "")
    author = first("creator", "author")
    return {
        "text": text,
        "title": plain(first("title")),
        "author": plain(author[0] if author is not None and len(author) else author),
        "date": plain(first("pubDate", "published", "date", "updated")),
        "category": "; ".join(each.get("term") or plain(each) for each in item.iterfind("{*}category")),
    }


def _factiva_article(article: Element) -> dict[str, str]:
    """Its text is spread over three fields, and the longest field may be a list of subjects."""
    parts = (article.find(f".//{{*}}{name}") for name in ("headline", "leadParagraph", "tailParagraphs"))
    text = "\n\n".join(flow(each, _rule) for each in parts if each is not None)
    return {"text": text} | {
        column: plain(article.find(f".//{{*}}{name}")) for column, name in _FACTIVA_FIELDS.items()
    }


def _one_document(root: Element) -> Document:
    """Where one element is plainly the body, the short fields around it describe it."""
    size = len(plain(root))
    bodies = (each for each in root.iterdescendants("*") if name_of(each).lower() in _BODIES)
    body = next((each for each in bodies if 3 * len(plain(each)) > size), None)
    if body is None:
        return document(flow(root, _rule))
    alike = [body, *body.itersiblings(body.tag)]
    text = "\n\n".join(flow(each, _rule) for each in alike)
    for each in alike:
        each.clear()
    fields = _fields(root)
    prose = [value for value in fields.values() if len(value) > _LONGEST_LABEL]
    labels = {name: value for name, value in fields.items() if len(value) <= _LONGEST_LABEL}
    # Most attributes are for the layout or for links.
    labels = {name: value for name, value in labels.items() if "." not in name or "date" in name.lower()}
    return document("\n\n".join([text, *prose]), 0, labels)
