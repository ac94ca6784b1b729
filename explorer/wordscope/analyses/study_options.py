"""What the jobs of a study share: the column, the unit, and words as directions in the space of uses."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from wordscope.analyses.corpora import text_of
from wordscope.analyses.request import Outcome, Request, given
from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.study.grouping import Grouping, group_documents
from wordscope.study.samples import MOST_USES
from wordscope.study.space import UseSpace, use_space
from wordscope.study.targets import find_target
from wordscope.study.usage import FEWEST_USES
from wordscope.text.lookup import try_word
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model
from wordscope.vectors.embedding import unit_length, unit_vector

Asked = TypeVar("Asked", bound="GroupedRequest[Any]")

_LOW_COVERAGE, _LOW_FIT = 0.8, 0.5
# Far beyond any fitted matrix, and far below what would overflow once squared and summed.
_LARGEST_ENTRY = 1e6


def a_list(label: str, help: str, *, required: bool = True) -> Any:
    return given(label, help, WordList, "LIST", required=required, flag=True)


def fewest_uses() -> Any:
    help = f"Leave out a group with fewer uses than this ({FEWEST_USES})."
    return option(FEWEST_USES, "Fewest uses in a group", help, bounds=(1, sys.maxsize))


@dataclass(frozen=True, kw_only=True)
class GroupedRequest(Request[Outcome]):
    by: str | None = option(
        None, "By", "The column whose groups are compared, such as year or party.", kind=str, public=True
    )
    every: float | None = option(
        None,
        "Period",
        "Cut years or numbers into periods of this length; usually about ten periods are made.",
        kind=float,
        bounds=(1e-9, 1e12),
    )
    months: bool = option(False, "In months", "Count the periods of a column of dates in months.")
    unit: str | None = option(
        None,
        "Unit",
        "A column such as author, if its documents are not independent: they are then shuffled together.",
        kind=str,
        public=True,
    )

    def grouping(self, space: UseSpace) -> Grouping:
        return group_documents(space.text, self.by, self.every, self.unit, self.months)

    def settled(self: Asked, grouping: Grouping) -> Asked:
        every = grouping.every
        return replace(self, every=int(every) if every and every % 1 == 0 else every)


@dataclass(frozen=True, eq=False)
class Transform:
    """A matrix from contexts to word vectors that was fitted elsewhere."""

    matrix: Floats
    path: Path | None = None
    name: str = "transform"

    @classmethod
    def of(cls, value: Any, path: Path | None = None) -> "Transform":
        subject = f"{path.name} is not a transform, which" if path else "A transform"
        try:
            matrix = np.asarray(value)
        except ValueError:
            matrix = np.empty(0)
        # The shape comes first, in case these are the vectors themselves, which may be gigabytes.
        if matrix.dtype.kind not in "fiu" or matrix.shape != 2 * matrix.shape[:1] or not matrix.ndim:
            raise WordscopeError(f"{subject} is a square matrix of numbers.")
        with np.errstate(all="ignore"):
            matrix = np.array(matrix, np.float32)
        if not 1 / _LARGEST_ENTRY < abs(matrix).max(initial=0) < _LARGEST_ENTRY:
            raise WordscopeError(f"{subject} has finite numbers under a million, and not only zeros.")
        return cls(matrix, path)

    @classmethod
    def read(cls, path: Path) -> "Transform":
        try:
            # Mapping it allocates nothing from what its header claims.
            mapped = np.lib.format.open_memmap(path, "r")
        except OSError as error:
            raise WordscopeError(f"Cannot read {path}: {error.strerror}.") from None
        except Exception:
            raise WordscopeError(f"{path} is not a matrix in NumPy's .npy format.") from None
        return cls.of(mapped, path)


def space_for(model: Model, corpus: Corpus | None, transform: Transform | None = None) -> Task[UseSpace]:
    text = yield from text_of(model, corpus)
    return (yield from use_space(model.embedding, text, transform.matrix if transform else None))


def about_space(space: UseSpace) -> tuple[str, ...]:
    """Says so where the model suits the text badly."""
    notices = []
    if space.coverage < _LOW_COVERAGE:
        notices.append(f"The model has vectors for only {space.coverage:.0%} of this text's tokens.")
    if space.fit < _LOW_FIT:
        notices.append(
            f"This text's contexts predict the model's vectors poorly (mean cosine {space.fit:.2f}), "
            "so nearest words and cosines are rough. More text would help."
        )
    return tuple(notices)


def directions_of(
    model: Model, space: UseSpace, words: WordList
) -> Task[tuple[dict[str, Floats], list[str]]]:
    """A unit vector for each word as it was typed, and the words that have none.

    One that the model lacks, such as a phrase or a rare word, gets the mean of its uses in the text.
    """
    found, unknown, waiting = {}, [], list(words.entries)
    while waiting:
        entry = waiting.pop(0)
        match = try_word(model.vocabulary, entry)
        if match and model.embedding.usable[match.row]:
            found[entry] = space.direction(model.embedding, [match.row])
        elif len(parts := entry.split()) > 1 and len(words.entries) == 1:
            waiting = parts + waiting
        elif len(target := (yield from find_target(space.text, WordList((entry,)), phrases_only=True))):
            spans = target.spans.part(slice(None, None, -(-len(target) // MOST_USES)))
            found[entry] = unit_length(
                space.add_up(*spans, np.zeros(len(spans.firsts), np.int64), 1).vectors
            )[0]
        elif len(parts) > 1:
            waiting = parts + waiting
        else:
            unknown.append(entry)
    return found, unknown


def list_direction(model: Model, space: UseSpace, words: WordList) -> Task[tuple[Floats, list[str]]]:
    """The mean of a list's words as a unit vector, and the words that were left out."""
    found, unknown = yield from directions_of(model, space, words)
    if not found:
        raise WordscopeError(
            f"Neither the model nor the text has any word of this list: {words.title or 'it is empty'}."
        )
    return unit_vector(np.mean(list(found.values()), axis=0)), unknown
