"""Exact searches by cosine: many against many, analogy questions, and a screen for one against millions."""
