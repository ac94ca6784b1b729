"""The running text of HTML and Markdown: what a browser shows, without menus and note marks."""

import re
from collections.abc import Iterable, Iterator

import turbohtml
from turbohtml.detect import EncodingMatch, detect

from wordscope.corpus.sources.markup import NOTE_MARK, PARAGRAPH, paragraphs
from wordscope.corpus.sources.news import articles_in
from wordscope.corpus.sources.reader import Document, Source, document
from wordscope.io.decoding import check_text

_UNSHOWN = (
    "head, script, style, noscript, template, svg, iframe, nav, select, rt, rp, annotation, "
    ".pagenum, .mw-editsection, [role=doc-noteref], [role=doc-pagebreak], [role=doc-backlink]"
)
_BLOCKS = (
    "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, pre, section, article, aside, header, "
    "footer, main, figcaption, caption, address, summary, button, hr"
)
_MAYBE_NOTE_MARKS = 'sup, a[href*="#"], [class*=note], [class*=fnanchor], [style*=super]'
_LONGEST_NOTE_MARK = 40
# XHTML may close these in their opening tag. To an HTML parser they would swallow the rest of the page.
_SELF_CLOSED = r"<(title|script|style|textarea|iframe|noscript|nav|span|sup|a)\b([^<>]*)(?<=[\"'\sa-z])/>"


def read_html(source: Source) -> Iterable[Document]:
    if source.recipe.encoding:
        return articles_in(html_text(source.text()), source)
    content = source.whole()
    found = detect(content)
    text, encoding = html_text(_decoded(content, found)), found.encoding
    check_text(text[:4096].encode())
    if encoding and not encoding.startswith("UTF") and not content.isascii():
        source.findings.note_encoding(source.name, encoding, content)
    return articles_in(text, source)


def read_markdown(source: Source) -> Iterator[Document]:
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---\n(?=\w+:).*?\n---\n", "", source.text(), count=1, flags=re.DOTALL)
    body = re.sub(r"\[\^[\w-]+\]:?", "", body)
    yield document(html_text(MarkdownIt("commonmark", {"breaks": False}).enable("table").render(body)))


def html_text(markup: str | bytes) -> str:
    """Bytes are read in the charset that the page declares."""
    if isinstance(markup, bytes):
        markup = _decoded(markup, detect(markup))
    page = turbohtml.parse(re.sub(_SELF_CLOSED, r"<\1\2></\1>", markup), positions=False)
    page.remove(_UNSHOWN)
    for node in page.select(_MAYBE_NOTE_MARKS):
        if len(text := node.text) < _LONGEST_NOTE_MARK and NOTE_MARK.fullmatch(text):
            node.clear()
    for node in page.select("br"):
        node.insert_before(turbohtml.Text("\n"))
    for node in page.select(_BLOCKS):
        node.insert_before(turbohtml.Text(PARAGRAPH))
        node.insert_after(turbohtml.Text(PARAGRAPH))
    return paragraphs(page.text)


def _decoded(content: bytes, found: EncodingMatch) -> str:
    return content.decode(found.codec or "utf-8", "replace").removeprefix("\ufeff")
