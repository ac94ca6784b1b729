"""Training word2vec: the window walk, the update and the loss, each written once for all six modes."""
