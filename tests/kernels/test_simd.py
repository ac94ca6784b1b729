import numpy as np
import pytest
from numba import njit

from wordscope_kernels import intrinsics, simd
from wordscope_kernels.training import entries

VALUES = np.random.default_rng(0).normal(size=256).astype(np.float32)


@njit
def compute(values, results):
    a, b = simd.load(values, 3), simd.load(values, 40)
    a *= 2
    simd.store(results, 0, (a + 1.5) / (3 - b) * simd.broadcast(0.5))
    simd.store(results, 16, simd.minimum(simd.maximum(a, b), 1.0))
    simd.store(results, 32, simd.totals((a, b, a * b, a, b, a, a, b)))
    simd.add_to(results, 32, b)
    simd.store(results, 48, simd.exp(b * 10) + simd.sqrt(a * a))
    intrinsics.prefetch(values, 10**9)
    block = ((), (), ())
    simd.store(results, 64, simd.zero_block(block) + 3 * simd.load_block(values, 5, block))
    return simd.total(a * b), simd.lanes_above(b, 0.0)


@njit
def on_integers(integers, copied, labels):
    entries.copy_entries((integers, 2, 9), (copied, 1), (9, 100, 2**31))
    simd.store(labels, 0, entries.labels_of(copied, 1))


def test_entries_are_shifted_by_their_size_and_labelled_by_their_last_bit():
    copied, labels = np.zeros(18, np.uint32), np.ones(8, np.float32)
    on_integers(np.arange(18, dtype=np.uint32), copied, labels)
    assert copied.tolist() == [0, *range(102, 109), *range(2**31 + 9, 2**31 + 18), 0]
    assert labels.tolist() == [0, 1, 0, 1, 0, 1, 0, 1]


def test_each_instruction_equals_numpy():
    results = np.zeros((7, 16), np.float32)
    dot, above = compute(VALUES, results)
    a, b = VALUES[3:19] * 2, VALUES[40:56]
    expected = [
        (a + 1.5) / (3 - b) * 0.5,
        np.minimum(np.maximum(a, b), 1),
        b + np.pad(np.sum([a, b, a * b, a, b, a, a, b], axis=1), (0, 8)),
        np.exp(b * 10) + np.abs(a),
        *(3 * VALUES[5:53]).reshape(3, 16),
    ]
    np.testing.assert_allclose(results, expected, rtol=2e-5)
    assert dot == pytest.approx(a @ b, rel=1e-5)
    assert above == sum(1 << int(lane) for lane in np.flatnonzero(b > 0))
