"""Finds links, Project Gutenberg's boilerplate and a person's own pattern in a tokenised text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

import numpy as np

from wordscope.core.arrays import Longs
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.corpus.tokeniser import find_tokens

# Gives the first byte of each match in a text, and the byte after its last.
Finder: TypeAlias = Callable[[bytes], Iterable[tuple[int, int]]]

_BYTES_AT_ONCE = 1 << 19
_LONGEST_ADDRESS = 2000
# Dashes, curly quotes and the punctuation of Chinese start with the bytes that are left out.
_IN_ADDRESS = rb'[^\x00-\x20<>"()\[\]{}|\xe2\xe3\xef]'
_DOMAINS = b"com org net edu gov info io ly co be me gl tv uk de fr ru nl eu it es ca au".split()
_LINK = re.compile(
    rb"(?<![a-z\d])(?:(?:(?:https?|ftp)://|www\d?[.](?=\w)|(?<![.-])(?:[a-z\d-]{1,63}+[.]){1,4}(?-i:%b)/(?=\w))"
    rb"(?:%b|\(%b*+\))*+|(?<![.+-])[\w.+-]{1,64}+@(?:[a-z\d-]{1,63}+[.]){1,4}[a-z]{2,12}\b)"
    % (b"|".join(_DOMAINS), _IN_ADDRESS, _IN_ADDRESS),
    re.IGNORECASE,
)
_WWW = (b"www", b"WWW")
_WORD_END = re.compile(rb"[\x00-\x20]|\Z")

_GUTENBERG = re.compile(
    rb"(?P<start>\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,300}\*+"
    rb"|\*END[* ]THE SMALL PRINT.{0,200}?\*END\*)"
    rb"(?:\s*+(?:Produced|(?:This )?E-?(?:text|book) (?:was )?(?:prepared|produced)|Transcribed)"
    rb" (?:by|from) .{0,400}$)?"
    rb"|(?:\*\*\* ?|^ *)END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG",
    re.IGNORECASE | re.MULTILINE,
)
_SMALL_PRINT = re.compile(rb"\*END[* ]THE SMALL PRINT")
_MENTION = re.compile(rb"(?s:.*)(?:Gutenberg|GUTENBERG|eBooks).*")
# The licence takes about 20 kB. Text beyond this is another work in the same file.
_LONGEST_LICENCE = 40_000


def link_finder(tokenised: TokenisedText) -> Finder:
    prefixes = [each for each in _WWW if tokenised.has_form_with(each)]

    def find(text: bytes) -> Iterator[tuple[int, int]]:
        end = 0
        for place in _link_clues(text, prefixes):
            if place >= end:
                start, after = max(end, place - 100), _WORD_END.search(text, place, place + _LONGEST_ADDRESS)
                end = after.start() if after else len(text)
                start = max(start, text.rfind(b" ", start, place) + 1)
                yield from (link.span() for link in _LINK.finditer(text, start, end))

    return find


def pattern_finder(pattern: re.Pattern[str]) -> Finder:
    def find(content: bytes) -> Iterator[tuple[int, int]]:
        text, character, byte = content.decode(), 0, 0
        for found in pattern.finditer(text):
            start = byte + len(text[character : found.start()].encode())
            character, byte = found.end(), start + len(found[0].encode())
            yield start, byte

    return find


def matches(
    tokenised: TokenisedText, documents: Longs, find: Finder, stage: str
) -> Task[tuple[Longs, Longs]]:
    """The first token that starts in each match, and the token after its last."""
    spans = [np.empty(0, np.int64)]
    for start, end in _blocks(tokenised, documents):
        yield Progress(stage, start, len(tokenised.text), "bytes")
        if found := list(find(tokenised.text[start:end].tobytes())):
            spans.append(_tokens_at(tokenised, start + np.array(found, np.int64).ravel()))
    return _non_empty(np.concatenate(spans))


def boilerplate(tokenised: TokenisedText, documents: Longs) -> Task[tuple[Longs, Longs]]:
    """What stands before Project Gutenberg's mark for the start of a book, and after that for its end."""
    marks: dict[int, list[tuple[int, int, bool]]] = {}
    mentioned = tokenised.has_form_with(b"GUTENBERG") or tokenised.has_form_with(b"Gutenberg")
    for start, end in _blocks(tokenised, documents) if mentioned else ():
        yield Progress("Looking for boilerplate", start, len(tokenised.text), "bytes")
        # A mark may lie across the end of a block.
        text = tokenised.text[start : end + 1000].tobytes()
        done = 0
        for clue in _gutenberg_clues(text):
            found = clue >= done and _GUTENBERG.search(text, max(done, clue - 60), clue + 1000)
            if found and start + found.start() < end:
                document = int(tokenised.document_bytes.searchsorted(start + found.start(), "right")) - 1
                marks.setdefault(document, []).append(
                    (start + found.start(), start + found.end(), bool(found["start"]))
                )
                done = found.end()
    spans = [span for document, held in marks.items() for span in _around_books(tokenised, document, held)]
    tokens = [_tokens_at(tokenised, np.array([place])) for span in spans for place in span]
    return _non_empty(np.concatenate([np.empty(0, np.int64), *tokens]))


