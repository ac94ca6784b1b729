"""From documents to tokens to a Corpus of integer ids."""
