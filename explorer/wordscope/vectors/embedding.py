"""Words and their vectors, frozen."""

from dataclasses import dataclass

from wordscope.arrays import Floats
from wordscope.corpus.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Embedding:
    """One row of `matrix` a word, as trained (not unit length). It may be memory-mapped; nobody writes it."""

    vocabulary: Vocabulary
    matrix: Floats

    def __len__(self) -> int:
        return len(self.matrix)

    @property
    def dimensions(self) -> int:
        return int(self.matrix.shape[1])
