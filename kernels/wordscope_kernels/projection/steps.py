"""One step of gradient descent, with momentum and a gain for each coordinate."""

from typing import NamedTuple

import numpy as np

from wordscope_kernels.arrays import Floats, Ids
from wordscope_kernels.compiler import fast_kernel
from wordscope_kernels.projection.forces import Forces

_LONGEST_STEP = np.float32(5)
_GAIN_RISE, _GAIN_FALL, _LEAST_GAIN = np.float32(0.2), np.float32(0.8), np.float32(0.01)


class Motion(NamedTuple):
    """All by coordinate: x and y of the first word, then of the second, and so on."""

    coordinates: Floats
    negative_gradient: Floats
    velocities: Floats
    gains: Floats
    rates: Floats


@fast_kernel
def balance(forces: Forces, members: Ids, exaggeration: float, negative_gradient: Floats) -> None:
    """pull - push / exaggeration. With none, it is -n/4 times the gradient of the divergence."""
    count = len(members)
    sum_q = 0.0
    for slot in range(count):
        sum_q += forces.sum_q[slot]
    # Each word counted itself. Two words a long way apart could round the rest to nothing.
    scale = np.float32(count / (max(sum_q - count, 1e-6) * exaggeration))
    for slot in range(count):
        word = np.uint32(members[slot])
        negative_gradient[2 * word] = forces.pull[word, 0] + scale * forces.push_x[slot]
        negative_gradient[2 * word + 1] = forces.pull[word, 1] + scale * forces.push_y[slot]


@fast_kernel
def advance(motion: Motion, rate: float, momentum: float) -> None:
    """A coordinate's gain grows while it keeps its direction, and shrinks when it overshoots."""
    coordinates, negative_gradient, velocities, gains, rates = motion
    for index in range(len(coordinates)):
        steady = negative_gradient[index] * velocities[index] > 0
        gain = gains[index] + _GAIN_RISE if steady else max(gains[index] * _GAIN_FALL, _LEAST_GAIN)
        velocity = np.float32(momentum) * velocities[index]
        velocity += np.float32(rate) * rates[index] * gain * negative_gradient[index]
        velocity = min(max(velocity, -_LONGEST_STEP), _LONGEST_STEP)
        gains[index], velocities[index] = gain, velocity
        coordinates[index] += velocity
