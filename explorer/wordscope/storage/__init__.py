"""Model files, exchange formats, checkpoints and downloads."""
