"""A vector for every use of a word, in one model's space ("à la carte": Khodak et al. 2018).

A use's context is the weighted mean of the vectors around it. One matrix turns contexts into word vectors.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids, Longs
from wordscope.core.blas import one_blas_thread
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.corpus import Corpus
from wordscope.study.text import StudyText, study_text
from wordscope.study.transform import fit_transform
from wordscope.text.tagged_words import bare_words
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding, Rows, unit_length
from wordscope.vectors.kernel_arrays import aligned_floats
from wordscope.vectors.ranking import best_places
from wordscope_kernels.study import WIDTH_STEP

# The tokens before a use, and after it.
Window: TypeAlias = tuple[int, int]

WINDOW: Final = 6
BOTH_SIDES: Final = WINDOW, WINDOW
# A word of this relative frequency has half the weight of a rare one (Arora, Liang and Ma 2017).
_HALF_WEIGHT = 0.001
_FEWEST_KNOWN = 10
# Unit vectors that are all this near to their mean differ only by rounding.
_LEAST_SPREAD = 1e-5
# The matrix is fitted on words seen this often. A small text lowers the count until it has enough words.
_FIT_COUNT, _FEWEST_FITTED, _MOST_FITTED, _MOST_FIT_USES = 50, 1000, 10_000, 400
# So it is with the words that describe a meaning.
_LISTED_COUNT, _FEWEST_LISTED, _MOST_LISTED = 20, 2000, 30_000
_USES_AT_ONCE = 1 << 17


class Sums(NamedTuple):
    """For each of some sets of uses: the sum of their vectors, their number, and their squared lengths."""

    vectors: Floats
    sizes: Doubles
    squares: Doubles


@dataclass(frozen=True, eq=False)
class UseSpace:
    """Word w of the text has the row `rows[w]` of both tables, or -1 and no weight if the model lacks it."""

    text: StudyText
    rows: Ids
    weights: Floats
    # The model's unit vectors less their mean, which is `centre`.
    vectors: Floats
    centre: Floats
    # The same after the matrix, so that a use's vector is a weighted mean of these.
    contexts: Floats
    # The mean cosine of a word with the mean of its own uses. NaN where the matrix was given.
    fit: float = np.nan
    # What other modules work out once for this text, by name.
    memo: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def known(self) -> Longs:
        """The word of each row."""
        return np.flatnonzero(self.rows >= 0)

    @property
    def source(self) -> Corpus:
        return self.text.source

    @property
    def coverage(self) -> float:
        """The share of the text's tokens that have a vector."""
        return float(self.text.counts[self.known].sum() / len(self.text.ids))

    @cached_property
    def listed(self) -> Floats:
        """Unit vectors of the first rows: the words common enough in this text to describe a meaning."""
        return unit_length(self.vectors[: self.commonest(_LISTED_COUNT, _FEWEST_LISTED, _MOST_LISTED)])

    def commonest(self, count: int, fewest: int, most: int) -> int:
        """How many rows have words seen `count` times, within these limits."""
        enough = int((self.text.counts[self.known] >= count).sum())
        return min(max(enough, fewest), most, len(self.known))

    def cosines(self, means: Floats, without: Iterable[int]) -> Floats:
        """The cosine of each mean with each listed word, and minus infinity for the words in `without`."""
        with one_blas_thread():
            cosines: Floats = unit_length(means) @ self.listed.T
        rows = self.rows[list(without)]
        cosines[:, rows[(rows >= 0) & (rows < len(self.listed))]] = -np.inf
        return cosines

    def spelled(self, rows: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.text.vocabulary.words[self.known[row]] for row in rows)

    def best(self, scores: Floats, k: int) -> tuple[str, ...]:
        return self.spelled(best_places(scores, k))

    def direction(self, embedding: Embedding, rows: Rows) -> Floats:
        """The mean of some words of the model, as unit vectors of this space."""
        direction: Floats = unit_length(self.centred(embedding, rows)).mean(axis=0)
        return direction

    def centred(self, embedding: Embedding, rows: Rows) -> Floats:
        """Any words of the model, as `vectors` has those of the text."""
        return _padded(embedding.unit_rows(rows)) - self.centre

    def add_up(
        self, firsts: Longs, lasts: Longs, slots: Longs, into: Sums | int, window: Window = BOTH_SIDES
    ) -> Sums:
        """Adds the use from each first to each last token to its slot, in these sums or so many new ones."""
        from wordscope_kernels.study.contexts import sum_contexts

        if isinstance(into, int):
            into = Sums(np.zeros((into, self.contexts.shape[1]), np.float32), np.zeros(into), np.zeros(into))
        uses = self.text.ids, self.text.sentence_starts, firsts, lasts, slots, window[0], window[1]
        sum_contexts(*uses, self.rows, self.weights, self.contexts, into.vectors, into.sizes, into.squares)
        return into

    def each_use(self, firsts: Longs, lasts: Longs, window: Window = BOTH_SIDES) -> Floats:
        """A use with no known word near it gets zeros."""
        return self.add_up(firsts, lasts, np.arange(len(firsts)), len(firsts), window).vectors


