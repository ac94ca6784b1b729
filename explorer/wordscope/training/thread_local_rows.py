"""Private copies of the busiest rows, so that threads do not wait for each other's writes."""

import numpy as np

from wordscope.core.arrays import Doubles, Floats
from wordscope.training.sampling import negative_probabilities
from wordscope.training.settings import CBOW, HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, Settings
from wordscope.training.weight_buffer import padded_length
from wordscope.training.workload import Workload
from wordscope_kernels.training.records import Tables

# More private rows than these cost accuracy, and the more so the more threads there are.
_HOT_WORDS = 32
# Two threads of CBOW, whose rows move the least in a chunk, lose nothing by this many.
_HOT_WORDS_OF_TWO_IN_CBOW = 512
_FEWEST_HOT_NODES = 128
_HOT_NODES_IN_ALL = 1024
_MOST_PRIVATE_BYTES = 2**29
# A row's pull towards its resting place, per pair and unit of rate.
_CURVATURE = 0.5


def _hot_rows(settings: Settings, work: Workload, threads: int) -> int:
    """Full softmax writes every row of W' in every window, so there all are hot."""
    nodes = max(_FEWEST_HOT_NODES, _HOT_NODES_IN_ALL // threads)
    words = _HOT_WORDS_OF_TWO_IN_CBOW if threads == 2 and settings.architecture == CBOW else _HOT_WORDS
    most = {NEGATIVE_SAMPLING: words, HIERARCHICAL_SOFTMAX: nodes}
    return min(len(work.counts), most.get(settings.objective, len(work.counts)))


def most_threads(settings: Settings, work: Workload) -> int:
    """As many as can have their private rows in a modest amount of memory."""
    return _MOST_PRIVATE_BYTES // (4 * _hot_rows(settings, work, settings.threads) * _row_bytes(settings))


def _row_bytes(settings: Settings) -> int:
    return 4 * padded_length(settings.dimensions)


class Sharing:
    def __init__(self, settings: Settings, work: Workload, tables: Tables, threads: int) -> None:
        self.hot_rows = _hot_rows(settings, work, threads) if threads > 1 else 0
        self._threads = threads
        pairs = _pairs_per_row(settings, work, tables) if threads > 1 else np.zeros((2, 0))
        self._pulls = pairs[:, : self.hot_rows] * settings.learning_rate * _CURVATURE

    def merge_shares(self, chunks: int) -> Floats:
        """The share of each thread's changes to keep: all, unless together they would overshoot.

        In one chunk a row goes 1 - exp(-x) of the way to its resting place. So a row that barely moves takes
        the sum of the threads' changes, and one that settles takes their mean.
        """
        ways = -self._threads * np.expm1(-self._pulls / chunks)
        shares: Floats = (1 / np.maximum(1, ways)).astype(np.float32)
        return shares


def _pairs_per_row(settings: Settings, work: Workload, tables: Tables) -> Doubles:
    """How many pairs an epoch brings to each row of W and of W'."""
    kept = work.kept
    as_output: Doubles
    if settings.objective == HIERARCHICAL_SOFTMAX:
        visitors = np.repeat(kept, np.diff(tables.path_starts))
        nodes = tables.path_steps[: len(visitors)] >> 1
        as_output = np.bincount(nodes, visitors, minlength=len(kept)).astype(np.float64)
    elif settings.objective == NEGATIVE_SAMPLING:
        as_output = kept + settings.negatives * kept.sum() * negative_probabilities(work.counts)
    else:
        as_output = 2 * kept
    predictions = 1 if settings.architecture == CBOW else work.inputs
    return np.stack([kept * work.inputs, as_output * predictions])
