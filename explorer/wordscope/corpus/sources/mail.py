"""What people wrote in mail and on Usenet: one document a message, with its headers as columns."""

import codecs
import email
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from wordscope.corpus.sources.news import articles_in
from wordscope.corpus.sources.reader import Document, Source, document
from wordscope.io.compressed import check_whole_size
from wordscope.io.decoding import utf8_blocks

_HEADERS = ("from", "to", "cc", "subject", "date", "newsgroups")
_NEXT_MESSAGE = re.compile(rb"\n(?=From \S[^\n]* \d\d:\d\d[^\n]*\n[\w-]+:)")
# A quoted passage, and the line that says who wrote it.
_QUOTED = re.compile(r"(?:^[^\n>]*(?:wrote|writes|schrieb|écrit|escribió)[^\n]*:\s*\n)?(?:^ ?>.*\n?)+", re.M)
_EARLIER_MESSAGE = re.compile(
    r"^\s?-{3,} ?(?:Original Message|Ursprüngliche Nachricht) ?-{3,}.*", re.M | re.S
)
_FORWARDED_HEADER = re.compile(r"^[ \t]*(?:(?:From|Sent|To|Cc|cc|Date|Subject):|-{5,} ?Forwarded ).*", re.M)
_QUOTED_IN_HTML = re.compile(r"<blockquote[^<>]*(?:cite|gmail_quote).*</blockquote>", re.S)


def read_mail(source: Source) -> Iterator[Document]:
    for row, content in enumerate(_messages(source), 1):
        message = email.message_from_bytes(content)
        text = "\n\n".join(_texts(message, source))
        if "@proquest.com" in str(message["from"]) and not message.get_unixfrom():
            yield from articles_in(text, source)
        elif (text := _without_quotations(text, source)).strip():
            yield document(text, row if message.get_unixfrom() else 0, _columns(message, source))
        else:
            source.leave_out("messages with no text")


def _messages(source: Source) -> Iterator[bytes]:
    """A mailbox is read a message at a time. Each message declares its own charset."""
    resaved = source.head.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    held = bytearray()
    for block in source.blocks() if resaved else source.raw():
        searched = max(len(held) - 1000, 0)
        held += block
        check_whole_size(len(held))
        start = 0
        for end in [found.end() for found in _NEXT_MESSAGE.finditer(held, searched)]:
            yield bytes(held[start:end])
            start = end
        del held[:start]
    # Apple Mail puts a message's length before it, and its own notes after it.
    length = re.match(rb"(\d+) *\n", held) if source.suffix == ".emlx" else None
    yield bytes(held[length.end() :][: int(length[1])] if length else held).lstrip()


def _texts(part: Message, source: Source) -> Iterator[str]:
    kind = part.get_content_type()
    # The library does not know an encoding that has a space after it.
    if transfer := part["Content-Transfer-Encoding"]:
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    inner = [each for each in part.get_payload() if isinstance(each, Message)] if part.is_multipart() else []
    if kind == "multipart/alternative":
        yield from next(filter(any, (list(_texts(each, source)) for each in inner)), ())
    elif inner:
        for each in inner:
            yield from _texts(each, source)
    elif kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        source.leave_out("attachments")
    elif isinstance(content := part.get_payload(decode=True), bytes):
        text = _decoded(content, part.get_content_charset(), source)
        if kind == "text/html":
            from wordscope.corpus.sources.web_pages import html_text

            text = html_text(_QUOTED_IN_HTML.sub("<p>&gt;</p>", text))
        yield text.strip()


def _without_quotations(text: str, source: Source) -> str:
    """A reply repeats the messages before it, which would count their words again and again."""
    text, earlier = _EARLIER_MESSAGE.subn("", re.sub(r"(?m)^>From ", "From ", text))
    text, quoted = _QUOTED.subn("\n", text) if ">" in text else (text, 0)
    source.leave_out("passages quoted from earlier messages", earlier + quoted)
    return _FORWARDED_HEADER.sub("", text)


def _decoded(content: bytes, charset: str | None, source: Source) -> str:
    try:
        "".encode(charset or "unknown")
    except (LookupError, ValueError):
        charset = None
    # Mailers say ASCII when they do not know.
    declared = None if charset in ("us-ascii", "ascii") else charset

    def guessed(encoding: str, block: bytes) -> None:
        source.findings.note_encoding(source.name, encoding, block)

    return b"".join(utf8_blocks(iter([content]), declared or source.recipe.encoding, guessed)).decode()


def _columns(message: Message, source: Source) -> dict[str, str]:
    columns = {name: _header(message[name], source) for name in _HEADERS if name in message}
    try:
        sent = parsedate_to_datetime(columns.get("date", ""))
    except (ValueError, OverflowError):
        return columns
    return {**columns, "date": f"{sent:%Y-%m-%d %H:%M:%S}", "year": str(sent.year)}


def _header(value: str | Header, source: Source) -> str:
    try:
        parts = decode_header(value)
    except HeaderParseError:
        return str(value)
    texts = (each if isinstance(each, str) else _decoded(each, charset, source) for each, charset in parts)
    return " ".join("".join(texts).split())
