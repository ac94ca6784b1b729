"""The running text of PDF, Word, HTML and Markdown files. A paragraph is one line."""

import io
import re
import statistics
import threading
import zipfile
from collections.abc import Iterator

from wordscope.corpus.sources.unpacking import check_ratio, check_whole_size
from wordscope.errors import WordscopeError

# PDFium must not be entered by two threads, even for different documents.
_PDFIUM = threading.Lock()

_UNSHOWN = ["head", "script", "style", "noscript", "template", "svg", "iframe", "nav", "select", "rt", "rp"]
_BLOCKS = (
    "p, div, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, blockquote, pre, section, article, aside, header, "
    "footer, main, figcaption, caption, address, summary, button, hr"
)
_PARAGRAPH = "\u2029"


def pdf_pages(content: bytes) -> Iterator[bytes]:
    import pypdfium2

    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError as error:
            cause = "it needs a password" if "password" in str(error) else "it is damaged, or is not a PDF"
            raise WordscopeError(cause) from error
        pages = len(document)
    try:
        found = False
        for number in range(pages):
            with _PDFIUM:
                page = document[number]
                text = page.get_textpage().get_text_range()
                page.close()
            found = found or bool(text.strip())
            yield _flowed(text).encode(errors="replace")
        if not found:
            raise WordscopeError("it has no text, only pictures of pages; run it through OCR first")
    finally:
        with _PDFIUM:
            document.close()


def _flowed(page: str) -> str:
    """A page's lines are only its layout, so just a short one is taken to end a heading or a paragraph."""
    # PDFium marks where a word was hyphenated at the end of a line.
    lines = [line.strip() for line in re.sub("[\ufffe\x02]|\u00ad\\s+", "", page).splitlines()]
    usual = statistics.median_low(map(len, lines or [""]))
    # Chinese and Japanese lines break inside words.
    return "".join(
        line + ("\n" if 2 * len(line) < usual else "" if "\u3040" <= line[-1:] <= "\u9fff" else " ")
        for line in lines
    )


def word_text(content: bytes) -> str:
    """The body and the notes, with tracked changes accepted. Headers and footers only repeat."""
    from docx2python import docx2python
    from docx2python.iterators import iter_at_depth

    check_package(content)
    with docx2python(io.BytesIO(content), duplicate_merged_cells=False) as document:
        parts = (document.body, document.footnotes, document.endnotes)
        text = "\n\n".join(paragraph for part in parts for paragraph in iter_at_depth(part, 4))
    # docx2python writes these in place of pictures, note marks and links.
    return re.sub(r'----[^\n]*?----|(?:foot|end)note\d+\)\t|<a href="[^"]*">|</a>|</?latex>', " ", text)


def html_text(markup: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(markup)
    page.strip_tags(_UNSHOWN, recursive=True)
    for node in page.css("br"):
        node.insert_before(" ")
    for node in page.css(_BLOCKS):
        node.insert_before(_PARAGRAPH)
        node.insert_after(_PARAGRAPH)
    paragraphs = (
        " ".join(each.split()) for each in (page.body.text() if page.body else "").split(_PARAGRAPH)
    )
    return "\n\n".join(filter(None, paragraphs))


def markdown_text(markup: str) -> str:
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---\n(?=\w+:).*?\n---\n", "", markup, count=1, flags=re.DOTALL)
    return html_text(MarkdownIt("commonmark", {"breaks": False}).enable("table").render(body))


def check_package(content: bytes) -> None:
    """Office files are zip archives, which their libraries unpack whole."""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            size = sum(member.file_size for member in package.infolist() if member.filename.endswith(".xml"))
        check_whole_size(size)
        check_ratio(size, len(content))
