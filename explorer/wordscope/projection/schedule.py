"""How long a t-SNE run is, and how hard it shakes the map."""

import math
from typing import NamedTuple

import numpy as np

# Small maps get more steps, since theirs cost less: the fewest, the most, and a budget of steps times words.
_STEPS = 240, 600, 3_200_000
_LIVE_STEPS = 60, 200, 300_000
_CALM_EXAGGERATED_STEPS = 30
# A smaller map is read word by word, and islands would leave no room for the labels.
_FEWEST_FOR_ISLANDS = 2_000


class Schedule(NamedTuple):
    """The points begin at `first_radius`. The exaggeration falls over the first of the `steps`."""

    first_radius: float
    first_exaggeration: float
    last_exaggeration: float
    exaggerated_steps: int
    steps: int
    rate: float
    # Whether the steps after the exaggerated ones draw tight groups into islands (Kobak et al. 2019).
    heavy_tail: bool


def schedule_for(words: int, restart_fraction: float, *, live: bool) -> Schedule:
    """`restart_fraction` is 0 for a starting picture that still fits the vectors, and 1 for a fresh start.

    Even a picture that fits is shrunk first. At full size its words are wedged in place, and the mistakes of
    an early snapshot stay for good. Shrunken, a word can reach its new neighbours while the whole holds its
    shape.
    """
    fewest, most, budget = _LIVE_STEPS if live else _STEPS
    steps = min(max(budget // words, fewest), most)
    # What a large map needs in order to move at all would scramble a small one.
    size = float(np.interp(math.log(words), (math.log(50), math.log(5000)), (0, 1)))
    # A weaker pull leaves room to label every word of a small map.
    last = min(1, 0.8 + 0.3 * size)
    return Schedule(
        first_radius=_between(max(4, 0.05 * math.sqrt(words)), 1, restart_fraction),
        first_exaggeration=_between(last + size, 1.5 + 1.5 * size, restart_fraction),
        last_exaggeration=last,
        exaggerated_steps=round(
            _between(_CALM_EXAGGERATED_STEPS, steps / (2 if live else 3), restart_fraction)
        ),
        steps=steps,
        rate=0.1 * 20**size,
        heavy_tail=words >= _FEWEST_FOR_ISLANDS,
    )


def restart_fraction_of(kept_before: float | None, kept_now: float, chance: float) -> float:
    """How far to start afresh, by the share of true neighbours that a picture kept and now keeps.

    `chance` is the share that a random picture would keep.
    """
    # Where the old share is unknown, that of a poor map stands in.
    remaining = (kept_now - chance) / max((kept_before or 0) - chance, 0.15)
    return float(np.interp(remaining, (0.2, 0.7), (1, 0)))


def _between(calm: float, fresh: float, restart_fraction: float) -> float:
    return calm + (fresh - calm) * restart_fraction
