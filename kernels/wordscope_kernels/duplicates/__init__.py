"""Finds copied documents and passages by their shingles: the runs of a few tokens that they hold."""

from typing import Final

# Shorter shingles are shared by unrelated texts, and longer ones do not survive scanning errors.
SHINGLE: Final = 4
# A document is looked up by this many of its shingles at most, whatever its length.
SKETCH: Final = 16