# Each model keeps the space of the last text that it was used with.
_prepared: WeakKeyDictionary[Embedding, tuple[object, UseSpace]] = WeakKeyDictionary()


def use_space(embedding: Embedding, corpus: Corpus, transform: Floats | None = None) -> Task[UseSpace]:
    """With a `transform` made elsewhere, contexts are plain means of the vectors, as in conText."""
    origin = corpus.known_origin
    # A model's own text is found anew for each job, so it is known by its content.
    key = origin.tokenised.entry.key or origin, corpus.vocabulary.recipe, corpus.fingerprint
    known, space = _prepared.get(embedding, (None, None))
    if transform is None and space and known == key:
        return space
    text = yield from study_text(corpus)
    yield Progress("Matching the words")
    model_rows = _model_rows(text.vocabulary, embedding)
    model_rows = np.where((model_rows >= 0) & embedding.usable[model_rows], model_rows, -1)
    has_vector = model_rows >= 0
    if has_vector.sum() < _FEWEST_KNOWN:
        raise WordscopeError(
            f"Too little to study: the model knows {has_vector.sum()} "
            f"of this text's {len(has_vector):,} words. "
            "Use more text, or a model of its language."
        )
    rows = np.where(has_vector, has_vector.cumsum() - 1, -1).astype(np.int32)
    if transform is not None:
        return _as_given(text, rows, embedding.matrix[model_rows[has_vector]], transform)
    vectors = _padded(embedding.unit_rows(model_rows[has_vector]))
    centre = vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    vectors -= centre
    if abs(vectors).max() < _LEAST_SPREAD:
        raise WordscopeError("Too little to study: the model gives all of this text's words one direction.")
    weights = has_vector * _HALF_WEIGHT / (_HALF_WEIGHT + text.counts / len(text.ids))
    space = yield from _fitted(UseSpace(text, rows, weights.astype(np.float32), vectors, centre, vectors))
    _prepared[embedding] = key, space
    return space


def _as_given(text: StudyText, rows: Ids, vectors: Floats, transform: Floats) -> UseSpace:
    size = vectors.shape[1]
    if transform.shape != (size, size):
        shape = " × ".join(map(str, transform.shape))
        raise WordscopeError(f"These vectors need a transform of {size} × {size}, not {shape}.")
    vectors, contexts = _padded(vectors), _padded(vectors @ transform)
    return UseSpace(text, rows, (rows >= 0).astype(np.float32), vectors, 0 * vectors[0], contexts)


def _padded(vectors: Floats) -> Floats:
    """The kernels read whole cache lines. Zeros at the end change no cosine."""
    padded = aligned_floats(len(vectors), -(-vectors.shape[1] // WIDTH_STEP) * WIDTH_STEP)
    padded[:, : vectors.shape[1]] = vectors
    return padded


def _fitted(plain: UseSpace) -> Task[UseSpace]:
    """The space with its matrix, learnt from one whose contexts are still the words' own vectors."""
    text, count = plain.text, plain.commonest(_FIT_COUNT, _FEWEST_FITTED, _MOST_FITTED)
    words = plain.known[:count]
    positions = yield from text.positions(words, _MOST_FIT_USES)
    sums = plain.add_up(positions[:0], positions[:0], positions[:0], count)
    for start in range(0, len(positions), _USES_AT_ONCE):
        yield Progress("Learning from contexts", start, len(positions), "uses")
        part = positions[start : start + _USES_AT_ONCE]
        plain.add_up(part, part, plain.rows[text.ids[part]].astype(np.int64), sums)
    seen = sums.sizes > 0
    if seen.sum() < _FEWEST_KNOWN:
        raise WordscopeError("Too little to study: hardly any word of this text has another in its sentence.")
    means, targets = sums.vectors[seen] / sums.sizes[seen, None], plain.vectors[:count][seen]
    with one_blas_thread():
        matrix = fit_transform(means, targets.astype(np.float64), np.log1p(text.counts[words][seen]))
        fit = np.vecdot(unit_length((means @ matrix).astype(np.float32)), unit_length(targets)).mean()
        return replace(plain, contexts=_padded(plain.vectors @ matrix.astype(np.float32)), fit=float(fit))


def _model_rows(text: Vocabulary, embedding: Embedding) -> Longs:
    """The model's row for each word of a text, or -1."""
    model = embedding.vocabulary
    exact = dict(zip(reversed(model.words), range(len(model) - 1, -1, -1), strict=True))
    own = model.recipe
    if own and text.recipe and not own.pretokenised and own.keep_case == text.recipe.keep_case:
        return np.array([exact.get(word, -1) for word in text.words], np.int64)
    # Other vectors may have capitals or tags that the text lacks. The commonest form then stands for all.
    plain = (word.lower() for word in reversed(bare_words(model)))
    folded = dict(zip(plain, range(len(model) - 1, -1, -1), strict=True))
    if text.recipe and (text.recipe.keep_case or text.recipe.pretokenised):
        return np.array([exact.get(word, folded.get(word.lower(), -1)) for word in text.words], np.int64)
    return np.array([folded.get(word, exact.get(word, -1)) for word in text.words], np.int64)
