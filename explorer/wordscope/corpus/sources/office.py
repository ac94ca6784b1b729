"""What word processors and e-book makers save. Tracked changes are accepted; headers only repeat.

Word, OpenDocument and EPUB files are read from their XML, because converters lose what tells a note mark
from a letter. The anydoc library reads the rest, on this machine.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from wordscope.core.errors import WordscopeError
from wordscope.corpus.sources.markup import (
    JOIN,
    NOTE_MARK,
    PARAGRAPH,
    Element,
    Role,
    attribute,
    flow,
    paragraphs,
    parse,
    plain,
)
from wordscope.corpus.sources.news import articles_in
from wordscope.corpus.sources.reader import Document, Source, document
from wordscope.corpus.sources.web_pages import html_text
from wordscope.io.compressed import check_package

if TYPE_CHECKING:
    import anydoc

# How Word's older format starts, and with it any newer file that has a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORD: dict[str, Role | str] = {
    # A fallback is a second copy of a text box, for older programs.
    **dict.fromkeys(("del", "moveFrom", "Fallback", "pPr", "rPr", "rt"), ""),
    **dict.fromkeys(("tab", "ptab", "sym", "oMath"), " "),
    **dict.fromkeys(("br", "cr"), PARAGRAPH),
    "noBreakHyphen": "-",
    "txbxContent": Role.ASIDE,
}
_OPEN_DOCUMENT: dict[str, Role | str] = {
    **dict.fromkeys(("tracked-changes", "annotation", "note-citation", "binary-data", "desc", "title"), ""),
    **dict.fromkeys(("table-of-content-source", "forms", "object", "page-number", "ruby-text"), ""),
    **dict.fromkeys(("p", "h", "line-break"), Role.BLOCK),
    **dict.fromkeys(("s", "tab"), " "),
    **dict.fromkeys(("note-body", "text-box"), Role.ASIDE),
}
_RAISED_IN_RTF = re.compile(rb"(\\super(?:\\[a-z]+\d*|\s)* )[\d,*]+(?=\s*(?:\}|\\nosupersub))")


def read_office(source: Source) -> Iterable[Document]:
    """The content chooses the reader, since .doc is a common name for RTF and HTML too."""
    content = source.whole()
    if not content:
        return ()
    if content.startswith(b"PK"):
        check_package(content)
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            names = package.namelist()
            if "META-INF/container.xml" in names:
                return [_book(package)]
            if "content.xml" in names:
                if b"encryption-data" in package.read("META-INF/manifest.xml"):
                    raise WordscopeError("it needs a password")
                return articles_in(open_document_text(parse(package.read("content.xml"))), source)
            if not any(name.startswith("ppt/") for name in names):
                return articles_in(_word_text(package), source)
    elif content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
        return [document(html_text(content))]
    elif not content.startswith((_COMPOUND_FILE, b"{\\rtf")):
        raise WordscopeError(f"it is damaged, or is not a {source.suffix} file")
    return articles_in(_converted(content), source)


def open_document_text(root: Element) -> str:
    raised = {
        attribute(style, "name")
        for style in root.iter("{*}style")
        if any(re.match(r"super|[1-9]", attribute(each, "text-position")) for each in style)
    }

    def rule(element: Element, name: str) -> Role | str:
        if (
            name == "span"
            and attribute(element, "style-name") in raised
            and NOTE_MARK.fullmatch(plain(element))
        ):
            return ""
        return _OPEN_DOCUMENT.get(name, Role.INLINE)

    return "\n\n".join(flow(body, rule) for body in root.iterfind("{*}body"))


def _word_text(package: zipfile.ZipFile) -> str:
    links = parse(package.read("_rels/.rels"))
    main = next(each.get("Target", "") for each in links if each.get("Type", "").endswith("/officeDocument"))
    notes = (name for name in package.namelist() if name.endswith(("/footnotes.xml", "/endnotes.xml")))
    parts = (parse(package.read(name)) for name in (main.lstrip("/"), *sorted(notes, reverse=True)))
    return "\n\n".join(filter(None, (flow(part, _word_rule, loose_text=False) for part in parts)))


def _word_rule(element: Element, name: str) -> Role | str:
    if name == "t":
        return element.text or ""
    if name == "r" and len(element) > 1:
        for look in element[0]:
            kind = look.tag.rpartition("}")[2]
            if kind == "vanish" and attribute(look, "val") not in ("0", "false"):
                return ""
            raised = kind in ("vertAlign", "rStyle") and re.search("super|noteRef", attribute(look, "val"))
            if raised and NOTE_MARK.fullmatch(plain(element)):
                return ""
    if name == "p":
        # A large first letter is a paragraph of its own.
        frame = element.find("{*}pPr/{*}framePr")
        dropped = frame is not None and attribute(frame, "dropCap") in ("drop", "margin")
        return PARAGRAPH + plain(element) + JOIN if dropped else Role.BLOCK
    return _WORD.get(name, Role.INLINE)


def _book(package: zipfile.ZipFile) -> Document:
    """An EPUB's chapters in their order."""
    path = next(parse(package.read("META-INF/container.xml")).iter("{*}rootfile")).get("full-path", "")
    about = parse(package.read(path))
    files = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
        )
        for item in about.iter("{*}item")
        if "html" in item.get("media-type", "")
    }
    chapters = [files[name] for each in about.iter("{*}itemref") if (name := each.get("idref")) in files]
    if "META-INF/encryption.xml" in package.namelist():
        locked = parse(package.read("META-INF/encryption.xml")).iter("{*}CipherReference")
        if any(unquote(each.get("URI", "")) in chapters for each in locked):
            raise WordscopeError("it is protected against copying")
    labels = {"title": "title", "author": "creator", "date": "date", "language": "language"}
    columns = {column: plain(about.find(f"{{*}}metadata//{{*}}{name}")) for column, name in labels.items()}
    return document(
        "\n\n".join(html_text(package.read(name)) for name in dict.fromkeys(chapters)), 0, columns
    )


def _converted(content: bytes) -> str:
    import anydoc

    try:
        found = anydoc.to_document(_RAISED_IN_RTF.sub(rb"\1", content) if content[0] == ord("{") else content)
    except anydoc.EncryptedError as error:
        raise WordscopeError("it needs a password") from error
    blocks = [*found.blocks, *(block for note in found.notes for block in note.blocks)]
    return paragraphs(PARAGRAPH.join(_block_texts(blocks)))


def _block_texts(blocks: "list[anydoc.Block]") -> Iterator[str]:
    for block in blocks:
        if content := block.content:
            yield _inline_text(content)
        elif block.kind == "code_block":
            yield block.text or ""
        elif listed := block.list:
            yield from _block_texts([inner for item in listed.items for inner in item.blocks])
        elif table := block.table:
            cells = (slot.cell for row in table.grid for slot in row)
            yield from _block_texts([inner for cell in cells if cell for inner in cell.blocks])
        else:
            yield from _block_texts(block.blocks or [])


def _inline_text(content: "list[anydoc.Inline]") -> str:
    return "".join(
        {"text": each.text or "", "line_break": "\n", "math": " "}.get(each.kind)
        or _inline_text(each.content or [])
        for each in content
    )
