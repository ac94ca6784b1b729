"""Compiles a study's kernels, or loads them, before the first question."""

import numpy as np

from wordscope.core.arrays import read_only


def warm_up() -> None:
    from scipy import special  # noqa: F401

    from wordscope.core.tasks import finish
    from wordscope.corpus.duplicates import find_duplicates
    from wordscope_kernels.study import WIDTH_STEP, contexts, shuffles

    ids, starts = read_only(np.zeros(2), np.int32), read_only(np.array([0, 2]), np.int64)
    rows, places, doubles = np.zeros(1, np.int32), np.zeros(1, np.int64), np.zeros(1)
    floats, table = np.zeros(1, np.float32), np.zeros((1, WIDTH_STEP), np.float32)
    finish(find_duplicates(ids, starts))
    contexts.find_uses(ids, 0, 0, rows, rows, places, 0)
    contexts.sum_contexts(
        ids, starts, places, places, places, 1, 1, rows, floats, table, table, doubles, doubles
    )
    contexts.measure_spans(ids, starts, rows, floats, table, floats)
    contexts.sum_spans(ids, starts, floats, doubles)
    shuffles.shuffle_groups(table, doubles, places, places, table[0], 0, 0, 0, 0)
