"""The home workspace: the corpus, training and the panels around the map."""
