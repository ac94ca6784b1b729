"""Two languages on one map."""
