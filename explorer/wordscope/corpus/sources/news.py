"""Articles exported from Nexis, Factiva and ProQuest: one document each, with their labels as columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from wordscope.corpus.sources.markup import PARAGRAPH, paragraphs
from wordscope.corpus.sources.reader import Document, Source, document

# Its paragraphs, and what is known of it.
Article: TypeAlias = tuple[list[str], dict[str, str]]

_LABEL = re.compile(r"([^\W\d][\w /-]{1,28}):(?:\s+|$)(.*)", re.DOTALL)
_DATE = re.compile(r"[^\W\d]{3,10}\.? \d\d?, \d{4}|\d\d?\.? (?:de )?[^\W\d]{3,10}\.? (?:de )?\d{4}")
_COPYRIGHT = re.compile(r"copyright\b|©|\(c\) ?\d|all rights reserved", re.IGNORECASE)
# Before and after the text any label counts, but inside it MR SMITH: opens a speech.
_NEXIS_LABELS = re.compile(
    "byline|section|length|dateline|highlight|load-date|language|publication-type|document-type|journal-code|"
    "subject|geographic|person|company|organization|industry|ticker|country|state|city|graphic|type|source|url|"
    "correction|correction-date|rubrik|länge|autor|update|sprache|publikationstyp|zeitungs-code|grafik|"
    "rubrique|longueur|auteur|date-chargement|langue|type-publication|encart|sujet|societe|"
    "localisation-geo|organisation|symbole-boursier|secteur-activite",
    re.IGNORECASE,
)
_AFTER_PROQUEST_TEXT = (
    "subject", "business indexing term", "title", "location", "people", "company / organization",
    "publication title", "credit",
)  # fmt: skip
_FACTIVA_CODES = re.compile(
    r"(SE|HD|BY|CR|WC|PD|ET|SN|SC|NGC|GC|ED|PG|LA|CY|LP|TD|ART|CT|RF|CO|IN|NS|RE|IPC|IPD|PUB|AN|CLM|VOL)"
    r"(?:\s+|$)"
)
_FACTIVA_COLUMNS = {"SE": "section", "BY": "byline", "PD": "date", "SN": "publication", "LA": "language"}


def read_news(source: Source) -> Iterable[Document]:
    return articles_in(source.text(), source)


def articles_in(text: str, source: Source) -> Iterable[Document]:
    """The text as one document, unless it is an export."""
    for boundary, read in _EXPORTS:
        parts = boundary.split(text)
        found = [read(_paragraphs(part)) for part in parts] if parts[1:] else []
        # A cover page has no labels, and nor has a book that happens to hold the boundary.
        articles = [article for article in found if article[1]]
        if articles and 2 * len(articles) >= len(found) - 1:
            source.leave_out("records with no text", sum(not body for body, _ in articles))
            return _documents(articles)
    return [document(text)]


def _documents(articles: list[Article]) -> Iterator[Document]:
    for row, (body, columns) in enumerate(articles, 1):
        if body:
            yield document(paragraphs(PARAGRAPH.join([columns.get("headline", ""), *body])), row, columns)


def _paragraphs(text: str) -> list[str]:
    return [each.strip() for each in re.split(r"\n[^\S\n]*\n", text) if each and not each.isspace()]


def _nexis(found: list[str]) -> Article:
    """The publication, the date and the headline; labels; the text; more labels."""
    labels = [_LABEL.match(each) for each in found]
    known = [place for place, label in enumerate(labels) if label and _NEXIS_LABELS.fullmatch(label[1])]
    if not known or not any(map(_DATE.search, found[: known[0]])):
        return [], {}
    columns: dict[str, str] = {}
    for place in known:
        name, _, value = found[place].partition(":")
        columns[name.lower()] = " ".join(value.split())
    if not columns.keys() & {"length", "länge", "longueur", "load-date"}:
        return [], {}
    top = found[: known[0]]
    dated = max(place for place, each in enumerate(top) if _DATE.search(each) and not _COPYRIGHT.match(each))
    columns["date"] = _DATE.findall(top[dated])[0]
    columns["publication"] = " ".join(top[dated - 1].split()) if dated else ""
    marked = "Body" in found
    # The newer layout, which marks the body, puts the headline first. The older one has it last.
    headline = top[max(dated - 2, 0) : max(dated - 1, 0)] if marked else top[dated + 1 :]
    columns["headline"] = " ".join(" ".join(headline).split())
    start = found.index("Body") + 1 if marked else known[0]
    end = next((at for at in range(start, len(found)) if found[at] == "Classification"), len(found))
    body = [found[place] for place in range(start, end) if place not in known and found[place] != "Graphic"]
    while body and _COPYRIGHT.match(body[-1]):
        body.pop()
    return body, columns


def _proquest(found: list[str]) -> Article:
    """Each paragraph but those of the full text has a label."""
    columns: dict[str, str] = {}
    body: list[str] = []
    inside = False
    # Under "Abstract:" and "Full text:" a web page has the words in the next paragraph.
    for each in _paragraphs(re.sub(r"(?m)^(Abstract|Full text):\n\n", r"\1: ", "\n\n".join(found))):
        label = _LABEL.match(each)
        name = label[1].lower() if label else ""
        if label and name == "full text":
            body, inside = [label[2]], True
        elif inside and name not in _AFTER_PROQUEST_TEXT:
            body.append(each)
        elif label:
            columns[name], inside = " ".join(label[2].split()), False
    if "publication title" not in columns:
        return [], {}
    columns.setdefault("title", _proquest_headline(found, columns["publication title"]))
    abstract = columns.pop("abstract", "")
    renamed = {"title": "headline", "publication title": "publication", "publication date": "date"}
    return body or [abstract] * bool(abstract), {
        renamed.get(name, name): value for name, value in columns.items()
    }


def _proquest_headline(found: list[str], publication: str) -> str:
    """It stands above the author and the link, at times with a citation between."""
    marks = "Author:", "Publication info:", "ProQuest document link"
    top = found[: next((at for at, each in enumerate(found) if each.startswith(marks)), 0)]
    name = re.split("[;,]", publication)[0]
    return " ".join((top[-2] if top[1:] and name in top[-1] else top[-1]).split()) if top else ""


def _factiva(found: list[str]) -> Article:
    """Fields have codes, or else a fixed order: headline, length, date, publication, ..., copyright."""
    if sum(bool(_FACTIVA_CODES.match(each)) for each in found) > 4:
        fields: dict[str, list[str]] = {}
        current: list[str] = []
        for each in found:
            if code := _FACTIVA_CODES.match(each):
                current = fields.setdefault(code[1], [])
            current.append(each[code.end() if code else 0 :])
        names = {**_FACTIVA_COLUMNS, "HD": "headline"}
        columns = {name: " ".join(fields[code]).strip() for code, name in names.items() if code in fields}
        return [*fields.get("LP", []), *fields.get("TD", [])], columns
    lines = [line.strip() for each in found for line in each.split("\n")]
    length = next(
        (at for at, line in enumerate(lines) if re.fullmatch(r"[\d,.]+ (words|mots|Wörter)", line)), 0
    )
    rights = next((at for at in range(length, len(lines)) if _COPYRIGHT.match(lines[at])), 0)
    if not length or rights < length + 3:
        return [], {}
    publication = next(line for line in lines[length + 2 :] if not re.match(r"\d\d?:\d\d", line))
    headline = max(lines[max(length - 3, 0) : length], key=len)
    return lines[rights + 1 :], {"headline": headline, "date": lines[length + 1], "publication": publication}


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\S\n]*(?:{pattern})[^\S\n]*$", re.MULTILINE)


_EXPORTS: tuple[tuple[re.Pattern[str], Callable[[list[str]], Article]], ...] = (
    (_line(r"\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|van) \d+|End of Document"), _nexis),
    (_line("_{40,}"), _proquest),
    (_line(r"Last updated: [\d-]+\n\nDatabase: .+"), _proquest),
    (_line(r"(?:AN\s+)?Do[ck]ument \w{4,12}\d{8}\w{6,10}"), _factiva),
)
