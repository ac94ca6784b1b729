"""Every random test is seeded and short. WORDSCOPE_RANDOM_SEED and WORDSCOPE_RANDOM_TIMES vary them all."""

import os
from random import Random

SEED = int(os.environ.get("WORDSCOPE_RANDOM_SEED", 0))
_TIMES = float(os.environ.get("WORDSCOPE_RANDOM_TIMES", 1))


def rounds(usual):
    return range(round(usual * _TIMES))


def chance_for(*case):
    """Each case has dice of its own, so that a failure comes back however many cases are run."""
    return Random(repr((SEED, *case)))
