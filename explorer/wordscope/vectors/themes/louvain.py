"""Divides unit vectors into the groups that make the most of (cosine - level), summed over pairs within them.

This is the constant Potts model, climbed as in the Louvain method. A word joins a group only if its mean
cosine with the members is above the level, so the number of groups is free, and a word may stay alone.
"""

from collections.abc import Sequence

import numpy as np

from wordscope.core.arrays import Floats, Ids, read_only
from wordscope.core.tasks import Progress, Task
from wordscope.vectors.search import nearest_within

STAGE = "Finding themes"
_NEIGHBOURS = 20
_NEIGHBOURING_GROUPS = 8
_MOST_SWEEPS = 20
# Sweeps end once fewer than this share of the items move.
_SETTLED = 0.003


class Louvain:
    """Item i is `weights[i]` words, whose unit vectors add up to `vectors[i]`."""

    def __init__(self, vectors: Floats, weights: Ids, neighbours: Ids) -> None:
        self._vectors, self._weights = vectors, weights.astype(np.int32)
        self._neighbours = np.where(neighbours < 0, self.apart[:, None], neighbours)
        self._random = np.random.default_rng(0)

    @classmethod
    def of(
        cls, vectors: Floats, weights: Ids, threads: int | None, neighbours: int = _NEIGHBOURS
    ) -> Task["Louvain"]:
        nearest = yield from nearest_within(vectors, neighbours, threads=threads)
        return cls(vectors, weights, nearest.rows)

    @property
    def apart(self) -> Ids:
        return np.arange(len(self._vectors), dtype=np.int32)

    def climb(self, levels: Sequence[float], start: Ids | None = None) -> Task[Ids]:
        """Items move, then whole groups, at each level in turn. Falling levels let tight cores form first."""
        groups = self.apart if start is None else numbered(start)
        for level in levels:
            groups = yield from self._merged(self._settled(groups, level), level)
            yield Progress(STAGE)
        return self._settled(groups, levels[-1])

    def agreed(self, levels: Sequence[float], tries: int) -> Task[Ids]:
        """Climb several times, and once more from the groups that all those climbs share."""
        shared = np.zeros(len(self._vectors), np.int32)
        for _ in range(tries):
            shared = numbered(shared.astype(np.int64) * len(shared) + (yield from self.climb(levels)))
        return (yield from self.climb([levels[-1]] * 2, shared))

    def _settled(self, start: Ids, level: float) -> Ids:
        from wordscope_kernels.search.groups import move_to_best_groups

        groups, count = start.copy(), len(start)
        sums = sums_by_group(self._vectors, groups, count)
        sizes = np.bincount(groups, self._weights, count).astype(np.int32)
        items = self._vectors, self._weights, self._neighbours, self._random.permutation(self.apart)
        for _ in range(_MOST_SWEEPS):
            if move_to_best_groups(*items, float(level), groups, sums, sizes) <= _SETTLED * count:
                break
        return numbered(groups)

    def _merged(self, groups: Ids, level: float) -> Task[Ids]:
        several = np.flatnonzero(np.bincount(groups) > 1)
        if len(several) < 2:
            return groups
        sizes = np.bincount(groups, self._weights).astype(np.int32)
        sums = sums_by_group(self._vectors, groups, len(sizes))
        whole = yield from self.of(sums[several], sizes[several], 1, _NEIGHBOURING_GROUPS)
        whole._random = self._random
        merged = np.arange(len(sizes)) + len(sizes)
        merged[several] = whole._settled(whole.apart, level)
        return numbered(merged[groups])


def numbered(groups: np.typing.NDArray[np.integer]) -> Ids:
    """The same groups, numbered from 0 without a gap."""
    return np.unique(groups, return_inverse=True)[1].astype(np.int32)


def sums_by_group(vectors: Floats, groups: Ids, count: int) -> Floats:
    """Group -1 is left out."""
    from wordscope_kernels.search.groups import add_to_groups

    sums = np.zeros((count, vectors.shape[1]), np.float32)
    add_to_groups(read_only(vectors), read_only(groups, np.int32), sums)
    return sums
