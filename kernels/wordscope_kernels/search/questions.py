"""Answers to a whole set of analogy questions.

The best x for b - a + c has the highest cos(x, b) - cos(x, a) + cos(x, c). Thousands of questions share a
few hundred words, so each word's cosines are worked out once, and a question costs two additions a candidate.
"""

import numpy as np

from wordscope_kernels.arrays import Floats, Ids
from wordscope_kernels.compiler import no_alloc_kernel
from wordscope_kernels.search import PANEL_COLUMNS, TILE_ROWS
from wordscope_kernels.search.tiles import lowest_bit, multiply_tile, pack_panel
from wordscope_kernels.simd import LANES, lanes_above, load


@no_alloc_kernel
def answer_questions(
    words: Floats,
    questions: Ids,
    candidates: Floats,
    scales: Floats,
    word_of: Ids,
    start: int,
    stop: int,
    best_scores: Floats,
    best_rows: Ids,
    panel: Floats,
    cosines: Floats,
) -> None:
    """Improve each question's best answer with candidates start..stop, a whole number of panels or the end.

    A question is three rows of the unit vectors `words`. `word_of` gives the word that a candidate spells, or
    -1. `cosines` has a panel's width for each word, and room for a whole last tile.
    """
    for first in range(start, stop, PANEL_COLUMNS):
        pack_panel(candidates, scales, first, panel)
        for word in range(0, len(words), TILE_ROWS):
            multiply_tile(words, word, panel, cosines, word * PANEL_COLUMNS, PANEL_COLUMNS)
        # NaN spreads to every question that uses the word, so that none is answered with its own input.
        for row in range(first, min(first + PANEL_COLUMNS, stop)):
            if word_of[row] >= 0:
                cosines[word_of[row] * PANEL_COLUMNS + row - first] = np.nan
        for question in range(len(questions)):
            a = questions[question, 0] * PANEL_COLUMNS
            b = questions[question, 1] * PANEL_COLUMNS
            c = questions[question, 2] * PANEL_COLUMNS
            hits = 0
            for column in range(0, PANEL_COLUMNS, LANES):
                scores = load(cosines, b + column) - load(cosines, a + column) + load(cosines, c + column)
                hits |= lanes_above(scores, best_scores[question]) << column
            while hits:
                column = lowest_bit(hits)
                hits &= hits - 1
                score = cosines[b + column] - cosines[a + column] + cosines[c + column]
                if score > best_scores[question]:
                    best_scores[question] = score
                    best_rows[question] = first + column
