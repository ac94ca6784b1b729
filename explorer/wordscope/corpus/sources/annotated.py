"""Corpora that linguists have annotated, and documents between tags. The words are read, not the labels."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from wordscope.corpus.sources.markup import PARAGRAPH, paragraphs
from wordscope.corpus.sources.reader import Document, Source, document, grouped, read_plain

Sentences: TypeAlias = Iterator[tuple[int, Mapping[str, str], str]]

_ATTRIBUTE = re.compile(r"""([\w.:-]+)=(?:"([^"]*)"|'([^']*)')""")
_TAG_LINE = re.compile(r"<(/?)([\w!?][^\s/>]*+)[^\t]*>\s*$")
_ABOUT_DOCUMENT = re.compile(r"# *(?:newdoc (\w+)|meta::(\w+)) *= *(.*)")
_LONGEST_SENTENCE = 10_000
_TAGGED_WORD = re.compile(r"(?<=\S)[/_][A-Za-z.,:;()'`$*-][^\s/_]{0,14}(?!\S)")
_TEXT_TAGS = "text|body|p|title|headline|head|hl"


def read_conll(source: Source) -> Iterable[Document]:
    """CoNLL-U and CoNLL-X number their words. Other files of that name are vertical."""
    if not re.search(r"^1\t[^\t]+\t", source.sample, re.MULTILINE):
        return read_vertical(source)
    return grouped(_numbered(source.lines(), as_tokens=source.recipe.pretokenised))


def read_vertical(source: Source) -> Iterable[Document]:
    """One word a line, with its labels beside it and the structure in tags."""
    return grouped(_vertical(source.lines()))


def read_tagged_words(source: Source) -> Iterable[Document]:
    """The/at dog/nn, or The_DT dog_NN. Whoever says that the text is already tokenised wants the tags."""
    words = source.sample.split()
    if source.recipe.pretokenised or len(_TAGGED_WORD.findall(source.sample)) < 0.9 * len(words):
        return read_plain(source)
    gap = " " if len(words) < 2 * source.sample.count("\n") else "\n"
    return [
        Document(_TAGGED_WORD.sub("", each.decode()).replace("\n", gap).encode() for each in source.blocks())
    ]


def read_trees(source: Source) -> Iterator[Document]:
    """The leaves of trees in the Penn Treebank's brackets, without traces."""
    leaves = re.compile(r"\((?!-NONE-|-[LR][RC]B-|ID |CODE )[^\s()]+ (?!\*)([^\s()]+)\)")
    yield document(
        "\n\n".join(" ".join(leaves.findall(tree)) for tree in re.split(r"\n(?=\()", source.text()))
    )


def read_tagged_documents(source: Source) -> Iterator[Document]:
    """<doc id="7"> ... </doc>, as in extracts of Wikipedia and older news collections. It is not XML."""
    name = next(
        iter(re.findall(r"<(doc|DOC)[ >]", source.sample) or re.findall(r"<(\w+)", source.sample)), ""
    )
    held: list[str] = []
    row = 0
    for line in source.lines():
        held.append(line)
        if line.rstrip().endswith(f"</{name}>"):
            row += 1
            yield _tagged_document("".join(held), row)
            held = []
    if re.sub(r"<[^<>]*>", "", "".join(held)).strip():
        yield _tagged_document("".join(held), row and row + 1)


def _tagged_document(markup: str, row: int) -> Document:
    opening = re.search(r"""<\w+(?:"[^"\n]*"|[^">\n])*+>""", markup)
    columns = _attributes(opening[0]) if opening else {}

    def label(found: re.Match[str]) -> str:
        columns[found[1].lower()] = " ".join(re.sub("<[^<>]*>", " ", found[2]).split())
        return ""

    body = markup[opening.end() :] if opening else markup
    if not re.search(r"<(?:text|body|p)\b", body, re.IGNORECASE):
        # With no tags for them, each line is a paragraph.
        return document(re.sub(r"</\w+>\s*\Z", "", body).replace("\n", "\n\n"), row, columns)
    body = re.sub(rf"(?is)<(?!(?:{_TEXT_TAGS})\b)(\w+)>(.{{0,300}}?)</\1>", label, body)
    body = re.sub(r"</?\w[^<>]*>", " ", re.sub(rf"(?i)</?(?:{_TEXT_TAGS})\b[^<>]*>", PARAGRAPH, body))
    return document(paragraphs(re.sub(r"[\0-\x08]", "", html.unescape(body))), row, columns)


def _attributes(tag: str) -> dict[str, str]:
    return {name: html.unescape(double or single) for name, double, single in _ATTRIBUTE.findall(tag)}


def _numbered(lines: Iterator[str], *, as_tokens: bool) -> Sentences:
    """CoNLL-U's sentences as they were written, with du and not de le, unless tokens are wanted."""
    row, covered = 0, 0
    columns: dict[str, str] = {}
    words: list[str] = []
    for line in lines:
        cells = line.rstrip("\n").split("\t")
        if line.startswith("#"):
            if line[1:].lstrip().startswith("newdoc"):
                row, columns = row + 1, {}
            if about := _ABOUT_DOCUMENT.match(line):
                columns = {**columns, about[1] or about[2]: about[3].strip()}
        elif not line.strip():
            if words:
                yield row, columns, "".join(words)
            words, covered = [], 0
        elif cells[1:]:
            first, span, last = cells[0].partition("-")
            if first.isdigit() and int(first) > covered and not (span and as_tokens):
                covered = int(last) if last.isdigit() else 0
                words.append(cells[1] + ("" if "SpaceAfter=No" in cells[-1] and not as_tokens else " "))
    if words:
        yield row, columns, "".join(words)


def _vertical(lines: Iterator[str]) -> Sentences:
    row = 0
    around: dict[str, dict[str, str]] = {}
    columns: dict[str, str] = {}
    words: list[str] = []
    for line in lines:
        tag = _TAG_LINE.match(line) if line[0] == "<" else None
        name = tag[2].lower() if tag else "doc" if line.startswith("-DOCSTART-") else ""
        if name == "g" and words:
            words[-1] = words[-1].rstrip()
        elif not name and line.strip() and not line.startswith("# "):
            words.append((line.split("\t", 1)[0] if "\t" in line else line.split()[0]).strip() + " ")
        starts = name in ("text", "doc", "article", "file")
        if words and (
            starts or name in ("s", "p", "sentence") or line.isspace() or len(words) > _LONGEST_SENTENCE
        ):
            yield row, columns, "".join(words)
            words = []
        if starts and line[1] == "/":
            around.pop(name, None)
        elif starts:
            around[name] = _attributes(line)
            row, columns = row + 1, {key: value for each in around.values() for key, value in each.items()}
    if words:
        yield row, columns, "".join(words)
