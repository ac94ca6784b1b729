"""Soft-edged discs, blended over an opaque image."""

import numpy as np
from numpy.typing import NDArray

from wordscope_kernels.arrays import Floats
from wordscope_kernels.compiler import no_alloc_kernel

_RED_AND_BLUE = np.uint32(0x00FF00FF)
_GREEN = np.uint32(0x0000FF00)
_OPAQUE = np.uint32(0xFF000000)


@no_alloc_kernel
def blend_discs(
    image: NDArray[np.uint32],
    xs: Floats,
    ys: Floats,
    radii: Floats,
    colours: NDArray[np.uint32],
) -> None:
    """Draw the last disc first, so that the first ends on top. Pixels and colours are 0xAARRGGBB.

    A pixel at distance d from the centre is covered by about r + 1/2 - d. Near the rim that is
    ((r + 1/2)^2 - d^2) / 2r, which needs no square root.
    """
    height, width = image.shape
    half, zero = np.float32(0.5), np.float32(0)
    for disc in range(len(xs) - 1, -1, -1):
        x, y, reach = xs[disc] - half, ys[disc] - half, radii[disc] + half
        # Put this way round, the test also turns away NaN.
        if not (-reach < x < width + reach and -reach < y < height + reach and half < reach < 1000):
            continue
        colour = colours[disc]
        alpha = np.float32(colour >> 24) * np.float32(256 / 255)
        slope = alpha / (reach + reach - half)
        red_and_blue, green = colour & _RED_AND_BLUE, colour & _GREEN
        left, right = max(0, int(x - reach + 1)), min(width, int(x + reach + 1))
        # Rounded up to whole vectors. The pixels beyond the disc get a share of nothing.
        span = min(width - left, (right - left + 15) & -16)
        start = np.float32(left) - x
        for row in range(max(0, int(y - reach + 1)), min(height, int(y + reach + 1))):
            dy = np.float32(row) - y
            room = reach * reach - dy * dy
            pixels = image[row, left:]
            for column in range(span):
                dx = start + np.float32(np.int32(column))
                share = np.uint32(np.int32(min(alpha, max(zero, (room - dx * dx) * slope))))
                rest = np.uint32(256 - share)
                old = pixels[column]
                outer = np.uint32(red_and_blue * share + (old & _RED_AND_BLUE) * rest) >> np.uint32(8)
                inner = np.uint32(green * share + (old & _GREEN) * rest) >> np.uint32(8)
                pixels[column] = outer & _RED_AND_BLUE | inner & _GREEN | _OPAQUE
