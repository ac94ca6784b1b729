"""Takes the layout out of text, so that a line break means the end of a sentence."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wordscope.corpus.tokeniser import FormTable, find_tokens, hash_tokens
from wordscope.io.compressed import BLOCK
from wordscope.io.decoding import cut_between_words

_SAMPLE_BYTES = 1 << 14
_WIDTHS = range(30, 161)
_MOST_LINES_TO_A_STOP = 30
_LINES_COUNTED = 150
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\"'’”»)\]]*$")
_INNER_STOP = re.compile(r"[.!?।؟](?<![ .]\w.)[\"'’”»)\]]* +\S|[。！？].")
_BREAK_BEFORE_A_GAP = re.compile(rb"\n(?=[ \t]*\n)")
_HYPHEN_AT_MARGIN = re.compile(rb"-(?<=[A-Za-z\x80-\xbf]-) *\n *(?=[a-z\xc3-\xdf])")
# What OCR writes where a word goes on in the next line: the not sign, Fraktur's double hyphen, a soft hyphen.
_BREAK_SIGNS = [
    (sign[-1], re.compile(rb"%b(?<=[a-z\x80-\xbf]%b)(?: *\n\s*| ?(?=[a-z]{2}))" % (sign, sign)))
    for sign in map(str.encode, "¬⸗\u00ad")
]
_WORDS_ALONE = re.sub(rb"[^a-z\x80-\xff-]", b" ", bytes(range(256)).lower())
_TAG = re.compile(
    rb"<(?:(br ?/?|/?(?:p|div|li|ul|ol))|/?(?:b|i|u|em|strong|span|a))(?: \w+=[^<>\n]{0,300})?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(rb"&#?\w{2,8};")
_COLOUR_CODE = re.compile(rb"\x1b\[[\d;]{0,20}m")


def pieces(blocks: Iterable[bytes], *, unwrap: bool) -> Iterator[bytes]:
    """A document in pieces that split no word; the last ends a line. An empty piece only shows life."""
    wrapped = None if unwrap else False
    held = b""
    for block in blocks:
        if held or not block:
            yield b""
        held += block
        if len(held) < BLOCK // 2:
            continue
        if wrapped is None:
            wrapped = is_wrapped(held)
        # Most blocks come already cut at a line's end, and need no copying.
        if not wrapped and len(held) < 2 * BLOCK and held.endswith(b"\n"):
            yield _without_break_signs(held) if unwrap else held
            held = b""
        start = 0
        while len(held) - start >= BLOCK:
            end = cut_between_words(held, start, start + BLOCK)
            yield _without_layout(held[start:end], wrapped) if unwrap else held[start:end]
            start = end
        held = held[start:]
    if unwrap and (ord("\n") in held or not held.isascii()):
        held = _without_layout(held, is_wrapped(held) if wrapped is None else wrapped)
    if held:
        yield held if held.endswith(b"\n") else held + b"\n"


def without_leftovers(text: bytes) -> bytes:
    """Text scraped from the web or a terminal brings bits of markup, which would become words such as br."""
    # Python finds a byte several times as fast by its number, which counts in a table of short rows.
    if ord("<") in text:
        text = _TAG.sub(lambda tag: b" " if tag[1] else b"", text)
    if ord("&") in text:
        text = _ENTITY.sub(lambda found: html.unescape(found[0].decode()).replace("\n", " ").encode(), text)
    return _COLOUR_CODE.sub(b"", text) if ord("\x1b") in text else text


def is_wrapped(text: bytes) -> bool:
    """Whether this is punctuated prose whose lines mostly stop at one margin, in mid-sentence."""
    if text.count(b"\n", 0, _SAMPLE_BYTES) < 2:
        return False
    sample = text[:_SAMPLE_BYTES].decode(errors="ignore")
    lines = sample.split("\n")
    lengths = sorted(filter(None, map(len, lines)))
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    if width not in _WIDTHS:
        return False
    inner = [
        (line.rstrip(), after) for line, each in pairwise(lines) if line.strip() and (after := each.lstrip())
    ]
    # At a margin, the next word would not have fitted. Lines of their own kind stop anywhere.
    broken = [
        (line, after)
        for line, after in inner
        if len(line) + len(after.partition(" ")[0]) >= 0.8 * width and not _SENTENCE_END.search(line[-4:])
    ]
    if 2 * len(broken) <= len(inner):
        return False
    # Verse looks like a list, but for the commas at the ends of its lines.
    is_verse = 10 * sum(line[-1] in ",;" for line, _ in broken) > len(broken)
    if not is_verse and (_start_afresh(broken) or _end_on_purpose(broken)):
        return False
    stops = len(_INNER_STOP.findall(sample)) + sum(bool(_SENTENCE_END.search(line[-4:])) for line in lines)
    return _MOST_LINES_TO_A_STOP * stops >= len(inner)


def _start_afresh(broken: list[tuple[str, str]]) -> bool:
    """Titles and posts open with capitals."""
    fresh = sum(not after[0].islower() and after[:40] != after[:40].upper() for _, after in broken)
    return len(broken) > 2 and fresh >= 0.8 * len(broken)


def _end_on_purpose(broken: list[tuple[str, str]]) -> bool:
    """A margin falls after the commonest words as often as they occur. A title or a post seldom ends so."""
    different = dict.fromkeys(line for line, _ in broken[:_LINES_COUNTED])
    lines = [words for line in different if len(words := line.split()) > 2]
    inside = Counter(word for words in lines for word in words[1:-1])
    common = dict(inside.most_common(10))
    expected = len(lines) * sum(common.values()) / max(inside.total(), 1)
    return expected > 8 and sum(words[-1] in common for words in lines) < expected / 4


def mended(parts: list[bytes]) -> bytes:
    """Joins text that was cut at the hyphens in its margin. Its other words show which hyphens were real."""
    if len(parts) == 1:
        return parts[0]
    spaced = [part.translate(_WORDS_ALONE).strip() for part in parts]
    halves = [
        (one.rpartition(b" ")[2].rpartition(b"--")[2], two.partition(b" ")[0].partition(b"--")[0])
        for one, two in pairwise(spaced)
    ]
    wanted = {form for head, tail in halves for form in (head, tail, head + tail, head + b"-" + tail)}
    known = _found(wanted, b" ".join(each.partition(b" ")[2].rpartition(b" ")[0] for each in spaced))
    # A typesetter breaks any word, where a typist breaks only those that have a hyphen.
    typeset = sum((b"".join(pair) in known) - (b"-".join(pair) in known) for pair in halves) >= 0
    text = [parts[0]]
    for (head, tail), part in zip(halves, parts[1:], strict=True):
        two_words = len(head) > 2 and {head, tail} <= known
        compound = two_words or b"-" in head + tail or head + b"-" + tail in known
        text += [b"" if head + tail in known or (typeset and not compound) else b"-", part]
    return b"".join(text)


def _found(wanted: set[bytes], spaced: bytes) -> set[bytes]:
    """The wanted words that stand in the text: those that the text has already given a number."""
    table, tokens = FormTable(), find_tokens(spaced, pretokenised=True)
    table.number(tokens, hash_tokens(tokens))
    in_text, words = range(1, len(table)), list(wanted)
    numbers = table.number_lines(b"\n".join([*words, b""])).tolist()
    return {word for word, number in zip(words, numbers, strict=True) if number in in_text}


def unwrapped(text: bytes) -> bytes:
    """Each paragraph on one line."""
    paragraphs = _BREAK_BEFORE_A_GAP.split(mended(_HYPHEN_AT_MARGIN.split(_without_break_signs(text))))
    return b"\n".join([paragraph.replace(b"\n", b" ") for paragraph in paragraphs])


def _without_layout(text: bytes, wrapped: bool) -> bytes:
    return unwrapped(text) if wrapped else _without_break_signs(text)


def _without_break_signs(text: bytes) -> bytes:
    """Unlike a hyphen, these signs only ever say that a word goes on."""
    for last_byte, pattern in _BREAK_SIGNS:
        if last_byte in text:
            text = pattern.sub(b"", text)
    return text
