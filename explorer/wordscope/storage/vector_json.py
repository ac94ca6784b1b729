"""Vectors in JSON: by word, as records, or as a list of words beside a list of rows."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wordscope.core.errors import WordscopeError
from wordscope.storage.vector_tables import WORD_COLUMNS

_FIRST_VECTOR = re.compile(rb"\[\s*(?:(?:-?[\d.]++(?:[eE][-+]?\d+)?|NaN)\s*,\s*)++[-+\deE.]+\s*\]")
_SENTENCE = re.compile(rb'"(?:[^\s",:]+[,:]? ){4}')


def first_vector(head: bytes) -> bytes | None:
    """The first list of numbers with fractions, as it is written, if this is JSON and has one."""
    found = (each[0] for each in _FIRST_VECTOR.finditer(head) if b"." in each[0])
    return next(found, None) if re.match(rb'\s*(\{\s*"|\[\s*[\[{"])', head) else None


def holds_sentences(head: bytes) -> bool:
    """Texts with a vector for each are a corpus before they are a model."""
    return _SENTENCE.search(head) is not None


def pairs_in(content: bytes, path: Path) -> Iterator[tuple[str, Any]]:
    """Each word with whatever stands for its vector."""
    try:
        try:
            value = json.loads(content)
        except ValueError:
            value = [json.loads(line) for line in content.splitlines() if line.strip()]
    except (ValueError, RecursionError):
        raise WordscopeError(
            f"{path.name} is not valid JSON. It may be cut short; get a fresh copy."
        ) from None
    pairs = _pairs(value)
    if pairs is None:
        raise WordscopeError(
            f'{path.name} has no words for its vectors. Write it as {{"word": [0.1, 0.2], …}}.'
        )
    return pairs


def _pairs(value: Any) -> Iterator[tuple[str, Any]] | None:
    if isinstance(value, list):
        return map(_pair, value) if value and _pair(value[0])[0] else None
    if not isinstance(value, dict):
        return None
    if 2 * sum(map(_is_vector, value.values())) > len(value):
        return iter(value.items())
    lists = [each for each in value.values() if isinstance(each, list) and each]
    for words in (each for each in lists if isinstance(each[0], str)):
        for rows in (each for each in lists if _is_vector(each[0]) and len(each) == len(words)):
            return zip(map(str, words), rows, strict=True)
    inner = (each for each in value.values() if isinstance(each, list | dict))
    return _pairs(max(inner, key=len, default=None))


def _pair(record: Any) -> tuple[str, Any]:
    """The word and vector in {"word": "tea", "vector": […]}, ["tea", […]] or {"tea": […]}."""
    if isinstance(record, dict) and len(record) == 1:
        record = list(*record.items())
    elif isinstance(record, dict):
        record = [*(record[name] for name in WORD_COLUMNS if name in record), *record.values()]
    parts = record if isinstance(record, list) else []
    word = next((each for each in parts if isinstance(each, str)), "")
    return word, next(filter(_is_vector, parts), parts[1:])


def _is_vector(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], int | float)
