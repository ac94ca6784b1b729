"""What a model's owner knows about its text, and a model file must not tell anyone else."""

from dataclasses import dataclass

import numpy as np

from wordscope.core.arrays import Longs


@dataclass(frozen=True)
class SourceStamp:
    """Tells a model's owner which of its files has changed. It is never saved in the model's own file."""

    name: str
    fingerprint: str


@dataclass(frozen=True)
class Provenance:
    """With a recipe, all that it takes to prepare a corpus again."""

    # Absolute, or the name of an example.
    paths: tuple[str, ...] = ()
    aligned: bool = False
    # For a corpus that was cut from a larger one: its documents, and the larger one's, as `spans_of` gives.
    part: tuple[int, ...] = ()
    whole: tuple[int, ...] = ()
    # Version 0.1 dropped the user's words only as they were listed, and its models need their text read so.
    literal_drops: bool = False
    # The text options that were set, but whose values stayed on the computer that saved the model.
    withheld: tuple[str, ...] = ()


def spans_of(documents: Longs) -> tuple[int, ...]:
    """The start and the end of each unbroken stretch of these documents, in turn."""
    return tuple(np.setxor1d(documents, documents + 1).tolist())


def documents_of_spans(spans: tuple[int, ...], total: int) -> Longs:
    return np.flatnonzero(np.searchsorted(spans, np.arange(total), "right") % 2)
