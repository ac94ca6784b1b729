"""Rows of word2vec files, from bytes to numbers and back."""
