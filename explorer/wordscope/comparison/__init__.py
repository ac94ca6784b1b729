"""Two vector spaces: alignment, translation and change of use."""
