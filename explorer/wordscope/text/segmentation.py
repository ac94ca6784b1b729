"""Finds the words in scripts that are written without spaces: Chinese, Japanese, Thai and its neighbours."""

import re
from functools import cache
from typing import Final

# Put between such words in the stored text, and taken out again wherever the text is shown.
WORD_BREAK: Final = "\x1f"

_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u3099\u309a\u309d\u309e\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_SOUTH_EAST_ASIAN = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"
# How those characters can begin in UTF-8. Looking for these spares other scripts the decoding.
_LEAD_BYTES = (0xE0, 0xE1, 0xE3, 0xE4, 0xE5, 0xE6, 0xE7, 0xE8, 0xE9, 0xEF, 0xF0)
_ASCII = bytes(range(128))
_HEBREW = rb"\xd7[\x90-\xaa]"
# Before the last letter, or that and an ending. After a prefix, the mark opens a quotation instead.
_QUOTE_IN_ACRONYM = re.compile(
    rb'(?<=%b)(?:"|\xe2\x80[\x9c\x9d])(?=%b(?:%b)?(?!%b|"))'
    % (_HEBREW, _HEBREW, "ים|ות|ית|יות|י|ם".encode(), _HEBREW)
)


def mark_word_breaks(text: bytes) -> bytes:
    if text.isascii() or not any(map(text.__contains__, _LEAD_BYTES)):
        return text
    # The search is slow, and one emoji should not send it through a megabyte of English.
    if not _runs().search(text.translate(None, _ASCII).decode()):
        return text
    return "\n".join(map(_mark_line, text.decode().split("\n"))).encode()


def with_acronym_marks(text: bytes) -> bytes:
    """Hebrew is typed with a quotation mark for the gershayim, which stands inside a word."""
    return _QUOTE_IN_ACRONYM.sub("״".encode(), text) if b"\xd7" in text else text


def _mark_line(line: str) -> str:
    if line.isascii():
        return line
    return _runs().sub(_by_icu if _not_chinese().search(line) else _by_jieba, line)


def _by_jieba(run: re.Match[str]) -> str:
    import rjieba

    return WORD_BREAK.join(["", *rjieba.cut(run[0]), ""])


def _by_icu(run: re.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    # ICU picks its dictionary by script, whatever the locale.
    return WORD_BREAK.join(["", *WordBreaker(run[0], "ja"), ""])


# These large classes are slow to compile, and most corpora never need them.
@cache
def _runs() -> re.Pattern[str]:
    return re.compile(f"[{_HAN}{_KANA}{_SOUTH_EAST_ASIAN}]+")


@cache
def _not_chinese() -> re.Pattern[str]:
    return re.compile(f"[{_KANA}{_SOUTH_EAST_ASIAN}]")
