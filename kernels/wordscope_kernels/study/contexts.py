"""Sums over stretches of text. Word w has the vector `table[rows[w]]`, unless its weight is 0."""

import numpy as np

from wordscope_kernels.arrays import Doubles, Floats, Ids, Longs
from wordscope_kernels.compiler import fast_kernel, inline, kernel
from wordscope_kernels.intrinsics import prefetch
from wordscope_kernels.simd import LANES, add_to, broadcast, load, total

_AHEAD = 4


@kernel
def find_uses(ids: Ids, start: int, stop: int, steps: Ids, waits: Ids, found: Longs, count: int) -> int:
    """Adds the position of every `steps[w]`th use of word w to `found`, and returns how many that holds.

    A step of 0 passes a word over. `waits` carries the count of each word from one call to the next.
    """
    for position in range(start, stop):
        word = ids[position]
        if steps[word]:
            waits[word] -= 1
            if waits[word] < 0 and count < len(found):
                waits[word] = steps[word] - 1
                found[count] = position
                count += 1
    return count


@fast_kernel
def sum_contexts(
    ids: Ids,
    sentence_starts: Longs,
    firsts: Longs,
    lasts: Longs,
    slots: Longs,
    before: int,
    after: int,
    rows: Ids,
    weights: Floats,
    table: Floats,
    sums: Floats,
    sizes: Doubles,
    squares: Doubles,
) -> None:
    """Adds each use's context, the weighted mean around it within its sentence, to the use's slot.

    A use reaches from its first to its last token. One with no weighted word near it adds nothing.
    """
    width, vectors, totals = table.shape[1], table.reshape(-1), sums.reshape(-1)
    starts, shares = np.empty(before + after, np.int64), np.empty(before + after, np.float32)
    for use in range(len(firsts)):
        prefetch(ids, firsts[min(use + _AHEAD, len(firsts) - 1)])
        first, last = firsts[use], lasts[use]
        following = _next_sentence(sentence_starts, first)
        start = max(first - before, sentence_starts[following - 1])
        stop = min(last + after + 1, sentence_starts[following])
        count, weight = 0, np.float32(0)
        for position in range(start, stop):
            word = ids[position]
            if weights[word] > 0 and not first <= position <= last:
                starts[count], shares[count] = np.int64(rows[word]) * width, weights[word]
                weight += weights[word]
                count += 1
        if count:
            square, scale = broadcast(np.float32(0)), np.float32(1) / weight
            for place in range(0, width, LANES):
                context = broadcast(np.float32(0))
                for member in range(count):
                    context += load(vectors, starts[member] + place) * shares[member]
                context *= scale
                add_to(totals, slots[use] * width + place, context)
                square += context * context
            sizes[slots[use]] += 1
            squares[slots[use]] += total(square)


@inline
def _next_sentence(sentence_starts: Longs, position: int) -> int:
    """A binary search without branches, which no processor could guess."""
    found, left = 0, len(sentence_starts)
    while left > 1:
        half = left >> 1
        found += half * (sentence_starts[found + half] <= position)
        left -= half
    return found + 1


@fast_kernel
def measure_spans(
    ids: Ids, starts: Longs, rows: Ids, weights: Floats, table: Floats, lengths: Floats
) -> None:
    """The length of the weighted sum of each span's vectors. Span n is `ids[starts[n]:starts[n + 1]]`."""
    width, vectors = table.shape[1], table.reshape(-1)
    sums = np.empty(width, np.float32)
    for span in range(len(lengths)):
        sums[:] = 0
        for position in range(starts[span], starts[span + 1]):
            word = ids[position]
            if weights[word] > 0:
                start, weight = np.int64(rows[word]) * width, weights[word]
                for place in range(0, width, LANES):
                    add_to(sums, place, load(vectors, start + place) * weight)
        lengths[span] = np.sqrt(np.square(sums).sum())


@fast_kernel
def sum_spans(ids: Ids, starts: Longs, scores: Floats, sums: Doubles) -> None:
    """The sum of the scores of each span's words."""
    for span in range(len(sums)):
        score = 0.0
        for position in range(starts[span], starts[span + 1]):
            score += scores[ids[position]]
        sums[span] = score
