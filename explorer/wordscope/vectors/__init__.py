"""Questions put to word vectors: neighbours, analogies and scores."""
