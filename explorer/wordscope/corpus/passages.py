"""A sentence in its original spelling, beside the tokens that it becomes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordscope.corpus.corpus import Origin
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.corpus.tokeniser import find_tokens
from wordscope.text.segmentation import WORD_BREAK

_OPENING = re.compile(rf"(?:(?<!\S)[^\w\s.,!?。！？।]+|[“‘„¿¡「『《（]+{WORD_BREAK}?)$")
_LOOK_BACK = 12
# Punctuation and spaces can run on for pages, as in a ruled table.
_LONGEST_GAP = 120
_UNPRINTABLE = dict.fromkeys((*range(32), 127, 133, 8232, 8233), " ") | {ord(WORD_BREAK): ""}


class Token(NamedTuple):
    """A term, and the characters of the sentence that it came from."""

    start: int
    end: int
    term: int
    # Its row in the vocabulary, or a Fate.
    row: int
    # More than one for a phrase.
    forms: int


@dataclass(frozen=True)
class Passage:
    text: str
    tokens: tuple[Token, ...]


def passage_at(origin: Origin, sentence: int) -> Passage:
    """A sentence, by its number in the tokenised text."""
    tokenised = origin.tokenised
    first, last = tokenised.sentence_tokens[sentence : sentence + 2]
    if first == last:
        return Passage("", ())
    start, end = tokenised.sentence_bytes[sentence : sentence + 2].tolist()
    raw = tokenised.text[start:end].tobytes()
    edges = find_tokens(raw, pretokenised=tokenised.pretokenised).edges.tolist()
    codes, places = origin.encoder.encode(origin.text.codes(first, last))
    terms = codes >> 1
    # Parts alternate: what stands before a token, then the token.
    parts = [_shown(raw[left:right]) for left, right in pairwise([0, *edges])]
    parts[::2] = [gap[:_LONGEST_GAP] for gap in parts[::2]]
    parts[0] = (_opening(tokenised, start) + parts[0]).replace(WORD_BREAK, "").lstrip()
    closing = raw[edges[-1] :].decode().removesuffix(_opening(tokenised, end)).partition("\n")[0]
    offsets = np.cumsum([len(part) for part in parts]).tolist()
    bounds = pairwise([*places.tolist(), int(last - first)])
    tokens = tuple(
        Token(offsets[2 * begins], offsets[2 * ends - 1], term, row, ends - begins)
        for (begins, ends), term, row in zip(
            bounds, terms.tolist(), origin.terms.rows[terms].tolist(), strict=True
        )
    )
    return Passage("".join(parts) + closing[:_LONGEST_GAP].translate(_UNPRINTABLE).rstrip(), tokens)


def pages_of(origin: Origin, document: int, tokens: int) -> list[range]:
    """A document's sentences, in runs of about so many tokens."""
    tokenised = origin.tokenised
    first, last = tokenised.document_sentences[document : document + 2].tolist()
    starts = tokenised.sentence_tokens[first:last]
    if not len(starts):
        return [range(0)]
    cuts = np.unique(starts.searchsorted(np.arange(starts[0], starts[-1] + 1, tokens))) + first
    return [range(*bounds) for bounds in pairwise([*cuts.tolist(), last])]


def passages_in(origin: Origin, sentences: range) -> Iterator[Passage]:
    return (passage for sentence in sentences if (passage := passage_at(origin, sentence)).tokens)


def _shown(raw: bytes) -> str:
    return raw.decode().translate(_UNPRINTABLE)


def _opening(tokenised: TokenisedText, start: int) -> str:
    """A sentence is stored from its first token, which leaves its opening quote with the one before."""
    before = tokenised.text[max(0, start - _LOOK_BACK) : start].tobytes().decode(errors="ignore")
    found = _OPENING.search(before)
    return found[0] if found else ""
