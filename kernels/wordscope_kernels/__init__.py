"""Numba kernels: arrays in, arrays out. Importing this package alone does not load Numba."""

from pathlib import Path

# Where compiled code is kept. Set before the first kernel module is imported; None keeps nothing.
cache_root: Path | None = None
