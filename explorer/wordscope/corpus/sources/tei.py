"""Editions in TEI: the text as its editors would have it read, and the header as columns."""

import re
from collections.abc import Iterator

from wordscope.corpus.sources.markup import (
    JOIN,
    NOTE_MARK,
    Element,
    Role,
    XmlFile,
    attribute,
    flow,
    name_of,
    plain,
)
from wordscope.corpus.sources.reader import Document, Source, document

# What an edition says about its text, and what was struck out or only printed in the margins.
_UNREAD = (
    "teiHeader facsimile standOff fw del surplus gap desc figDesc index interp interpGrp formula "
    "binaryObject listPerson listPlace listOrg listEvent listRelation listNym listWit listBibl idno "
    "metamark certainty linkGrp spanGrp fs timeline rdg witDetail"
)
_BLOCKS = (
    "text front body back div div0 div1 div2 div3 div4 p ab head lg sp speaker s u item label cell line "
    "opener closer salute signed dateline byline trailer epigraph argument titlePart docAuthor docImprint "
    "castItem"
)
_ROLES: dict[str, Role | str] = {
    **dict.fromkeys(_UNREAD.split(), ""),
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(("l", "addrLine", "role", "roleDesc", "space", "pause", "bibl"), Role.SPACED),
    **dict.fromkeys(("note", "stage", "figure"), Role.ASIDE),
}
_PREFERRED = ("corr", "reg", "expan", "lem")
_COLUMNS = {
    "title": ("titleStmt/title", "sourceDesc//title"),
    "author": ("titleStmt/author", "sourceDesc//author"),
    "date": (
        "creation//date",
        "correspAction[@type='sent']/date",
        "origDate",
        "bibl[@type='firstEdition']/date",
        "event[@type='print']",
        "event",
        "bibl[@type='originalSource']/date",
        "settingDesc//date",
        "sourceDesc//date",
    ),
    "place": ("correspAction[@type='sent']/placeName", "sourceDesc//pubPlace"),
    "publisher": ("sourceDesc//publisher",),
    "sender": ("correspAction[@type='sent']/persName",),
    "recipient": ("correspAction[@type='received']/persName",),
    "genre": ("textClass//term", "textClass/classCode"),
}


def documents(file: XmlFile, source: Source) -> Iterator[Document]:
    root = name_of(file.start())
    if root.startswith("teiCorpus"):
        for row, text in enumerate(file.each(root.replace("teiCorpus", "TEI")), 1):
            yield _document(text, row)
    else:
        yield _document(file.whole(), 0)


def _document(text: Element, row: int) -> Document:
    return document(flow(text, _rule), row, _described(text))


def _rule(element: Element, name: str) -> Role | str | Element:
    if name in _ROLES:
        return _ROLES[name]
    if name in ("lb", "pb", "cb"):
        inside = element.get("break") == "no" or element.get("type", "").lower() in ("inword", "worddiv")
        return JOIN if inside or element.get("rend") == "hyphen" else "\n"
    if name == "w":
        return _word(element)
    if name in ("choice", "app", "subst") and len(element):
        preferred = (each for each in element if name_of(each) in (*_PREFERRED, "add"))
        return next(preferred, element[0])
    if name == "g" and element.get("ref", "").startswith("char:EOL"):
        return JOIN
    raised = name == "hi" and "sup" in element.get("rend", element.get("rendition", ""))
    if (raised or name == "ref") and NOTE_MARK.fullmatch(plain(element)):
        return ""
    return Role.INLINE


def _word(word: Element) -> Role | str:
    """Tagged words may have no spaces between them, unless the corpus spells its spaces out."""
    before = word.getprevious()
    joined = word.get("join") in ("left", "both") or (before is not None and before.get("join") == "right")
    return Role.SPACED if len(word) else (JOIN if joined else " ") + (word.text or "")


def _described(text: Element) -> dict[str, str]:
    parts = [each for each in text if name_of(each) in ("teiHeader", "standOff")]

    def find(path: str) -> list[Element]:
        anywhere = ".//" + re.sub(r"(^|/)(?=\w)", r"\1{*}", path)
        return [each for part in parts for each in part.iterfind(anywhere)]

    columns = {"id": attribute(text, "id"), "language": attribute(text, "lang")}
    for column, paths in _COLUMNS.items():
        values = (value for path in paths for value in map(_value, find(path)) if value)
        columns[column] = next(values, "")
    # The edition's own date is the work's only if it was not made from a printed one.
    if not columns["date"] and not find("sourceDesc//title"):
        columns["date"] = next(map(_value, find("publicationStmt/date")), "")
    if year := re.search(r"(?<!\d)\d{4}(?!\d)", columns["date"]):
        columns["year"] = year[0]
    for language in find("langUsage/language")[:1]:
        columns["language"] = columns["language"] or language.get("ident") or plain(language)
    for author in find("titleStmt/author")[:1]:
        columns["author's gender"] = author.get("gender") or author.get("sex") or ""
    # A collection's own categories, such as the author's gender or the period.
    for category in find("textDesc/*"):
        columns[name_of(category)] = category.get("key") or category.get("type") or plain(category)
    return columns


def _value(element: Element) -> str:
    if dated := element.get("when") or element.get("from") or element.get("notBefore"):
        return str(dated)
    return plain(next(element.iterfind("{*}persName"), element))
