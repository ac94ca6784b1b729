import numpy as np
import pytest

from tests.vectors.models import embedding_of, random_embedding, royal_embedding
from wordscope.core.tasks import finish
from wordscope.vectors import ranking
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.neighbours import neighbours, usual_floor
from wordscope.vectors.quantised_index import index_of, make_index, prepare_searches


def test_neighbours_equal_gensims(as_gensim):
    embedding = random_embedding(3000, 50)
    theirs = as_gensim(embedding).most_similar("w7", topn=25)
    ours = neighbours(embedding, 7, 25)
    assert [each.word for each in ours] == [word for word, _ in theirs]
    assert [each.score for each in ours] == pytest.approx([cosine for _, cosine in theirs], abs=1e-6)


def test_the_floor_passes_over_rare_words():
    assert neighbours(royal_embedding(), 2, 1)[0].word == "prince"
    floored = neighbours(royal_embedding(), 2, min_count=300)
    assert [(each.word, each.count) for each in floored] == [("queen", 300), ("man", 900), ("woman", 800)]


def test_the_usual_floor_follows_the_size_of_the_text():
    floors = [usual_floor(embedding_of({"a": [1]}, [tokens])) for tokens in (50, 12_000_000, 10**10)]
    assert floors == [0, 20, 50]
    assert usual_floor(embedding_of({"a": [1]})) == 0


def test_ties_keep_their_order_and_rows_without_a_direction_are_left_out():
    vectors = {"a": [1, 0], "zero": [0, 0], "huge": [1e30, 1], "b": [0, 2], "inf": [np.inf, 0], "c": [0, 1]}
    embedding = embedding_of(vectors)
    assert [each.word for each in neighbours(embedding, 0)] == ["b", "c"]
    assert [each.word for each in neighbours(embedding, 0, 1)] == ["b"]
    assert neighbours(embedding, 1) == []


def lopsided_embedding(dimensions):
    """Like real vectors: off centre, with one wild dimension, clumps, repeats and broken rows."""
    embedding = random_embedding(30_001, dimensions)
    matrix = embedding.matrix + np.tile(3 * embedding.matrix[:300], (101, 1))[:30_001] + np.float32(0.5)
    matrix[:, 0] *= 6
    matrix[::997, 1] = 500
    matrix[20_000:20_010] = matrix[5]
    matrix[11], matrix[12] = 0, np.nan
    return Embedding(embedding.vocabulary, matrix)


@pytest.mark.parametrize("dimensions", [3, 50, 64])
def test_no_cosine_exceeds_its_bound(dimensions):
    embedding = lopsided_embedding(dimensions)
    index = finish(make_index(embedding))
    for direction in (*embedding.unit_rows([0, 1, 997]), *-embedding.unit_rows([2])):
        bounds = index.upper_bounds(direction).ravel()
        assert (bounds[:30_001] >= ranking.cosines(embedding, direction))[embedding.usable].all()
        assert np.isneginf(bounds[[11, 12, 30_001]]).all()


def test_an_indexed_search_gives_what_reading_every_row_gives(monkeypatch):
    embedding = lopsided_embedding(50)
    questions = [(row, k, floor) for row in (0, 5, 77, 20_003) for k in (1, 12, 500) for floor in (0, 25_000)]
    plain = [neighbours(embedding, row, k, min_count=floor) for row, k, floor in questions]
    monkeypatch.setattr("wordscope.vectors.quantised_index.INDEXED_FROM", embedding.matrix.size)
    assert index_of(embedding) is None
    finish(prepare_searches(embedding))
    indexed = [neighbours(embedding, row, k, min_count=floor) for row, k, floor in questions]
    assert index_of(embedding) is not None
    for ours, expected in zip(indexed, plain, strict=True):
        assert [each.score for each in ours] == pytest.approx([each.score for each in expected], abs=1e-6)
        assert {each.row for each in ours[:12]} == {each.row for each in expected[:12]}
