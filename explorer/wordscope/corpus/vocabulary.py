"""The words of a corpus or a model, in row order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wordscope.arrays import Longs
from wordscope.corpus.recipe import Recipe


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Commonest first, ties by spelling. Vector files made elsewhere have no counts and no recipe."""

    words: Sequence[str]
    counts: Longs | None = None
    recipe: Recipe | None = None

    def __len__(self) -> int:
        return len(self.words)

    def row_of(self, word: str) -> int | None:
        """The row of exactly this spelling."""
        return self._rows.get(word)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}
