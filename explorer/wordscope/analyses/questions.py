"""The options that the jobs which question one model share."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from wordscope.analyses.table import Row
from wordscope.core.options import option
from wordscope.training.model import INPUT, MEAN, OUTPUT
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.steadiness import Steadiness

STEADINESS = ("spread", "runs")
NOTHING_LEFT = "No other word is left to list."


def list_length(usual: int = 10) -> Any:
    return option(usual, "Words to list", f"How many words to list ({usual}).", bounds=(0, sys.maxsize))


def count_floor() -> Any:
    return option(0, "Least count", "List only words seen this many times or more.", bounds=(0, sys.maxsize))


def vector_space() -> Any:
    help = "What stands for a word: its row of W (input, the default), of W′ (output), or their mean."
    return option(INPUT, "Space", help, choices=(INPUT, OUTPUT, MEAN))


def run_agreement() -> Any:
    help = "Also give each score's spread between the model's runs, and how many of them list the word."
    return option(False, "Agreement", help)


def with_steadiness(rows: Iterable[Row], steadiness: Sequence[Steadiness]) -> list[Row]:
    """Adds the cells of `STEADINESS`, if there were runs to compare."""
    if not steadiness:
        return list(rows)
    return [(*row, each.spread, each.agreeing) for row, each in zip(rows, steadiness, strict=True)]


def about_floor(embedding: Embedding, min_count: int) -> str:
    ignored = min_count and embedding.vocabulary.counts is None
    return "--min-count is ignored: this file holds no counts." if ignored else ""


def as_notices(*notes: str) -> tuple[str, ...]:
    """The notes that say anything, each once."""
    return tuple(dict.fromkeys(filter(None, notes)))
