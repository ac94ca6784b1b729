"""The words nearest to a word."""

from wordscope.vectors.embedding import Embedding
from wordscope.vectors.ranking import Ranked, closest


def neighbours(embedding: Embedding, row: int, k: int = 10, *, min_count: int = 0) -> list[Ranked]:
    """The k other words with the highest cosine, among those seen `min_count` times or more."""
    direction = embedding.unit_rows([row])[0]
    return closest(embedding, direction, k, [row], min_count) if direction.any() else []
