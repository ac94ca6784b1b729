"""Words as lines or as JSON. Millions of them go in pieces, because one long call would freeze the window."""

import json
from collections.abc import Iterator, Sequence

from wordscope.text.word_index import slices

_PIECE_BYTES = 1 << 19
# No JSON string holds a bare line break, so this is always a place between two words.
_BETWEEN_WORDS = ",\n"


def encode_lines(words: Sequence[str]) -> bytes:
    return b"".join(("\n".join(part) + "\n").encode(errors="replace") for part in slices(words))


def json_of(words: Sequence[str]) -> bytes:
    encoder = json.JSONEncoder(ensure_ascii=False, separators=(_BETWEEN_WORDS, ":"))
    pieces = (encoder.encode(list(part))[1:-1].encode(errors="replace") for part in slices(words))
    return b"[" + _BETWEEN_WORDS.encode().join(pieces) + b"]"


def words_of_json(text: bytes) -> list[str]:
    """Raises ValueError unless it is a list of sound strings."""
    words = []
    for piece in _between_words(text.strip()[1:-1]):
        part = json.loads("[" + piece.decode() + "]")
        try:
            "".join(part).encode()
        except (TypeError, UnicodeError):
            raise ValueError("its words are not all text") from None
        words += part
    return words


def _between_words(data: bytes) -> Iterator[bytes]:
    start, separator = 0, _BETWEEN_WORDS.encode()
    while (end := data.find(separator, start + _PIECE_BYTES)) >= 0:
        yield data[start:end]
        start = end + len(separator)
    yield data[start:]
