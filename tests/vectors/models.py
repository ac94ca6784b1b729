"""Small models whose answers are known."""

import numpy as np

from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.evaluation_sets import standard_sets


def embedding_of(vectors, counts=None):
    counts = None if counts is None else np.array(counts, np.int64)
    return Embedding(Vocabulary(list(vectors), counts), np.array(list(vectors.values()), np.float32))


def random_embedding(words, dimensions, seed=0):
    return embedding_of_rows(np.random.default_rng(seed).normal(size=(words, dimensions)))


def royal_embedding():
    return embedding_of(
        {
            "man": [1, 1, 0, 0],
            "woman": [1, -1, 0, 0],
            "king": [1, 1, 2, 0],
            "queen": [1, -1, 2, 0.3],
            "well-known": [0, 0, 1, 2],
            "new york": [0, 0.2, 0, 2],
            "prince": [0.8, 1, 1.5, 0.4],
            "<b>": [-1, 0, 0, 1],
        },
        counts=[900, 800, 500, 300, 40, 30, 6, 5],
    )


def pupil_embedding(noise=0.7, dimensions=24, seed=0):
    """Knows most words of the standard sets, some in several letter cases, and gets some analogies right."""
    random = np.random.default_rng(seed)
    analogies, *pair_sets = standard_sets()
    vectors, start = {}, 0
    for _, size in analogies.sections:
        offset = random.normal(size=dimensions)
        for a, b in dict.fromkeys(question[:2] for question in analogies.questions[start : start + size]):
            base = vectors.setdefault(a, random.normal(size=dimensions))
            vectors.setdefault(b, base + offset + noise * random.normal(size=dimensions))
        start += size
    for word in sorted({word for pairs in pair_sets for pair in pairs.questions for word in pair}):
        vectors.setdefault(word, random.normal(size=dimensions))
    for word in list(vectors)[::7]:
        vectors.setdefault(word.swapcase(), vectors[word] + 0.3 * random.normal(size=dimensions))
    kept = random.permutation(list(vectors)).tolist()[: len(vectors) * 9 // 10]
    return embedding_of({word: vectors[word] for word in kept}, counts=range(len(kept) + 4, 4, -1))


def embedding_of_rows(matrix, words=None):
    """Each word is rarer than the one before."""
    words = words or [f"w{row}" for row in range(len(matrix))]
    return Embedding(Vocabulary(words, np.arange(len(matrix), 0, -1)), matrix.astype(np.float32))
