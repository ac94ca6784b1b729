"""The Neighbours and Analogy panels."""
