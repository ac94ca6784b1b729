"""Exact searches by cosine: many against many, analogy questions, and an index for one against millions."""

from typing import Final

# Products are worked out for a tile at a time: so many rows against a panel of so many columns.
TILE_ROWS: Final = 6
PANEL_COLUMNS: Final = 64
