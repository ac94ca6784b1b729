"""Makes a line break mean the end of a sentence, which in hard-wrapped prose it does not."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from wordscope.corpus.sources.unpacking import BLOCK

_SAMPLE_BYTES = 1 << 14
_WIDTHS = range(30, 161)
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\"'’”»)\]]*$")
_INNER_STOP = re.compile(r"[.!?।؟][\"'’”»)\]]* +\S|[。！？].")
_LAST_BREAK_OF_A_GAP = re.compile(rb"\n(?![ \t]*\n)")


def pieces(blocks: Iterable[bytes], *, unwrap: bool) -> Iterator[bytes]:
    """A document in pieces that split no word; the last ends a line. An empty piece only shows life."""
    wrapped = None if unwrap else False
    held = b""
    for block in blocks:
        held += block
        if len(held) < BLOCK:
            yield b""
            continue
        if wrapped is None:
            wrapped = is_wrapped(held)
        start = 0
        while len(held) - start >= BLOCK:
            end = _cut(held, start, start + BLOCK)
            yield _unwrapped(held[start:end]) if wrapped else held[start:end]
            start = end
        held = held[start:]
    if wrapped or (wrapped is None and is_wrapped(held)):
        held = _unwrapped(held)
    if held:
        yield held if held.endswith(b"\n") else held + b"\n"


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
    inner = [line.rstrip() for line, following in pairwise(lines) if line.strip() and following.strip()]
    broken = sum(len(line) >= 0.7 * width and not _SENTENCE_END.search(line[-4:]) for line in inner)
    return 2 * broken > len(inner) and bool(
        _INNER_STOP.search(sample) or _SENTENCE_END.search(sample.rstrip())
    )


def _unwrapped(text: bytes) -> bytes:
    return _LAST_BREAK_OF_A_GAP.sub(b" ", text)


def _cut(text: bytes, start: int, limit: int) -> int:
    for separator in (b"\n", b" ", "。".encode(), b"\t"):
        if (place := text.rfind(separator, start, limit)) >= 0:
            return place + len(separator)
    limit -= 1
    while text[limit] & 0xC0 == 0x80:
        limit -= 1
    return limit
