"""How much change a word shows by chance, learnt from random splits of the same text."""

import math

import numpy as np

from wordscope.comparison.change import Noise
from wordscope.core.arrays import Doubles, Longs

# Standard deviations above the change that chance gives on average.
_MARGIN = 3.0
_NORMAL_TAIL = math.erfc(_MARGIN / math.sqrt(2)) / 2
_WORDS_PER_BAND, _MOST_BANDS = 100, 12


def noise_levels(runs: Doubles, counts: Longs, controls: Doubles, control_counts: Longs) -> Noise:
    """`runs` and `controls` hold one line of changes a run; the counts have a last axis for the two sides.

    Chance moves rare words more, and moves some words more than others of their frequency. So a word's
    expected change is the trend at its real counts plus its own mean distance from the trend in the controls.
    A few controls cannot give each word's spread, which is therefore pooled over words of like frequency.
    """
    evidence, control_evidence = _evidence(counts), _evidence(control_counts)
    trend = _by_band(control_evidence.ravel(), controls.ravel())
    residuals = controls - np.interp(control_evidence, *trend)
    expected = np.interp(evidence, *trend) + residuals.mean(axis=0)
    spread = _by_band(control_evidence.mean(axis=0), residuals.var(axis=0, ddof=1))
    level = np.minimum(
        1, expected + _MARGIN * np.sqrt(np.interp(evidence, *spread) * (1 + 1 / len(controls)))
    )
    return Noise(level, runs.min(axis=0) > level, _by_chance(residuals, np.interp(control_evidence, *spread)))


def _by_chance(residuals: Doubles, variance: Doubles) -> int:
    """How many words pass in a random split that is judged by the others, or on a normal curve if more.

    It errs high, because a real split must pass with every seed, and a random one has only one.
    """
    controls, words = len(residuals), len(residuals[0])
    deviation = np.sqrt(variance * (1 - 1 / controls))
    passed = int((residuals - residuals.mean(axis=0) > _MARGIN * deviation).sum()) / controls
    return math.ceil(max(passed, _NORMAL_TAIL * words))


def _evidence(counts: Longs) -> Doubles:
    """The logarithm of the harmonic mean of the two counts: the rarer side sets the noise."""
    evidence: Doubles = -np.log((1 / counts.clip(1)).mean(axis=-1))
    return evidence


def _by_band(evidence: Doubles, values: Doubles) -> tuple[Doubles, Doubles]:
    """The mean evidence and mean value in bands of equally many words."""
    bands = np.array_split(evidence.argsort(), int(np.clip(len(evidence) // _WORDS_PER_BAND, 1, _MOST_BANDS)))
    return np.array([evidence[band].mean() for band in bands]), np.array(
        [values[band].mean() for band in bands]
    )
