"""Parses XML, and turns a tree of elements into paragraphs by a rule that each format supplies."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache
from html.entities import html5
from typing import Final, TypeAlias

from lxml import etree

from wordscope.core.errors import WordscopeError
from wordscope.corpus.sources.reader import Source
from wordscope.corpus.sources.unwrap_lines import unwrapped
from wordscope.io.compressed import read_whole

Element: TypeAlias = etree._Element

# Marks for `paragraphs`: the end of a paragraph, and a break inside a word.
PARAGRAPH: Final = "\u2029"
JOIN: Final = "\0"
# What a raised run or a link holds when it only points to a note.
NOTE_MARK: Final = re.compile(r"\s*[\[(]?[\d*†‡§][\d*†‡§,–\s-]*[\])]?\s*|\s*\[[a-z]\]\s*")

# A column or a page may end in the middle of a word.
_WORD_OVER_A_GAP = re.compile(r"-(?<=\w\w-)\n\n(?=[a-zß-ÿſ])")
_OTHER_CHARSET = re.compile(rb"\s*<\?xml[^>]*encoding=[\"'](?!utf)", re.IGNORECASE)
_NAMED_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)(?:(\w{2,12};)|(?![\w#.-]+;))")


class Role(Enum):
    INLINE = auto()
    # A word or a line: apart from its neighbours, but in their sentence.
    SPACED = auto()
    BLOCK = auto()
    # A note or a text box. It follows the rest, so that it splits no sentence.
    ASIDE = auto()


# For an element and its name: its role, the text that stands for it, or the one child to read in its place.
Rule: TypeAlias = Callable[[Element, str], "Role | str | Element"]


def name_of(element: Element) -> str:
    """An element's name without its namespace, which changes with each version of a format."""
    return _local(element.tag)


def attribute(element: Element, name: str) -> str:
    """The value of an attribute in any namespace, or nothing."""
    return next((str(value) for key, value in element.attrib.items() if _local(key) == name), "")


def plain(element: Element | None) -> str:
    """All the text in an element, on one line."""
    return "" if element is None else " ".join(" ".join(map(str, element.itertext())).split())


def parse(content: bytes) -> Element:
    """A part of a package, which a program wrote."""
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, resolve_entities=False, huge_tree=True)
    return etree.fromstring(content, parser)


class XmlFile:
    """A file that people may have edited: it is read past its mistakes, and the first of them is named."""

    def __init__(self, source: Source) -> None:
        self._source = source
        declared = _OTHER_CHARSET.match(source.head) and not source.recipe.encoding
        self._encoding = None if declared else "utf-8"
        blocks = source.raw() if declared else source.blocks()
        self._first = _with_known_entities(next(blocks, b"").lstrip())
        self._later = map(_with_known_entities, blocks)

    def start(self) -> Element:
        """The tree of the first megabyte or so."""
        return self._tree(self._first, self._parser(None))

    def whole(self) -> Element:
        parser = self._parser(None)
        root = self._tree(read_whole(self._blocks()), parser)
        self._report(parser)
        return root

    def each(self, name: str) -> Iterator[Element]:
        """The outermost elements of one name, of which only one at a time is in memory."""
        parser = self._parser(f"{{*}}{name}")
        for block in self._blocks():
            parser.feed(block)
            yield from _finished(parser)
        parser.close()
        yield from _finished(parser)
        self._report(parser)

    def _blocks(self) -> Iterator[bytes]:
        yield self._first
        yield from self._later

    def _parser(self, tag: str | None) -> etree.XMLPullParser:
        return etree.XMLPullParser(
            events=("end",) if tag else (),
            tag=tag,
            encoding=self._encoding,
            recover=True,
            remove_comments=True,
            remove_pis=True,
            huge_tree=True,
            collect_ids=False,
            # Never those that name another file.
            resolve_entities="internal",
        )

    def _tree(self, content: bytes, parser: etree.XMLPullParser) -> Element:
        parser.feed(content)
        root: Element | None = parser.close() if content else None
        if root is None:
            raise WordscopeError("it is not XML" if content else "it has no text")
        return root

    def _report(self, parser: etree.XMLPullParser) -> None:
        for error in parser.feed_error_log.filter_from_fatals():
            self._source.warn(
                f"line {error.line:,} is not valid XML ({error.message.strip()}), so text may be missing"
            )
            return


def flow(root: Element, rule: Rule, *, loose_text: bool = True) -> str:
    """The paragraphs below an element. Without `loose_text`, only the text that the rule gives counts."""
    asides: list[Element] = []
    parts: list[str] = []

    def add_content(element: Element) -> None:
        if loose_text and element.text:
            parts.append(element.text)
        for child in element:
            role = rule(child, name_of(child))
            if role is Role.INLINE:
                add_content(child)
            elif isinstance(role, str):
                parts.append(role)
            elif role is Role.ASIDE:
                asides.append(child)
            elif isinstance(role, Role):
                gap = PARAGRAPH if role is Role.BLOCK else "\n"
                parts.append(gap)
                add_content(child)
                parts.append(gap)
            else:
                add_content(role)
            if loose_text and child.tail:
                parts.append(child.tail)

    add_content(root)
    for aside in asides:
        parts.append(PARAGRAPH)
        add_content(aside)
    return paragraphs("".join(parts))


def paragraphs(marked: str) -> str:
    """One paragraph a line with empty lines between, and whole words where a line's end had broken them."""
    if JOIN in marked:
        marked = "".join(part.strip().rstrip("-‐¬⸗=\u00ad") for part in marked.split(JOIN))
    found = ("\n".join(filter(None, map(_squeezed, each.split("\n")))) for each in marked.split(PARAGRAPH))
    text = _WORD_OVER_A_GAP.sub("-\n", "\n\n".join(filter(None, found)))
    return unwrapped(text.encode(errors="replace")).decode().replace("\n ", "\n\n")


def _squeezed(line: str) -> str:
    return " ".join(line.split())


@cache
def _local(tag: object) -> str:
    """An entity that could not be resolved has no name."""
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def _finished(parser: etree.XMLPullParser) -> Iterator[Element]:
    for _, element in parser.read_events():
        if next(element.iterancestors(element.tag), None) is None:
            yield element
            element.clear()
            while (earlier := element.getprevious()) is not None and (
                parent := earlier.getparent()
            ) is not None:
                parent.remove(earlier)


def _with_known_entities(block: bytes) -> bytes:
    """Editions write &mdash; and leave its meaning to a file that is long lost. Others write a bare &."""

    def spelled(found: re.Match[bytes]) -> bytes:
        if not found[1]:
            return b"&amp;"
        return b"".join(b"&#%d;" % ord(each) for each in html5.get(found[1].decode(), "")) or found[0]

    return _NAMED_ENTITY.sub(spelled, block)
