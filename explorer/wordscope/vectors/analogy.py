"""Answers word arithmetic by 3CosAdd or 3CosMul."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

import numpy as np

from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.text.lookup import UnknownWord, try_word
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.arithmetic import Term, parse, split_expected
from wordscope.vectors.embedding import Embedding, unit_length, unit_vector
from wordscope.vectors.neighbours import WordVector, find_vector
from wordscope.vectors.ranking import Ranked, as_ranked, best_words, closest, cosines, eligible
from wordscope.vectors.steadiness import Steadiness, list_steadiness, run_vectors

ADD: Final = "add"
MULTIPLY: Final = "multiply"
METHODS = (ADD, MULTIPLY)

_EPSILON = 1e-6


@dataclass(frozen=True)
class Answer:
    """`terms` are in the model's spelling, and `notes` say where that differs from what was typed."""

    terms: tuple[Term, ...]
    words: tuple[WordVector, ...]
    ranked: list[Ranked]
    notes: tuple[str, ...]
    expected: Ranked | None = None
    # Where the expected word stands, or would stand if it were not left out. The best is 1.
    expected_rank: int | None = None

    @property
    def rows(self) -> list[int]:
        """The rows of the question's words. A word that is composed from subwords has none."""
        return _rows_of(self.words)


def analogy(
    embedding: Embedding,
    question: str | Sequence[Term],
    k: int = 10,
    *,
    method: str = ADD,
    allow_inputs: bool = False,
    min_count: int = 0,
) -> Answer:
    """The k best words for an expression such as "king - man + woman", which may end in "= queen"."""
    if method not in METHODS:
        raise WordscopeError(f"The method must be {ADD} or {MULTIPLY}, not {method!r}.")
    expected = None
    if isinstance(question, str):
        question, expected = split_expected(question)
        question = read_question(embedding.vocabulary, question)
    matches = tuple(_find_term(embedding, term.word) for term in question)
    terms = tuple(Term(match.word, term.weight) for match, term in zip(matches, question, strict=True))
    units = np.stack([match.direction for match in matches])
    weights = np.array([term.weight for term in terms], np.float32)
    direction = _direction(units, weights)
    left_out = [] if allow_inputs else _rows_of(matches)
    wanted = find_vector(embedding, expected) if expected else None
    notes = tuple(dict.fromkeys(match.note for match in (*matches, wanted) if match and match.note))
    if method == ADD and wanted is None:
        return Answer(terms, matches, closest(embedding, direction, k, left_out, min_count), notes)

    scores = (
        cosines(embedding, direction)
        if method == ADD
        else _products(partial(cosines, embedding), units, weights)
    )
    placed = None
    if wanted and wanted.row is not None:
        placed = as_ranked(embedding, np.array([wanted.row]), scores[[wanted.row]])[0]
    elif wanted:
        # A composed word is scored as if it had the row after the last.
        unit = wanted.direction
        score = unit @ direction if method == ADD else _products(unit[None].dot, units, weights)[0]
        placed = Ranked(wanted.word, float(score), None, len(embedding))
    ranked = best_words(embedding, eligible(embedding, scores, left_out, min_count), k)
    return Answer(terms, matches, ranked, notes, placed, _rank(scores, placed) if placed else None)


def answer_steadiness(
    embedding: Embedding, answer: Answer, method: str = ADD, allow_inputs: bool = False, min_count: int = 0
) -> list[Steadiness]:
    """Puts the same question to each run behind the model. It is empty without runs to compare.

    Runs keep no subwords of their own, so it is empty too for a question with a composed word.
    """
    if any(word.composed for word in answer.words):
        return []
    weights, scores = np.array([term.weight for term in answer.terms], np.float32), []
    for run, vectors in zip(embedding.runs, run_vectors(embedding, answer.rows), strict=False):
        units = unit_length(vectors)
        if method == ADD:
            scores.append(run.cosines(unit_vector(weights @ units)))
        else:
            scores.append(_products(run.cosines, units, weights))
    listed = [each.row for each in answer.ranked]
    return list_steadiness(embedding, scores, listed, [] if allow_inputs else answer.rows, min_count)


def read_question(vocabulary: Vocabulary, text: str) -> tuple[Term, ...]:
    def is_word(spelling: str) -> bool:
        # A recipe strips punctuation, which would take `king)` for a word.
        match = try_word(vocabulary, spelling)
        return match is not None and match.word.lower() in (
            spelling.lower(),
            spelling.lower().replace(" ", "_"),
        )

    return parse(text, is_word)


def _find_term(embedding: Embedding, typed: str) -> WordVector:
    try:
        return find_vector(embedding, typed)
    except UnknownWord as unknown:
        for joint, cure in (
            ("-", "To subtract, put spaces around the minus."),
            (" ", "Is a + or - missing?"),
        ):
            if joint in typed and all(try_word(embedding.vocabulary, part) for part in typed.split(joint)):
                raise UnknownWord(unknown.typed, f"{unknown.reason} {cure}", unknown.suggestions) from None
        raise


def _rows_of(words: Sequence[WordVector]) -> list[int]:
    return [word.row for word in words if word.row is not None]


def _direction(units: Floats, weights: Floats) -> Floats:
    total = weights @ units
    length = np.linalg.norm(total)
    if length <= 1e-5 * abs(weights).sum():
        raise WordscopeError("The words cancel out, and leave no direction to look in. Change one of them.")
    direction: Floats = total / length
    return direction


def _products(cosines_with: Callable[[Floats], Floats], units: Floats, weights: Floats) -> Floats:
    """With p = (1 + cosine) / 2: the added words' p over the subtracted words'. Weights are powers."""
    sides: list[Any] = [np.float32(1), np.float32(1)]
    for unit, weight in zip(units, weights, strict=True):
        sides[int(weight <= 0)] *= ((1 + cosines_with(unit)).clip(0) / 2) ** abs(weight)
    scores: Floats = sides[0] / (sides[1] + _EPSILON)
    return scores


def _rank(scores: Floats, word: Ranked) -> int:
    return 1 + int(np.count_nonzero(scores > word.score) + np.count_nonzero(scores[: word.row] == word.score))
