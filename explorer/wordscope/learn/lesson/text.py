"""A student's sentences as rows of a vocabulary that is small enough to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from wordscope.core.arrays import Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.examples import TOY_SENTENCES
from wordscope.corpus.loading import corpus_from_texts
from wordscope.text.recipe import Recipe
from wordscope.training.huffman import HuffmanTree, huffman_tree

TOY_TEXT: Final = "\n".join(TOY_SENTENCES)
# "a is to b as c is to ?", which the toy sentences answer with "puppy".
TOY_ANALOGY: Final = ("cat", "kitten", "dog")
MOST_WORDS: Final = 20
MOST_CHARACTERS: Final = 4000


@dataclass(frozen=True, eq=False)
class LessonText:
    typed: str
    # Commonest first, ties by spelling, as in every vocabulary, until typed weights give another order.
    words: tuple[str, ...]
    counts: Longs
    sentences: tuple[tuple[int, ...], ...]
    # The same whatever the order of the rows, so that each node keeps its meaning.
    tree: HuffmanTree

    def reordered(self, words: Sequence[str]) -> "LessonText":
        rows = [self.words.index(word) for word in words]
        sentences = tuple(tuple(rows.index(row) for row in sentence) for sentence in self.sentences)
        paths = np.split(self.tree.path_steps, self.tree.path_starts[1:-1])
        starts = np.cumsum([0, *self.tree.path_lengths[rows]])
        tree = HuffmanTree(starts, np.concatenate([paths[row] for row in rows]))
        return LessonText(self.typed, tuple(words), self.counts[rows], sentences, tree)


def typed_corpus(typed: str) -> Task[Corpus]:
    if not any(character.isalnum() for character in typed):
        raise WordscopeError("There are no words yet. Type a few.")
    return (yield from corpus_from_texts([typed], Recipe(min_count=1)))


def read_lesson_text(typed: str) -> Task[LessonText]:
    """Split as any corpus is. Text that cannot be learnt from, or drawn, is refused with its cure."""
    if len(typed) > MOST_CHARACTERS:
        raise WordscopeError(
            f"This text has {len(typed):,} characters, and Learn takes {MOST_CHARACTERS:,}. "
            "Shorten it, or train on it in Explore."
        )
    corpus = yield from typed_corpus(typed)
    words, counts = tuple(corpus.vocabulary.words), corpus.vocabulary.counts
    assert counts is not None
    if len(words) == 1:
        raise WordscopeError("A word is learnt from the words around it, so add at least one other word.")
    if len(words) > MOST_WORDS:
        raise WordscopeError(
            f"These sentences use {len(words)} different words, and {MOST_WORDS} can be drawn. "
            "Reuse the same words more often, or train on this text in Explore."
        )
    pieces = np.split(corpus.ids, corpus.sentence_starts[1:-1])
    sentences = tuple(tuple(piece.tolist()) for piece in pieces if len(piece) > 1)
    if not sentences:
        raise WordscopeError("Every word stands alone, so none has a context. Put two or more on a line.")
    return LessonText(typed, words, counts, sentences, huffman_tree(counts))
