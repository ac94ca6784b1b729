import numpy as np
import pytest
from gensim.models import KeyedVectors


@pytest.fixture
def as_gensim():
    def convert(embedding):
        vectors = KeyedVectors(embedding.dimensions)
        vectors.add_vectors(list(embedding.vocabulary.words), np.array(embedding.matrix))
        return vectors

    return convert
