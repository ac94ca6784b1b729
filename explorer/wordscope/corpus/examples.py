"""The built-in corpora. Each has a name that stands wherever a path can, on the command line too."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

import wordscope_resources

TOY_FILE: Final = Path(wordscope_resources.__file__).parent / "corpora" / "toy.txt"
TOY_SENTENCES: Final = tuple(TOY_FILE.read_text(encoding="utf-8").splitlines())


@dataclass(frozen=True)
class Example:
    path: str
    title: str
    description: str
    # Queries that suit this text.
    words: tuple[str, ...]
    analogies: tuple[str, ...] = ()


STATE_OF_THE_UNION: Final = Example(
    "example:state-of-the-union",
    "State of the Union",
    "Two million words from American presidents since 1790, with year and party.",
    ("war", "freedom", "railroad", "mexico", "tax"),
    ("france - french + spanish", "north - northern + southern", "his - he + they"),
)
TOY: Final = Example(
    "example:toy",
    "Toy sentences",
    "A dozen short sentences, small enough to follow by hand.",
    ("cat", "puppy"),
    ("kitten - cat + dog",),
)
EXAMPLES: Final = (STATE_OF_THE_UNION, TOY)


def example_at(path: str) -> Example | None:
    return next((example for example in EXAMPLES if example.path == path), None)
