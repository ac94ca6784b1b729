"""95% intervals for scores: how far another set of the same size and kind could move them."""

import math
from typing import Final

import numpy as np

from wordscope.core.arrays import Ids, Mask

_Z: Final = 1.96


def correlation_interval(correlation: float, pairs: int) -> tuple[float, float]:
    """For Spearman's correlation: Fisher's transform, with the variance of Bonett and Wright (2000)."""
    if pairs <= 3:
        return -1.0, 1.0
    centre = math.atanh(min(max(correlation, -0.9999), 0.9999))
    reach = _Z * math.sqrt((1 + correlation**2 / 2) / (pairs - 3))
    return min(math.tanh(centre - reach), correlation), max(math.tanh(centre + reach), correlation)


def accuracy_interval(questions: Ids, right: Mask) -> tuple[float, float]:
    """Wilson's interval, for as many independent questions as these are worth.

    A set crosses each pair of words with many others, and a badly learnt pair fails all its questions. So
    the errors of questions that share a pair are summed before they are squared.
    """
    count, share = len(right), float(right.mean())
    keys = questions[:, ::2].astype(np.int64) << 32 | questions[:, 1::2]
    distinct, pairs = np.unique(keys, return_inverse=True)
    errors = right - share
    by_pair = np.bincount(pairs.ravel(), errors.repeat(2))
    # Each question belongs to two pairs, so its own square has been counted twice.
    variance = float(by_pair @ by_pair - errors @ errors) / count**2
    worth = min(count, share * (1 - share) / variance) if variance > 0 else min(count, len(distinct) / 2)
    return share_interval(share, worth)


def share_interval(share: float, trials: float) -> tuple[float, float]:
    """Wilson's interval, for independent trials."""
    pull = _Z**2 / trials
    reach = _Z * math.sqrt((share * (1 - share) + pull / 4) / trials)
    low, high = ((share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return max(0.0, min(low, share)), min(1.0, max(high, share))


def shown_share_interval(low: float, high: float) -> str:
    """Near 0 or 100% an interval is lopsided, and a margin would reach past the end of the scale."""
    return f"{100 * low:.0f}–{high:.0%}"
