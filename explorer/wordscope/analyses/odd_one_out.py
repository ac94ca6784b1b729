"""The word that fits least among others: the one furthest from the mean of all their unit vectors."""

from dataclasses import dataclass

import numpy as np

from wordscope.analyses.questions import as_notices, vector_space
from wordscope.analyses.request import Request, a_model, given
from wordscope.analyses.result import Result
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.text.word_lists import WordList, about_unknown, find_words
from wordscope.training.model import Model
from wordscope.vectors.embedding import unit_vector
from wordscope.vectors.neighbours import composed_vector

_FEWEST = 3


@dataclass(frozen=True)
class OddOneOut(Request["Misfits"]):
    name = "odd_one_out"

    model: Model = a_model()
    words: WordList = given("Words", "Three words or more, or a file of them.", WordList, "LIST")
    space: str = vector_space()

    def run(self) -> Task["Misfits"]:
        yield from ()
        embedding = self.model.vectors(self.space)
        found = find_words(embedding.vocabulary, self.words)
        rows = [row for row in found.rows if embedding.usable[row]]
        composed = {typed: word for typed in found.unknown if (word := composed_vector(embedding, typed))}
        unknown = about_unknown([typed for typed in found.unknown if typed not in composed])
        words = [embedding.vocabulary.words[row] for row in rows]
        vectors = dict(zip(words, embedding.unit_rows(rows), strict=True))
        vectors |= {each.word: each.direction for each in composed.values()}
        if len(vectors) < _FEWEST:
            problem = f"An odd one out needs {_FEWEST} different words that the model knows."
            raise WordscopeError(f"{problem} {unknown}".strip())
        units = np.stack(list(vectors.values()))
        cosines = units @ unit_vector(units.mean(axis=0))
        ranked = sorted(zip(vectors, cosines.tolist(), strict=True), key=lambda pair: pair[1])
        return Misfits(self, ranked, notices=as_notices(*(each.note for each in composed.values()), unknown))


@dataclass(frozen=True, eq=False, repr=False)
class Misfits(Result):
    request: OddOneOut
    # Each word with its cosine to the mean, the oddest first.
    ranked: list[tuple[str, float]]

    @property
    def title(self) -> str:
        return f"Odd one out of {self.request.words.title}"

    @property
    def summary(self) -> str:
        return f"“{self.ranked[0][0]}” fits least."

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "cosine with the mean"

    @property
    def rows(self) -> list[Row]:
        return list(self.ranked)

    @property
    def returned(self) -> str:
        return self.ranked[0][0]


REQUEST = OddOneOut