def _link_clues(text: bytes, prefixes: list[bytes]) -> list[int]:
    """Where a link may be. This is many times quicker than trying the whole pattern everywhere."""
    codes = np.frombuffer(text, np.uint8)
    places = [np.flatnonzero(codes == sign) for sign in b"/@" if sign in text]
    if places:
        # Tagged text has a slash in every word, but hardly ever a point or a colon just before it.
        signs = np.concatenate(places)
        before = codes[(signs[:, None] - np.arange(1, 6)).clip(min=0)]
        places = [signs[(codes[signs] == ord("@")) | np.isin(before, list(b".:")).any(axis=1)]]
    # Of three letters in a row, two start at an even place.
    pairs = codes[: len(codes) // 2 * 2].view(np.uint16)
    places += [2 * np.flatnonzero(pairs == 257 * prefix[0]) for prefix in prefixes]
    return sorted(place for some in places for place in some.tolist())


def _gutenberg_clues(text: bytes) -> list[int]:
    """Where the name may stand, or the "small print" that ended the header of early books."""
    codes = np.frombuffer(text, np.uint8)
    capitals = np.flatnonzero(codes[:-4] == ord("G")) if b"G" in text else np.empty(0, np.int64)
    places = capitals[
        (codes[capitals + 1] | 32 == ord("u")) & (codes[capitals + 4] | 32 == ord("n"))
    ].tolist()
    return sorted(places + [found.start() for found in _SMALL_PRINT.finditer(text if b"*" in text else b"")])


def _around_books(
    tokenised: TokenisedText, document: int, marks: list[tuple[int, int, bool]]
) -> Iterator[tuple[int, int]]:
    """One file may hold several books, each with its header and its licence."""
    first, last = tokenised.document_bytes[document : document + 2].tolist()
    outside: int | None = first
    for start, end, opens in [*marks, (last, last, True)]:
        if not opens:
            outside = start if outside is None or outside == first else outside
            continue
        if outside is None or (outside == first and start == last):
            yield start, end
        elif start - outside <= _LONGEST_LICENCE:
            yield outside, min(end, last)
        else:
            licence = _MENTION.match(tokenised.text[outside : outside + _LONGEST_LICENCE].tobytes())
            yield outside, outside + (licence.end() if licence and outside > first else 0)
            yield start, min(end, last)
        outside = None


def _blocks(tokenised: TokenisedText, documents: Longs) -> Iterator[tuple[int, int]]:
    """Stretches of bytes that cover the documents, and end at the end of a line if there is one near."""
    bounds, text = tokenised.document_bytes, tokenised.text
    place, last = int(bounds[documents[0]]), int(bounds[documents[-1] + 1])
    starts = bounds[documents]
    while place < last:
        end = min(place + _BYTES_AT_ONCE, last)
        if end < last:
            near = text[end : end + 20_000].tobytes()
            cut = max(near.find(b"\n"), 0) or max(near.find(b" "), 0)
            end += cut or next(at for at, byte in enumerate(near) if byte & 0xC0 != 0x80)
        yield place, min(end, last)
        # Documents that were not chosen are passed over.
        within = int(starts.searchsorted(end, "right")) - 1
        inside = end < bounds[documents[within] + 1] or within + 1 == len(starts)
        place = end if inside else int(starts[within + 1])


def _tokens_at(tokenised: TokenisedText, places: Longs) -> Longs:
    """The first token that starts at or after each byte. The bytes must lie close together."""
    sentences = (tokenised.sentence_bytes.searchsorted(places, "right") - 1).clip(min=0)
    last = min(int(sentences.max()) + 1, len(tokenised.sentence_bytes) - 1)
    start, end = tokenised.sentence_bytes[[sentences.min(), last]].tolist()
    edges = find_tokens(tokenised.text[start:end].tobytes(), pretokenised=tokenised.pretokenised).edges[::2]
    within = edges.searchsorted(places - start) - edges.searchsorted(
        tokenised.sentence_bytes[sentences] - start
    )
    tokens: Longs = (tokenised.sentence_tokens[sentences] + within).clip(0, len(tokenised.codes))
    return tokens


def _non_empty(edges: Longs) -> tuple[Longs, Longs]:
    starts, ends = edges[::2], edges[1::2]
    return starts[starts < ends], ends[starts < ends]
