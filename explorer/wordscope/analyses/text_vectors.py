"""A vector for each of some texts: the mean of its words' unit vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordscope.analyses.corpora import recipe_like
from wordscope.core.arrays import Doubles, Floats, Longs, Mask
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.loading import corpus_from_texts
from wordscope.text.lookup import try_word
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.embedding import unit_length

_TEXTS_AT_ONCE = 4000
_LONGEST_PHRASE = 8
# A corpus must hold a token, and texts without one must get zeros and not an error.
_LAST_LINE = "end"


class Batch(NamedTuple):
    """Some texts' words, one text after another: the model's rows, and the words that it lacks."""

    rows: Longs
    rows_per_text: Longs
    unknown: list[str]
    unknown_per_text: Longs


def text_vectors(model: Model, texts: Sequence[str], tokenised: bool) -> Task[Floats]:
    embedding, done = model.embedding, 0
    vectors = np.zeros((len(texts), embedding.dimensions), np.float32)
    for rows, sizes, unknown, lengths in (yield from read_texts(model, texts, tokenised)):
        yield Progress("Averaging the words", done, len(texts), "texts")
        known, places = np.unique(rows, return_inverse=True)
        totals = _sums(embedding.unit_rows(known), places, sizes)
        if embedding.subwords and unknown:
            composed, places = unit_length(embedding.subwords.sums(unknown)[0]), np.arange(len(unknown))
            totals += _sums(composed, places, lengths)
            sizes = sizes + _sums(np.asarray(composed.any(axis=1)), places, lengths).astype(np.int64)
        vectors[done : done + len(sizes)] = totals / sizes.clip(min=1)[:, None]
        done += len(sizes)
    return vectors


def _sums(table: NDArray[Any], places: Longs, lengths: ArrayLike) -> Doubles:
    """Of the rows of `table` at each run of `places`. The runs follow each other, and have these lengths."""
    from scipy.sparse import csr_array

    starts = np.append(0, np.cumsum(lengths))
    sums: Doubles = csr_array((np.ones(len(places)), places, starts), (len(starts) - 1, len(table))) @ table
    return sums


def read_texts(model: Model, texts: Sequence[str], tokenised: bool) -> Task[Iterator[Batch]]:
    own = model.vocabulary.recipe
    recipe = replace(recipe_like(model), phrases=False, pretokenised=tokenised)
    # Vectors made elsewhere may tell Apple from apple. Where they do not, the look-up tries other cases.
    recipe = recipe if own else replace(recipe, keep_case=True)
    lines = "\n".join([*(" ".join(text.split()) for text in texts), _LAST_LINE])
    corpus = yield from corpus_from_texts([lines], recipe, aligned=True)
    words, row_of_id = corpus.vocabulary.words, np.array(_rows_of(model, corpus.vocabulary.words, tokenised))

    def read(first: int) -> Batch:
        starts = corpus.sentence_starts[first : min(first + _TEXTS_AT_ONCE, len(texts)) + 1]
        ids, starts = corpus.ids[starts[0] : starts[-1]], starts - starts[0]
        rows = row_of_id[ids]
        unknown = [words[each] for each in ids[rows < 0].tolist()], _counts(rows < 0, starts)
        if own and own.phrases:
            joined = [
                _with_phrases(model.vocabulary, [words[each] for each in ids[a:b]], rows[a:b].tolist())
                for a, b in pairwise(starts)
            ]
            rows = np.array([row for text in joined for row in text], np.int64)
            starts = np.cumsum([0, *map(len, joined)])
        return Batch(rows[rows >= 0], _counts(rows >= 0, starts), *unknown)

    return map(read, range(0, len(texts), _TEXTS_AT_ONCE))


def _rows_of(model: Model, words: Sequence[str], tokenised: bool) -> list[int]:
    """The row of each word that the model's recipe has made, or -1."""
    vocabulary, recipe = model.vocabulary, model.vocabulary.recipe
    if recipe and not (recipe.keep_case or recipe.pretokenised or tokenised or model.head_start):
        # Both sides are spelt by one recipe. A look-up would only stem the stems again.
        return [-1 if row is None else row for row in map(vocabulary.row_of, words)]
    return [match.row if (match := try_word(vocabulary, word)) else -1 for word in words]


def _counts(marked: Mask, starts: Longs) -> Longs:
    """How many are marked from each start to the next."""
    return np.diff(np.append(0, np.cumsum(marked))[starts])


def _with_phrases(vocabulary: Vocabulary, words: list[str], rows: list[int]) -> list[int]:
    """The longest phrase that the model knows stands in for its words."""
    joined, start = [], 0
    while start < len(words):
        ends = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
        phrases = ((end, vocabulary.row_of("_".join(words[start:end]))) for end in ends)
        start, row = next(((end, row) for end, row in phrases if row is not None), (start + 1, rows[start]))
        joined.append(row)
    return joined
