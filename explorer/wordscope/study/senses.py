"""The senses of a word: clusters of its uses, kept if they stand apart in both halves of the text.

Any cloud can be cut in two, and a large one is cut the same way in either half. So a cut must also
part unlike uses, where the cloud thins out, and the words before a use must tell the same as those after it.
"""

from typing import Final

import numpy as np

from wordscope.core.arrays import Floats, Longs, Mask
from wordscope.study.space import WINDOW, UseSpace
from wordscope.vectors.embedding import unit_length

SIDES: Final = (WINDOW, 0), (0, WINDOW)
MOST_SENSES: Final = 4
# Fewer uses than this cannot show a second sense.
FEWEST_USES: Final = 60
_SMALLEST_SHARE = 0.1
_HALVINGS, _ROUNDS, _STRETCHES = 4, 10, 12
# The limits below were chosen on pairs of words merged into one, and on words of one meaning.
# For the first cut, and for later ones: the share of uses that the halves must sort alike, and the
# highest cosine of the two parts.
_FIRST_CUT, _LATER_CUT = (0.83, 0.24), (0.93, 0.05)
# The best cut through a bell curve leaves 2/π = 0.64 of its variance between the two sides.
_LEAST_SEPARATION = 0.69
_LEAST_CORRELATION = 0.45
_SAMPLED_TOKENS, _RIDGE = 30_000, 0.05


def noise_filter(space: UseSpace) -> Floats:
    """A matrix that keeps of a use's vector what the words before and after a token tend to share.

    The rest is the accident of single words. These are the canonical correlations of the two sides, so the
    result hardly depends on how the model was trained.
    """
    if "noise filter" not in space.memo:
        tokens = np.arange(0, len(space.text.ids), 1 + len(space.text.ids) // _SAMPLED_TOKENS)
        before, after = (space.each_use(tokens, tokens, side) for side in SIDES)
        both = before.any(axis=1) & after.any(axis=1)
        before, after = (
            each[both] - each[both].sum(axis=0) / max(1, int(both.sum())) for each in (before, after)
        )
        within, between = (before.T @ before + after.T @ after).astype(np.float64), before.T @ after
        variances, axes = np.linalg.eigh(within)
        whitening = axes / np.sqrt(variances.clip(min=0) + (_RIDGE * variances.mean() or 1))
        correlations, turn = np.linalg.eigh(whitening.T @ (between + between.T) @ whitening)
        space.memo["noise filter"] = (whitening @ turn * np.sqrt(correlations.clip(min=0))).astype(np.float32)
    matrix: Floats = space.memo["noise filter"]
    return matrix


def find_senses(vectors: Floats, before: Floats, after: Floats, units: Longs) -> Floats:
    """The centre of each sense. The uses are cut in two, and each part again, as long as the cut holds.

    `before` and `after` are the uses' vectors from the words on one side alone.
    """
    vectors, before, after = map(unit_length, (vectors, before, after))
    waiting: list[Longs] = [np.arange(len(vectors))]
    found: list[Longs] = []
    while waiting:
        members = waiting.pop(0)
        limits = _FIRST_CUT if len(members) == len(vectors) else _LATER_CUT
        possible = len(found) + len(waiting) + 2 <= MOST_SENSES and len(members) >= FEWEST_USES
        if possible and _holds(vectors[members], before[members], after[members], units[members], limits):
            side = nearest_sense(vectors[members], _two_means(vectors[members])) > 0
            if min(side.sum(), (~side).sum()) >= _SMALLEST_SHARE * len(vectors):
                waiting += [members[side], members[~side]]
                continue
        found.append(members)
    return np.array([vectors[members].mean(axis=0) for members in found])


def nearest_sense(vectors: Floats, centres: Floats) -> Longs:
    """For each unit vector, the number of the nearest centre."""
    nearest: Longs = (vectors @ centres.T - np.vecdot(centres, centres) / 2).argmax(axis=1)
    return nearest


def _holds(vectors: Floats, before: Floats, after: Floats, units: Longs, limits: tuple[float, float]) -> bool:
    """Each half of the text is cut alone, and the cut is judged on the other half."""
    agreements, measures = [], []
    two_sided = before.any(axis=1) & after.any(axis=1)
    for seed in range(_HALVINGS):
        first = _half(units, seed)
        sides = []
        for own in (first, ~first):
            centres = _two_means(vectors[own])
            sides.append(nearest_sense(vectors, centres) > 0)
            others, side, across = vectors[~own], sides[-1][~own], centres[1] - centres[0]
            means = unit_length(np.array([side, ~side], np.float32) @ others)
            cosine = means[0] @ means[1] if means.any(axis=1).all() else 1
            left, right = ((each @ across)[~own & two_sided] for each in (before, after))
            measures.append([cosine, _separation(others @ across), _correlation(left, right)])
        same = (sides[0] == sides[1]).mean()
        agreements.append(max(same, 1 - same))
    cosine, separation, correlation = np.mean(measures, axis=0)
    return bool(
        np.mean(agreements) >= limits[0]
        and cosine <= limits[1]
        and separation >= _LEAST_SEPARATION
        and correlation >= _LEAST_CORRELATION
    )


def _correlation(first: Floats, second: Floats) -> float:
    if len(first) < 3 or not first.std() * second.std():
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])


def _half(units: Longs, seed: int) -> Mask:
    """Whole units, by lot. Where one holds many of the uses, stretches of the text stand in for units."""
    _, places, sizes = np.unique(units, return_inverse=True, return_counts=True)
    if 4 * sizes.max() > len(units):
        places = np.arange(len(units)) * _STRETCHES // len(units)
        sizes = np.bincount(places)
    order = np.random.default_rng(seed).permutation(len(sizes))
    return np.isin(places, order[2 * sizes[order].cumsum() - sizes[order] <= len(units)])


def _two_means(vectors: Floats) -> Floats:
    """The two centres of k-means, from a cut across the direction in which the vectors vary most."""
    centred = vectors - vectors.mean(axis=0)
    axis = np.ones(vectors.shape[1], np.float32)
    for _ in range(2 * _ROUNDS):
        axis = centred @ axis @ centred
        axis /= np.abs(axis).max() or 1
    side = centred @ axis > 0
    for _ in range(_ROUNDS):
        shares = np.array([~side, side], np.float32)
        centres: Floats = shares @ vectors / shares.sum(axis=1, keepdims=True).clip(1)
        side = nearest_sense(vectors, centres) > 0
    return centres


def _separation(places: Floats) -> float:
    """The share of the variance along a line that lies between the two sides of its best cut."""
    centred, before = np.sort(places.astype(np.float64) - places.mean()), np.arange(1, len(places))
    between = centred.cumsum()[:-1] ** 2 * len(places) / (before * before[::-1])
    return float(between.max() / (centred @ centred or 1))
