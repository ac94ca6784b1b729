"""Small models and texts whose right answers are known by construction."""

import numpy as np

from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding

TOPICS, WORDS_A_TOPIC = 12, 12


def model_of(matrix, prefix="w", name="model"):
    words = [f"{prefix}{row}" for row in range(len(matrix))]
    return Model(name, Embedding(Vocabulary(words), np.asarray(matrix, np.float32)))


def random_matrix(words=400, dimensions=20, seed=0):
    return np.random.default_rng(seed).normal(0.3, 1, (words, dimensions)).astype(np.float32)


def turned(matrix, dimensions=None, seed=1):
    """The same vectors in another frame, which may have more dimensions."""
    size = dimensions or matrix.shape[1]
    frame = np.linalg.qr(np.random.default_rng(seed).normal(size=(size, size)))[0]
    return matrix @ frame[: matrix.shape[1]]


def word(topic, number):
    return f"{'abcdefghijkl'[topic]}x{'mnopqrstuvwx'[number]}"


def topical_sentences(count, seed):
    """Each sentence takes its words from one topic and, less often, from the next."""
    random = np.random.default_rng(seed)
    topics = (random.integers(TOPICS, size=(count, 1)) + (random.random((count, 8)) < 0.2)) % TOPICS
    numbers = random.integers(WORDS_A_TOPIC, size=(count, 8))
    return [list(map(word, *line)) for line in zip(topics.tolist(), numbers.tolist(), strict=True)]


def write_dated_table(path, swapped=(), documents=40, sentences=6000):
    """From 1920 on, the two `swapped` words trade places."""
    trade = dict(zip(swapped, reversed(swapped), strict=True))
    lines = ["year,text"]
    for number in range(documents):
        year = 1900 + 40 * number // documents
        spell = trade if year >= 1920 else {}
        drawn = topical_sentences(sentences // documents, number)
        lines.append(
            f"{year}," + " ".join(" ".join(spell.get(w, w) for w in s).capitalize() + "." for s in drawn)
        )
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_parallel_text(folder, lines=1500):
    """The translation of a word is its spelling backwards, and the word order is loose."""
    sentences, random = topical_sentences(lines, 0), np.random.default_rng(1)
    translated = [[each[::-1] for each in random.permutation(sentence).tolist()] for sentence in sentences]
    paths = folder / "ours.txt", folder / "theirs.txt", folder / "pairs.tsv"
    words = [word(topic, number) for topic in range(TOPICS) for number in range(WORDS_A_TOPIC)]
    for path, rows in zip(paths, (sentences, translated, [[w, w[::-1]] for w in words]), strict=True):
        path.write_text("".join(" ".join(cells) + "\n" for cells in rows), encoding="utf-8")
    return paths
