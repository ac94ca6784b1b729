"""The Neighbours and Analogy panels of Explore, and its Sentences tab."""
