"""Draws more dots in a frame than QPainter can."""
