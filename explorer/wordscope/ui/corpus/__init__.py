"""The Corpus workspace, and the Sentences tab of Explore."""
