"""Nothing in a file says which older encoding it has, so a guess is shown with the words that it gives."""

import re
from typing import NamedTuple

from wordscope.core.wording import first_few

_WORDS_SHOWN = 3
_LONGEST_WORD = 24
# A damaged file first, then by how often people meet them.
_USUAL = (
    "utf-8 cp1252 mac_roman cp1250 cp1251 gb18030 cp932 cp949 big5 iso8859-2 cp1253 cp1254 cp1255 cp1256 "
    "cp1257 koi8-r cp850"
)


class EncodingGuess(NamedTuple):
    encoding: str
    files: list[str]
    # A few words of the first file, one character for each byte, so that JSON can hold them.
    undecoded: str

    @property
    def words(self) -> str:
        import turbohtml.detect  # noqa: F401 (it registers the whatwg- codecs)

        return self._decoded(f"whatwg-{self.encoding}")

    @property
    def notice(self) -> str:
        return (
            f"{first_few(self.files)}: read as {self.encoding}, which gives “{self.words}”. "
            "If that looks wrong, set the encoding (--encoding): utf-8 for a damaged file."
        )

    def alternatives(self) -> dict[str, str]:
        """Other values for a recipe's encoding, each with the different words that it would give."""
        by_words = {self.words: ""}
        for encoding in _USUAL.split():
            words = self._decoded(encoding)
            if encoding == "utf-8" or "\ufffd" not in words:
                by_words.setdefault(words, encoding)
        return {encoding: words for words, encoding in by_words.items() if encoding}

    def _decoded(self, codec: str) -> str:
        text = self.undecoded.encode("latin-1").decode(codec, "replace")
        return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)


def telling_words(content: bytes) -> str:
    """The first few different words that go beyond ASCII, as `EncodingGuess.undecoded` holds them."""
    words: dict[bytes, None] = {}
    place = 0
    # Only these are never the second byte of a character.
    breaks = re.compile(rb"[\x00-\x1a\x1c-\x2f]")
    for _ in range(10 * _WORDS_SHOWN):
        found = re.compile(rb"[\x1b\x80-\xff]").search(content, place)
        if found is None or len(words) == _WORDS_SHOWN:
            break
        at = found.start()
        before = breaks.split(content[max(place, at - _LONGEST_WORD) : at])[-1]
        after = breaks.split(content[at : at + _LONGEST_WORD])[0]
        words[before + after] = None
        place = at + len(after)
    return b" ".join(words).decode("latin-1")
