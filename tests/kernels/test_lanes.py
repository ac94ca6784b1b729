import numpy as np
import pytest
from numba import njit

from wordscope_kernels import instructions, lanes

VALUES = np.random.default_rng(0).normal(size=256).astype(np.float32)


@njit
def compute(values, results):
    a, b = lanes.load(values, 3), lanes.load(values, 40)
    a *= 2
    lanes.store(results, 0, (a + 1.5) / (3 - b) * lanes.broadcast(0.5))
    lanes.store(results, 16, lanes.minimum(lanes.maximum(a, b), 1.0))
    lanes.store_first(results, 32, lanes.totals((a, b, a * b, a, b)), 3)
    lanes.store(results, 48, lanes.exp(b * 10))
    instructions.prefetch(values, 10**9)
    block = ((), (), ())
    lanes.store(results, 64, lanes.zero_block(block) + 3 * lanes.load_block(values, 5, block))
    return lanes.total(a * b), lanes.lanes_above(b, 0.0)


@njit
def on_integers(integers, copied, signs):
    lanes.copy_shifted(copied, 1, integers, 2, 9, 100, 2**31)
    lanes.store(signs, 0, lanes.odd_signs(copied, 1))


def test_integers_are_shifted_by_their_size_and_signed_by_their_last_bit():
    copied, signs = np.zeros(18, np.uint32), np.zeros(16, np.float32)
    on_integers(np.arange(18, dtype=np.uint32), copied, signs)
    assert copied.tolist() == [0, *range(102, 109), *range(2**31 + 9, 2**31 + 18), 0]
    assert signs.tolist() == [-1, 1] * 8


def test_each_instruction_equals_numpy():
    results = np.zeros((7, 16), np.float32)
    dot, above = compute(VALUES, results)
    a, b = VALUES[3:19] * 2, VALUES[40:56]
    expected = [
        (a + 1.5) / (3 - b) * 0.5,
        np.minimum(np.maximum(a, b), 1),
        [a.sum(), b.sum(), a @ b, *np.zeros(13)],
        np.exp(b * 10),
        *(3 * VALUES[5:53]).reshape(3, 16),
    ]
    np.testing.assert_allclose(results, expected, rtol=2e-5)
    assert dot == pytest.approx(a @ b, rel=1e-5)
    assert above == sum(1 << int(lane) for lane in np.flatnonzero(b > 0))
