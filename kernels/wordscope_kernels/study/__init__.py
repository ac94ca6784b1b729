"""The uses of a word as vectors, and shuffles of documents among groups.

Every vector is padded with zeros to a multiple of WIDTH_STEP.
"""

from typing import Final

WIDTH_STEP: Final = 16
