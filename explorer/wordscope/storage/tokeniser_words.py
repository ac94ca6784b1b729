"""A language model's tokens as words: Ġking and ▁king become king, and the end of "asking" is ##king."""

import re

import numpy as np

from wordscope.core.arrays import Mask

_PIECE = "##"
_SPECIAL = re.compile(r"<.+>|\[.+\]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
# Byte-level tokenisers write a printable byte as itself, and the others, in turn, as letters from U+0100 on.
_UNPRINTABLE = (*range(33), *range(127, 161), 173)
_BYTE_OF = {256 + place: byte for place, byte in enumerate(_UNPRINTABLE)}


def as_words(tokens: list[bytes]) -> tuple[list[bytes], Mask]:
    """The spellings, and which of them are words rather than pieces, single letters or special tokens."""
    words = [token.decode(errors="replace") for token in tokens]
    if _is_common("Ġ", words):
        words = [_marked(_from_bytes(word)) for word in words]
    elif _is_common("▁", words):
        words = [_marked(word.replace("▁", " ")) for word in words]
    elif not _is_common(_PIECE, words):
        return tokens, np.ones(len(tokens), np.bool_)
    is_word = np.array([len(word) > 1 and word[0].isalnum() for word in words], np.bool_)
    return [word.encode() for word in words], is_word


def _is_common(mark: str, tokens: list[str]) -> bool:
    return 10 * sum(token.startswith(mark) for token in tokens) > len(tokens)


def _from_bytes(token: str) -> str:
    """A token may hold only a part of a character, whose bytes become escapes."""
    try:
        return token.translate(_BYTE_OF).encode("latin-1").decode(errors="backslashreplace")
    except UnicodeEncodeError:  # one that was added by hand is plain text
        return token


def _marked(token: str) -> str:
    """A token that begins a word does so with a space."""
    if _SPECIAL.fullmatch(token):
        return token
    word = token[1:] if token[0] == " " and token[1:2].strip() else _PIECE + token
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], word.replace(" ", "▁"))
