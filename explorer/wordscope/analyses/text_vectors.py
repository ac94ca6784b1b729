"""A vector for each of some texts: the mean of its words' unit vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordscope.analyses.corpora import recipe_like
from wordscope.core.arrays import Doubles, Floats, Longs
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.loading import corpus_from_texts
from wordscope.text.lookup import try_word
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.embedding import unit_length

_TEXTS_AT_ONCE = 1000
_LONGEST_PHRASE = 8
# A corpus must hold a token, and texts without one must get zeros and not an error.
_LAST_LINE = "end"


def text_vectors(model: Model, texts: Sequence[str], tokenised: bool) -> Task[Floats]:
    embedding = model.embedding
    vectors = np.zeros((len(texts), embedding.dimensions), np.float32)
    read = yield from read_texts(model, texts, tokenised)
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        yield Progress("Averaging the words", start, len(texts), "texts")
        rows, unknown = zip(*islice(read, _TEXTS_AT_ONCE), strict=True)
        known, places = np.unique(np.concatenate(rows), return_inverse=True)
        sizes = np.array([*map(len, rows)])
        totals = _sums(embedding.unit_rows(known), places, sizes)
        if embedding.subwords and (words := [*chain.from_iterable(unknown)]):
            composed, lengths = unit_length(embedding.subwords.sums(words)[0]), [*map(len, unknown)]
            totals += _sums(composed, np.arange(len(words)), lengths)
            sizes = sizes + _sums(np.asarray(composed.any(axis=1)), np.arange(len(words)), lengths)
        vectors[start : start + len(rows)] = totals / sizes.clip(min=1)[:, None]
    return vectors


def _sums(table: NDArray[Any], places: Longs, lengths: ArrayLike) -> Doubles:
    """Of the rows of `table` at each run of `places`. The runs follow each other, and have these lengths."""
    from scipy.sparse import csr_array

    starts = np.append(0, np.cumsum(lengths))
    sums: Doubles = csr_array((np.ones(len(places)), places, starts), (len(starts) - 1, len(table))) @ table
    return sums


def read_texts(
    model: Model, texts: Sequence[str], tokenised: bool
) -> Task[Iterator[tuple[Longs, list[str]]]]:
    """For each text, the model's rows for its words, and the words that the model lacks."""
    own = model.vocabulary.recipe
    recipe = replace(recipe_like(model), phrases=False, pretokenised=tokenised)
    # Vectors made elsewhere may tell Apple from apple. Where they do not, the look-up tries other cases.
    recipe = recipe if own else replace(recipe, keep_case=True)
    lines = "\n".join([*(" ".join(text.split()) for text in texts), _LAST_LINE])
    corpus = yield from corpus_from_texts([lines], recipe, aligned=True)
    words, starts = corpus.vocabulary.words, corpus.sentence_starts
    matches = (try_word(model.vocabulary, word) for word in words)
    row_of_id = np.array([match.row if match else -1 for match in matches])

    def read(number: int) -> tuple[Longs, list[str]]:
        ids = corpus.ids[starts[number] : starts[number + 1]]
        rows = row_of_id[ids]
        unknown = [words[each] for each in ids[rows < 0]]
        if own and own.phrases:
            rows = np.array(
                _with_phrases(model.vocabulary, [words[each] for each in ids], rows.tolist()), int
            )
        return rows[rows >= 0], unknown

    return map(read, range(len(texts)))


def _with_phrases(vocabulary: Vocabulary, words: list[str], rows: list[int]) -> list[int]:
    """The longest phrase that the model knows stands in for its words."""
    joined, start = [], 0
    while start < len(words):
        ends = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
        phrases = ((end, vocabulary.row_of("_".join(words[start:end]))) for end in ends)
        start, row = next(((end, row) for end, row in phrases if row is not None), (start + 1, rows[start]))
        joined.append(row)
    return joined
