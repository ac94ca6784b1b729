"""An analogy's answer, with a measure of whether its two pairs really are alike."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from wordscope.core.errors import WordscopeError
from wordscope.vectors.analogy import analogy
from wordscope.vectors.arithmetic import Term
from wordscope.vectors.embedding import Embedding

# For real text: what each asks about, and the four words of "a is to b as c is to d".
REAL_ANALOGIES: Final = {
    "One and many": ("apple", "apples", "car", "cars"),
    "A thing and its kind": ("shirt", "clothing", "chair", "furniture"),
    "Royalty": ("man", "king", "woman", "queen"),
}
_MOST_RANKED = 1000


@dataclass(frozen=True, eq=False)
class AnsweredAnalogy:
    embedding: Embedding
    # a, b, c and the answer.
    rows: tuple[int, int, int, int]
    cosine: float

    @property
    def words(self) -> list[str]:
        return [self.embedding.vocabulary.words[row] for row in self.rows]

    @property
    def offset_cosine(self) -> float:
        """The cosine between b - a and answer - c. An answer that is merely close to c scores near zero."""
        a, b, c, answer = self.embedding.unit_rows(self.rows)
        lengths = float(np.linalg.norm(b - a) * np.linalg.norm(answer - c))
        return float((b - a) @ (answer - c)) / lengths if lengths else 0.0


def about_expected(embedding: Embedding, a: str, b: str, c: str, expected: str) -> str:
    """Where the expected word stands among the answers, which leave out the three input words."""
    answer = analogy(embedding, [Term(a, -1), Term(b, 1), Term(c, 1)], _MOST_RANKED)
    words = [each.word for each in answer.ranked]
    if expected not in words:
        return f"“{expected}” is not among the first {_MOST_RANKED:,} answers"
    place = words.index(expected) + 1
    return f"“{expected}” is the first answer" if place == 1 else f"“{expected}” is answer number {place:,}"


def answer_analogy(embedding: Embedding, a: str, b: str, c: str) -> AnsweredAnalogy:
    if len({a, b, c}) < 3 or len(embedding) < 4:
        raise WordscopeError("An analogy needs three different words, and a fourth to answer with.")
    answer = analogy(embedding, [Term(a, -1), Term(b, 1), Term(c, 1)], 1)
    if not answer.ranked:
        raise WordscopeError("No other word has a vector yet. Take a few more steps.")
    first, second, third = (embedding.vocabulary.words.index(term.word) for term in answer.terms)
    return AnsweredAnalogy(embedding, (first, second, third, answer.ranked[0].row), answer.ranked[0].score)
