"""The kernels of t-SNE: affinities, a tree over the points, forces and steps."""
