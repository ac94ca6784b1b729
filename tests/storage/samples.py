"""Small models and files for the storage tests."""

import mmap
from dataclasses import replace

import numpy as np

from wordscope.core.tasks import finish
from wordscope.storage.model_reader import open_model
from wordscope.storage.model_writer import save_model
from wordscope.text.provenance import SourceStamp
from wordscope.text.recipe import Recipe
from wordscope.text.vocabulary import Vocabulary
from wordscope.training.model import Model, Run, SavedMap, ScorePoint
from wordscope.training.settings import Settings
from wordscope.vectors.embedding import Embedding

WORDS = ["oak", "elm", "fern", "moss"]
MATRIX = np.array([[1, 0.5, 0.25], [0.75, 0.5, -0.125], [-0.5, 2, 0.1], [0.3, -1, 4]], np.float32)
ROWS = b"oak 1.0 0.5 0.25\nelm 0.75 0.5 -0.125\nfern -0.5 2.0 0.1\nmoss 0.3 -1.0 4.0\n"
TEXT = b"4 3\n" + ROWS


def binary(words=WORDS, matrix=MATRIX, ending=b"\n"):
    spellings = [word.encode() if isinstance(word, str) else word for word in words]
    rows = (word + b" " + row.tobytes() + ending for word, row in zip(spellings, matrix, strict=True))
    return b"%d %d\n" % matrix.shape + b"".join(rows)


def bare_model(words=WORDS, matrix=MATRIX):
    return Model("plants", Embedding(Vocabulary(list(words)), matrix))


def random_model(words, dimensions):
    matrix = np.random.default_rng(1).standard_normal((words, dimensions), np.float32)
    return bare_model([f"w{row}" for row in range(words)], matrix)


def full_model():
    """Has something in every field that a file keeps."""
    recipe = Recipe(min_count=2, language="en", normalise="stem")
    vocabulary = Vocabulary(["oak", "橡树", "=elm", "two words"], np.array([9, 7, 4, 2]), recipe)
    run = Run(
        Settings(dimensions=3, epochs=4, architecture="cbow", learning_rate=0.05, seed=7),
        tokens_read=25,
        tokens_per_epoch=22,
        position=55,
        schedule_start=0,
        train_seconds=1.5,
        losses=np.array([[1, 4.0], [2, 3.5], [2.5, 3.25]]),
        corpus_fingerprint="0123abcd",
        sources=(SourceStamp("plants.txt", "89ef"),),
        scores=(ScorePoint(1.0, "pairs", 0.25, 3, 10),),
    )
    saved_map = SavedMap("tsne", np.array([0, 2], np.int32), np.array([[0.5, 1], [-2, 3]], np.float32))
    return replace(
        bare_model(), embedding=Embedding(vocabulary, MATRIX), output_matrix=-MATRIX, run=run, map=saved_map
    )


def saved(model, path, **options):
    finish(save_model(model, path, **options))
    return path


def opened(path, limit=None):
    return finish(open_model(path, limit))


def assert_holds(model, words=WORDS, matrix=MATRIX):
    assert list(model.vocabulary.words) == list(words)
    assert model.embedding.matrix.dtype == np.float32
    np.testing.assert_array_equal(model.embedding.matrix, matrix)


def is_mapped(matrix):
    while isinstance(matrix, np.ndarray):
        matrix = matrix.base
    return isinstance(getattr(matrix, "obj", matrix), mmap.mmap)
