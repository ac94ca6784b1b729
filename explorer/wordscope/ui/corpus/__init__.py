"""The Corpus workspace."""
