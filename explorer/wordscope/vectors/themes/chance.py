"""Tells a group of words from what chance alone throws together."""

import math

import numpy as np

from wordscope.core.arrays import Doubles, Floats, Ids, Mask
from wordscope.core.blas import one_blas_thread
from wordscope.vectors.embedding import row_norms, unit_length
from wordscope.vectors.themes.louvain import sums_by_group

# Chance may be expected to give at most this many groups of one size that pass.
_FALSE_GROUPS = 0.001
# The members' mean lead over the next group, in standard deviations. Cells of an even spread stay under 2.
_CLEAR_LEAD = 2.3
# In median deviations.
_STRAY = 6
_ROUNDING = 1e-5


def middle_of(vectors: Floats) -> Floats:
    middle: Floats = (vectors.sum(axis=0, dtype=np.float64) / max(1, len(vectors))).astype(np.float32)
    return middle


def directions_from(vectors: Floats, middle: Floats) -> Floats:
    """What all the words have in common says nothing of any group among them."""
    differences = vectors - middle
    differences[row_norms(differences) < _ROUNDING] = 0
    return unit_length(differences)


def strays(members: Floats) -> Mask:
    """The members that are far less like their group than most are."""
    cosines = np.vecdot(members, members.sum(axis=0))
    usual = np.median(cosines)
    far: Mask = cosines < min(usual - _STRAY * np.median(np.abs(cosines - usual)), 0.7 * usual)
    return far


@one_blas_thread()
def rms_cosine(vectors: Floats) -> float:
    """The root mean square cosine of two different words. Random directions give 1 / sqrt(dimensions)."""
    count, own = len(vectors), float(np.vecdot(vectors, vectors).sum())
    squares = float(np.square(vectors.T @ vectors, dtype=np.float64).sum()) - own
    return math.sqrt(max(squares / max(count * (count - 1), 1), 1 / vectors.shape[1]))


def mean_cosines(vectors: Floats, groups: Ids) -> Doubles:
    """Over the pairs within each group."""
    sizes = np.bincount(groups[groups >= 0])
    sums = sums_by_group(vectors, groups, len(sizes)).astype(np.float64)
    means: Doubles = (np.vecdot(sums, sums) - sizes) / (sizes * (sizes - 1)).clip(min=1)
    return means


def beats_chance(vectors: Floats, groups: Ids, spread: float) -> Mask:
    """Whether each group is tighter than any of its size that as many random directions would hold.

    In d dimensions, m of them have a mean cosine of r with odds of about det^(d/2), where det is that of
    their cosines: (1 - r)^(m - 1) (1 + (m - 1) r). There are (n choose m) ways to pick them.
    """
    sizes, cosines = np.bincount(groups[groups >= 0]), mean_cosines(vectors, groups).clip(0, 1 - 1e-6)
    others = (sizes - 1).clip(min=0)
    surprise = -(others * np.log1p(-cosines) + np.log1p(others * cosines)) / (2 * spread**2)
    ways = np.cumsum(np.log(np.arange(len(groups), 0, -1) / np.arange(1, len(groups) + 1)))[others]
    passed: Mask = surprise > ways - math.log(_FALSE_GROUPS)
    return passed


def spread_within(vectors: Floats, groups: Ids) -> float:
    """`rms_cosine` of what is left when each group's mean is taken away."""
    sizes = np.bincount(groups).astype(np.float32)
    means = sums_by_group(vectors, groups, len(sizes)) / sizes.clip(min=1)[:, None]
    return rms_cosine(unit_length(vectors - means[groups]))


@one_blas_thread()
def stand_apart(vectors: Floats, groups: Ids, among: Mask) -> Mask:
    """Whether empty space lies between each of the groups `among` and the others."""
    apart, chosen = np.zeros(len(among), np.bool_), np.flatnonzero(among)
    if len(chosen) < 2:
        return apart
    centres = unit_length(sums_by_group(vectors, groups, len(among))[chosen])
    for place, group in enumerate(chosen):
        cosines = vectors[groups == group] @ centres.T
        leads = cosines[:, place] - np.delete(cosines, place, axis=1).max(axis=1)
        apart[group] = leads.mean() > _CLEAR_LEAD * leads.std()
    return apart
