"""The maps of a comparison."""
