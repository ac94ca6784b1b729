"""Works on codes: a code is twice a number, plus one if no phrase may join the token to the one before it."""

import numpy as np

from wordscope_kernels.arrays import Ids, Longs
from wordscope_kernels.compiler import no_alloc_kernel


@no_alloc_kernel
def count_codes(codes: Ids, counts: Longs) -> None:
    for token in range(len(codes)):
        counts[np.uint64(codes[np.uint64(token)] >> 1)] += 1


@no_alloc_kernel
def keep_rows(codes: Ids, rows: Ids, starts: Longs, ids: Ids, kept_ends: Longs) -> None:
    """Write the row of each code that has one, and where each sentence then ends."""
    kept = np.uint64(0)
    for sentence in range(len(kept_ends)):
        for token in range(starts[sentence], starts[sentence + 1]):
            row = rows[np.uint64(codes[np.uint64(token)] >> 1)]
            ids[kept] = row
            kept += np.uint64(row >= 0)
        kept_ends[sentence] = kept
