"""Random numbers as a function of a counter, so that a run can be resumed anywhere with the same draws."""

import numpy as np
from numpy.typing import NDArray

from wordscope_kernels.compiler import inline


@inline
def random_bits(stream: int | np.uint64, counter: int) -> np.uint64:
    """The SplitMix64 generator's output number `counter`."""
    bits = np.uint64(stream) + np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def below(bits: np.uint64, limit: int) -> np.uint64:
    """A uniform number under `limit`, from the high half of the bits."""
    return (bits >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32)


@inline
def draw_word(alias: NDArray[np.uint64], bits: np.uint64) -> int:
    word = below(bits, len(alias))
    entry = alias[word]
    # Arithmetic, as no branch predictor can guess a coin.
    stays = np.uint64(np.uint32(bits) < np.uint32(entry >> np.uint64(32)))
    return int(np.uint32(entry ^ ((entry ^ word) & (np.uint64(0) - stays))))
