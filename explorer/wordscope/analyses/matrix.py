"""The cosine of every two words of a list, with like words side by side."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordscope.analyses.pictures import Pictured
from wordscope.analyses.questions import as_notices, vector_space
from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.table import Row
from wordscope.core.arrays import Floats, Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.options import option
from wordscope.core.tasks import Task
from wordscope.figures.theme import Theme
from wordscope.study.scales import usable_words
from wordscope.text.word_lists import WordList, about_unknown
from wordscope.training.model import Model

if TYPE_CHECKING:
    from wordscope.figures.export import Figure

_MOST_WORDS = 200


@dataclass(frozen=True)
class Matrix(Request["Cosines"]):
    name = "matrix"

    model: Model = a_model()
    words: WordList = given("Words", f"From 2 to {_MOST_WORDS} words, or a file of them.", WordList, "LIST")
    keep_order: bool = option(False, "Keep my order", "Leave the words in the order of the list.")
    space: str = vector_space()

    def run(self) -> Task["Cosines"]:
        yield from ()
        embedding = self.model.vectors(self.space)
        rows, unknown = usable_words(embedding, self.words)
        if not 2 <= len(rows) <= _MOST_WORDS:
            problem = f"A matrix needs from 2 to {_MOST_WORDS} words that the model knows, not {len(rows):,}."
            raise WordscopeError(f"{problem} {about_unknown(unknown)}".strip())
        units = embedding.unit_rows(rows)
        cosines = (units @ units.T).clip(-1, 1)
        order = np.arange(len(rows)) if self.keep_order else _by_likeness(cosines)
        words = tuple(embedding.vocabulary.words[rows[place]] for place in order.tolist())
        return Cosines(self, words, cosines[np.ix_(order, order)], notices=as_notices(about_unknown(unknown)))


def _by_likeness(cosines: Floats) -> Longs:
    """The leaves of an average-linkage tree, with its branches turned so that neighbours are most alike."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    distances = 1 - cosines[np.triu_indices(len(cosines), 1)].astype(np.float64)
    order: Longs = leaves_list(linkage(distances, "average", optimal_ordering=True))
    return order


@dataclass(frozen=True, eq=False, repr=False)
class Cosines(Pictured):
    request: Matrix
    words: tuple[str, ...]
    cosines: Floats

    @property
    def title(self) -> str:
        return f"Similarity matrix of {self.request.words.title}"

    @property
    def columns(self) -> tuple[str, ...]:
        # The word "word" may be in the list.
        return "word" if "word" not in self.words else "", *self.words

    @property
    def rows(self) -> list[Row]:
        return [(word, *cosines) for word, cosines in zip(self.words, self.cosines.tolist(), strict=True)]

    def figure(self, theme: Theme) -> "Figure":
        from wordscope.figures.matrix import matrix_figure

        return matrix_figure(self.words, self.cosines, theme)


REQUEST = Matrix
