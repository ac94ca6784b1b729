"""The map of Explore, and the canvas that other workspaces share."""
